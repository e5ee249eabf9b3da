import { KinoraError } from '../../math/error.ts';
import type { Frame, Size, SurfaceStyle } from '../../scene/frame.ts';
import { DrawWriter } from './draws.ts';
import { Layer, Picture, TILE } from './kernel.generated.ts';
import { type Address, compileKernel, Kernel } from './kernel.ts';
import { backdropWord, layersOf } from './layers.ts';
import { QUALITIES } from './passes.ts';
import { Uploads } from './uploads.ts';

/** The bounds of a band of rows are multiples of this, or the picture's height. */
export const BAND_ALIGNMENT: number = TILE;

const LONGEST_SIDE = 16384;

export interface RasterOptions {
  /** By default the Frame's own. At another size, all lengths in pixels grow in step. */
  readonly size?: Size;
  readonly style?: SurfaceStyle;
  readonly quality?: 'draft' | 'standard';
  /** Draws only this band, with the very pixels that it has in the whole picture. */
  readonly rows?: readonly [first: number, end: number];
}

function checkShape(size: Size, [first, end]: readonly [number, number], yuv: boolean): void {
  if (!size.every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE)) {
    throw new KinoraError(`a picture's sides must be whole numbers from 1 to ${LONGEST_SIDE}, not ${size.join('x')}`);
  }
  if (yuv && size.some((side) => side % 2)) throw new KinoraError(`YUV needs an even size, not ${size.join('x')}`);
  if (!(first >= 0 && first < end && end <= size[1]) || first % TILE || (end % TILE && end !== size[1])) {
    throw new KinoraError(`rows ${first} to ${end} are not a band of a picture ${size[1]} high`, {
      remedy: `Give multiples of ${TILE}, or the height for the end.`,
    });
  }
}

/** A kernel with all that it holds from one frame to the next. */
class Session {
  readonly kernel: Kernel;
  private readonly uploads: Uploads;
  private output = { address: 0, bytes: 0 };

  constructor(module: WebAssembly.Module) {
    this.kernel = new Kernel(module);
    this.uploads = new Uploads(this.kernel);
  }

  draw(frame: Frame, { size, rows, style, quality }: Required<RasterOptions>, yuv: boolean): Uint8Array {
    const { kernel, uploads } = this;
    kernel.beginFrame();
    const bytes = (yuv ? 1.5 : 4) * size[0] * (rows[1] - rows[0]);
    const output = this.outputOf(bytes);
    const scale = size[1] / frame.size[1];
    const writer = new DrawWriter(kernel, uploads, scale);
    const layers = layersOf({ kernel, writer, size, rows, scale, quality: QUALITIES[quality] }, frame, style);
    const picture = kernel.struct(Picture, {
      width: size[0],
      top: rows[0],
      bottom: rows[1],
      background: backdropWord(frame.background, yuv),
      layers: kernel.structs(Layer, layers),
      layerCount: layers.length,
      yuv,
      output,
    });
    kernel.exports.drawPicture(picture);
    uploads.sweep();
    return kernel.bytes.subarray(output, output + bytes);
  }

  private outputOf(bytes: number): Address {
    if (bytes > this.output.bytes) {
      if (this.output.address) this.kernel.exports.release(this.output.address);
      this.output = { address: this.kernel.allocate(bytes), bytes };
    }
    return this.output.address;
  }
}

/** Draws Frames. What it returns is a view of its own memory, valid until it draws again. */
export class Rasteriser {
  private readonly module: WebAssembly.Module;
  private session: Session;

  private constructor(module: WebAssembly.Module) {
    this.module = module;
    this.session = new Session(module);
  }

  static async create(): Promise<Rasteriser> {
    return new Rasteriser(await compileKernel());
  }

  /** How much memory the kernel has claimed, in bytes. */
  get memory(): number {
    return this.session.kernel.bytes.length;
  }

  /** sRGB with straight alpha, the top row first. */
  drawRgba(frame: Frame, options: RasterOptions = {}): Uint8Array {
    return this.draw(frame, options, false);
  }

  /** Packed planar yuv420p, BT.709 in limited range. The size must be even. */
  drawYuv(frame: Frame, options: RasterOptions = {}): Uint8Array {
    return this.draw(frame, options, true);
  }

  private draw(frame: Frame, options: RasterOptions, yuv: boolean): Uint8Array {
    const { size = frame.size, rows = [0, size[1]], style = 'shaded', quality = 'standard' } = options;
    checkShape(size, rows, yuv);
    const { session } = this;
    try {
      return session.draw(frame, { size, rows, style, quality }, yuv);
    } catch (thrown) {
      // A kernel that stopped half way is in no state to draw again.
      this.session = new Session(this.module);
      throw session.kernel.explain(thrown);
    }
  }
}
