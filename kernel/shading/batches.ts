// Collects a tile's requests by surface, shades each batch when it is full, and delivers the colours.
import { tileArena } from '../core/memory';
import { allW, allX, allY, allZ, choose4, lanesOf, storeTransposed, zipHigh, zipLow } from '../core/simd';
import { sceneOf } from '../geometry/placement';
import { type Surface, TILE } from '../layout';
import { type Facet, PIXEL_ROW_BYTES, screen } from '../tile/canvas';
import { shades, wordsOf } from './encode';
import { gatherQuads, gatherSingles } from './gather';
import { askForInterpolants, prepareWaiting } from './interpolants';
import { BATCH_GROUPS, batchLanes, LANES_BYTES, type Lanes, REQUEST_BYTES, type Request } from './lanes';
import { shade } from './shade';
import { fillSquare, isEven } from './squares';

/** What a batch's requests stand for, in the order of a Surface's fields for them. */
export enum Shape {
  /** One point. Its target is a vector of words, with a low bit set for each word to fill. */
  Single,
  /** The four cells to the right of a point, which see one facet. Its target is the first pixel. */
  Quad,
  /** A corner, four to a square. The first's target is the square's first pixel, and the second's is its side. */
  Corner,
}

const HEADER_BYTES: usize = 32;
const GROUP_BYTES: usize = 4 * REQUEST_BYTES;

@unmanaged
class Batch {
  end: usize;
  limit: usize;
  surface: Surface;
  shape: Shape;
  next: Batch | null;

  /** @inline */
  get start(): usize {
    return changetype<usize>(this) + HEADER_BYTES;
  }
}

let open: Batch | null = null;

/** The first pixels of the squares that were vetoed, for the caller to split and take off. */
export const vetoed = memory.data((TILE / 4) * (TILE / 4) * 4, 16);
let vetoedCount = 0;

/** @inline */
function slotOf(surface: Surface, shape: Shape): usize {
  return changetype<usize>(surface) + offsetof<Surface>('singles') + (shape << 2);
}

function openBatch(surface: Surface, shape: Shape): Batch {
  const bytes = usize(BATCH_GROUPS) * (shape === Shape.Quad ? REQUEST_BYTES : GROUP_BYTES);
  const batch = changetype<Batch>(tileArena.take(HEADER_BYTES + bytes));
  batch.end = batch.start;
  batch.limit = batch.start + bytes;
  batch.surface = surface;
  batch.shape = shape;
  batch.next = open;
  open = batch;
  store<Batch>(slotOf(surface, shape), batch);
  return batch;
}

/** @inline */
function batchFor(surface: Surface, shape: Shape): Batch {
  const batch = load<Batch | null>(slotOf(surface, shape));
  return batch ? batch : openBatch(surface, shape);
}

function deliverQuads(batch: Batch): void {
  for (let at = batch.start, from = shades; at < batch.end; at += REQUEST_BYTES, from += 32) {
    const target = changetype<Request>(at).target;
    const four = wordsOf(v128.load(from), v128.load(from, 16));
    if (screen.coarse) {
      v128.store(target, zipLow(four, four));
      v128.store(target, zipHigh(four, four), 16);
      v128.store(target, zipLow(four, four), PIXEL_ROW_BYTES);
      v128.store(target, zipHigh(four, four), PIXEL_ROW_BYTES + 16);
    } else {
      v128.store(target, four);
    }
  }
}

/** @inline */
function deliverOne(request: usize, words: v128): void {
  const target = changetype<Request>(request).target;
  v128.store(target & ~15, choose4(v128.load(LANE_MASKS + ((target & 15) << 4)), words, v128.load(target & ~15)));
}

const LANE_MASKS = memory.data(16 * 16, 16);
for (let bits = 0; bits < 16; bits++) v128.store(LANE_MASKS + (bits << 4), lanesOf(bits));

function deliverSingles(batch: Batch): void {
  for (let at = batch.start, end = batch.end, from = shades; at < end; at += GROUP_BYTES, from += 32) {
    const four = wordsOf(v128.load(from), v128.load(from, 16));
    deliverOne(at, allX(four));
    deliverOne(at + REQUEST_BYTES, allY(four));
    deliverOne(at + 2 * REQUEST_BYTES, allZ(four));
    deliverOne(at + 3 * REQUEST_BYTES, allW(four));
  }
}

function deliverSquares(batch: Batch): void {
  let lanes = batchLanes;
  for (let at = batch.start, from = shades; at < batch.end; at += GROUP_BYTES, from += 32, lanes += LANES_BYTES) {
    const pixel = changetype<Request>(at).target;
    const top = v128.load(from);
    const bottom = v128.load(from, 16);
    if (isEven(top, bottom) && !v128.any_true(changetype<Lanes>(lanes).vetoed)) {
      fillSquare(pixel, i32(changetype<Request>(at + REQUEST_BYTES).target), top, bottom);
    } else {
      store<usize>(vetoed + (vetoedCount++ << 2), pixel);
    }
  }
}

function flush(batch: Batch): void {
  if (batch.end === batch.start) return;
  prepareWaiting();
  let groups = i32((batch.end - batch.start) / REQUEST_BYTES);
  if (batch.shape === Shape.Quad) {
    gatherQuads(batch.start, groups, f32(1 << screen.coarse));
  } else {
    // The last group is filled up with copies of the first request, which do no harm.
    for (; groups & 3; groups++, batch.end += REQUEST_BYTES) v128.store(batch.end, v128.load(batch.start));
    groups >>= 2;
    gatherSingles(batch.start, groups);
  }
  shade(sceneOf(changetype<Request>(batch.start).facet.part.pass), batch.surface, groups, batch.shape === Shape.Corner);
  if (batch.shape === Shape.Quad) deliverQuads(batch);
  else if (batch.shape === Shape.Single) deliverSingles(batch);
  else deliverSquares(batch);
  batch.end = batch.start;
}

/** Asks for a point of a facet to be shaded. See Shape. @inline */
export function request(shape: Shape, facet: Facet, x: f32, y: f32, target: usize): void {
  askForInterpolants(facet);
  const batch = batchFor(facet.surface, shape);
  const entry = changetype<Request>(batch.end);
  const end = batch.end + REQUEST_BYTES;
  batch.end = end;
  entry.facet = facet;
  entry.x = x;
  entry.y = y;
  entry.target = target;
  if (end === batch.limit) flush(batch);
}

/**
 * Asks for a square's corners to be shaded. Their facets must be of one surface, and have their Interpolants. @inline
 */
export function requestCorners(facets: v128, x: v128, y: v128, targets: v128): void {
  const batch = batchFor(changetype<Facet>(i32x4.extract_lane(facets, 0)).surface, Shape.Corner);
  storeTransposed(batch.end, facets, x, y, targets);
  batch.end += GROUP_BYTES;
  if (batch.end === batch.limit) flush(batch);
}

/** Shades the squares that are waiting, and returns how many have been `vetoed` since it was last called. */
export function finishSquares(): i32 {
  let next = open;
  while (next) {
    const batch: Batch = next;
    if (batch.shape === Shape.Corner) flush(batch);
    next = batch.next;
  }
  const count = vetoedCount;
  vetoedCount = 0;
  return count;
}

/** Shades all that is waiting. */
export function finishShading(): void {
  while (open) {
    const batch = changetype<Batch>(open);
    open = batch.next;
    flush(batch);
    store<usize>(slotOf(batch.surface, batch.shape), 0);
  }
}
