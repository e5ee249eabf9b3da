// Finds what the cells of a row see, four at a time, and asks for each surface in each of them to be shaded once.
import {
  add4,
  all4,
  choose4,
  highHalves,
  lanesOf,
  loadAll4,
  lowHalves,
  mad4,
  mul4,
  sub4,
  total4,
  zipHigh,
  zipLow,
} from '../core/simd';
import type { Pass } from '../layout';
import { request, Shape } from '../shading/batches';
import { COLORS, FACETS, type Facet, mixedCells, PIXEL_ROW_BYTES, pixelAt, screen, veil } from './canvas';
import { stackSurface } from './cover';

/** How far, in pixels, a cell's samples may be off a facet's plane for that facet to stand for them all. */
const FLATNESS: f32 = 0.75;
/** How far apart in depth, in pixels, the samples of a patch may be for one of them to stand for the others. */
const NEARNESS: f32 = 2.5;

/** For each set of samples, their middle, in pixels. Shading there never reaches outside a triangle. */
const centroids = memory.data(16 * 8, 16);
/** For each of the four cells that `wholeCells` last saw, the facet that stands for it. */
export const chosen = memory.data(16, 16);

/** The surface being scanned is see-through, so its colours go to the veil or to the stacks. */
let isVeil = false;
let depthRate: f32 = 0;
let depthStep: f32 = 0;

export function beginScan(pass: Pass, ofVeil: bool): void {
  isVeil = ofVeil;
  depthRate = FLATNESS * pass.depthRate * f32(1 << screen.coarse);
  depthStep = FLATNESS * pass.depthStep * f32(1 << screen.coarse);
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
  // A texture would show a seam wherever two triangles share a pixel, if each were shaded off its centre.
  const centroid = centroids + ((facet.surface.texture ? 15 : samples) << 3);
  request(Shape.Single, facet, x + load<f32>(centroid), y + load<f32>(centroid, 4), target);
}

/** How far the depth between two opposite samples is from what some slopes would make it. @inline */
function misfit(rise: v128, slopeX: v128, slopeY: v128, from: usize, to: usize): v128 {
  const grid = changetype<usize>(screen);
  const across = sub4(loadAll4(grid + to * 4), loadAll4(grid + from * 4));
  const down = sub4(loadAll4(grid + 16 + to * 4), loadAll4(grid + 16 + from * 4));
  return f32x4.abs(sub4(rise, mad4(slopeX, across, mul4(slopeY, down))));
}

/**
 * A bit for each of four cells that one point can be shaded for: all its samples see one smooth patch, with no step
 * in depth between them. Above those, a bit for each that sees nothing. Fills `chosen`. @inline
 */
export function wholeCells(a: usize, b: usize, c: usize, d: usize): i32 {
  const abLow = zipLow(v128.load(a, FACETS), v128.load(b, FACETS));
  const abHigh = zipHigh(v128.load(a, FACETS), v128.load(b, FACETS));
  const cdLow = zipLow(v128.load(c, FACETS), v128.load(d, FACETS));
  const cdHigh = zipHigh(v128.load(c, FACETS), v128.load(d, FACETS));
  const abLeast = i32x4.min_s(abLow, abHigh);
  const cdLeast = i32x4.min_s(cdLow, cdHigh);
  const abMost = i32x4.max_s(abLow, abHigh);
  const cdMost = i32x4.max_s(cdLow, cdHigh);
  const least = i32x4.min_s(lowHalves(abLeast, cdLeast), highHalves(abLeast, cdLeast));
  const most = i32x4.max_s(lowHalves(abMost, cdMost), highHalves(abMost, cdMost));
  v128.store(chosen, most);

  // Where there is no facet this reads unused memory, which holds 0.
  const ofA = v128.load(i32x4.extract_lane(most, 0), offsetof<Facet>('slopeX'));
  const ofB = v128.load(i32x4.extract_lane(most, 1), offsetof<Facet>('slopeX'));
  const ofC = v128.load(i32x4.extract_lane(most, 2), offsetof<Facet>('slopeX'));
  const ofD = v128.load(i32x4.extract_lane(most, 3), offsetof<Facet>('slopeX'));
  const slopeX = lowHalves(zipLow(ofA, ofB), zipLow(ofC, ofD));
  const slopeY = highHalves(zipLow(ofA, ofB), zipLow(ofC, ofD));
  const isOnePatch = i32x4.ge_s(least, lowHalves(zipHigh(ofA, ofB), zipHigh(ofC, ofD)));

  const abNear = zipLow(v128.load(a), v128.load(b));
  const abFar = zipHigh(v128.load(a), v128.load(b));
  const cdNear = zipLow(v128.load(c), v128.load(d));
  const cdFar = zipHigh(v128.load(c), v128.load(d));
  const depth = lowHalves(abNear, cdNear);
  const off = add4(
    misfit(sub4(highHalves(abFar, cdFar), depth), slopeX, slopeY, 0, 3),
    misfit(sub4(lowHalves(abFar, cdFar), highHalves(abNear, cdNear)), slopeX, slopeY, 1, 2),
  );
  const isFlat = f32x4.le(off, mad4(depth, all4(depthRate), all4(depthStep)));
  const isEmpty = i32x4.bitmask(i32x4.eq(most, i32x4.splat(0)));
  return (i32x4.bitmask(v128.or(i32x4.eq(least, most), v128.and(isOnePatch, isFlat))) & ~isEmpty) | (isEmpty << 4);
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
      const isNear = f32x4.le(
        f32x4.abs(sub4(depths, depth)),
        mul4(mad4(depth, all4(depthRate), all4(depthStep)), all4(NEARNESS / FLATNESS)),
      );
      sees = v128.or(sees, v128.and(isNear, i32x4.ge_s(unseen, i32x4.splat(i32(facet.patch)))));
      requestSamples(facet, own, x, y, (cell + COLORS) | i32x4.bitmask(sees));
    }
    unseen = v128.andnot(unseen, sees);
  } while (v128.any_true(unseen));
}

/** The four cells to the right of one. */
export function scanFour(column: i32, row: i32): void {
  const coarse = screen.coarse;
  const size = f32(1 << coarse);
  const x = f32(column) * size;
  const y = f32(row) * size;
  const cell = screen.cellAt(column, row);
  const pixel = targetPixels() + usize(row << coarse) * PIXEL_ROW_BYTES + (column << (2 + coarse));
  const kinds = wholeCells(cell, cell + 16, cell + 32, cell + 48);
  if (kinds === 15 && i32x4.all_true(i32x4.eq(v128.load(chosen), loadAll4(chosen)))) {
    request(Shape.Quad, load<Facet>(chosen), x + 0.5 * size, y + 0.5 * size, pixel);
    return;
  }
  const whole = coarse ? 0 : kinds & 15;
  for (let cells = whole; cells; cells &= cells - 1) {
    const index = ctz(cells);
    request(Shape.Single, load<Facet>(chosen + (index << 2)), x + f32(index) + 0.5, y + 0.5, pixel | (1 << index));
  }
  const mixed = 15 & ~(whole | (kinds >> 4));
  if (!isVeil) store<u64>(mixedCells + (row << 3), load<u64>(mixedCells + (row << 3)) | (u64(mixed) << column));
  for (let cells = mixed; cells; cells &= cells - 1) {
    const index = ctz(cells);
    scanMixed(cell + (index << 4), pixel + (index << (2 + coarse)), x + f32(index) * size, y);
  }
}
