// Fills outlines by the share of each pixel that they cover. See areas.ts.
import { unpackColor, wordOf } from '../core/color';
import { add4, all4, allW, lesser, min4, mul4 } from '../core/simd';
import type { Contour, Fill } from '../geometry/bin-outlines';
import type { Run } from '../geometry/bins';
import { pixelDepth, sceneOf } from '../geometry/placement';
import { TILE } from '../layout';
import { AREA_ROW_BYTES, areas, sweepContour } from './areas';
import { screen } from './canvas';
import { glazeFour, sprite, touch } from './glaze';
import { boxInTile } from './instances';
import { beginMark, depthsShown, FAINTEST_MARK, isBuried, isShown, mark, STEEPEST, stackMark } from './marks';

/** Stacks fragments over an inclusive box of pixels, and clears its areas. */
function stack(fill: Fill, box: v128): void {
  const part = fill.part;
  const slopeX = f32(fill.perX);
  const slopeY = f32(fill.perY);
  const atCorner = f32(fill.atOrigin + fill.perX * (screen.left + 0.5) + fill.perY * (screen.top + 0.5));
  const left = i32x4.extract_lane(box, 0);
  const right = i32x4.extract_lane(box, 2);
  beginMark(part);
  mark.color = wordOf(sceneOf(part.pass), part.color, 1);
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

/** Sweeps the contours of a run and its sequels, and returns the inclusive box of pixels that they touch. */
function sweepRuns(firstRun: Run): v128 {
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
  return v128.shuffle<f64>(least, most, 0, 3);
}

/** For an outline that leans, so that each pixel has a depth of its own. */
export function stackContours(run: Run): void {
  stack(changetype<Fill>(run.owner), sweepRuns(run));
}

/** For an outline that faces the eye. */
export function glazeContours(run: Run): void {
  const fill = changetype<Fill>(run.owner);
  const box = sweepRuns(run);
  touch(box);
  beginMark(fill.part);
  mark.color = wordOf(sceneOf(fill.part.pass), fill.part.color, 1);
  mark.pixel = pixelDepth(fill.part.pass, fill.depth);
  mark.slope = mark.pixel / 8;
  mark.slack = mark.pixel / 4;
  sprite.color = unpackColor(mark.color);
  sprite.depth = fill.depth;
  sprite.hiddenBy = fill.depth + mark.pixel * STEEPEST;
  sprite.x = Infinity;

  const opacity = all4(fill.part.opacity);
  const zero = all4(0);
  for (let row = i32x4.extract_lane(box, 1); row <= i32x4.extract_lane(box, 3); row++) {
    let at = areas + usize(row) * AREA_ROW_BYTES + ((i32x4.extract_lane(box, 0) & ~3) << 2);
    let winding = zero;
    for (let column = i32x4.extract_lane(box, 0) & ~3; column <= i32x4.extract_lane(box, 2); column += 4, at += 16) {
      let sums = v128.load(at);
      v128.store(at, zero);
      sums = add4(sums, v128.shuffle<f32>(zero, sums, 3, 4, 5, 6));
      sums = add4(sums, v128.shuffle<f32>(zero, sums, 2, 3, 4, 5));
      winding = add4(sums, allW(winding));
      const coverage = min4(f32x4.abs(winding), all4(1));
      glazeFour(column, row, v128.and(mul4(coverage, opacity), f32x4.gt(coverage, all4(FAINTEST_MARK))));
    }
    v128.store(at, zero);
  }
}
