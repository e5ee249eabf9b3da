// Triangles a few pixels across: set up four at a time, then covered cell by cell over their boxes.
import {
  add4,
  all4,
  div4,
  float4,
  highHalves,
  loadAll4,
  lowHalves,
  mad4,
  mul4,
  sub4,
  zipHigh,
  zipLow,
} from '../core/simd';
import type { Part } from '../geometry/placement';
import { cornerOf } from '../geometry/survey';
import { SUBPIXEL_SHIFT, SUBPIXELS } from '../geometry/vertices';
import { type Canvas, type Facet, ROW_BYTES, ROW_CELLS } from './canvas';
import { inside, type Mode, nudgeOf, visit } from './cover';

/** Up to this many subpixels across, an edge's rates fit 16 bits and its values 32. */
const LARGEST_SMALL: i32 = 1 << 13;
/** In a box of more cells across than this, it pays to find the ends of each row. */
const WIDEST_BOX: i32 = 12;

/** Four triangles, one in each lane. Functions are measured from the first cell of each one's box. */
@unmanaged
export class Four {
  /** Each edge's changes with X and Y, as two 16-bit halves. */
  rates0: v128;
  rates1: v128;
  rates2: v128;
  value0: v128;
  value1: v128;
  value2: v128;
  depth: v128;
  /** The depth's changes from one cell to the next. */
  depthAcross: v128;
  depthDown: v128;
  /** The address of the box's first cell, and its size in cells. */
  corner: v128;
  across: v128;
  down: v128;
}

export const four = memory.data(offsetof<Four>(), 16);
/** X, Y and depth of each corner. */
const corners = memory.data(9 * 16, 16);

/** @inline */
function least3(a: v128, b: v128, c: v128): v128 {
  return i32x4.min_s(a, i32x4.min_s(b, c));
}

/** @inline */
function most3(a: v128, b: v128, c: v128): v128 {
  return i32x4.max_s(a, i32x4.max_s(b, c));
}

/** Stores the edge from a to b at `rates`, negated in the lanes of `flip` so that it is positive inside. @inline */
function setEdge(rates: usize, ax: v128, ay: v128, bx: v128, by: v128, flip: v128): void {
  const perX = i32x4.sub(v128.xor(i32x4.sub(ay, by), flip), flip);
  const perY = i32x4.sub(v128.xor(i32x4.sub(bx, ax), flip), flip);
  // The top-left rule: a sample exactly on an edge is inside only if the edge is a left one, or a level top.
  const excludes = i32x4.lt_s(i32x4.add(i32x4.shl(perX, 16), perY), i32x4.splat(0));
  const packed = v128.or(v128.and(perX, i32x4.splat(0xffff)), i32x4.shl(perY, 16));
  v128.store(rates, packed);
  v128.store(rates, i32x4.sub(excludes, i32x4.add(i32x4.mul(perX, ax), i32x4.mul(perY, ay))), 48);
}

/** @inline */
function gatherCorner(vertices: usize, a: usize, b: usize, c: usize, d: usize, corner: usize): void {
  const ofA = v128.load(cornerOf(vertices, a, corner));
  const ofB = v128.load(cornerOf(vertices, b, corner));
  const ofC = v128.load(cornerOf(vertices, c, corner));
  const ofD = v128.load(cornerOf(vertices, d, corner));
  const ab = zipLow(ofA, ofB);
  const cd = zipLow(ofC, ofD);
  v128.store(corners + corner * 48, lowHalves(ab, cd));
  v128.store(corners + corner * 48, highHalves(ab, cd), 16);
  v128.store(corners + corner * 48, lowHalves(zipHigh(ofA, ofB), zipHigh(ofC, ofD)), 32);
}

/**
 * Fills `four` from the triangles numbered at `list`, up to index `last`. Returns a bit for each that is small and
 * has some area, and above those four, a bit for each that is not small.
 */
