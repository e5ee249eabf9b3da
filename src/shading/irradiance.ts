// The light that a panorama gives paint, as a quadratic in the normal (Ramamoorthi and Hanrahan, 2001).
import { byIdentity } from '../geometry/memo.ts';
import { TAU } from '../math/scalar.ts';
import type { Panorama } from '../scene/frame.ts';

/** The `panorama` shader has the same terms, in the same order. */
const termsAt = (x: number, y: number, z: number): number[] => [
  1,
  x,
  y,
  z,
  x * y,
  y * z,
  x * z,
  x * x - z * z,
  3 * y * y - 1,
];
/** For each: what the cosine leaves of its band, over its mean square. */
const WEIGHTS = [1, 2, 2, 2, 15 / 4, 15 / 4, 15 / 4, 15 / 16, 5 / 16];
/** Wider panoramas are summed in blocks. */
const MOST_COLUMNS = 128;

/** A colour for each term, as a share of the panorama's mean. */
export const irradianceOf: (map: Panorama) => number[] = byIdentity(({ width, height, pixels, mean }: Panorama) => {
  const sums = new Array<number>(3 * WEIGHTS.length).fill(0);
  const step = Math.ceil(width / MOST_COLUMNS);
  for (let top = 0; top < height; top += step) {
    for (let left = 0; left < width; left += step) {
      const [bottom, right] = [Math.min(height, top + step), Math.min(width, left + step)];
      const light = [0, 0, 0];
      for (let row = top; row < bottom; row++) {
        const area = (Math.cos((Math.PI * row) / height) - Math.cos((Math.PI * (row + 1)) / height)) / (2 * width);
        for (let at = 3 * (row * width + left); at < 3 * (row * width + right); at++)
          light[at % 3] += area * pixels[at];
      }
      const [down, around] = [(Math.PI * (top + bottom)) / (2 * height), TAU * ((left + right) / (2 * width) - 0.5)];
      const terms = termsAt(Math.sin(down) * Math.cos(around), Math.cos(down), Math.sin(down) * Math.sin(around));
      for (let i = 0; i < sums.length; i++) sums[i] += terms[Math.floor(i / 3)] * light[i % 3];
    }
  }
  return sums.map((sum, i) => (mean[i % 3] > 0 ? (WEIGHTS[Math.floor(i / 3)] * sum) / mean[i % 3] : 0));
});
