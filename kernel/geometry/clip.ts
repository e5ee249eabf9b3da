// Clipping in homogeneous coordinates and double precision, against a guard band well outside the view. Opposite
// sides of the band meet at the eye, so they also remove all that is behind it: near and far planes need no
// fitting, and are there only if a camera asks for them.
import type { Pass } from '../layout';

/** With the largest picture, this keeps coordinates within what the edge functions can hold. */
export const GUARD: i32 = 2048;
/** An outcode's bits from this one up are for the near and far planes. */
export const NEAR_SIDE: i32 = 1 << 4;
/** What comes nearer to the eye than this is seen edge-on, or cannot be held in a float. */
export const LEAST_W: f64 = 1e-30;

@unmanaged
export class ClipPoint {
  x: f64;
  y: f64;
  z: f64;
  w: f64;
  /** Two numbers that are interpolated along with it. */
  s: f64;
  t: f64;
}

export const CLIP_POINT_BYTES: usize = offsetof<ClipPoint>();

/** How far a point is inside one side of the guard band, times its W. @inline */
function clearance(pass: Pass, point: ClipPoint, side: i32): f64 {
  if (side === 0) return point.x - f64(pass.left - GUARD) * point.w;
  if (side === 1) return f64(pass.right + GUARD) * point.w - point.x;
  if (side === 2) return point.y - f64(pass.viewTop - GUARD) * point.w;
  if (side === 3) return f64(pass.viewBottom + GUARD) * point.w - point.y;
  return side === 4 ? pass.nearest * point.w - point.z : point.z - pass.farthest * point.w;
}

/** @inline */
export function sidesOf(pass: Pass): i32 {
  return pass.clips ? 6 : 4;
}

/** A bit for each side that a point is outside. A gap is outside all. @inline */
export function outcodeOf(pass: Pass, point: ClipPoint): i32 {
  const ends = pass.clips ? i32(!(clearance(pass, point, 4) > 0)) | (i32(!(clearance(pass, point, 5) > 0)) << 1) : 0;
  return (
    (ends << 4) |
    i32(!(clearance(pass, point, 0) > 0)) |
    (i32(!(clearance(pass, point, 1) > 0)) << 1) |
    (i32(!(clearance(pass, point, 2) > 0)) << 2) |
    (i32(!(clearance(pass, point, 3) > 0)) << 3)
  );
}

function copyPoint(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
}

/** Where an edge leaves a side. Always worked from the inner end, so that neighbours agree to the last bit. */
function cut(to: usize, inner: usize, outer: usize, innerClearance: f64, outerClearance: f64): void {
  const span = innerClearance - outerClearance;
  const ofInner = f64x2.splat(-outerClearance / span);
  const ofOuter = f64x2.splat(innerClearance / span);
  for (let at: usize = 0; at < CLIP_POINT_BYTES; at += 16) {
    v128.store(
      to + at,
      f64x2.add(f64x2.mul(v128.load(inner + at), ofInner), f64x2.mul(v128.load(outer + at), ofOuter)),
    );
  }
}

/** Sutherland and Hodgman's step: what is inside one side. Returns its count, at most half as many again. */
export function clipPolygon(pass: Pass, side: i32, to: usize, from: usize, count: i32): i32 {
  if (count === 0) return 0;
  let kept = 0;
  let previous = from + (count - 1) * CLIP_POINT_BYTES;
  let before = clearance(pass, changetype<ClipPoint>(previous), side);
  for (let point = from; point < from + count * CLIP_POINT_BYTES; point += CLIP_POINT_BYTES) {
    const now = clearance(pass, changetype<ClipPoint>(point), side);
    if (before > 0 && now <= 0) cut(to + kept++ * CLIP_POINT_BYTES, previous, point, before, now);
    if (before <= 0 && now > 0) cut(to + kept++ * CLIP_POINT_BYTES, point, previous, now, before);
    if (now > 0) copyPoint(to + kept++ * CLIP_POINT_BYTES, point);
    previous = point;
    before = now;
  }
  return kept;
}

/** Shortens a segment in place, and tells whether any is left. */
export function clipSegment(pass: Pass, start: ClipPoint, end: ClipPoint): bool {
  const a = changetype<usize>(start);
  const b = changetype<usize>(end);
  for (let side = 0; side < sidesOf(pass); side++) {
    const atStart = clearance(pass, start, side);
    const atEnd = clearance(pass, end, side);
    if (atStart <= 0 && atEnd <= 0) return false;
    if (atEnd <= 0) cut(b, a, b, atStart, atEnd);
    else if (atStart <= 0) cut(a, b, a, atEnd, atStart);
  }
  return start.w > LEAST_W && end.w > LEAST_W;
}

/** A clipped point's pixel coordinates, depth and 1 / W. Rounding cannot take it outside the guard band. @inline */
export function project(pass: Pass, point: ClipPoint): v128 {
  const at = changetype<usize>(point);
  const inverse = f64x2.splat(1 / point.w);
  const place = f32x4.demote_f64x2_zero(f64x2.mul(v128.load(at), inverse));
  const depth = f32x4.demote_f64x2_zero(f64x2.mul(f64x2(point.z, 1), inverse));
  const least = f32x4(f32(pass.left - GUARD), f32(pass.viewTop - GUARD), 0, 0);
  const most = f32x4(f32(pass.right + GUARD), f32(pass.viewBottom + GUARD), 0, 0);
  return v128.shuffle<f64>(f32x4.pmin(most, f32x4.pmax(least, place)), depth, 0, 2);
}
