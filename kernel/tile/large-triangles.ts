// Larger triangles: set up one at a time in 64 bits, then covered row by row between their edges.
import { add4, all4, allX, allY, allZ, float4, loadAll4, mad4, max4, min4, round4, sub4 } from '../core/simd';
import { cornerOf } from '../geometry/survey';
import { SUBPIXEL_SHIFT, type Vertex } from '../geometry/vertices';
import { TILE } from '../layout';
import { type Canvas, type Facet, ROW_BYTES, ROW_CELLS } from './canvas';
import { inside, type Mode, nudgeOf, visit } from './cover';
import type { Four } from './small-triangles';

/** A triangle's functions at the samples of the first cell of its box. */
@unmanaged
class Walk {
  edge0: v128;
  edge1: v128;
  edge2: v128;
  depth: v128;
  /** With a lane for each edge: its steps to the next cell and row, and its value at its best sample. */
  across: v128;
  down: v128;
  best: v128;
}

const walk = changetype<Walk>(memory.data(offsetof<Walk>(), 16));
const starts = memory.data(TILE * 4, 16);
const ends = memory.data(TILE * 4, 16);
const scratch = memory.data(32, 16);

/**
 * Samples lie on multiples of 8 subpixels, so edge functions lose nothing by being divided by 8. Then they fit 32
 * bits.
 */
const EDGE_SHIFT: i32 = 3;

/** Sets one edge up for a box of subpixels, and tells whether any of the box is inside it. */
function setEdge(canvas: Canvas, index: usize, a: Vertex, b: Vertex, sign: i32, box: v128): bool {
  let perX = sign * (a.y - b.y);
  let perY = sign * (b.x - a.x);
  const isTopLeft = perX > 0 || (perX === 0 && perY > 0);
  let value =
    i64(perX) * (i32x4.extract_lane(box, 0) - a.x) + i64(perY) * (i32x4.extract_lane(box, 1) - a.y) - i64(!isTopLeft);
  const overWidth = i64(perX) * i32x4.extract_lane(box, 2);
  const overHeight = i64(perY) * i32x4.extract_lane(box, 3);
  if (value + max(overWidth, 0) + max(overHeight, 0) < 0) return false;
  if (value + min(overWidth, 0) + min(overHeight, 0) >= 0) {
    perX = 0;
    perY = 0;
    value = 0;
  }
  const sampleX = i32x4.shr_u(v128.and(canvas.samples, i32x4.splat(0xffff)), EDGE_SHIFT);
  const sampleY = i32x4.shr_u(canvas.samples, 16 + EDGE_SHIFT);
  const offsets = i32x4.add(i32x4.mul(sampleX, i32x4.splat(perX)), i32x4.mul(sampleY, i32x4.splat(perY)));
  const values = i32x4.add(offsets, i32x4.splat(i32(value >> EDGE_SHIFT)));
  const pairs = i32x4.max_s(values, v128.shuffle<i32>(values, values, 2, 3, 0, 1));
  const cellShift = SUBPIXEL_SHIFT + canvas.coarse - EDGE_SHIFT;
  const self = changetype<usize>(walk);
  v128.store(self + (index << 4), values);
  store<i32>(self + (index << 2), perX << cellShift, offsetof<Walk>('across'));
  store<i32>(self + (index << 2), perY << cellShift, offsetof<Walk>('down'));
  store<i32>(
    self + (index << 2),
    max(i32x4.extract_lane(pairs, 0), i32x4.extract_lane(pairs, 1)),
    offsetof<Walk>('best'),
  );
  return true;
}

/** Fills `walk` and the facet's slopes, and tells whether there is anything to cover. */
function setUp(canvas: Canvas, lane: usize, facet: Facet): bool {
  const part = facet.part;
  const triple = part.indices + usize(facet.triangle) * 12;
  const a = changetype<Vertex>(cornerOf(part.vertices, triple, 0));
  const b = changetype<Vertex>(cornerOf(part.vertices, triple, 1));
  const c = changetype<Vertex>(cornerOf(part.vertices, triple, 2));
  const area = i64(b.x - a.x) * (c.y - a.y) - i64(c.x - a.x) * (b.y - a.y);
  if (area === 0) return false;

  const shift = SUBPIXEL_SHIFT + canvas.coarse;
  const cell = u32((load<usize>(lane + offsetof<Four>('corner')) - canvas.cells) >> 4);
  const left = (canvas.left << SUBPIXEL_SHIFT) + (i32(cell % ROW_CELLS) << shift);
  const top = (canvas.top << SUBPIXEL_SHIFT) + (i32(cell / ROW_CELLS) << shift);
  const box = i32x4(
    left,
    top,
    load<i32>(lane + offsetof<Four>('across')) << shift,
    load<i32>(lane + offsetof<Four>('down')) << shift,
  );
  const sign = area > 0 ? 1 : -1;
  if (
    !setEdge(canvas, 0, a, b, sign, box) ||
    !setEdge(canvas, 1, b, c, sign, box) ||
    !setEdge(canvas, 2, c, a, sign, box)
  )
    return false;

  const inverseArea = 1 / f64(area);
  const riseB = (f64(b.depth) - a.depth) * inverseArea;
  const riseC = (f64(c.depth) - a.depth) * inverseArea;
  const perX = riseB * (c.y - a.y) - riseC * (b.y - a.y);
  const perY = riseC * (b.x - a.x) - riseB * (c.x - a.x);
  const depth = all4(f32(a.depth + perX * (left - a.x) + perY * (top - a.y)));
  facet.slopeX = f32(perX * f64(1 << shift));
  facet.slopeY = f32(perY * f64(1 << shift));
  const nudge = nudgeOf(part, depth, all4(f32((abs(perX) + abs(perY)) * f64(1 << SUBPIXEL_SHIFT))));
  walk.depth = mad4(all4(facet.slopeX), canvas.sampleX, mad4(all4(facet.slopeY), canvas.sampleY, add4(depth, nudge)));
  return true;
}

