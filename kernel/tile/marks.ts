// Lines, points and outlines are marks: they cover pixels by fractions, and show on the surfaces that they lie on.
import { add4, all4, choose4, highHalves, lowHalves, mad4, max4, min4, mul4, sub4, zipLow } from '../core/simd';
import { type Part, sceneOf } from '../geometry/placement';
import { FACETS, type Facet, screen } from './canvas';
import { dim, type Fragment, push } from './fragments';

/** Fainter than this, a mark changes no byte of a pixel. */
export const FAINTEST_MARK: f32 = 1 / f32(1024);
/** A surface is followed under a mark up to this slope, about 88 degrees. */
export const STEEPEST: f32 = 40;

/** The mark being drawn. */
@unmanaged
class Mark {
  part: Part;
  /** Some surface is in a higher layer. */
  isCoverable: bool;
  /** A word, whose alpha is ignored. */
  color: u32;
  /** What a pixel's width of depth is there. */
  pixel: f32;
  /** It shows on a surface that passes this much depth in front of it. */
  slack: f32;
  /** How its own depth changes from one pixel to the next. */
  slope: f32;
}

export const mark = changetype<Mark>(memory.data(offsetof<Mark>(), 16));

/** @inline */
export function beginMark(part: Part): void {
  mark.part = part;
  mark.isCoverable = part.layer < sceneOf(part.pass).topLayer;
}

/** @inline */
function slopesOf(facet: usize): v128 {
  return v128.load64_zero(facet + offsetof<Facet>('slopeX'));
}

/** The layer of the Facet whose address is at `at`. Where that is 0 this reads unused memory, which holds 0. @inline */
function layerAt(at: usize): i32 {
  return load<Facet>(at).part.layer;
}

/**
 * The samples of a cell where the mark is not hidden, if its own nearest point is `dx, dy` from the cell's corner.
 * A wide line on a slanted surface is half sunk in it, so the surface's plane is followed to that point.
 */
function followSurfaces(cell: usize, depths: v128, dx: f32, dy: f32): v128 {
  const surface = v128.load(cell);
  const facets = cell + FACETS;
  const ab = zipLow(slopesOf(load<usize>(facets)), slopesOf(load<usize>(facets, 4)));
  const cd = zipLow(slopesOf(load<usize>(facets, 8)), slopesOf(load<usize>(facets, 12)));
  const toX = sub4(all4(dx), screen.sampleX);
  const toY = sub4(all4(dy), screen.sampleY);
  const rise = mul4(mad4(lowHalves(ab, cd), toX, mul4(highHalves(ab, cd), toY)), all4(screenSlopeScale));
  const steepest = mul4(add4(f32x4.abs(toX), f32x4.abs(toY)), all4(-STEEPEST * mark.pixel));
  const gap = sub4(add4(surface, max4(rise, steepest)), depths);
  const slack = all4(mark.slack);
  const isFacet = i32x4.ne(v128.load(facets), i32x4.splat(0));
  const inFront = f32x4.gt(depths, surface);
  const shows = v128.or(inFront, v128.and(isFacet, f32x4.le(min4(gap, sub4(surface, depths)), slack)));
  if (!mark.isCoverable) return shows;
  const layers = i32x4(layerAt(facets), layerAt(facets + 4), layerAt(facets + 8), layerAt(facets + 12));
  const isUnder = v128.and(isFacet, i32x4.gt_s(layers, i32x4.splat(mark.part.layer)));
  return choose4(isUnder, v128.and(inFront, f32x4.gt(f32x4.abs(gap), slack)), shows);
}

/** Facets drawn on a coarse screen have slopes for two pixels. */
let screenSlopeScale: f32 = 1;

export function setFacetScale(afterCoarse: bool): void {
  screenSlopeScale = afterCoarse ? 0.5 : 1;
}

/** Whether a mark is hidden in a cell by other marks alone, which is quick to tell. @inline */
export function isBuried(cell: usize, depths: v128): bool {
  return !v128.any_true(v128.or(f32x4.gt(depths, v128.load(cell)), v128.load(cell, FACETS)));
}

/** The mark's depths where it shows, and minus infinity elsewhere. See `followSurfaces`. @inline */
export function depthsShown(cell: usize, depths: v128, dx: f32, dy: f32): v128 {
  const isPlain = !mark.isCoverable && i32x4.all_true(f32x4.gt(depths, v128.load(cell)));
  return isPlain ? depths : choose4(followSurfaces(cell, depths, dx, dy), depths, all4(-Infinity));
}

/** @inline */
export function isShown(depths: v128): bool {
  return v128.any_true(f32x4.gt(depths, all4(-Infinity)));
}

/** Stacks a fragment of the mark, whose nearest point is `reach` pixels away. @inline */
export function stackMark(cell: usize, depths: v128, key: f32, alpha: f32, reach: f32): Fragment {
  const fragment = push(cell, depths, alpha);
  fragment.color = mark.color | 0xff000000;
  fragment.facet = 0;
  fragment.slope = mark.slope;
  fragment.reach = reach;
  fragment.rank = mark.part.draw.rank;
  fragment.key = key;
  dim(cell, depths, alpha);
  return fragment;
}
