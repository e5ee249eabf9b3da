// Projects lines and points in double precision, and sorts them into tiles.
import { wordOf } from '../core/color';
import { add4, all4, clamp, first, floorToInt, greater, lesser, lowHalves, mad4, mul4, sub4 } from '../core/simd';
import { type Marks, type Pass, TILE } from '../layout';
import { binAt, binRecord, isEmptyBox, pixelsOf, RunKind, TILE_SHIFT } from './bins';
import { type ClipPoint, clipSegment, LEAST_W, NEAR_SIDE, outcodeOf, project } from './clip';
import { moved, type Part, sceneOf, toClip } from './placement';

@unmanaged
export class Segment {
  /** Each end is X, Y, depth, and a colour in a word. */
  from: v128;
  to: v128;
  /** How far into the pattern of dashes it starts. */
  phase: f32;
  /** Segments of one polyline have one stroke, and do not blend with each other where they join. */
  stroke: u32;
  /** Its place in the polyline. */
  order: i32;
  padding: i32;
}

/** A point on screen. */
@unmanaged
export class Dot {
  x: f32;
  y: f32;
  depth: f32;
  radius: f32;
  color: u32;
  part: Part;
}

const dot = changetype<Dot>(memory.data(offsetof<Dot>(), 16));
const start = changetype<ClipPoint>(memory.data(offsetof<ClipPoint>(), 16));
const end = changetype<ClipPoint>(memory.data(offsetof<ClipPoint>(), 16));
const segment = changetype<Segment>(memory.data(offsetof<Segment>(), 16));

/** @inline */
export function marksOf(part: Part): Marks {
  return changetype<Marks>(part.draw.shape);
}

/** @inline */
export function markToClipSpace(marks: Marks, index: i32, point: ClipPoint): void {
  const position = marks.positions + usize(index) * 24;
  v128.store(changetype<usize>(point), moved(toClip, position));
  v128.store(changetype<usize>(point), moved(toClip + 16, position), 16);
}

/** @inline */
export function isGap(point: ClipPoint): bool {
  return !(abs(point.x + point.y + point.w) < Infinity);
}

/** A point's linear colour, and its own opacity. @inline */
function colorOfMark(part: Part, index: i32): v128 {
  const marks = marksOf(part);
  const color = marks.colors ? mul4(part.color, v128.load(marks.colors + usize(index) * 12)) : part.color;
  return f32x4.replace_lane(color, 3, marks.opacities ? clamp(load<f32>(marks.opacities + (index << 2)), 0, 1) : 1);
}

/** @inline */
function radiusOfPoint(part: Part, index: i32): f32 {
  const sizes = marksOf(part).sizes;
  return 0.5 * part.draw.width * (sizes ? load<f32>(sizes + (index << 2)) : 1);
}

function binSomePoints(part: Part, lowest: i32, last: i32): void {
  const marks = marksOf(part);
  for (let index = last; index >= lowest; index--) {
    markToClipSpace(marks, index, start);
    const radius = radiusOfPoint(part, index);
    if (isGap(start) || !(start.w > LEAST_W && radius > 0)) continue;
    if (part.pass.clips && outcodeOf(part.pass, start) >= NEAR_SIDE) continue;
    const inverse = f64x2.splat(1 / start.w);
    const centre = f32x4.demote_f64x2_zero(f64x2.mul(v128.load(changetype<usize>(start)), inverse));
    const reach = all4(greater(radius, 0.6) + 0.5);
    const pixels = pixelsOf(part.pass, lowHalves(sub4(centre, reach), add4(centre, reach)));
    if (isEmptyBox(pixels)) continue;
    const color = colorOfMark(part, index);
    v128.store64_lane(changetype<usize>(dot), centre, 0);
    dot.depth = f32(start.z * f64x2.extract_lane(inverse, 0));
    dot.radius = radius;
    dot.color = wordOf(sceneOf(part.pass), color, f32x4.extract_lane(color, 3));
    dot.part = part;
    binRecord(part.pass, pixels, true, changetype<usize>(part), RunKind.Dots, changetype<usize>(dot));
  }
}

/** The last come first, as that is the order from front to back of those that are equally deep. */
export function binPoints(part: Part): void {
  // In many calls, as only a call can switch to the optimised code.
  for (let last = marksOf(part).count - 1; last >= 0; last -= 4096) binSomePoints(part, max(0, last - 4095), last);
}

