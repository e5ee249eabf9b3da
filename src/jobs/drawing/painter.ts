import { checkColor } from '../../math/css-color.ts';
import { compressBand, encodePng, type PngLayout } from '../../output/png.ts';
import { type Room, toYuva420, toYuva444 } from '../../output/yuva.ts';
import type { Exposure } from '../../render/raster/exposure.ts';
import { Rasteriser, type RasterOptions } from '../../render/raster/rasteriser.ts';
import { separationOf } from '../../render/separation.ts';
import { stereoFrame } from '../../render/stereo.ts';
import { framesOfExposure } from '../../render/trace/exposure.ts';
import type { LineOptions } from '../../render/vector/index.ts';
import type { Frame, Size } from '../../scene/frame.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { OpenFilm } from '../open-film.ts';
import type { FinalPainter } from './final.ts';
import type { Look } from './look.ts';

/** What is made of a picture's RGBA in the thread that drew it, so that this work is spread too. */
const FROM_RGBA = {
  rgba: (rgba) => rgba,
  yuva420p: (rgba, { size }, room) => toYuva420(rgba, size, room),
  yuva444p10le: (rgba, _, room) => toYuva444(rgba, room),
  png: encodePng,
  'png-band': compressBand,
} satisfies Record<string, (rgba: Uint8Array, layout: PngLayout, room: Room) => Uint8Array>;

/** The form in which a picture's bytes are wanted. */
export type Packing = keyof typeof FROM_RGBA | 'yuv420p' | 'exr' | 'exr-band' | 'svg' | 'pdf';

/** What all the pictures of a job share, as plain data. */
export interface Canvas {
  readonly look: Look;
  readonly size: Size;
  readonly packing: Packing;
}

/** A picture to draw, or a band of one. */
export interface Shot {
  readonly time: number;
  /** Its number in the output. */
  readonly index: number;
  readonly rows?: readonly [first: number, end: number];
}

const layoutOf = ({ background }: Frame, size: Size): PngLayout => ({ size, alpha: background.opacity < 1 });

const vectors = (): Promise<typeof import('../../render/vector/index.ts')> => import('../../render/vector/index.ts');

const finals = (): Promise<typeof import('./final.ts')> => import('./final.ts');

