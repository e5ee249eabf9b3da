import { quantize } from 'gifenc';

/** The last index is kept for pixels that have not changed. */
export const MOST_COLORS = 255;
/** A colour with this share of the pixels is a flat fill, and is kept exactly. */
const FLAT_SHARE = 0.01;
const FLAT_SAMPLES = 4096;
/** The squared distance within which a colour is not worth dithering. */
const NEAR = 3;
/** The steps of the dither: its pattern is 8x8. */
const LEVELS = 64;

const BAYER = Uint8Array.from({ length: LEVELS }, (_, i) => {
  const [y, mixed] = [i >> 3, (i >> 3) ^ (i & 7)];
  return [0, 1, 2].reduce((rank, bit) => (rank << 2) | (((mixed >> bit) & 1) << 1) | ((y >> bit) & 1), 0);
});

const channelsOf = (pixel: number): number[] => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

function flatFills(pixels: Int32Array): number[] {
  const step = Math.ceil(pixels.length / FLAT_SAMPLES) | 1;
  const counts = new Map<number, number>();
  for (let i = 0; i < pixels.length; i += step) counts.set(pixels[i], (counts.get(pixels[i]) ?? 0) + step);
  return [...counts].filter(([, count]) => count >= FLAT_SHARE * pixels.length).map(([pixel]) => pixel);
}

/** Colours fitted to some pixels, and an ordered dither between them, which holds still from frame to frame. */
export class Palette {
  readonly colors: number[][];
  readonly #channels: Int32Array;
  /** For each colour met so far: its nearest entry, one on its other side, their mix and its error, a byte each. */
  readonly #known = new Int32Array(1 << 24);

  /** `pixels` are RGBA, a word each. */
  constructor(pixels: Int32Array) {
    const flat = new Set(flatFills(pixels));
    const rest = pixels.filter((pixel) => !flat.has(pixel));
    const fitted = rest.length > 0 ? quantize(new Uint8Array(rest.buffer), MOST_COLORS - flat.size) : [];
    this.colors = [...[...flat].map(channelsOf), ...fitted];
    this.#channels = Int32Array.from(this.colors.flat());
  }

  indexAt(pixel: number, x: number, y: number): number {
    const match = this.#match(pixel);
    return (BAYER[((y & 7) << 3) | (x & 7)] < ((match >> 16) & 255) ? match >> 8 : match) & 255;
  }

  /** How far a colour is from the nearest of the palette, in levels of 255. */
  errorOf(pixel: number): number {
    return (this.#match(pixel) >>> 24) - 1;
  }

  #match(pixel: number): number {
    const key = pixel & 0xffffff;
    this.#known[key] ||= this.#search(key & 255, (key >> 8) & 255, key >> 16);
    return this.#known[key];
  }

  #search(red: number, green: number, blue: number): number {
    const nearest = this.#nearest(red, green, blue, -1);
    const [r0, g0, b0] = this.colors[nearest];
    const [dr, dg, db] = [red - r0, green - g0, blue - b0];
    const distance = dr * dr + dg * dg + db * db;
    const error = (Math.min(254, Math.round(Math.sqrt(distance))) + 1) << 24;
    if (distance <= NEAR || this.colors.length === 1) return error | nearest;
    const other = this.#nearest(red + dr, green + dg, blue + db, nearest);
    const [r1, g1, b1] = this.colors[other];
    const span = (r1 - r0) ** 2 + (g1 - g0) ** 2 + (b1 - b0) ** 2;
    const along = (dr * (r1 - r0) + dg * (g1 - g0) + db * (b1 - b0)) / (span || 1);
    return error | (Math.round(LEVELS * Math.max(0, Math.min(1, along))) << 16) | (other << 8) | nearest;
  }

  #nearest(red: number, green: number, blue: number, except: number): number {
    const channels = this.#channels;
    let best = 0;
    let least = 1 << 30;
    for (let i = 0, at = 0; at < channels.length; i++, at += 3) {
      const dr = red - channels[at];
      const dg = green - channels[at + 1];
      const db = blue - channels[at + 2];
      const distance = dr * dr + dg * dg + db * db;
      if (distance >= least || i === except) continue;
      best = i;
      least = distance;
    }
    return best;
  }
}
