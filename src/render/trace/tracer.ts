import { KinoraError } from '../../math/error.ts';
import type { Frame, Size, SurfaceStyle } from '../../scene/frame.ts';
import { isSame } from '../../time/reuse.ts';
import { compileKernel } from '../raster/kernel.ts';
import { Rasteriser } from '../raster/rasteriser.ts';
import { castRays } from './cast.ts';
import { WASM } from './kernel.generated.ts';
import { TraceKernel } from './kernel.ts';
import { type Passes, passesOf } from './passes.ts';
import { Print } from './print.ts';
import { type Refinement, refinements } from './refine.ts';
import { areaOf, type Region } from './region.ts';
import { DEFAULT_SETTINGS, type TraceSettings } from './settings.ts';
import type { Quality } from './shots.ts';
import { Store } from './store.ts';

/** What to draw of some Frames, and how. */
export interface TraceOptions extends TraceSettings {
  /** By default the Frame's own. At another size, all lengths in pixels grow in step. */
  readonly size?: Size;
  readonly style?: SurfaceStyle;
  /** Draws only these rows and columns, which may be any, with the very pixels that they have in the whole picture. */
  readonly rows?: readonly [first: number, end: number];
  readonly columns?: readonly [first: number, end: number];
  /** Keeps light as bright as it is, past white. */
  readonly unclipped?: boolean;
}

function regionOf(size: Size, { rows = [0, size[1]], columns = [0, size[0]] }: TraceOptions): Region {
  const fits = ([first, end]: readonly number[], side: number): boolean =>
    [first, end].every(Number.isInteger) && first >= 0 && first < end && end <= side;
  if (fits(columns, size[0]) && fits(rows, size[1]))
    return { left: columns[0], top: rows[0], right: columns[1], bottom: rows[1] };
  throw new KinoraError(
    `columns ${columns.join(' to ')} and rows ${rows.join(' to ')} are not a part of ${size.join('x')}`,
  );
}

function qualityOf(options: TraceOptions): Quality {
  const usual = DEFAULT_SETTINGS;
  const { samples = usual.samples, bounces = usual.bounces, denoise = usual.denoise } = options;
  const { toneMap = usual.toneMap, exposure = usual.exposure, unclipped = false } = options;
  return { samples, bounces, denoise, toneMap, exposure, unclipped };
}

/**
 * Ray traces Frames. Each method takes one Frame, or for motion blur those of `framesOfExposure`. Pixels are a view of
 * its own memory, valid until it draws again.
 */
export class Tracer {
  readonly #module: WebAssembly.Module;
  readonly #rasteriser: Rasteriser;
  #store: Store;
  #print?: Print;

  private constructor(module: WebAssembly.Module, rasteriser: Rasteriser) {
    this.#module = module;
    this.#rasteriser = rasteriser;
    this.#store = new Store(new TraceKernel(module));
  }

  static async create(): Promise<Tracer> {
    return new Tracer(...(await Promise.all([compileKernel(WASM), Rasteriser.create()])));
  }

  /** Four floats a pixel: red, green and blue in sRGB, times alpha, and alpha. */
  drawFloats(frames: readonly Frame[], options: TraceOptions = {}): Float32Array {
    return this.#using(frames, options, (kernel, print, region) =>
      kernel.floatsAt(print.draw(region, qualityOf(options)).address, 4 * areaOf(region)),
    );
  }

  /** sRGB with straight alpha, the top row first. */
  drawRgba(frames: readonly Frame[], options: TraceOptions = {}): Uint8Array {
    return this.#using(frames, options, (kernel, print, region) => {
      const { address } = print.drawWords(region, qualityOf(options));
      return kernel.bytes.subarray(address, address + 4 * areaOf(region));
    });
  }

  drawPasses(frames: readonly Frame[], options: TraceOptions = {}): Passes {
    return this.#using(frames, options, (kernel, print, region) => passesOf(kernel, print, region, qualityOf(options)));
  }

  /** Ever better pictures, a band at a time, from the rasteriser's to the very one that `drawRgba` gives. */
  refine(
    frames: readonly Frame[],
    options: TraceOptions & { readonly signal?: AbortSignal } = {},
  ): AsyncGenerator<Refinement> {
    const { size = frames[0].size, style, signal } = options;
    return refinements({
      size,
      samples: qualityOf(options).samples,
      signal,
      sketch: () => this.#rasteriser.drawRgba(frames[0], { size, style }),
      band: (rows, samples) => this.drawRgba(frames, { ...options, columns: undefined, rows, samples }),
    });
  }

  /** How far some rays go in the lowest view, or Infinity. Each is an origin and a unit direction, in the world. */
  cast(frame: Frame, rays: ArrayLike<number>): Float32Array {
    const given = rays instanceof Float64Array ? rays : Float64Array.from(rays);
    return this.#using([frame], {}, (kernel, print) => castRays(kernel, print.panels[0].staged, given));
  }

  #using<T>(
    frames: readonly Frame[],
    options: TraceOptions,
    work: (kernel: TraceKernel, print: Print, region: Region) => T,
  ): T {
    const { size = frames[0].size, style = 'shaded' } = options;
    const { bounces, exposure } = qualityOf(options);
    const subject = { frames, size, style, hasBounces: bounces > 0, exposure };
    const region = regionOf(size, options);
    const { kernel } = this.#store;
    try {
      if (!this.#print || !isSame(this.#print.subject, subject))
        this.#print = new Print(this.#store, this.#rasteriser, subject);
      return work(kernel, this.#print, region);
    } catch (thrown) {
      // A kernel that stopped half way is in no state to draw again.
      this.#store = new Store(new TraceKernel(this.#module));
      this.#print = undefined;
      throw kernel.explain(thrown);
    }
  }
}
