// Segments with round ends, whose coverage comes from each pixel's distance to them.
import { OPAQUE, packColor, unpackColor } from '../core/color';
import {
  add4,
  all4,
  clamp,
  div4,
  first,
  floorToInt,
  greater,
  lesser,
  mad4,
  max4,
  min4,
  mul4,
  sub4,
} from '../core/simd';
import type { Segment } from '../geometry/bin-marks';
import type { Run } from '../geometry/bins';
import { type Part, pixelDepth } from '../geometry/placement';
import { type Draw, TILE } from '../layout';
import { screen } from './canvas';
import { dim, topFragment } from './fragments';
import { beginMark, depthsShown, FAINTEST_MARK, isBuried, isShown, mark, stackMark } from './marks';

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

/** The segment being drawn, in pixels from the tile's corner. */
@unmanaged
class Ruler {
  x: f32;
  y: f32;
  unitX: f32;
  unitY: f32;
  length: f32;
  inverseLength: f32;
  halfWidth: f32;
}

/** Four pixels side by side. */
@unmanaged
class Span {
  /** How far along the segment the nearest point of it is, and how far from that they are. */
  along: v128;
  distance: v128;
  coverage: v128;
}

const ruler = changetype<Ruler>(memory.data(offsetof<Ruler>(), 16));
const span = changetype<Span>(memory.data(offsetof<Span>(), 16));

/** How much of the interval `middle ± half` a band of the line's width about 0 overlaps. @inline */
function overlap(middle: v128, half: v128): v128 {
  const width = all4(ruler.halfWidth);
  return max4(all4(0), add4(min4(add4(middle, half), width), min4(sub4(half, middle), width)));
}

/** Fills `span`, for pixels whose centres are `across` and `down` from the segment's start. @inline */
function measureSpan(draw: Draw, phase: f32, across: v128, down: v128): void {
  const along = mad4(across, all4(ruler.unitX), mul4(down, all4(ruler.unitY)));
  const aside = sub4(mul4(across, all4(ruler.unitY)), mul4(down, all4(ruler.unitX)));
  const inside = min4(all4(ruler.length), max4(all4(0), along));
  let beyond = sub4(along, inside);
  if (period > 0) {
    span.along = along;
    for (let at = changetype<usize>(span); at < changetype<usize>(span) + 16; at += 4) {
      store<f32>(at, distanceToDash(draw, phase, ruler.length, load<f32>(at)));
    }
    beyond = span.along;
  }
  const distance = f32x4.sqrt(mad4(aside, aside, mul4(beyond, beyond)));
  // Seen along the line, a pixel is a trapezium. Two boxes stand for it, which keeps thin lines even at any angle.
  const half = all4(greater(abs(ruler.unitX), abs(ruler.unitY)) * 0.5);
  const apart = all4(lesser(abs(ruler.unitX), abs(ruler.unitY)) * 0.25);
  const overlaps = add4(overlap(sub4(distance, apart), half), overlap(add4(distance, apart), half));
  span.along = inside;
  span.distance = distance;
  span.coverage = min4(all4(1), div4(overlaps, mul4(half, all4(4))));
}

/** Stacks the pixel in one lane of `span`. @inline */
function drawPixel(part: Part, segment: Segment, lane: usize, column: i32, row: i32): void {
  const along = load<f32>(lane, offsetof<Span>('along'));
  const share = along * ruler.inverseLength;
  const depth = f32x4.extract_lane(segment.from, 2);
  const key = depth + (f32x4.extract_lane(segment.to, 2) - depth) * share;
  const cell = screen.cellAt(column, row);
  if (isBuried(cell, all4(key))) return;
  const fromColor = u32(i32x4.extract_lane(segment.from, 3));
  const toColor = u32(i32x4.extract_lane(segment.to, 3));
  mark.color = fromColor;
  if (fromColor !== toColor) {
    mark.color = packColor(
      mad4(sub4(unpackColor(toColor), unpackColor(fromColor)), all4(share), unpackColor(fromColor)),
    );
  }
  const alpha = load<f32>(lane, offsetof<Span>('coverage')) * part.opacity * f32(mark.color >> 24) * (1 / f32(255));
  mark.pixel = pixelDepth(part.pass, key);
  mark.slack = 1.5 * mark.pixel;
  mark.slope =
    mark.pixel + lesser(abs(f32x4.extract_lane(segment.to, 2) - depth) * ruler.inverseLength, 4 * mark.pixel);
  const shown = depthsShown(
    cell,
    all4(key),
    ruler.x + ruler.unitX * along - f32(column),
    ruler.y + ruler.unitY * along - f32(row),
  );
  if (isShown(shown))
    stackLine(segment, column, row, shown, key, alpha, load<f32>(lane, offsetof<Span>('distance')) + 1);
}

function drawSegment(part: Part, segment: Segment): void {
  const x = first(segment.from) - f32(screen.left);
  const y = f32x4.extract_lane(segment.from, 1) - f32(screen.top);
  const run = first(segment.to) - first(segment.from);
  const rise = f32x4.extract_lane(segment.to, 1) - f32x4.extract_lane(segment.from, 1);
  const length = sqrt(run * run + rise * rise);
  const isDot = length < 1e-4;
  ruler.x = x;
  ruler.y = y;
  ruler.length = length;
  ruler.inverseLength = isDot ? 0 : 1 / length;
  ruler.unitX = isDot ? 1 : run * ruler.inverseLength;
  ruler.unitY = rise * ruler.inverseLength;
  ruler.halfWidth = part.draw.width * 0.5;

  // In each row, only the pixels within reach of both the segment's line and its box.
  const reach = ruler.halfWidth + 0.6;
  const bottom = floorToInt(lesser(greater(y, y + rise) + reach - 0.5, f32(TILE - 1)));
  const leftmost = greater(lesser(x, x + run) - reach, 0.5);
  const rightmost = lesser(greater(x, x + run) + reach, f32(TILE) - 0.5);
  const isLevel = abs(ruler.unitY) < 1e-3;
  const lean: f32 = isLevel ? 0 : ruler.unitX / ruler.unitY;
  const spread: f32 = isLevel ? 1e6 : reach / abs(ruler.unitY);
  for (let row = -floorToInt(lesser(reach + 0.5 - lesser(y, y + rise), 0)); row <= bottom; row++) {
    const down = f32(row) + 0.5 - y;
    const middle = x + down * lean;
    const right = floorToInt(clamp(middle + spread, -1, rightmost) - 0.5);
    for (let column = -floorToInt(0.5 - clamp(middle - spread, leftmost, 1e3)); column <= right; column += 4) {
      measureSpan(part.draw, segment.phase, add4(all4(f32(column) - x), f32x4(0.5, 1.5, 2.5, 3.5)), all4(down));
      let covered = i32x4.bitmask(f32x4.gt(span.coverage, all4(FAINTEST_MARK))) & ((2 << min(right - column, 3)) - 1);
      for (; covered; covered &= covered - 1) {
        drawPixel(part, segment, changetype<usize>(span) + (ctz(covered) << 2), column + ctz(covered), row);
      }
    }
  }
}

export function drawSegments(run: Run): void {
  const part = changetype<Part>(run.owner);
  beginMark(part);
  period = 0;
  for (let i = 0; i < part.draw.dashCount; i++) period += load<f32>(part.draw.dashes + (i << 2));
  for (let at = run.start; at < run.end; at += offsetof<Segment>()) drawSegment(part, changetype<Segment>(at));
}
