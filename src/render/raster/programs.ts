// Lets the kernel call on a view's shaders: for each batch of points, and for each tile of an imager.
import type { Mesh } from '../../geometry/geometry.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Light, Rect, View } from '../../scene/frame.ts';
import { BATCH, PointPlane, ShadePlane, type ViewShading } from '../../scene/shaders.ts';
import { TILE } from './kernel.generated.ts';
import type { Address, Kernel } from './kernel.ts';
import type { Piece } from './pieces.ts';
import type { ViewSpace } from './view-space.ts';

const UNSHADOWED = new Float32Array(BATCH).fill(1);

/** Floats of the kernel's memory, at a place that seldom changes. */
class Window {
  #floats = new Float32Array();

  at(kernel: Kernel, address: Address, length: number): Float32Array {
    if (this.#floats.length !== length || this.#floats.byteOffset !== address)
      this.#floats = new Float32Array(kernel.exports.memory.buffer as ArrayBuffer, address, length);
    return this.#floats;
  }
}

export class ViewPrograms {
  /** Three planes for each direct light, which the kernel fills before each batch. */
  readonly visibilities: Address;
  /** The direct lights that have shadow maps, with the index of each among all direct lights. */
  readonly #shadowing = new Map<Light, { readonly index: number; readonly planes: number; readonly window: Window }>();
  readonly #kernel: Kernel;
  readonly #shading: ViewShading;
  readonly #points = new Window();
  readonly #shades = new Window();

  constructor(kernel: Kernel, shading: ViewShading, lightCount: number) {
    this.#kernel = kernel;
    this.#shading = shading;
    this.visibilities = kernel.exports.takeForFrame(12 * BATCH * lightCount);
  }

  /** Says that the kernel finds the shadows of one of the direct lights. */
  shadows(light: Light, index: number, isTinted: boolean): void {
    this.#shadowing.set(light, { index, planes: isTinted ? 3 : 1, window: new Window() });
  }

  /** What a Surface holds for a piece that has a surface shader. */
  programFor(item: Piece): Address {
    const kernel = this.#kernel;
    const visibility = (light: Light): Float32Array => {
      const { index = 0, planes = 1, window } = (item.material.shadows && this.#shadowing.get(light)) || {};
      return window?.at(kernel, this.visibilities + 12 * BATCH * index, planes * BATCH) ?? UNSHADOWED;
    };
    return kernel.callback((count, pointsAt, shadesAt) => {
      const points = this.#points.at(kernel, pointsAt, PointPlane.count * BATCH);
      const shades = this.#shades.at(kernel, shadesAt, ShadePlane.count * BATCH);
      this.#shading.shade({ item, mesh: item.shape as Mesh, count, points, shades, visibility });
    });
  }
}

type Shaded = Pick<View, 'camera' | 'lights' | 'imager' | 'shading'>;

export function shadingOf(view: Shaded, space: ViewSpace, background: vec.Vec3): ViewShading | undefined {
  const toWorld = mat.multiply(
    mat.withOrigin(view.camera.matrix, space.origin),
    mat.scaling(vec.scale(vec.ONE, space.unit)),
  );
  return view.shading?.begin(view, { toWorld, size: [space.rect[2], space.rect[3]], background });
}

/** What a Layer holds for a view that has an imager. */
export function imagerFor(kernel: Kernel, view: Shaded, [left, top, ...size]: Rect): Address {
  const shading = view.imager && view.shading?.begin(view, { toWorld: mat.IDENTITY, size, background: vec.ZERO });
  if (!shading) return 0;
  const floats = new Float32Array(4 * TILE * TILE);
  return kernel.callback((pixels, tileLeft, tileTop) => {
    const bytes = new Uint8ClampedArray(kernel.bytes.buffer, pixels, floats.length);
    for (let at = 0; at < floats.length; at++) floats[at] = (bytes[at] / 255) * (at % 4 < 3 ? bytes[at | 3] / 255 : 1);
    shading.image(floats, tileLeft - left, tileTop - top, TILE, TILE);
    for (let at = 0; at < floats.length; at += 4) {
      // Colour that the imager added where there was nothing must still show.
      const alpha = Math.min(1, Math.max(floats[at], floats[at + 1], floats[at + 2], floats[at + 3]));
      for (let k = 0; k < 3; k++) bytes[at + k] = (255 * floats[at + k]) / alpha;
      bytes[at + 3] = 255 * alpha;
    }
  });
}
