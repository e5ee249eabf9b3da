// Sorts a projected mesh's triangles into tiles, clipping those that reach past the guard band.
import { frameArena } from '../core/memory';
import { IN_TINT, type Pass, TILE } from '../layout';
import { binAt, RunKind, TILE_SHIFT } from './bins';
import { CLIP_POINT_BYTES, type ClipPoint, clipPolygon, LEAST_W, sidesOf } from './clip';
import type { Part } from './placement';
import { COARSE_PITCH, cornerOf, FINE_PITCH, SURVEY_LENGTH, sampleBoxes, survey, survivors } from './survey';
import { OUTSIDE, SUBPIXEL_SHIFT, snap, toClipSpace, type Vertex } from './vertices';

/** Rounding aside, clipping a triangle by six sides leaves at most nine corners. */
const MOST_CORNERS = 13;
const polygon = memory.data(MOST_CORNERS * 48, 16);
const spare = memory.data(MOST_CORNERS * 48, 16);
// biome-ignore format: a fan of triangles
const FAN = memory.data<u32>([0,1,2, 0,2,3, 0,3,4, 0,4,5, 0,5,6, 0,6,7, 0,7,8, 0,8,9, 0,9,10, 0,10,11, 0,11,12]);

const TILE_SPAN_SHIFT = TILE_SHIFT + SUBPIXEL_SHIFT;

/** @inline */
function binTriangle(part: Part, triangle: i32, column: i32, row: i32): void {
  if ((row + 1) * TILE <= part.pass.top || row * TILE >= part.pass.bottom) return;
  const list = binAt(part.pass, column, row).list(part.blended);
  store<i32>(list.append(changetype<usize>(part), RunKind.Triangles, 4), triangle);
}

/** Whether the whole of a tile is on the far side of the edge from a to b, as seen from c. */
function edgeExcludes(a: Vertex, b: Vertex, c: Vertex, column: i32, row: i32): bool {
  let perX = i64(a.y - b.y);
  let perY = i64(b.x - a.x);
  if (perX * (c.x - a.x) + perY * (c.y - a.y) < 0) {
    perX = -perX;
    perY = -perY;
  }
  const x = (column + i32(perX > 0)) << TILE_SPAN_SHIFT;
  const y = (row + i32(perY > 0)) << TILE_SPAN_SHIFT;
  return perX * (x - a.x) + perY * (y - a.y) < 0;
}

/** For a triangle whose box (inclusive, in tiles) has more than one tile. */
function binAcrossTiles(part: Part, triangle: i32, tiles: v128): void {
  const left = i32x4.extract_lane(tiles, 0);
  const top = i32x4.extract_lane(tiles, 1);
  const right = i32x4.extract_lane(tiles, 2);
  const bottom = i32x4.extract_lane(tiles, 3);
  const triple = part.indices + usize(triangle) * 12;
  const a = changetype<Vertex>(cornerOf(part.vertices, triple, 0));
  const b = changetype<Vertex>(cornerOf(part.vertices, triple, 1));
  const c = changetype<Vertex>(cornerOf(part.vertices, triple, 2));
  const fillsBox = left === right || top === bottom;
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const misses =
        !fillsBox &&
        (edgeExcludes(a, b, c, column, row) ||
          edgeExcludes(b, c, a, column, row) ||
          edgeExcludes(c, a, b, column, row));
      if (!misses) binTriangle(part, triangle, column, row);
    }
  }
}

/** Bins what is inside the guard band of a triangle, as a Part of its own. The mesh must still be placed. */
function binClipped(part: Part, triangle: i32): void {
  const triple = part.indices + usize(triangle) * 12;
  let sidesOfAll = -1;
  for (let corner: usize = 0; corner < 3; corner++) {
    const vertex = changetype<Vertex>(cornerOf(part.vertices, triple, corner));
    sidesOfAll &= vertex.x === OUTSIDE ? vertex.y : 0;
  }
  if (sidesOfAll) return;

  for (let corner: usize = 0; corner < 3; corner++) {
    const point = changetype<ClipPoint>(polygon + corner * CLIP_POINT_BYTES);
    toClipSpace(part.mesh, load<u32>(triple + (corner << 2)), point);
    point.s = f64(corner === 1);
    point.t = f64(corner === 2);
  }
  let count = 3;
  for (let side = 0; side < sidesOf(part.pass); side += 2) {
    count = clipPolygon(part.pass, side + 1, polygon, spare, clipPolygon(part.pass, side, spare, polygon, count));
  }
  if (count < 3) return;

  const piece = changetype<Part>(frameArena.take(offsetof<Part>()));
  memory.copy(changetype<usize>(piece), changetype<usize>(part), offsetof<Part>());
  piece.vertices = frameArena.take(count << 4);
  piece.weights = frameArena.take(count << 3);
  piece.indices = FAN;
  piece.source = triangle;
  for (let corner = 0; corner < count; corner++) {
    const point = changetype<ClipPoint>(polygon + corner * CLIP_POINT_BYTES);
    if (!(point.w > LEAST_W)) return;
    v128.store(piece.vertices + (corner << 4), snap(part.pass, point));
    store<f32>(piece.weights + (corner << 3), f32(point.s));
    store<f32>(piece.weights + (corner << 3), f32(point.t), 4);
  }
  binTriangles(piece, count - 2);
}

/** @inline */
function pitchOf(pass: Pass, blended: bool): i32 {
  return pass.coarse && (!blended || pass.selects === IN_TINT) ? COARSE_PITCH : FINE_PITCH;
}

/** The samples in a box of pixels whose right and bottom are exclusive, as an inclusive box. @inline */
export function samplesOf(pixels: v128, pitch: i32): v128 {
  return i32x4.sub(i32x4.shl(pixels, SUBPIXEL_SHIFT - pitch), i32x4(0, 0, 1, 1));
}

/** Those of one survey that need clipping wait here, as clipping starts a survey of its own. */
const unclipped = memory.data(SURVEY_LENGTH * 4, 16);

function binSome(part: Part, start: i32, count: i32): void {
  const pass = part.pass;
  const pitch = pitchOf(pass, part.blended);
  // A row of tiles beyond the band, so that a triangle's box is judged as it would be in the whole picture.
  const top = max(pass.viewTop, pass.top - TILE);
  const window = samplesOf(i32x4(pass.left, top, pass.right, min(pass.viewBottom, pass.bottom + TILE)), pitch);
  const passed = survey(part, start, count, window, pitch, true);
  let waiting = 0;
  for (let i = 0; i < passed; i++) {
    const triangle = load<i32>(survivors + (i << 2));
    const tiles = i32x4.shr_s(v128.load(sampleBoxes + ((triangle - start) << 4)), TILE_SPAN_SHIFT - pitch);
    const column = i32x4.extract_lane(tiles, 0);
    if (column < 0) store<i32>(unclipped + (waiting++ << 2), triangle);
    else if (i64x2.extract_lane(tiles, 0) !== i64x2.extract_lane(tiles, 1)) binAcrossTiles(part, triangle, tiles);
    else binTriangle(part, triangle, column, i32x4.extract_lane(tiles, 1));
  }
  for (let i = 0; i < waiting; i++) binClipped(part, load<i32>(unclipped + (i << 2)));
}

export function binTriangles(part: Part, count: i32): void {
  for (let start = 0; start < count; start += SURVEY_LENGTH) binSome(part, start, min(SURVEY_LENGTH, count - start));
}
