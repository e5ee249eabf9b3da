// Multiplies each point's colour by its texture: trilinear, with several probes along a slanted footprint.
import { decodeSrgb } from '../core/color';
import {
  add4,
  all4,
  allW,
  choose4,
  div4,
  float4,
  gather4,
  highHalves,
  lowHalves,
  mad4,
  max4,
  min4,
  mul4,
  round4,
  saturate4,
  storeTransposed,
  sub4,
  transposeFrom,
} from '../core/simd';
import type { Facet } from '../tile/canvas';
import { alphaOf } from './encode';
import type { Interpolants } from './interpolants';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import type { Level } from './mipmaps';

/** Four points on a texture, in repeats of it, with V running down. */
@unmanaged
class Footprints {
  u: v128;
  v: v128;
  padding: v128;
  morePadding: v128;
  /** How they change from one pixel to the next. */
  uAcross: v128;
  vAcross: v128;
  uDown: v128;
  vDown: v128;
}

/** A Level for each of four points. */
@unmanaged
class Levels {
  texels: v128;
  width: v128;
  height: v128;
}

const footprints = changetype<Footprints>(memory.data(offsetof<Footprints>(), 16));
const finer = changetype<Levels>(memory.data(64, 16));
const coarser = changetype<Levels>(memory.data(64, 16));
/** Red and blue, then green and alpha, as the 16-bit halves of each lane. */
const sums = memory.data(32, 16);
/** Sums have this many bits of fraction. */
const FRACTION: i32 = 7;

/** How u and v change with s and t, for two pairs of those. @inline */
function uvChange(from: Interpolants, weights: v128): v128 {
  const s = v128.shuffle<f32>(weights, weights, 0, 0, 2, 2);
  const t = v128.shuffle<f32>(weights, weights, 1, 1, 3, 3);
  return mad4(highHalves(from.uv, from.uv), s, mul4(lowHalves(from.uvT, from.uvT), t));
}

/** Stores one point's footprint as two vectors. @inline */
function findFootprint(lanes: usize, lane: usize): void {
  const from = changetype<Interpolants>(load<Facet>(lanes + lane, offsetof<Lanes>('facets')).interpolants);
  const x = v128.load32_splat(lanes + lane + offsetof<Lanes>('x'));
  const y = v128.load32_splat(lanes + lane + offsetof<Lanes>('y'));
  const plane = mad4(from.planeY, y, mad4(from.planeX, x, from.plane));
  const w = div4(all4(1), allW(plane));
  const weights = mul4(lowHalves(plane, plane), w);
  const wRates = v128.shuffle<f32>(from.planeX, from.planeY, 3, 3, 7, 7);
  const rates = mul4(sub4(lowHalves(from.planeX, from.planeY), mul4(weights, wRates)), w);
  const flip = f32x4(1, -1, 1, -1);
  const to = changetype<usize>(footprints) + (lane << 2);
  v128.store(to, mul4(add4(from.uv, uvChange(from, weights)), flip));
  v128.store(to, mul4(uvChange(from, rates), flip), 64);
}

/** @inline */
function findLevels(to: Levels, texture: Level, indices: v128): void {
  const at = i32x4.add(i32x4.shl(indices, 4), i32x4.splat(changetype<i32>(texture)));
  storeTransposed(
    changetype<usize>(to),
    v128.load(i32x4.extract_lane(at, 0)),
    v128.load(i32x4.extract_lane(at, 1)),
    v128.load(i32x4.extract_lane(at, 2)),
    v128.load(i32x4.extract_lane(at, 3)),
  );
}

/** Shares from 0 to 1, as both 16-bit halves of each lane. @inline */
function sharesOf(amount: v128): v128 {
  const low = round4(mul4(amount, all4(32767)));
  return v128.or(low, i32x4.shl(low, 16));
}

/** @inline */
function blend(a: v128, b: v128, share: v128): v128 {
  return i16x8.add(a, i16x8.q15mulr_sat_s(i16x8.sub(b, a), share));
}

/** Two channels of four texels, blended, and added to a sum. @inline */
function addChannels(
  sum: usize,
  shift: i32,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  across: v128,
  down: v128,
  weight: v128,
): void {
  const above = blend(channelsOf(a, shift), channelsOf(b, shift), across);
  const below = blend(channelsOf(c, shift), channelsOf(d, shift), across);
  v128.store(sum, i16x8.add_sat_s(v128.load(sum), i16x8.q15mulr_sat_s(blend(above, below, down), weight)));
}

/** @inline */
function channelsOf(texels: v128, shift: i32): v128 {
  return i16x8.shl(i16x8.shr_u(shift ? texels : i16x8.shl(texels, 8), 8), FRACTION);
}

