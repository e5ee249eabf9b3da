import { compressBand, encodePng, type PngLayout } from '../../output/png.ts';
import { toYuva420, toYuva444 } from '../../output/yuva.ts';
import { Rasteriser } from '../../render/raster/rasteriser.ts';
import { stereoFrame } from '../../render/stereo.ts';
import type { Frame, Size } from '../../scene/frame.ts';
import type { Take } from '../../scene/take.ts';
import type { Look } from './look.ts';

/** What is made of each picture's RGBA in the thread that drew it, so that this work is spread too. */
const PACKINGS = {
  rgba: (rgba) => rgba,
  yuva420p: (rgba, { size }) => toYuva420(rgba, size),
  yuva444p10le: toYuva444,
  png: encodePng,
  'png-band': compressBand,
} satisfies Record<string, (rgba: Uint8Array, layout: PngLayout) => Uint8Array>;

export type Packing = keyof typeof PACKINGS | 'yuv420p';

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

/** Draws the pictures of one take, in one thread. */
export class Painter {
  readonly #take: Take;
  readonly #canvas: Canvas;
  readonly #rasteriser: Rasteriser;
  #latest?: { readonly time: number; readonly frame: Frame };

  constructor(take: Take, canvas: Canvas, rasteriser: Rasteriser) {
    this.#take = take;
    this.#canvas = canvas;
    this.#rasteriser = rasteriser;
  }

  static async create(take: Take, canvas: Canvas): Promise<Painter> {
    return new Painter(take, canvas, await Rasteriser.create());
  }

  /** The bytes are valid until it paints again. */
  paint(shot: Shot): Uint8Array {
    const frame = this.#frameOf(shot);
    const { look, size, packing } = this.#canvas;
    const options = { style: look.style, quality: look.quality, size, rows: shot.rows };
    if (packing === 'yuv420p') return this.#rasteriser.drawYuv(frame, options);
    return PACKINGS[packing](this.#rasteriser.drawRgba(frame, options), { size, alpha: frame.background.opacity < 1 });
  }

  /** The bands of one picture share their Frame. */
  #frameOf({ time, index }: Shot): Frame {
    if (this.#latest?.time === time) return this.#latest.frame;
    const { look, size } = this.#canvas;
    const plain = this.#take.at(time);
    const frame = look.stereo ? stereoFrame(plain, look.stereo, { index, size }) : plain;
    this.#latest = { time, frame };
    return frame;
  }
}
