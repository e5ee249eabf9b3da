// What moves, or is out of focus, has grain in its very outline and colours, which the denoiser takes as given. This
// smooths the finished pixels, between neighbours that differ by no more than that grain explains.
import { tileArena } from '../../core/memory';
import { mul4, sub4, total4 } from '../../core/simd';
import { along } from '../core/vector';

/** How far from a pixel its result can come from. */
export const SOFTEN_REACH: i32 = 3;
/** How many variances of difference halve a weight. */
const LENIENCY: f32 = 24;

/** A colour as it is shown, times its alpha, and the variance of that. */
@unmanaged
export class Dot {
  color: v128;
  variance: f32;
}

export const DOT_BYTES: usize = 32;

function softenOnce(from: usize, to: usize, width: i32, height: i32, step: i32): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const own = changetype<Dot>(from + usize(y * width + x) * DOT_BYTES);
      let change = f32x4.splat(0);
      let total: f32 = 0;
      let variance: f32 = 0;
      for (let row = y < step ? y : y - step; row <= y + step && row < height; row += step) {
        for (let column = x < step ? x : x - step; column <= x + step && column < width; column += step) {
          const other = changetype<Dot>(from + usize(row * width + column) * DOT_BYTES);
          const difference = sub4(other.color, own.color);
          const allowed = (own.variance + other.variance) * LENIENCY + 1e-12;
          const close = allowed / (allowed + total4(mul4(difference, difference)));
          const weight = close * close * (row === y ? f32(1) : f32(0.6)) * (column === x ? f32(1) : f32(0.6));
          change = along(change, difference, weight);
          variance += other.variance * weight * weight;
          total += weight;
        }
      }
      const result = changetype<Dot>(to + usize(y * width + x) * DOT_BYTES);
      result.color = along(own.color, change, 1 / total);
      result.variance = variance / (total * total);
    }
  }
}

/** In place, on rows of Dots. */
export function soften(dots: usize, width: i32, height: i32): void {
  const between = tileArena.take(usize(width * height) * DOT_BYTES);
  softenOnce(dots, between, width, height, 1);
  softenOnce(between, dots, width, height, 2);
}
