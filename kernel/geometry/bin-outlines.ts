// Projects an outline's contours and sorts them into tiles. A contour adds nothing to the winding number outside
// its own box, so a tile of a page of text sees only the letters in it.
import { frameArena, tileArena } from '../core/memory';
import { all4, lowHalves, max4, min4, round4 } from '../core/simd';
import type { Pass } from '../layout';
import { isGap, marksOf, markToClipSpace } from './bin-marks';
import { binAt, isEmptyBox, pixelsOf, RunKind, TILE_SHIFT } from './bins';
import { CLIP_POINT_BYTES, type ClipPoint, clipPolygon, LEAST_W, outcodeOf, project, sidesOf } from './clip';
import { COLUMN_BYTES, type Part, pixelDepth, toClip } from './placement';

/** An outline that leans by less than this faces the eye. */
const MOST_TILT: f64 = 1e-7;

/** An outline on screen. Its depth at a pixel is `perX * x + perY * y + atOrigin`. */
@unmanaged
export class Fill {
  perX: f64;
  perY: f64;
  atOrigin: f64;
  part: Part;
  /** Contours, or FacingContours if it has the one `depth` all over. */
  kind: RunKind;
  depth: f32;
}

@unmanaged
export class Contour {
  /** Pairs of floats. After the last, the first comes four more times. */
  points: usize;
  count: i32;
  /** Its first and last pixels, as pairs of 16-bit integers. */
  box: u64;
}

/** @inline */
function entry(column: usize, row: usize): f64 {
  return load<f64>(toClip + column * COLUMN_BYTES + (row << 3));
}

/** The determinant of three rows of the map from the outline's plane to clip space. */
function minor(a: usize, b: usize, c: usize): f64 {
  return (
    entry(0, a) * (entry(1, b) * entry(3, c) - entry(3, b) * entry(1, c)) -
    entry(1, a) * (entry(0, b) * entry(3, c) - entry(3, b) * entry(0, c)) +
    entry(3, a) * (entry(0, b) * entry(1, c) - entry(1, b) * entry(0, c))
  );
}

function binContour(pass: Pass, fill: Fill, polygon: usize, count: i32): void {
  const points = frameArena.take((count + 4) << 3);
  let least = all4(Infinity);
  let most = all4(-Infinity);
  for (let i = 0; i < count; i++) {
    const point = changetype<ClipPoint>(polygon + i * CLIP_POINT_BYTES);
    if (!(point.w > LEAST_W)) return;
    const projected = project(pass, point);
    v128.store64_lane(points + (i << 3), projected, 0);
    least = min4(least, projected);
    most = max4(most, projected);
  }
  for (let i = count; i < count + 4; i++) store<u64>(points + (i << 3), load<u64>(points));
  const pixels = pixelsOf(pass, lowHalves(least, most));
  if (isEmptyBox(pixels)) return;
  const whole = round4(f32x4.floor(lowHalves(least, most)));
  const tiles = i32x4.shr_s(pixels, TILE_SHIFT);
  for (let row = i32x4.extract_lane(tiles, 1); row <= i32x4.extract_lane(tiles, 3); row++) {
    for (let column = i32x4.extract_lane(tiles, 0); column <= i32x4.extract_lane(tiles, 2); column++) {
      const list = binAt(pass, column, row).list(true);
      const contour = changetype<Contour>(list.append(changetype<usize>(fill), fill.kind, offsetof<Contour>()));
      contour.points = points;
      contour.count = count;
      contour.box = i64x2.extract_lane(i16x8.narrow_i32x4_s(whole, whole), 0);
    }
  }
}

function clipContour(fill: Fill, start: i32, end: i32): void {
  const pass = fill.part.pass;
  let count = end - start;
  let polygon = tileArena.take(count * CLIP_POINT_BYTES);
  let sidesOfAny = 0;
  for (let i = 0; i < count; i++) {
    const point = changetype<ClipPoint>(polygon + i * CLIP_POINT_BYTES);
    markToClipSpace(marksOf(fill.part), start + i, point);
    if (isGap(point)) return;
    sidesOfAny |= outcodeOf(pass, point);
  }
  for (let side = 0; sidesOfAny && side < sidesOf(pass); side++) {
    const clipped = tileArena.take(2 * count * CLIP_POINT_BYTES);
    count = clipPolygon(pass, side, clipped, polygon, count);
    polygon = clipped;
  }
  if (count >= 3) binContour(pass, fill, polygon, count);
}

export function binOutline(part: Part): void {
  // Cramer's rule gives Z as a sum of X, Y and W; dividing by W makes that the depth at a pixel.
  const determinant = minor(0, 1, 3);
  const fill = changetype<Fill>(frameArena.take(offsetof<Fill>()));
  fill.part = part;
  fill.perX = minor(2, 1, 3) / determinant;
  fill.perY = minor(0, 2, 3) / determinant;
  fill.atOrigin = minor(0, 1, 2) / determinant;
  if (!(abs(fill.perX + fill.perY + fill.atOrigin) < Infinity)) return;
  fill.depth = f32(entry(3, 2) / entry(3, 3));
  const tilt = abs(fill.perX) + abs(fill.perY);
  const faces = entry(3, 3) > 0 && tilt < f64(pixelDepth(part.pass, fill.depth)) * MOST_TILT;
  fill.kind = faces ? RunKind.FacingContours : RunKind.Contours;

  const marks = marksOf(part);
  const mark = tileArena.reserve(16);
  for (let contour = 0, start = 0; contour < marks.linkCount; contour++) {
    const end = load<i32>(marks.links + (contour << 2));
    clipContour(fill, start, end);
    tileArena.rewind(mark);
    start = end;
  }
}