/** Adds `segment` to the tiles along it. */
function binSegment(part: Part): void {
  const pass = part.pass;
  const reach = part.draw.width * 0.5 + 1;
  const from = segment.from;
  const to = segment.to;
  const pixels = pixelsOf(
    pass,
    lowHalves(sub4(f32x4.pmin(from, to), all4(reach)), add4(f32x4.pmax(from, to), all4(reach))),
  );
  if (isEmptyBox(pixels)) return;
  const tiles = i32x4.shr_s(pixels, TILE_SHIFT);
  const rise = f32x4.extract_lane(to, 1) - f32x4.extract_lane(from, 1);
  for (let row = i32x4.extract_lane(tiles, 1); row <= i32x4.extract_lane(tiles, 3); row++) {
    let left = i32x4.extract_lane(tiles, 0);
    let right = i32x4.extract_lane(tiles, 2);
    if (right > left && abs(rise) > 1) {
      const above = f32(row * TILE) - reach - f32x4.extract_lane(from, 1);
      const entering = first(from) + (first(to) - first(from)) * clamp(above / rise, 0, 1);
      const leaving = first(from) + (first(to) - first(from)) * clamp((above + f32(TILE) + 2 * reach) / rise, 0, 1);
      left = max(left, floorToInt(lesser(entering, leaving) - reach) >> TILE_SHIFT);
      right = min(right, floorToInt(greater(entering, leaving) + reach) >> TILE_SHIFT);
    }
    for (let column = left; column <= right; column++) {
      const list = binAt(pass, column, row).list(true);
      const entry = list.append(changetype<usize>(part), RunKind.Segments, offsetof<Segment>());
      v128.store(entry, from);
      v128.store(entry, to, 16);
      v128.store(entry, v128.load(changetype<usize>(segment), 32), 32);
    }
  }
}

/** One end of a segment, `point.s` of the way from one colour to the other. @inline */
function endOf(pass: Pass, point: ClipPoint, fromColor: v128, toColor: v128): v128 {
  const color = mad4(sub4(toColor, fromColor), all4(f32(point.s)), fromColor);
  return i32x4.replace_lane(project(pass, point), 3, wordOf(sceneOf(pass), color, f32x4.extract_lane(color, 3)));
}

/** How far apart two points are on screen. */
function pixelsBetween(ax: f64, ay: f64, b: ClipPoint): f64 {
  const across = b.x / b.w - ax;
  const down = b.y / b.w - ay;
  return sqrt(across * across + down * down);
}

/** Bins the line between two points, `travelled` pixels along its polyline, and returns how far along its end is. */
function binLine(part: Part, a: i32, b: i32, travelled: f64, period: f64): f64 {
  const pass = part.pass;
  markToClipSpace(marksOf(part), a, start);
  markToClipSpace(marksOf(part), b, end);
  if (isGap(start) || isGap(end)) return NaN;
  start.s = 0;
  end.s = 1;
  // Dashes count from the true start if that is before the eye, so that they do not slide as the view cuts the line.
  const isWhole = period > 0 && start.w > LEAST_W && end.w > LEAST_W;
  const startX = isWhole ? start.x / start.w : 0;
  const startY = isWhole ? start.y / start.w : 0;
  let length = isWhole ? pixelsBetween(startX, startY, end) : 0;
  if ((outcodeOf(pass, start) | outcodeOf(pass, end)) === 0 || clipSegment(pass, start, end)) {
    if (period > 0) {
      if (!isWhole) length = pixelsBetween(start.x / start.w, start.y / start.w, end);
      const phase = travelled + (isWhole ? pixelsBetween(startX, startY, start) : 0);
      segment.phase = f32(phase - period * floor(phase / period));
    }
    const fromColor = colorOfMark(part, a);
    const toColor = colorOfMark(part, b);
    segment.from = endOf(pass, start, fromColor, toColor);
    segment.to = endOf(pass, end, fromColor, toColor);
    binSegment(part);
  }
  return travelled + length;
}

export function binLines(part: Part): void {
  const marks = marksOf(part);
  let period: f64 = 0;
  for (let i = 0; i < part.draw.dashCount; i++) period += load<f32>(part.draw.dashes + (i << 2));
  segment.stroke++;
  if (marks.links) {
    for (let pair = 0; pair < marks.linkCount; pair++) {
      segment.order = pair << 2;
      binLine(part, load<i32>(marks.links + (pair << 3)), load<i32>(marks.links + (pair << 3), 4), 0, period);
    }
    return;
  }
  let travelled: f64 = 0;
  for (let index = 1; index < marks.count; index++) {
    segment.order = index;
    travelled = binLine(part, index - 1, index, travelled, period);
    if (travelled < Infinity) continue;
    travelled = 0;
    segment.stroke++;
  }
}
