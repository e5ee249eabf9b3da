import { KinoraError } from '../../math/error.ts';
import type { Frame, Size, SurfaceStyle } from '../../scene/frame.ts';
import { DrawWriter } from './draws.ts';
import type { Exposure } from './exposure.ts';
import { History } from './history.ts';
import { EXPOSURE_BYTES, Layer, Picture, RECALL_BYTES, TILE } from './kernel.generated.ts';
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
  /** Darkens creases and contacts. */
  readonly ambientOcclusion?: boolean;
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

const tilesOf = ({ size, rows }: Required<RasterOptions>): number =>
  Math.ceil(size[0] / TILE) * Math.ceil((rows[1] - rows[0]) / TILE);

/** Memory that is kept from one frame to the next. */
class Block {
  private address = 0;
  private bytes = 0;

  of(kernel: Kernel, bytes: number, isCleared: boolean): Address {
    if (bytes > this.bytes) {
      if (this.address) kernel.exports.release(this.address);
      [this.address, this.bytes] = [kernel.allocate(bytes), bytes];
      if (isCleared) kernel.bytes.fill(0, this.address, this.address + bytes);
    }
    return this.address;
  }
}

/** A kernel with all that it holds from one frame to the next. */
class Session {
  readonly kernel: Kernel;
  private readonly uploads: Uploads;
  private readonly output = new Block();
  private readonly exposure = new Block();
  private readonly recalls = new Block();
  private readonly history = new History();

  constructor(module: WebAssembly.Module) {
    this.kernel = new Kernel(module);
    this.uploads = new Uploads(this.kernel);
  }

  draw({ count, frame }: Exposure, options: Required<RasterOptions>, yuv: boolean): Uint8Array {
    const { kernel } = this;
    const [width, height] = [options.size[0], options.rows[1] - options.rows[0]];
    const bytes = (yuv ? 1.5 : 4) * width * height;
    const output = this.output.of(kernel, bytes, false);
    const exposure = count > 1 ? this.exposure.of(kernel, tilesOf(options) * EXPOSURE_BYTES, true) : 0;
    for (let exposed = 0; exposed < count; exposed++)
      this.drawOne(frame(exposed), options, { yuv, output: exposed === count - 1 ? output : 0, exposure, exposed });
    return kernel.bytes.subarray(output, output + bytes);
  }

  private drawOne(
    frame: Frame,
    options: Required<RasterOptions>,
    target: Pick<Picture, 'yuv' | 'output' | 'exposure' | 'exposed'>,
  ): void {
    const { kernel, uploads, history } = this;
    const { size, rows, style, ambientOcclusion } = options;
    kernel.beginFrame();
    history.beginPicture();
    history.dependOn(options, target.yuv, target.exposure, frame.size, frame.background);
    const scale = size[1] / frame.size[1];
    const writer = new DrawWriter(kernel, uploads, scale);
    const [quality, sheetTables] = [QUALITIES[options.quality], []];
    const drawing = { kernel, uploads, writer, history, sheetTables, size, rows, scale, quality, ambientOcclusion };
    const layers = layersOf(drawing, frame, style);
    history.endPicture();
    const picture = kernel.struct(Picture, {
      width: size[0],
      top: rows[0],
      bottom: rows[1],
      background: backdropWord(frame.background, target.yuv),
      layers: kernel.structs(Layer, layers),
      layerCount: layers.length,
      recalls: history.isSteady ? this.recalls.of(kernel, tilesOf(options) * RECALL_BYTES, true) : 0,
      era: history.era,
      sheetTables: kernel.addresses(sheetTables),
      ...target,
    });
    kernel.exports.drawPicture(picture);
    uploads.sweep();
  }
}

/** Draws Frames. What it returns is a view of its own memory, valid until it draws again, and not to be written to. */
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
  drawRgba(frame: Frame | Exposure, options: RasterOptions = {}): Uint8Array {
    return this.draw(frame, options, false);
  }

  /** Packed planar yuv420p, BT.709 in limited range. The size must be even. */
  drawYuv(frame: Frame | Exposure, options: RasterOptions = {}): Uint8Array {
    return this.draw(frame, options, true);
  }

  private draw(subject: Frame | Exposure, options: RasterOptions, yuv: boolean): Uint8Array {
    const exposure = 'count' in subject ? subject : { count: 1, frame: () => subject };
    const { size = exposure.frame(0).size, rows = [0, size[1]], style = 'shaded', quality = 'standard' } = options;
    const { ambientOcclusion = false } = options;
    checkShape(size, rows, yuv);
    const { session } = this;
    try {
      return session.draw(exposure, { size, rows, style, quality, ambientOcclusion }, yuv);
    } catch (thrown) {
      // A kernel that stopped half way is in no state to draw again.
      this.session = new Session(this.module);
      throw session.kernel.explain(thrown);
    }
  }
}