/** Draws the pictures of one take, in one thread, one at a time. */
export class Painter {
  readonly #film: Pick<OpenFilm, 'take' | 'host'>;
  readonly #canvas: Canvas;
  readonly #lines: LineOptions;
  readonly #raster: RasterOptions;
  readonly #room = reuseLast((bytes: number) => new ArrayBuffer(bytes));
  #rasteriser?: Rasteriser;
  #final?: FinalPainter;
  /** The bands of one picture share their Frame, and its line drawing. */
  readonly #frameAt = reuseLast((time: number, index: number) => this.#frameOf(time, index));
  readonly #linesOf = reuseLast(async (frame: Frame) => (await vectors()).lineFrame(frame, this.#lines));
  /** A held picture is drawn once. */
  readonly #pictureOf = reuseLast((frame: Frame, rows: Shot['rows'], exposure?: Exposure) =>
    this.#picture(frame, rows, exposure),
  );
  readonly #exposureAt = reuseLast((time: number, index: number) => this.#exposure(time, index));
  readonly #tracedOf = reuseLast((frames: readonly Frame[], rows: Shot['rows']) => this.#traced(frames, rows));

  constructor(film: Pick<OpenFilm, 'take' | 'host'>, canvas: Canvas) {
    const { style, quality, hidden, paper } = canvas.look;
    this.#film = film;
    this.#canvas = canvas;
    this.#lines = { hidden, paper: paper === undefined ? undefined : checkColor('paper', paper) };
    this.#raster = {
      style: style === 'lines' ? undefined : style,
      quality: quality === 'final' ? undefined : quality,
      size: canvas.size,
      ambientOcclusion: canvas.look.ambientOcclusion,
    };
  }

  /** The bytes are valid until it paints again. They are the same object as last time only if the picture is held. */
  async paint({ time, index, rows }: Shot): Promise<Uint8Array> {
    const { look, packing } = this.#canvas;
    const isFigure = packing === 'svg' || packing === 'pdf';
    if (look.quality === 'final' && !isFigure) return this.#tracedOf(this.#exposureAt(time, index), rows);
    if (look.shutter && look.style !== 'lines' && !isFigure) return this.#blurred(look.shutter, { time, index, rows });
    // No back end looks at the time, which is all that sets the frames of a hold apart.
    return this.#pictureOf({ ...this.#frameAt(time, index), time: 0 }, rows);
  }

  #frameOf(time: number, index: number): Frame {
    const { look, size } = this.#canvas;
    const plain = this.#film.take.at(time);
    const frame = look.separation ? separationOf(plain, look.separation) : plain;
    return look.stereo ? stereoFrame(frame, look.stereo, { index, size }) : frame;
  }

  /** The Frames of the time for which the shutter is open. A line drawing has no blur. */
  #exposure(time: number, index: number): Frame[] {
    const { look } = this.#canvas;
    const shutter = look.style === 'lines' ? 0 : (look.shutter ?? this.#frameAt(time, index).shutter ?? 0);
    return framesOfExposure((t) => ({ ...this.#frameAt(t, index), time: 0 }), time, shutter / this.#film.take.fps);
  }

  async #blurred(shutter: number, { time, index, rows }: Shot): Promise<Uint8Array> {
    const { exposureOf } = await import('../../render/raster/exposure.ts');
    const frameAt = (t: number): Frame => ({ ...this.#frameAt(t, index), time: 0 });
    const first = frameAt(time);
    const exposure = exposureOf(frameAt, [time, shutter / this.#film.take.fps], this.#raster);
    return 'count' in exposure ? this.#pictureOf(first, rows, exposure) : this.#pictureOf(exposure, rows);
  }

  async #traced(exposure: readonly Frame[], rows: Shot['rows']): Promise<Uint8Array> {
    const { look, size, packing } = this.#canvas;
    const frames = look.style === 'lines' ? [await this.#linesOf(exposure[0])] : exposure;
    const final = await this.#tracer();
    if (packing === 'exr' || packing === 'exr-band') return final.deep('exr', frames, size, rows);
    if (look.bitDepth === 16 || (look.pass ?? 'color') !== 'color') return final.deep('png', frames, size, rows);
    if (packing !== 'yuv420p') {
      const pack = FROM_RGBA[packing as keyof typeof FROM_RGBA];
      return pack(final.rgba(frames, size, rows), layoutOf(frames[0], size), this.#room);
    }
    const rgba = final.rgba(frames.map((await finals()).overBlack), size);
    return toYuva420(rgba, size, this.#room).subarray(0, 1.5 * size[0] * size[1]);
  }

  async #tracer(): Promise<FinalPainter> {
    this.#final ??= await (await finals()).FinalPainter.create(this.#canvas.look);
    return this.#final;
  }

  async #picture(scene: Frame, rows: Shot['rows'], exposure?: Exposure): Promise<Uint8Array> {
    const { look, size, packing } = this.#canvas;
    if (packing === 'svg' || packing === 'pdf') return this.#figure(scene, packing);
    const frame = look.style === 'lines' ? await this.#linesOf(scene) : scene;
    const [rasteriser, options] = [await this.#pixels(), { ...this.#raster, rows }];
    if (packing === 'yuv420p') return rasteriser.drawYuv(exposure ?? frame, options);
    return FROM_RGBA[packing as keyof typeof FROM_RGBA](
      rasteriser.drawRgba(exposure ?? frame, options),
      layoutOf(frame, size),
      this.#room,
    );
  }

  async #pixels(): Promise<Rasteriser> {
    this.#rasteriser ??= await Rasteriser.create();
    return this.#rasteriser;
  }

  async #figure(frame: Frame, format: 'svg' | 'pdf'): Promise<Uint8Array> {
    const { svgOf, pdfOf } = await vectors();
    const draw = async (part: Frame, size: Size): Promise<Uint8Array> =>
      this.#canvas.look.quality === 'final'
        ? (await this.#tracer()).rgba([part], size)
        : (await this.#pixels()).drawRgba(part, { ...this.#raster, size });
    const picture = async (part: Frame, size: Size): Promise<Uint8Array> =>
      encodePng(await draw(part, size), layoutOf(part, size));
    const options = { ...this.#lines, style: this.#canvas.look.style, picture };
    if (format === 'svg') return new TextEncoder().encode(await svgOf(frame, options));
    return pdfOf(frame, { ...options, font: () => this.#film.host.readBundled('fonts/DejaVuSans.ttf') });
  }
}
