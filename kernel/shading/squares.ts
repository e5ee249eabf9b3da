// Where shading changes slowly, a square of pixels is shaded at its corners and filled in between them. Every stage
// that could put detail inside a square vetoes it, and then it is split.
import {
  all4,
  allX,
  allY,
  first,
  greatest4,
  highHalves,
  lesser,
  lowHalves,
  mad4,
  max4,
  mul4,
  sub4,
} from '../core/simd';
import type { Light } from '../layout';
import { type Facet, PIXEL_ROW_BYTES } from '../tile/canvas';
import { SHADE_SHIFT, wordsOf } from './encode';
import { type Interpolants, interpolantsOf } from './interpolants';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';

/** How many steps of a byte the corners may differ by. */
const WIDEST_RANGE: i32 = 10;

/** Across a square, the normal may turn by this share of a highlight's width, and a colour change by this much. */
const MOST_TURN: f32 = 0.25;
const MOST_COLOR_CHANGE: f32 = 0.1;

/** The most that an attribute changes from one pixel to the next, given its changes with s and t. @inline */
function rateOf(from: Interpolants, withS: v128, withT: v128): f32 {
  const across = mad4(withS, allX(from.planeX), mul4(withT, allY(from.planeX)));
  const down = mad4(withS, allX(from.planeY), mul4(withT, allY(from.planeY)));
  return first(greatest4(max4(f32x4.abs(across), f32x4.abs(down)))) * from.w;
}

/** The side, in pixels, of the largest square that a facet's shading changes slowly enough for. */
function largestSquare(facet: Facet, from: Interpolants): f32 {
  const part = facet.part;
  if (facet.surface.isDetailed) return 0;
  // A small triangle says little about its neighbours, which the square would also cover.
  let side: f32 = part.weights ? Infinity : 2 / rateOf(from, f32x4(1, 0, 0, 0), f32x4(0, 1, 0, 0));
  if (part.mesh.colors) side = lesser(side, MOST_COLOR_CHANGE / rateOf(from, from.colorS, from.colorT));
  if (facet.surface.unlit) return side;
  // The way to the eye turns too, by the angle of a pixel.
  const curvature = f32x4.extract_lane(from.color, 3);
  const roughness = lesser(facet.surface.roughness + curvature, 0.7);
  return lesser(side, (MOST_TURN * roughness * roughness) / (curvature + part.pass.depthRate * 0.5));
}

/** @inline */
export function allowsSquare(facet: Facet, side: f32): bool {
  const from = interpolantsOf(facet);
  if (from.largestSquare < 0) from.largestSquare = largestSquare(facet, from);
  return from.largestSquare >= side;
}

/** Each corner's value less that of the corner opposite. @inline */
function acrossDiagonals(corners: v128): v128 {
  return sub4(corners, v128.shuffle<f32>(corners, corners, 3, 2, 1, 0));
}

/** Vetoes the squares in which the light that was last aimed at ends, or is so near that its direction changes much. */
export function vetoByLight(light: Light, end: usize): void {
  const limit = all4(light.evenAngle * light.evenAngle);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const reached = f32x4.gt(lanes.strength, all4(0));
    let vetoed = v128.xor(reached, v128.shuffle<i32>(reached, reached, 1, 2, 3, 0));
    if (!light.isSun) {
      const x = acrossDiagonals(lanes.lightX);
      const y = acrossDiagonals(lanes.lightY);
      const z = acrossDiagonals(lanes.lightZ);
      const squaredAngle = mad4(x, x, mad4(y, y, mul4(z, z)));
      vetoed = v128.or(vetoed, f32x4.gt(squaredAngle, f32x4.pmin(limit, mul4(lanes.width, all4(0.1)))));
    }
    lanes.vetoed = v128.or(lanes.vetoed, vetoed);
  }
}

/** Whether the shades of four corners are near enough to each other. @inline */
export function isEven(top: v128, bottom: v128): bool {
  const least = i16x8.min_s(top, bottom);
  const most = i16x8.max_s(top, bottom);
  const range = i16x8.max_s(i16x8.sub(most, least), i16x8.sub(most, v128.shuffle<f64>(least, least, 1, 0)));
  return !v128.any_true(i16x8.gt_s(range, i16x8.splat(i16(WIDEST_RANGE << SHADE_SHIFT))));
}

/** @inline */
function between(from: v128, to: v128, share: v128): v128 {
  return i16x8.add(from, i16x8.q15mulr_sat_s(i16x8.sub(to, from), share));
}

/** Fills a square of pixels from the shades of its top two corners and its bottom two. @inline */
export function fillSquare(pixel: usize, side: i32, top: v128, bottom: v128): void {
  const step = i16x8.splat(i16(side === 4 ? 32767 / 3 : side === 8 ? 32767 / 7 : 32767 / 15));
  const twoSteps = i16x8.add(step, step);
  let share = lowHalves(i16x8.splat(0), step);
  for (let column = pixel, last = pixel + (side << 2); column < last; column += 16) {
    // Four columns at a time, as two pairs.
    const nextShare = i16x8.add(share, twoSteps);
    let left = between(lowHalves(top, top), highHalves(top, top), share);
    let right = between(lowHalves(top, top), highHalves(top, top), nextShare);
    const leftEnd = between(lowHalves(bottom, bottom), highHalves(bottom, bottom), share);
    const rightEnd = between(lowHalves(bottom, bottom), highHalves(bottom, bottom), nextShare);
    const leftStep = i16x8.q15mulr_sat_s(i16x8.sub(leftEnd, left), step);
    const rightStep = i16x8.q15mulr_sat_s(i16x8.sub(rightEnd, right), step);
    for (let at = column, end = column + usize(side) * PIXEL_ROW_BYTES; at < end; at += 2 * PIXEL_ROW_BYTES) {
      v128.store(at, wordsOf(left, right));
      left = i16x8.add(left, leftStep);
      right = i16x8.add(right, rightStep);
      v128.store(at, wordsOf(left, right), PIXEL_ROW_BYTES);
      left = i16x8.add(left, leftStep);
      right = i16x8.add(right, rightStep);
    }
    share = i16x8.add(nextShare, twoSteps);
  }
}
