// Exact areas for outlines. Each edge adds to the pixels that it crosses the signed area that it sweeps in them; a
// running sum along each row is then the winding number, averaged over the pixel.
import { add4, all4, choose4, div4, mad4, max4, min4, mul4, round4, saturate4, sub4 } from '../core/simd';
import type { Contour } from '../geometry/bin-outlines';
import { TILE } from '../layout';
import { screen } from './canvas';

export const AREA_ROW_BYTES: usize = usize(TILE + 4) * 4;
/** Whoever sums them sets them back to 0. */
export const areas = memory.data(i32(AREA_ROW_BYTES) * TILE, 16);

/** @inline */
function within(value: v128, least: v128, most: v128): v128 {
  return min4(most, max4(least, value));
}

/** @inline */
function addPair(offset: i32, here: f32, next: f32): void {
  store<f32>(areas + offset, load<f32>(areas + offset) + here);
  store<f32>(areas + offset, load<f32>(areas + offset, 4) + next, 4);
}

/** Walks down four edges at once, a pixel at a step. All that is left of the tile counts as one column, -1. @inline */
function sweepEdges(ax: v128, ay: v128, bx: v128, by: v128): void {
  const zero = all4(0);
  const one = all4(1);
  const side = all4(f32(TILE));
  let y = within(min4(ay, by), zero, side);
  const bottom = within(max4(ay, by), zero, side);
  if (!v128.any_true(f32x4.lt(y, bottom))) return;
  const lean = div4(sub4(bx, ax), sub4(by, ay));
  const steepness = div4(sub4(by, ay), sub4(bx, ax));
  const leftmost = min4(ax, bx);
  const rightmost = max4(ax, bx);
  let column = within(f32x4.floor(within(mad4(sub4(y, ay), lean, ax), leftmost, rightmost)), all4(-1), side);
  const lastColumn = within(f32x4.floor(within(mad4(sub4(bottom, ay), lean, ax), leftmost, rightmost)), all4(-1), side);
  const goesRight = f32x4.gt(lastColumn, column);
  const step = choose4(goesRight, one, all4(-1));
  const sign = v128.and(f32x4.lt(by, ay), all4(-0.0));
  do {
    const row = min4(f32x4.floor(y), all4(f32(TILE - 1)));
    const rowEnd = min4(add4(row, one), bottom);
    const columnEnd = mad4(sub4(add4(column, v128.and(goesRight, one)), ax), steepness, ay);
    const crosses = v128.and(f32x4.ne(column, lastColumn), f32x4.lt(columnEnd, rowEnd));
    const nextY = max4(y, choose4(crosses, columnEnd, rowEnd));
    const pixel = max4(column, zero);
    const past = saturate4(sub4(mad4(sub4(mul4(add4(y, nextY), all4(0.5)), ay), lean, ax), pixel));
    const height = v128.xor(sub4(nextY, y), sign);
    const next = mul4(height, past);
    const here = sub4(height, next);
    const offsets = round4(mad4(row, all4(f32(AREA_ROW_BYTES)), mul4(pixel, all4(4))));
    addPair(i32x4.extract_lane(offsets, 0), f32x4.extract_lane(here, 0), f32x4.extract_lane(next, 0));
    addPair(i32x4.extract_lane(offsets, 1), f32x4.extract_lane(here, 1), f32x4.extract_lane(next, 1));
    addPair(i32x4.extract_lane(offsets, 2), f32x4.extract_lane(here, 2), f32x4.extract_lane(next, 2));
    addPair(i32x4.extract_lane(offsets, 3), f32x4.extract_lane(here, 3), f32x4.extract_lane(next, 3));
    column = add4(column, v128.and(crosses, step));
    y = nextY;
  } while (v128.any_true(f32x4.lt(y, bottom)));
}

export function sweepContour(contour: Contour): void {
  const left = all4(f32(screen.left));
  const top = all4(f32(screen.top));
  for (let at = contour.points, end = at + (contour.count << 3); at < end; at += 32) {
    sweepEdges(
      sub4(v128.shuffle<f32>(v128.load(at), v128.load(at, 16), 0, 2, 4, 6), left),
      sub4(v128.shuffle<f32>(v128.load(at), v128.load(at, 16), 1, 3, 5, 7), top),
      sub4(v128.shuffle<f32>(v128.load(at, 8), v128.load(at, 24), 0, 2, 4, 6), left),
      sub4(v128.shuffle<f32>(v128.load(at, 8), v128.load(at, 24), 1, 3, 5, 7), top),
    );
  }
}
