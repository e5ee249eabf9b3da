// Finds what the cells of a row see, four at a time, and asks for each surface in each of them to be shaded once.
import {
  add4,
  all4,
  allX,
  choose4,
  first,
  highHalves,
  lanesOf,
  loadAll4,
  lowHalves,
  mul4,
  sub4,
  total4,
  zipHigh,
  zipLow,
} from '../core/simd';
import type { Pass } from '../layout';
import { request, Shape } from '../shading/batches';
import { REQUEST_BYTES, type Request } from '../shading/lanes';
import { COLORS, FACETS, type Facet, mixedCells, PIXEL_ROW_BYTES, pixelAt, screen, veil } from './canvas';
import { stackSurface } from './cover';
import { cellDepths, chosen, measureCellsBy, wholeCells } from './whole-cells';

/** How far apart in depth, in cells, the samples of a patch may be for one of them to stand for the others. */
const NEARNESS: f32 = 2.5;

/** For each set of samples, their middle, in pixels. Shading there never reaches outside a triangle. */
const centroids = memory.data(16 * 8, 16);

/** The surface being scanned is see-through, so its colours go to the veil or to the stacks. */
let isVeil = false;

export function beginScan(pass: Pass, ofVeil: bool): void {
  isVeil = ofVeil;
  measureCellsBy(pass);
}

export function setScreenGrid(coarse: bool): void {
  if (screen.coarse === i32(coarse) && load<f32>(centroids, 8) > 0) return;
  screen.setGrid(coarse);
  for (let samples = 1; samples < 16; samples++) {
    const share = f32(1 << screen.coarse) / f32(popcnt(samples));
    store<f32>(centroids + (samples << 3), total4(v128.and(screen.sampleX, lanesOf(samples))) * share);
    store<f32>(centroids + (samples << 3), total4(v128.and(screen.sampleY, lanesOf(samples))) * share, 4);
  }
}

/** Where the colours of whole pixels go. @inline */
export function targetPixels(): usize {
  return isVeil ? veil : pixelAt(0, 0);
}

/** @inline */
export function requestSamples(facet: Facet, samples: i32, x: f32, y: f32, target: usize): void {
  // A pattern would show a seam wherever two triangles share a pixel, if each were shaded off its centre.
  const centroid = centroids + ((facet.surface.hasPattern ? 15 : samples) << 3);
  request(Shape.Single, facet, x + load<f32>(centroid), y + load<f32>(centroid, 4), target);
}

/** Starts a cell's samples with the colour behind them, and has each of its facets shaded over that. @inline */
function scanMixed(cell: usize, pixel: usize, x: f32, y: f32): void {
  const below = v128.load64_zero(pixel + PIXEL_ROW_BYTES);
  if (!isVeil) v128.store(cell, screen.coarse ? lowHalves(v128.load64_zero(pixel), below) : loadAll4(pixel), COLORS);
  const depths = v128.load(cell);
  let unseen = v128.load(cell, FACETS);
  do {
    // The last facet stands for the others of its patch that are at much the same depth.
    const pairs = i32x4.max_s(unseen, v128.shuffle<i32>(unseen, unseen, 2, 3, 0, 1));
    const last = i32x4.max_s(pairs, v128.shuffle<i32>(pairs, pairs, 1, 0, 3, 2));
    const facet = changetype<Facet>(i32x4.extract_lane(last, 0));
    let sees = i32x4.eq(unseen, last);
    const own = i32x4.bitmask(sees);
    if (isVeil) {
      stackSurface(cell, choose4(sees, depths, all4(-Infinity)), facet);
    } else {
      const depth = loadAll4(cell + (ctz(own) << 2));
      const isNear = f32x4.le(f32x4.abs(sub4(depths, depth)), cellDepths(depth, NEARNESS));
      sees = v128.or(sees, v128.and(isNear, i32x4.ge_s(unseen, i32x4.splat(i32(facet.patch)))));
      requestSamples(facet, own, x, y, (cell + COLORS) | i32x4.bitmask(sees));
    }
    unseen = v128.andnot(unseen, sees);
  } while (v128.any_true(unseen));
}

