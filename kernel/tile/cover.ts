// What is done with the samples that a triangle covers. Edge functions are exact integers, negative outside.
// Functions that take a Mode are inlined with a constant one, so that each mode gets loops of its own.
import { add4, all4, choose4, first, greatest4, mad4, max4, min4, mul4 } from '../core/simd';
import { type Part, pixelDepth } from '../geometry/placement';
import { IN_RELIEF, IN_SHADOW, TILE } from '../layout';
import { BEHIND, FACETS, type Facet, ROW_CELLS, SCREEN_CELLS } from './canvas';
import { dim, type Fragment, push, topFragment } from './fragments';
import { tintCell } from './tints';

export enum Mode {
  /** Keeps the depth and the facet of the nearest. */
  Opaque,
  /** Keeps those of the farthest that is in front of what is BEHIND. */
  Peeled,
  /** Stacks a fragment on each pixel where it is in front. */
  Blended,
  /** Keeps only depths, for a shadow. */
  Depth,
  /** Multiplies the colour of the light that gets through, for a shadow. */
  Tinted,
}

/** Where a flat sheet folds over itself it is blended once, as it is in the tiles that draw it as a veil. */
function withoutOverlap(top: Fragment | null, part: Part, depths: v128): v128 {
  for (let own = changetype<Fragment>(top); own; own = changetype<Fragment>(own.below)) {
    if (!own.facet || !part.isOneWith(changetype<Facet>(own.facet).part)) break;
    depths = choose4(f32x4.gt(own.depths, all4(-Infinity)), all4(-Infinity), depths);
  }
  return depths;
}

export function stackSurface(cell: usize, depths: v128, facet: Facet): void {
  const index = u32((cell - SCREEN_CELLS) >> 4);
  const column = index % u32(ROW_CELLS);
  if (column >= u32(TILE)) return;
  const part = facet.part;
  if (part.isFlat) depths = withoutOverlap(topFragment(cell, column, index / u32(ROW_CELLS)), part, depths);
  if (!v128.any_true(f32x4.gt(depths, all4(-Infinity)))) return;
  const fragment = push(cell, depths, part.opacity);
  fragment.key = first(greatest4(depths));
  fragment.facet = changetype<usize>(facet);
  fragment.slope = abs(facet.slopeX) + abs(facet.slopeY) + pixelDepth(part.pass, fragment.key) / 8;
  fragment.reach = 1 / f32(32);
  fragment.rank = part.draw.rank;
  if (!facet.surface.seeThrough) dim(cell, depths, part.opacity);
}

/** The depths inside three edges. Outside they are NaN, which loses every comparison. @inline */
export function inside(edge0: v128, edge1: v128, edge2: v128, depth: v128): v128 {
  return v128.or(depth, i32x4.shr_s(v128.or(edge0, v128.or(edge1, edge2)), 31));
}

/** Any lane is set if peeling has passed over something, which is left for another layer. */
export const passedOver = memory.data(16, 16);

/** @inline */
function peel(cell: usize, candidate: v128, facet: Facet): v128 {
  const old = v128.load(cell);
  const isInFront = f32x4.gt(candidate, v128.load(cell, BEHIND));
  const wins = v128.and(isInFront, f32x4.lt(candidate, old));
  v128.store(passedOver, v128.or(v128.load(passedOver), v128.and(isInFront, f32x4.lt(old, all4(Infinity)))));
  v128.store(cell, choose4(wins, candidate, old));
  v128.store(cell, choose4(wins, i32x4.splat(changetype<i32>(facet)), v128.load(cell, FACETS)), FACETS);
  return wins;
}

/** Deals with one cell, and returns the samples that were won. @inline */
export function visit(mode: Mode, cell: usize, candidate: v128, facet: Facet): v128 {
  if (mode === Mode.Tinted) return tintCell(cell, candidate);
  if (mode === Mode.Peeled) return peel(cell, candidate, facet);
  const old = v128.load(cell);
  if (mode !== Mode.Blended) v128.store(cell, max4(old, candidate));
  if (mode === Mode.Depth) return i32x4.splat(0);
  const nearer = f32x4.lt(old, candidate);
  if (mode === Mode.Opaque) {
    v128.store(cell, choose4(nearer, i32x4.splat(changetype<i32>(facet)), v128.load(cell, FACETS)), FACETS);
  } else if (v128.any_true(nearer)) {
    stackSurface(cell, choose4(nearer, candidate, all4(-Infinity)), facet);
  }
  return nearer;
}

/** What to add to depths with these slopes, so that layers part and surfaces do not shadow themselves. @inline */
export function nudgeOf(part: Part, depth: v128, slope: v128): v128 {
  const pass = part.pass;
  const pixel = mad4(f32x4.abs(depth), all4(pass.depthRate), all4(pass.depthStep));
  if (pass.selects >= IN_SHADOW)
    return mul4(min4(mul4(pixel, all4(4)), slope), all4(pass.selects === IN_RELIEF ? 0 : -0.35));
  const bySnapping = mul4(add4(min4(mul4(pixel, all4(64)), slope), pixel), all4(1 / f32(32)));
  return mul4(mad4(f32x4.abs(depth), all4(1e-6), bySnapping), all4(part.draw.lift + (part.blended ? 0.5 : 0)));
}