/**
 * Narrows `spans` for four rows to one side of an edge. Its best sample crosses zero `-best / across` cells along.
 * @inline
 */
function cutSpans(edge: usize, rows: v128, at: usize): void {
  const across = load<i32>(edge, offsetof<Walk>('across'));
  const best = i32x4.add(
    loadAll4(edge + offsetof<Walk>('best')),
    i32x4.mul(rows, loadAll4(edge + offsetof<Walk>('down'))),
  );
  const crossing = f32x4.div(float4(best), all4(f32(-across)));
  v128.store(at, max4(v128.load(at), v128.and(crossing, i32x4.splat(-i32(across > 0)))));
  v128.store(at, min4(v128.load(at, 16), v128.or(crossing, i32x4.splat(-i32(across >= 0)))), 16);
}

/** Finds the first cell, and the one past the last, that the triangle can reach in each row. */
function findSpans(across: i32, down: i32): void {
  const limit = all4(f32(across));
  for (let row = 0; row < down; row += 4) {
    const rows = i32x4.add(i32x4.splat(row), i32x4(0, 1, 2, 3));
    v128.store(scratch, all4(0));
    v128.store(scratch, sub4(limit, all4(1)), 16);
    cutSpans(changetype<usize>(walk), rows, scratch);
    cutSpans(changetype<usize>(walk) + 4, rows, scratch);
    cutSpans(changetype<usize>(walk) + 8, rows, scratch);
    // Rounding outwards, with a little to spare.
    v128.store(starts + (row << 2), round4(add4(min4(v128.load(scratch), limit), all4(0.49))));
    v128.store(ends + (row << 2), round4(add4(max4(v128.load(scratch, 16), all4(-1)), all4(0.51))));
  }
}

/** For a triangle that holds all of its box, as a floor's do in most tiles. @inline */
function coverAll(mode: Mode, lane: usize, facet: Facet): bool {
  const width = load<usize>(lane + offsetof<Four>('across')) << 4;
  const step = all4(facet.slopeX);
  let won = i32x4.splat(0);
  let rowStart = load<usize>(lane + offsetof<Four>('corner'));
  for (let row = 0; row < load<i32>(lane + offsetof<Four>('down')); row++, rowStart += ROW_BYTES) {
    let depth = add4(walk.depth, all4(facet.slopeY * f32(row)));
    for (let cell = rowStart; cell < rowStart + width; cell += 16) {
      won = v128.or(won, visit(mode, cell, depth, facet));
      depth = add4(depth, step);
    }
  }
  return v128.any_true(won);
}

/** As `coverSmall`, of whose setting up it needs only the box. @inline */
export function coverLarge(mode: Mode, canvas: Canvas, lane: usize, facet: Facet): bool {
  if (!setUp(canvas, lane, facet)) return false;
  if (!v128.any_true(v128.or(walk.across, walk.down))) return coverAll(mode, lane, facet);
  const down = load<i32>(lane + offsetof<Four>('down'));
  findSpans(load<i32>(lane + offsetof<Four>('across')), down);
  const steps = changetype<usize>(walk) + offsetof<Walk>('across');
  const across0 = loadAll4(steps);
  const across1 = loadAll4(steps + 4);
  const across2 = loadAll4(steps + 8);
  const depthAcross = loadAll4(changetype<usize>(facet) + offsetof<Facet>('slopeX'));
  let descent = i32x4.splat(0);
  let rowDepth = walk.depth;
  let won = i32x4.splat(0);
  let rowStart = load<usize>(lane + offsetof<Four>('corner'));
  for (let row: usize = 0; row < usize(down << 2); row += 4, rowStart += ROW_BYTES) {
    const start = loadAll4(starts + row);
    const skipped = i32x4.add(descent, i32x4.mul(walk.across, start));
    let edge0 = i32x4.add(walk.edge0, allX(skipped));
    let edge1 = i32x4.add(walk.edge1, allY(skipped));
    let edge2 = i32x4.add(walk.edge2, allZ(skipped));
    let depth = mad4(depthAcross, float4(start), rowDepth);
    descent = i32x4.add(descent, walk.down);
    rowDepth = add4(rowDepth, all4(facet.slopeY));
    const last = rowStart + (load<usize>(ends + row) << 4);
    for (let cell = rowStart + (load<usize>(starts + row) << 4); cell < last; cell += 16) {
      won = v128.or(won, visit(mode, cell, inside(edge0, edge1, edge2, depth), facet));
      edge0 = i32x4.add(edge0, across0);
      edge1 = i32x4.add(edge1, across1);
      edge2 = i32x4.add(edge2, across2);
      depth = add4(depth, depthAcross);
    }
  }
  return v128.any_true(won);
}