/** Cells wait in lists, as Requests, since long loops are predicted where loops of up to four are not. */
const LIST_BYTES: usize = 256 * REQUEST_BYTES;
const wholeList = memory.data(i32(LIST_BYTES + 5 * REQUEST_BYTES), 16);
const mixedList = memory.data(i32(LIST_BYTES + 5 * REQUEST_BYTES), 16);
let wholeEnd = wholeList;
let mixedEnd = mixedList;

/** Asks for all the cells that are waiting to be shaded. */
export function finishCells(): void {
  for (let at = wholeList, end = wholeEnd; at < end; at += REQUEST_BYTES) {
    const whole = changetype<Request>(at);
    request(Shape.Single, whole.facet, whole.x, whole.y, whole.target);
  }
  // These have the cell in place of a facet, and its corner in place of a point.
  for (let at = mixedList, end = mixedEnd; at < end; at += REQUEST_BYTES) {
    const mixed = changetype<Request>(at);
    scanMixed(changetype<usize>(mixed.facet), mixed.target, mixed.x, mixed.y);
  }
  wholeEnd = wholeList;
  mixedEnd = mixedList;
}

/** Adds to a list those of four requests, given field by field, whose bits are set. Returns its new end. @inline */
function addToList(end: usize, bits: i32, owners: v128, x: v128, y: v128, targets: v128): usize {
  v128.store(end, lowHalves(zipLow(owners, x), zipLow(y, targets)));
  end += (bits & 1) << 4;
  v128.store(end, highHalves(zipLow(owners, x), zipLow(y, targets)));
  end += (bits & 2) << 3;
  v128.store(end, lowHalves(zipHigh(owners, x), zipHigh(y, targets)));
  end += (bits & 4) << 2;
  v128.store(end, highHalves(zipHigh(owners, x), zipHigh(y, targets)));
  return end + ((bits & 8) << 1);
}

/** A block of 4x4 cells. */
export function scanBlock(column: i32, top: i32): void {
  const coarse = screen.coarse;
  const size = all4(f32(1 << coarse));
  const half = mul4(size, all4(0.5));
  const x = mul4(add4(all4(f32(column)), f32x4(0, 1, 2, 3)), size);
  for (let row = top; row < top + 4; row++) {
    const y = all4(f32(row << coarse));
    const cell = screen.cellAt(column, row);
    const pixel = targetPixels() + usize(row << coarse) * PIXEL_ROW_BYTES + (column << (2 + coarse));
    const kinds = wholeCells(cell, cell + 16, cell + 32, cell + 48);
    const facets = v128.load(chosen);
    if ((kinds & i32x4.bitmask(i32x4.eq(facets, allX(facets)))) === 15) {
      request(Shape.Quad, load<Facet>(chosen), first(add4(x, half)), first(add4(y, half)), pixel);
      continue;
    }
    // A coarse cell is four pixels on two rows, so even a whole one is put together among the samples.
    const whole = coarse ? 0 : kinds & 15;
    const mixed = 15 & ~(whole | (kinds >> 4));
    const pixels = i32x4.splat(i32(pixel));
    wholeEnd = addToList(wholeEnd, whole, facets, add4(x, half), add4(y, half), v128.or(pixels, i32x4(1, 2, 4, 8)));
    const cells = i32x4.add(i32x4.splat(i32(cell)), i32x4(0, 16, 32, 48));
    mixedEnd = addToList(mixedEnd, mixed, cells, x, y, i32x4.add(pixels, i32x4.shl(i32x4(0, 4, 8, 12), coarse)));
    if (!isVeil) store<u64>(mixedCells + (row << 3), load<u64>(mixedCells + (row << 3)) | (u64(mixed) << column));
    if (max(wholeEnd - wholeList, mixedEnd - mixedList) >= LIST_BYTES) finishCells();
  }
}
