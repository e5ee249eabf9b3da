// Tells which cells see just one smooth surface, however many of its triangles they hold.
import { add4, all4, highHalves, loadAll4, lowHalves, mad4, mul4, sub4, zipHigh, zipLow } from '../core/simd';
import type { Pass } from '../layout';
import { FACETS, type Facet, screen } from './canvas';

/** How far, in cells, a cell's samples may be off a facet's plane for that facet to stand for them all. */
const FLATNESS: f32 = 0.75;

/** For each of the four cells that `wholeCells` last saw, the facet that stands for it. */
export const chosen = memory.data(16, 16);

let depthRate: f32 = 0;
let depthStep: f32 = 0;

export function measureCellsBy(pass: Pass): void {
  depthRate = pass.depthRate * f32(1 << screen.coarse);
  depthStep = pass.depthStep * f32(1 << screen.coarse);
}

/** What moving towards the eye by a number of cells' widths adds to depths. @inline */
export function cellDepths(depths: v128, cells: f32): v128 {
  return mad4(depths, all4(depthRate * cells), all4(depthStep * cells));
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
  const isFlat = f32x4.le(off, cellDepths(depth, FLATNESS));
  const isEmpty = i32x4.bitmask(i32x4.eq(most, i32x4.splat(0)));
  return (i32x4.bitmask(v128.or(i32x4.eq(least, most), v128.and(isOnePatch, isFlat))) & ~isEmpty) | (isEmpty << 4);
}