export function setUpFour(canvas: Canvas, part: Part, list: usize, last: i32): i32 {
  const a = part.indices + load<u32>(list) * 12;
  const b = part.indices + load<u32>(list + (min(1, last) << 2)) * 12;
  const c = part.indices + load<u32>(list + (min(2, last) << 2)) * 12;
  const d = part.indices + load<u32>(list + (last << 2)) * 12;
  gatherCorner(part.vertices, a, b, c, d, 0);
  gatherCorner(part.vertices, a, b, c, d, 1);
  gatherCorner(part.vertices, a, b, c, d, 2);
  const out = changetype<Four>(four);

  // The box of the tile's cells that hold samples within the triangle's own box.
  const shift = SUBPIXEL_SHIFT + canvas.coarse;
  const inset = canvas.coarse ? 32 : 8;
  const tileX = canvas.left << SUBPIXEL_SHIFT;
  const tileY = canvas.top << SUBPIXEL_SHIFT;
  const side = i32x4.splat(canvas.side);
  const zero = i32x4.splat(0);
  const leastX = least3(v128.load(corners), v128.load(corners, 48), v128.load(corners, 96));
  const mostX = most3(v128.load(corners), v128.load(corners, 48), v128.load(corners, 96));
  const leastY = least3(v128.load(corners, 16), v128.load(corners, 64), v128.load(corners, 112));
  const mostY = most3(v128.load(corners, 16), v128.load(corners, 64), v128.load(corners, 112));
  const left = i32x4.max_s(zero, i32x4.shr_s(i32x4.add(leastX, i32x4.splat(inset - 1 - tileX)), shift));
  const top = i32x4.max_s(zero, i32x4.shr_s(i32x4.add(leastY, i32x4.splat(inset - 1 - tileY)), shift));
  const right = i32x4.min_s(side, i32x4.shr_s(i32x4.add(mostX, i32x4.splat((1 << shift) - inset - tileX)), shift));
  const bottom = i32x4.min_s(side, i32x4.shr_s(i32x4.add(mostY, i32x4.splat((1 << shift) - inset - tileY)), shift));
  const across = i32x4.sub(right, left);
  const down = i32x4.sub(bottom, top);
  out.corner = i32x4.add(
    i32x4.splat(i32(canvas.cells)),
    i32x4.shl(i32x4.add(i32x4.mul(top, i32x4.splat(ROW_CELLS)), left), 4),
  );
  out.across = across;
  out.down = down;
  const span = i32x4.max_s(i32x4.sub(mostX, leastX), i32x4.sub(mostY, leastY));
  const isLarge = v128.or(i32x4.gt_s(span, i32x4.splat(LARGEST_SMALL)), i32x4.gt_s(across, i32x4.splat(WIDEST_BOX)));

  const originX = i32x4.add(i32x4.splat(tileX), i32x4.shl(left, shift));
  const originY = i32x4.add(i32x4.splat(tileY), i32x4.shl(top, shift));
  const x0 = i32x4.sub(v128.load(corners), originX);
  const y0 = i32x4.sub(v128.load(corners, 16), originY);
  const x1 = i32x4.sub(v128.load(corners, 48), originX);
  const y1 = i32x4.sub(v128.load(corners, 64), originY);
  const x2 = i32x4.sub(v128.load(corners, 96), originX);
  const y2 = i32x4.sub(v128.load(corners, 112), originY);
  const dx1 = i32x4.sub(x1, x0);
  const dy1 = i32x4.sub(y1, y0);
  const dx2 = i32x4.sub(x2, x0);
  const dy2 = i32x4.sub(y2, y0);
  const area = i32x4.sub(i32x4.mul(dx1, dy2), i32x4.mul(dx2, dy1));
  const flip = i32x4.shr_s(area, 31);
  setEdge(four, x0, y0, x1, y1, flip);
  setEdge(four + 16, x1, y1, x2, y2, flip);
  setEdge(four + 32, x2, y2, x0, y0, flip);

  // The plane of depths, with slopes for each pixel.
  const depth = v128.load(corners, 32);
  const scale = div4(all4(SUBPIXELS), float4(area));
  const rise1 = mul4(sub4(v128.load(corners, 80), depth), scale);
  const rise2 = mul4(sub4(v128.load(corners, 128), depth), scale);
  const slopeX = sub4(mul4(rise1, float4(dy2)), mul4(rise2, float4(dy1)));
  const slopeY = sub4(mul4(rise2, float4(dx1)), mul4(rise1, float4(dx2)));
  const toOrigin = mul4(mad4(slopeX, float4(x0), mul4(slopeY, float4(y0))), all4(-1 / SUBPIXELS));
  out.depth = add4(add4(depth, nudgeOf(part, depth, add4(f32x4.abs(slopeX), f32x4.abs(slopeY)))), toOrigin);
  out.depthAcross = mul4(slopeX, all4(f32(1 << canvas.coarse)));
  out.depthDown = mul4(slopeY, all4(f32(1 << canvas.coarse)));

  const reaches = v128.and(
    i32x4.gt_s(i32x4.min_s(across, down), zero),
    i32x4.gt_s(i32x4.splat(last + 1), i32x4(0, 1, 2, 3)),
  );
  const isSmall = v128.andnot(reaches, v128.or(isLarge, i32x4.eq(area, zero)));
  return i32x4.bitmask(isSmall) | (i32x4.bitmask(v128.and(reaches, isLarge)) << 4);
}

