// Segments with round ends, whose coverage comes from each pixel's distance to them.
import { OPAQUE, packColor, unpackColor } from '../core/color';
import { all4, clamp, floorToInt, greater, lesser, mad4, sub4 } from '../core/simd';
import type { Segment } from '../geometry/bin-marks';
import type { Run } from '../geometry/bins';
import { type Part, pixelDepth } from '../geometry/placement';
import { type Draw, TILE } from '../layout';
import { screen } from './canvas';
import { dim, topFragment } from './fragments';
import { depthsShown, FAINTEST_MARK, isBuried, isShown, mark, stackMark } from './marks';

let period: f32 = 0;

/** How far along the line it is from `along` to the nearest dash that this segment has a share of. */
function distanceToDash(draw: Draw, phase: f32, length: f32, along: f32): f32 {
  const inside = clamp(along, 0, length);
  let start = period * floor((phase + inside) / period) - phase;
  let nearest: f32 = Infinity;
  // The dashes of this period, and the first of the next.
  for (let dash = 0; dash <= draw.dashCount; dash += 2) {
    const at = draw.dashes + ((dash < draw.dashCount ? dash : 0) << 2);
    const from = greater(start, 0);
    const to = lesser(start + load<f32>(at), length);
    if (from <= to + 1e-3) nearest = lesser(nearest, greater(0, greater(from - along, along - to)));
    start += load<f32>(at) + load<f32>(at, 4);
  }
  return nearest;
}

/** Where segments of one stroke meet, a pixel keeps the greater coverage, and is not blended twice. @inline */
function stackLine(segment: Segment, column: i32, row: i32, depths: v128, key: f32, alpha: f32, reach: f32): void {
  const cell = screen.cellAt(column, row);
  const top = topFragment(cell, column, row);
  if (top && top.stroke === segment.stroke) {
    const isNear = abs(top.key - key) <= (top.slope + mark.slope) * (top.reach + reach);
    if (isNear || segment.order - top.order <= 1) {
      top.order = segment.order;
      if (alpha <= top.alpha) return;
      dim(cell, depths, (alpha - top.alpha) / (1 - top.alpha));
      top.depths = f32x4.pmax(top.depths, depths);
      top.color = mark.color | OPAQUE;
      top.alpha = alpha;
      top.key = key;
      return;
    }
  }
  const fragment = stackMark(cell, depths, key, alpha, reach);
  fragment.stroke = segment.stroke;
  fragment.order = segment.order;
}

function drawSegment(part: Part, segment: Segment): void {
  const x = f32x4.extract_lane(segment.from, 0) - f32(screen.left);
  const y = f32x4.extract_lane(segment.from, 1) - f32(screen.top);
  const depth = f32x4.extract_lane(segment.from, 2);
  const run = f32x4.extract_lane(segment.to, 0) - f32x4.extract_lane(segment.from, 0);
  const rise = f32x4.extract_lane(segment.to, 1) - f32x4.extract_lane(segment.from, 1);
  const climb = f32x4.extract_lane(segment.to, 2) - depth;
  const length = sqrt(run * run + rise * rise);
  const isDot = length < 1e-4;
  const unitX: f32 = isDot ? 1 : run / length;
  const unitY: f32 = isDot ? 0 : rise / length;
  const inverseLength: f32 = isDot ? 0 : 1 / length;
  const fromColor = u32(i32x4.extract_lane(segment.from, 3));
  const toColor = u32(i32x4.extract_lane(segment.to, 3));
  const half = part.draw.width * 0.5;
  const reach = half + 0.5;
  const opacity = part.opacity / 255;
  mark.color = fromColor;

  const bottom = floorToInt(lesser(greater(y, y + rise) + reach - 0.5, f32(TILE - 1)));
  const leftmost = greater(lesser(x, x + run) - reach, 0.5);
  const rightmost = lesser(greater(x, x + run) + reach, f32(TILE) - 0.5);
  const isLevel = abs(unitY) < 1e-3;
  const lean: f32 = isLevel ? 0 : unitX / unitY;
  const spread: f32 = isLevel ? 1e6 : reach / abs(unitY);
  for (let row = -floorToInt(lesser(reach + 0.5 - lesser(y, y + rise), 0)); row <= bottom; row++) {
    const down = f32(row) + 0.5 - y;
    const middle = x + down * lean;
    const right = floorToInt(clamp(middle + spread, -1, rightmost) - 0.5);
    for (let column = -floorToInt(0.5 - clamp(middle - spread, leftmost, 1e3)); column <= right; column++) {
      const across = f32(column) + 0.5 - x;
      const along = across * unitX + down * unitY;
      const aside = across * unitY - down * unitX;
      const inside = clamp(along, 0, length);
      const share = inside * inverseLength;
      const key = depth + climb * share;
      const cell = screen.cellAt(column, row);
      if (isBuried(cell, all4(key))) continue;
      const beyond = period > 0 ? distanceToDash(part.draw, segment.phase, length, along) : along - inside;
      const distance = sqrt(aside * aside + beyond * beyond);
      if (fromColor !== toColor) {
        const from = unpackColor(fromColor);
        mark.color = packColor(mad4(sub4(unpackColor(toColor), from), all4(share), from));
      }
      // The share of a pixel's width that a band of the line's width covers.
      const alpha = (lesser(distance + 0.5, half) - greater(distance - 0.5, -half)) * opacity * f32(mark.color >> 24);
      if (!(alpha > FAINTEST_MARK)) continue;
      mark.pixel = pixelDepth(part.pass, key);
      mark.slack = 1.5 * mark.pixel;
      mark.slope = mark.pixel + lesser(abs(climb) * inverseLength, 4 * mark.pixel);
      const shown = depthsShown(cell, all4(key), x + unitX * inside - f32(column), y + unitY * inside - f32(row));
      if (isShown(shown)) stackLine(segment, column, row, shown, key, alpha, distance + 1);
    }
  }
}

export function drawSegments(run: Run): void {
  const part = changetype<Part>(run.owner);
  mark.part = part;
  period = 0;
  for (let i = 0; i < part.draw.dashCount; i++) period += load<f32>(part.draw.dashes + (i << 2));
  for (let at = run.start; at < run.end; at += offsetof<Segment>()) drawSegment(part, changetype<Segment>(at));
}
