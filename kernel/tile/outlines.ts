// Fills outlines by exact area. Each edge adds to the pixels that it crosses the signed area that it sweeps in
// them; a running sum along each row is then the winding number, averaged over the pixel.
import { wordOf } from '../core/color';
import { all4, clamp, floorToInt, greater, lesser } from '../core/simd';
import type { Contour, Fill } from '../geometry/bin-outlines';
import type { Run } from '../geometry/bins';
import { pixelDepth } from '../geometry/placement';
import { TILE } from '../layout';
import { screen } from './canvas';
import { boxInTile } from './instances';
import { depthsShown, FAINTEST_MARK, isBuried, isShown, mark, stackMark } from './marks';

const AREA_ROW_BYTES: usize = usize(TILE + 4) * 4;
/** All zero between outlines. */
const areas = memory.data(i32(AREA_ROW_BYTES) * TILE, 16);
const SIDE: f32 = f32(TILE);

/** @inline */
function addArea(row: usize, column: i32, amount: f32): void {
  store<f32>(row + (column << 2), load<f32>(row + (column << 2)) + amount);
}

/** A piece of an edge within one row, which runs from `left` to `right` while it descends by `height`. @inline */
function sweepRow(row: usize, left: f32, right: f32, height: f32): void {
  if (left >= SIDE) return;
  if (right <= 0) {
    addArea(row, 0, height);
    return;
  }
  let column = floorToInt(greater(left, 0));
  if (left >= 0 && right <= f32(column + 1)) {
    const past = (left + right) * 0.5 - f32(column);
    addArea(row, column, height * (1 - past));
    addArea(row, column + 1, height * past);
    return;
  }
  const descent = height / (right - left);
  if (left < 0) addArea(row, 0, -left * descent);
  for (let from = greater(left, 0); from < right && column < TILE; from = f32(++column)) {
    const to = lesser(right, f32(column + 1));
    const past = (from + to) * 0.5 - f32(column);
    addArea(row, column, (to - from) * descent * (1 - past));
    addArea(row, column + 1, (to - from) * descent * past);
  }
}

/** @inline */
function sweepEdge(ax: f32, ay: f32, bx: f32, by: f32): void {
  const top = greater(lesser(ay, by), 0);
  const bottom = lesser(greater(ay, by), SIDE);
  if (top >= bottom) return;
  const lean = (bx - ax) / (by - ay);
  const sign: f32 = by > ay ? 1 : -1;
  const leftmost = lesser(ax, bx);
  const rightmost = greater(ax, bx);
  let x = clamp(ax + (top - ay) * lean, leftmost, rightmost);
  for (let row = floorToInt(top), y = top; y < bottom; y = f32(++row)) {
    const nextY = lesser(bottom, f32(row + 1));
    const nextX = clamp(ax + (nextY - ay) * lean, leftmost, rightmost);
    sweepRow(areas + usize(row) * AREA_ROW_BYTES, lesser(x, nextX), greater(x, nextX), sign * (nextY - y));
    x = nextX;
  }
}

function sweepContour(contour: Contour): void {
  const left = f32(screen.left);
  const top = f32(screen.top);
  const end = contour.points + (contour.count << 3);
  let ax = load<f32>(end - 8) - left;
  let ay = load<f32>(end - 4) - top;
  for (let at = contour.points; at < end; at += 8) {
    const bx = load<f32>(at) - left;
    const by = load<f32>(at, 4) - top;
    sweepEdge(ax, ay, bx, by);
    ax = bx;
    ay = by;
  }
}

/** Stacks fragments over an inclusive box of pixels, and clears its areas. */
function paint(fill: Fill, box: v128): void {
  const part = fill.part;
  const slopeX = f32(fill.perX);
  const slopeY = f32(fill.perY);
  const atCorner = f32(fill.atOrigin + fill.perX * (screen.left + 0.5) + fill.perY * (screen.top + 0.5));
  const left = i32x4.extract_lane(box, 0);
  const right = i32x4.extract_lane(box, 2);
  mark.part = part;
  mark.color = wordOf(part.color, 1);
  for (let row = i32x4.extract_lane(box, 1); row <= i32x4.extract_lane(box, 3); row++) {
    const line = areas + usize(row) * AREA_ROW_BYTES;
    let winding: f32 = 0;
    for (let column = left; column <= right; column++) {
      winding += load<f32>(line + (column << 2));
      store<f32>(line + (column << 2), 0);
      const alpha = lesser(abs(winding), 1) * part.opacity;
      if (alpha <= FAINTEST_MARK) continue;
      const cell = screen.cellAt(column, row);
      const key = atCorner + slopeX * f32(column) + slopeY * f32(row);
      if (isBuried(cell, all4(key))) continue;
      mark.pixel = pixelDepth(part.pass, key);
      mark.slope = lesser(abs(slopeX) + abs(slopeY), 64 * mark.pixel) + mark.pixel / 8;
      mark.slack = 0.25 * mark.pixel + mark.slope / 16;
      const shown = depthsShown(cell, all4(key), 0.5, 0.5);
      if (isShown(shown)) stackMark(cell, shown, key, alpha, 0.5);
    }
    store<u64>(line + ((right + 1) << 2), 0);
  }
}

/** Draws the contours of a run and its sequels. */
export function drawContours(firstRun: Run): void {
  let least = i32x4.splat(TILE);
  let most = i32x4.splat(0);
  for (let run: Run | null = firstRun; run; run = run.sequel) {
    for (let at = run.start; at < run.end; at += offsetof<Contour>()) {
      const contour = changetype<Contour>(at);
      sweepContour(contour);
      least = i32x4.min_s(least, boxInTile(screen, contour.box));
      most = i32x4.max_s(most, boxInTile(screen, contour.box));
    }
  }
  paint(changetype<Fill>(firstRun.owner), v128.shuffle<f64>(least, most, 0, 3));
}