/** Covers one triangle of `four`, given the address of its lane, and tells whether it won a sample. @inline */
export function coverSmall(mode: Mode, canvas: Canvas, lane: usize, facet: Facet): bool {
  const rates0 = loadAll4(lane + offsetof<Four>('rates0'));
  const rates1 = loadAll4(lane + offsetof<Four>('rates1'));
  const rates2 = loadAll4(lane + offsetof<Four>('rates2'));
  const across0 = i32x4.dot_i16x8_s(rates0, canvas.stepAcross);
  const across1 = i32x4.dot_i16x8_s(rates1, canvas.stepAcross);
  const across2 = i32x4.dot_i16x8_s(rates2, canvas.stepAcross);
  const down0 = i32x4.dot_i16x8_s(rates0, canvas.stepDown);
  const down1 = i32x4.dot_i16x8_s(rates1, canvas.stepDown);
  const down2 = i32x4.dot_i16x8_s(rates2, canvas.stepDown);
  const depthAcross = loadAll4(lane + offsetof<Four>('depthAcross'));
  const depthDown = loadAll4(lane + offsetof<Four>('depthDown'));
  let first0 = i32x4.add(loadAll4(lane + offsetof<Four>('value0')), i32x4.dot_i16x8_s(rates0, canvas.samples));
  let first1 = i32x4.add(loadAll4(lane + offsetof<Four>('value1')), i32x4.dot_i16x8_s(rates1, canvas.samples));
  let first2 = i32x4.add(loadAll4(lane + offsetof<Four>('value2')), i32x4.dot_i16x8_s(rates2, canvas.samples));
  let firstDepth = mad4(
    depthAcross,
    canvas.sampleX,
    mad4(depthDown, canvas.sampleY, loadAll4(lane + offsetof<Four>('depth'))),
  );
  facet.slopeX = load<f32>(lane + offsetof<Four>('depthAcross'));
  facet.slopeY = load<f32>(lane + offsetof<Four>('depthDown'));

  const width = load<usize>(lane + offsetof<Four>('across')) << 4;
  let row = load<usize>(lane + offsetof<Four>('corner'));
  const end = row + load<usize>(lane + offsetof<Four>('down')) * ROW_BYTES;
  let won = i32x4.splat(0);
  do {
    let edge0 = first0;
    let edge1 = first1;
    let edge2 = first2;
    let depth = firstDepth;
    let cell = row;
    // Two cells at a time, needed or not: a mispredicted branch costs more than a cell does.
    do {
      won = v128.or(won, visit(mode, cell, inside(edge0, edge1, edge2, depth), facet));
      edge0 = i32x4.add(edge0, across0);
      edge1 = i32x4.add(edge1, across1);
      edge2 = i32x4.add(edge2, across2);
      depth = add4(depth, depthAcross);
      won = v128.or(won, visit(mode, cell + 16, inside(edge0, edge1, edge2, depth), facet));
      edge0 = i32x4.add(edge0, across0);
      edge1 = i32x4.add(edge1, across1);
      edge2 = i32x4.add(edge2, across2);
      depth = add4(depth, depthAcross);
      cell += 32;
    } while (cell < row + width);
    first0 = i32x4.add(first0, down0);
    first1 = i32x4.add(first1, down1);
    first2 = i32x4.add(first2, down2);
    firstDepth = add4(firstDepth, depthDown);
    row += ROW_BYTES;
  } while (row < end);
  return v128.any_true(won);
}