/** The texels at two addresses, each with the one to its right. @inline */
function twoPairs(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** Adds a bilinear sample for each point to `sums`. */
function addSample(levels: Levels, u: v128, v: v128, weight: v128): void {
  const x = mad4(saturate4(sub4(u, f32x4.floor(u))), float4(levels.width), all4(0.5));
  const y = mad4(saturate4(sub4(v, f32x4.floor(v))), float4(levels.height), all4(0.5));
  // The texels after and before the point, wrapped round.
  const one = i32x4.splat(1);
  let right = round4(f32x4.floor(x));
  let bottom = round4(f32x4.floor(y));
  const left = i32x4.min_u(i32x4.sub(right, one), i32x4.sub(levels.width, one));
  const top = i32x4.min_u(i32x4.sub(bottom, one), i32x4.sub(levels.height, one));
  right = v128.and(right, i32x4.gt_s(levels.width, right));
  bottom = v128.and(bottom, i32x4.gt_s(levels.height, bottom));
  const above = i32x4.add(levels.texels, i32x4.shl(i32x4.mul(top, levels.width), 2));
  const below = i32x4.add(levels.texels, i32x4.shl(i32x4.mul(bottom, levels.width), 2));
  const aboveLeft = i32x4.add(above, i32x4.shl(left, 2));
  const belowLeft = i32x4.add(below, i32x4.shl(left, 2));
  const aboveFirst = twoPairs(i32x4.extract_lane(aboveLeft, 0), i32x4.extract_lane(aboveLeft, 1));
  const aboveLast = twoPairs(i32x4.extract_lane(aboveLeft, 2), i32x4.extract_lane(aboveLeft, 3));
  const belowFirst = twoPairs(i32x4.extract_lane(belowLeft, 0), i32x4.extract_lane(belowLeft, 1));
  const belowLast = twoPairs(i32x4.extract_lane(belowLeft, 2), i32x4.extract_lane(belowLeft, 3));
  const a = v128.shuffle<f32>(aboveFirst, aboveLast, 0, 2, 4, 6);
  const c = v128.shuffle<f32>(belowFirst, belowLast, 0, 2, 4, 6);
  let b = v128.shuffle<f32>(aboveFirst, aboveLast, 1, 3, 5, 7);
  let d = v128.shuffle<f32>(belowFirst, belowLast, 1, 3, 5, 7);
  if (!i32x4.all_true(right)) {
    b = gather4(0, i32x4.add(above, i32x4.shl(right, 2)));
    d = gather4(0, i32x4.add(below, i32x4.shl(right, 2)));
  }
  const across = sharesOf(sub4(x, f32x4.floor(x)));
  const down = sharesOf(sub4(y, f32x4.floor(y)));
  addChannels(sums, 0, a, b, c, d, across, down, sharesOf(weight));
  addChannels(sums + 16, 8, a, b, c, d, across, down, sharesOf(weight));
}

/** @inline */
function squaredTexels(texture: Level, u: v128, v: v128): v128 {
  const across = mul4(u, all4(f32(texture.width)));
  const down = mul4(v, all4(f32(texture.height)));
  return mad4(across, across, mul4(down, down));
}

/** Fills `sums` from `footprints`. A footprint's long axis is shared among its probes, and their level fits a share. */
function sampleFootprints(texture: Level, mostProbes: f32): void {
  const one = all4(1);
  const across = squaredTexels(texture, footprints.uAcross, footprints.vAcross);
  const down = squaredTexels(texture, footprints.uDown, footprints.vDown);
  const longest = max4(across, down);
  const slant = f32x4.sqrt(div4(longest, max4(one, min4(across, down))));
  const probes = f32x4.ceil(min4(all4(mostProbes), max4(one, sub4(slant, all4(0.5)))));
  const share = div4(one, probes);
  // A float's bits are close to its logarithm.
  const logarithm = mul4(float4(i32x4.sub(mul4(longest, mul4(share, share)), one)), all4(0.5 / f32(1 << 23)));
  const smallest = all4(f32(texture.smaller));
  const detail = min4(smallest, max4(all4(0), logarithm));
  const level = f32x4.floor(detail);
  // Only the middle half of the way between two levels needs both.
  const ofCoarser = saturate4(mad4(sub4(detail, level), all4(2), all4(-0.5)));
  findLevels(finer, texture, round4(level));
  findLevels(coarser, texture, round4(min4(smallest, add4(level, one))));

  const isAcross = f32x4.gt(across, down);
  const strideU = mul4(choose4(isAcross, footprints.uAcross, footprints.uDown), share);
  const strideV = mul4(choose4(isAcross, footprints.vAcross, footprints.vDown), share);
  v128.store(sums, all4(0));
  v128.store(sums, all4(0), 16);
  for (let probe = all4(0); v128.any_true(f32x4.lt(probe, probes)); probe = add4(probe, one)) {
    const weight = v128.and(share, f32x4.lt(probe, probes));
    const offset = mad4(sub4(one, probes), all4(0.5), probe);
    const u = mad4(strideU, offset, footprints.u);
    const v = mad4(strideV, offset, footprints.v);
    if (v128.any_true(sub4(one, ofCoarser))) addSample(finer, u, v, mul4(weight, sub4(one, ofCoarser)));
    if (v128.any_true(ofCoarser)) addSample(coarser, u, v, mul4(weight, ofCoarser));
  }
}

/** @inline */
function lowChannel(sum: v128): v128 {
  return float4(v128.and(sum, i32x4.splat(0xffff)));
}

export function applyTexture(texture: Level, groups: i32, mostProbes: i32): void {
  for (let at = batchLanes, end = at + usize(groups) * LANES_BYTES; at < end; at += LANES_BYTES) {
    findFootprint(at, 0);
    findFootprint(at, 4);
    findFootprint(at, 8);
    findFootprint(at, 12);
    transposeFrom(changetype<usize>(footprints), changetype<usize>(footprints));
    transposeFrom(changetype<usize>(footprints) + 64, changetype<usize>(footprints) + 64);
    sampleFootprints(texture, f32(mostProbes));
    const lanes = changetype<Lanes>(at);
    const alpha = float4(i32x4.shr_u(v128.load(sums, 16), 16));
    const straighten = div4(all4(1), max4(alpha, all4(1)));
    lanes.red = mul4(lanes.red, decodeSrgb(mul4(lowChannel(v128.load(sums)), straighten)));
    lanes.green = mul4(lanes.green, decodeSrgb(mul4(lowChannel(v128.load(sums, 16)), straighten)));
    lanes.blue = mul4(lanes.blue, decodeSrgb(mul4(float4(i32x4.shr_u(v128.load(sums), 16)), straighten)));
    lanes.alpha = alphaOf(mul4(alpha, all4(1 / f32(1 << FRACTION))));
  }
}
