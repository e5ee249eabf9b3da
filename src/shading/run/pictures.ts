// Filtered look-ups in textures: trilinear, with several probes along a slanted footprint. Pictures repeat.
import { byIdentity } from '../../geometry/memo.ts';
import { srgbToLinear } from '../../math/color.ts';
import type { Image } from '../../scene/frame.ts';

const MOST_PROBES = 4;
const PLAIN = Float32Array.from({ length: 256 }, (_, byte) => byte / 255);
const SRGB = PLAIN.map(srgbToLinear);

function halved({ width: wide, height: high, pixels: from }: Image): Image {
  const [width, height] = [Math.ceil(wide / 2), Math.ceil(high / 2)];
  const pixels = new Uint8Array(4 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    const [top, bottom] = [8 * y * wide, 4 * Math.min(2 * y + 1, high - 1) * wide];
    for (let x = 0; x < width; x++) {
      const [left, right] = [8 * x, 4 * Math.min(2 * x + 1, wide - 1)];
      for (let k = 0; k < 4; k++)
        pixels[to++] =
          (from[top + left + k] + from[top + right + k] + from[bottom + left + k] + from[bottom + right + k] + 2) >> 2;
    }
  }
  return { width, height, pixels };
}

const levelsOf = byIdentity((image: Image): Image[] => {
  const levels = [image];
  for (let last = image; last.width > 1 || last.height > 1; levels.push(last)) last = halved(last);
  return levels;
});

export class Sampler {
  /** Red, green, blue and alpha, as the last look-up found them. */
  readonly found = new Float64Array(4);
  #levels: readonly Image[] = [];
  #curve = PLAIN;

  choose(image: Image, isSrgb = false): void {
    if (this.#levels[0] !== image) this.#levels = levelsOf(image);
    this.#curve = isSrgb ? SRGB : PLAIN;
  }

  /** About (s, t), with t running down, over the parallelogram whose sides are (s1, t1) and (s2, t2). */
  lookUp(s: number, t: number, s1: number, t1: number, s2: number, t2: number): void {
    const { width, height } = this.#levels[0];
    const first = Math.sqrt((s1 * width) ** 2 + (t1 * height) ** 2);
    const second = Math.sqrt((s2 * width) ** 2 + (t2 * height) ** 2);
    const longest = Math.max(first, second);
    const probes = Math.min(MOST_PROBES, Math.round(longest / Math.max(1, Math.min(first, second))) || 1);
    const detail = Math.min(this.#levels.length - 1, Math.max(0, Math.log2(longest / probes) || 0));
    const level = Math.floor(detail);
    this.found.fill(0);
    for (let probe = 0; probe < probes; probe++) {
      const offset = (probe + 0.5) / probes - 0.5;
      const x = s + offset * (first > second ? s1 : s2);
      const y = t + offset * (first > second ? t1 : t2);
      this.#add(this.#levels[level], x, y, (level + 1 - detail) / probes);
      if (detail > level) this.#add(this.#levels[level + 1], x, y, (detail - level) / probes);
    }
  }

  #add({ width, height, pixels }: Image, s: number, t: number, weight: number): void {
    const x = (s - Math.floor(s) || 0) * width + 0.5;
    const y = (t - Math.floor(t) || 0) * height + 0.5;
    const across = x - Math.floor(x);
    const down = y - Math.floor(y);
    const { found } = this;
    const curve = this.#curve;
    for (let corner = 0; corner < 4; corner++) {
      const column = ((x | 0) + width - 1 + (corner & 1)) % width;
      const row = ((y | 0) + height - 1 + (corner >> 1)) % height;
      const share = weight * (corner & 1 ? across : 1 - across) * (corner & 2 ? down : 1 - down);
      const at = 4 * (row * width + column);
      found[0] += share * curve[pixels[at]];
      found[1] += share * curve[pixels[at + 1]];
      found[2] += share * curve[pixels[at + 2]];
      found[3] += share * PLAIN[pixels[at + 3]];
    }
  }
}
