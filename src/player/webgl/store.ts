// What is on the graphics card. Each thing is kept for as long as every picture uses it.
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from 'three';
import type { Image } from '../../scene/frame.ts';

interface Disposable {
  dispose(): void;
}

const NOTHING = {};

export class Store {
  readonly #things = new Map<object, Map<unknown, { readonly thing: Disposable; isUsed: boolean }>>();

  /** What was made of an object, which is told from others by its identity and by `variant`. */
  get<T extends Disposable>(source: object, variant: unknown, make: () => T): T {
    const variants = this.#things.get(source) ?? new Map();
    this.#things.set(source, variants);
    const kept = variants.get(variant ?? NOTHING) ?? { thing: make() };
    variants.set(variant ?? NOTHING, Object.assign(kept, { isUsed: true }));
    return kept.thing;
  }

  textureOf(image: Image): Texture {
    return this.get(image, undefined, () =>
      Object.assign(new DataTexture(image.pixels, image.width, image.height), {
        colorSpace: SRGBColorSpace,
        wrapS: RepeatWrapping,
        wrapT: RepeatWrapping,
        magFilter: LinearFilter,
        minFilter: LinearMipmapLinearFilter,
        generateMipmaps: true,
        anisotropy: 4,
        needsUpdate: true,
      }),
    );
  }

  /** Frees what has not been asked for since the last sweep. */
  sweep(): void {
    for (const [source, variants] of this.#things) {
      for (const [variant, kept] of variants) {
        if (!kept.isUsed) {
          kept.thing.dispose();
          variants.delete(variant);
        }
        kept.isUsed = false;
      }
      if (variants.size === 0) this.#things.delete(source);
    }
  }
}
