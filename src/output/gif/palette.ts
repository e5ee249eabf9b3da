import { quantize } from 'gifenc';

/** The last index is kept for pixels that have not changed. */
export const MOST_COLORS = 255;
/** A colour with this share of the pixels is a flat fill, and is kept exactly. */
const FLAT_SHARE = 0.01;
const FLAT_SAMPLES = 4096;
/** The squared distance within which a colour is not worth dithering. */
const NEAR = 1;
/** The steps of the dither: its pattern is 8x8. */
const LEVELS = 64;

/** How much the grain of a dither counts against it, beside the error of its average. */
const GRAIN_WEIGHT = 0.1;
/** Entries this much farther from a cell of 8x8x8 colours than its nearest are of no use to any colour in it. */
const CELL_REACH = 18;
const CACHE_BITS = 18;

const BAYER = Uint8Array.from({ length: LEVELS }, (_, i) => {
  const [y, mixed] = [i >> 3, (i >> 3) ^ (i & 7)];
  return [0, 1, 2].reduce((rank, bit) => (rank << 2) | (((mixed >> bit) & 1) << 1) | ((y >> bit) & 1), 0);
});

const square = (r: number, g: number, b: number): number => r * r + g * g + b * b;
const channelsOf = (pixel: number): number[] => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

function flatFills(pixels: Int32Array): number[] {
  const step = Math.ceil(pixels.length / FLAT_SAMPLES) | 1;
  const counts = new Map<number, number>();
  for (let i = 0; i < pixels.length; i += step) counts.set(pixels[i], (counts.get(pixels[i]) ?? 0) + step);
  return [...counts].filter(([, count]) => count >= FLAT_SHARE * pixels.length).map(([pixel]) => pixel);
}

/** The nearest of some entries to a colour, and the second with which it best mixes into that colour. */
function bestMatch(entries: Int32Array, red: number, green: number, blue: number): number {
  let first = 0;
  let least = 1 << 30;
  for (let at = 0; at < entries.length; at += 4) {
    const distance = square(red - entries[at + 1], green - entries[at + 2], blue - entries[at + 3]);
    if (distance >= least) continue;
    first = at;
    least = distance;
  }
  let mix = 0;
  let leastCost = least;
  for (let at = 0; least > NEAR && at < entries.length; at += 4) {
    const r = entries[at + 1] - entries[first + 1];
    const g = entries[at + 2] - entries[first + 2];
    const b = entries[at + 3] - entries[first + 3];
    const along = r * (red - entries[first + 1]) + g * (green - entries[first + 2]) + b * (blue - entries[first + 3]);
    if (along <= 0) continue;
    const share = along / square(r, g, b);
    const cost = least - share * along + GRAIN_WEIGHT * (1 - share) * along;
    if (cost >= leastCost) continue;
    leastCost = cost;
    mix = (Math.round(LEVELS * share) << 8) | entries[at];
  }
  return (Math.min(255, Math.round(Math.sqrt(least))) << 24) | (mix << 8) | entries[first];
}

/** Colours fitted to some pixels, and an ordered dither between them, which holds still from frame to frame. */
export class Palette {
  readonly colors: number[][];
  /** For each cell of colours met so far, its useful entries: index, red, green and blue for each. */
  readonly #cells = new Array<Int32Array | undefined>(32 ** 3);
  /** Pairs of a colour and its match: the nearest entry, one to mix with it, their mix and the error, a byte each. */
  readonly #cache = new Int32Array(2 << CACHE_BITS);

  /** `pixels` are opaque RGBA, a word each. */
  constructor(pixels: Int32Array) {
    const flat = new Set(flatFills(pixels));
    const rest = pixels.filter((pixel) => !flat.has(pixel));
    const fitted = rest.length > 0 ? quantize(new Uint8Array(rest.buffer), MOST_COLORS - flat.size) : [];
    this.colors = [...[...flat].map(channelsOf), ...fitted];
  }

  indexAt(pixel: number, x: number, y: number): number {
    const match = this.#match(pixel);
    return (BAYER[((y & 7) << 3) | (x & 7)] < ((match >> 16) & 255) ? match >> 8 : match) & 255;
  }

  /** How far a colour is from the nearest of the palette, in levels of 255. */
  errorOf(pixel: number): number {
    return this.#match(pixel) >>> 24;
  }

  #match(pixel: number): number {
    const slot = (Math.imul(pixel, 0x9e3779b1) >>> (32 - CACHE_BITS)) << 1;
    if (this.#cache[slot] !== pixel) {
      this.#cache[slot] = pixel;
      this.#cache[slot + 1] = this.#search(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255);
    }
    return this.#cache[slot + 1];
  }

  #search(red: number, green: number, blue: number): number {
    const cell = ((red >> 3) << 10) | ((green >> 3) << 5) | (blue >> 3);
    this.#cells[cell] ??= this.#entriesNear((red & ~7) + 3.5, (green & ~7) + 3.5, (blue & ~7) + 3.5);
    return bestMatch(this.#cells[cell], red, green, blue);
  }

  #entriesNear(red: number, green: number, blue: number): Int32Array {
    const distances = this.colors.map((c) => Math.sqrt(square(c[0] - red, c[1] - green, c[2] - blue)));
    const reach = Math.min(...distances) + CELL_REACH;
    const entries: number[] = [];
    for (let i = 0; i < distances.length; i++) if (distances[i] <= reach) entries.push(i, ...this.colors[i]);
    return Int32Array.from(entries);
  }
}
