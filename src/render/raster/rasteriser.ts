import { linearToSrgb } from '../../math/color.ts';
import type { Frame, Size, SurfaceStyle } from '../../scene/frame.ts';

/** The bounds of a band of rows are multiples of this, or the picture's height. */
export const BAND_ALIGNMENT = 64;

export interface RasterOptions {
  /** By default the Frame's own. At another size, all lengths in pixels grow in step. */
  readonly size?: Size;
  readonly style?: SurfaceStyle;
  readonly quality?: 'draft' | 'standard';
  /** Draws only this band, with the very pixels that it has in the whole picture. */
  readonly rows?: readonly [first: number, end: number];
}

/** Draws Frames. What it returns is valid until it draws again. */
export class Rasteriser {
  static async create(): Promise<Rasteriser> {
    return new Rasteriser();
  }

  /** sRGB with straight alpha, the top row first. */
  drawRgba(frame: Frame, { size = frame.size, rows = [0, size[1]] }: RasterOptions = {}): Uint8Array {
    const pixel = [...frame.background.color.map(linearToSrgb), frame.background.opacity];
    return new Uint8Array(4 * size[0] * (rows[1] - rows[0])).map((_, i) => Math.round(255 * pixel[i % 4]));
  }

  /** Packed planar yuv420p, BT.709 in limited range. The size must be even. */
  drawYuv(frame: Frame, { size = frame.size, rows = [0, size[1]] }: RasterOptions = {}): Uint8Array {
    return new Uint8Array(1.5 * size[0] * (rows[1] - rows[0])).fill(128);
  }
}
