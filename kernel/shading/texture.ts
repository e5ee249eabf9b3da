// Multiplies each point's colour by its texture: trilinear, with several probes along a slanted footprint.
import { decodeSrgb, unpackColor } from '../core/color';
import { elementOf } from '../core/memory';
import {
  add4,
  all4,
  allW,
  allX,
  allY,
  clamp,
  div4,
  first,
  floorToInt,
  greater,
  highHalves,
  lesser,
  mad4,
  max4,
  mul4,
  round4,
  saturate4,
  storeTransposed,
  sub4,
} from '../core/simd';
import type { Facet } from '../tile/canvas';
import { alphaOf } from './encode';
import type { Interpolants } from './interpolants';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import type { Level } from './mipmaps';

/** @inline */
function blend(a: v128, b: v128, amount: v128): v128 {
  return mad4(sub4(b, a), amount, a);
}

/** `place` is across and down, in repeats of the picture. @inline */
function bilinear(level: Level, place: v128): v128 {
  const size = f32x4.convert_i32x4_s(v128.load64_zero(changetype<usize>(level) + offsetof<Level>('width')));
  const texel = mad4(saturate4(sub4(place, f32x4.floor(place))), size, all4(-0.5));
  const corner = f32x4.floor(texel);
  const x = i32x4.extract_lane(round4(corner), 0);
  const y = i32x4.extract_lane(round4(corner), 1);
  const left = (x < 0 ? level.width - 1 : x) << 2;
  const right = (x + 1 < level.width ? x + 1 : 0) << 2;
  const above = level.texels + (usize((y < 0 ? level.height - 1 : y) * level.width) << 2);
  const below = level.texels + (usize((y + 1 < level.height ? y + 1 : 0) * level.width) << 2);
  const past = sub4(texel, corner);
  return blend(
    blend(unpackColor(load<u32>(above + left)), unpackColor(load<u32>(above + right)), allX(past)),
    blend(unpackColor(load<u32>(below + left)), unpackColor(load<u32>(below + right)), allX(past)),
    allY(past),
  );
}

/** How u and v change with s and t. @inline */
function uvChange(from: Interpolants, weights: v128): v128 {
  return mad4(highHalves(from.uv, from.uv), allX(weights), mul4(from.uvT, allY(weights)));
}

/** @inline */
function squaredTexels(texture: Level, change: v128): f32 {
  const across = first(change) * f32(texture.width);
  const down = f32x4.extract_lane(change, 1) * f32(texture.height);
  return across * across + down * down;
}

/** The premultiplied colour at a point, from 0 to 255. */
function sample(texture: Level, facet: Facet, x: f32, y: f32, mostProbes: f32): v128 {
  if (!facet.part.mesh.uvs) return all4(255);
  const from = changetype<Interpolants>(facet.interpolants);
  const plane = mad4(from.planeY, all4(y), mad4(from.planeX, all4(x), from.plane));
  const w = div4(all4(1), allW(plane));
  const weights = mul4(plane, w);
  const flip = f32x4(1, -1, 0, 0);
  const place = mul4(add4(from.uv, uvChange(from, weights)), flip);
  const across = mul4(uvChange(from, mul4(sub4(from.planeX, mul4(weights, allW(from.planeX))), w)), flip);
  const down = mul4(uvChange(from, mul4(sub4(from.planeY, mul4(weights, allW(from.planeY))), w)), flip);

  // The footprint's long axis is shared among the probes, and each takes the level that fits its share.
  const acrossSquared = squaredTexels(texture, across);
  const downSquared = squaredTexels(texture, down);
  const longest = greater(acrossSquared, downSquared);
  const probes = ceil(clamp(sqrt(longest / greater(1, lesser(acrossSquared, downSquared))) - 0.3, 1, mostProbes));
  // A float's bits are close to its logarithm.
  const logarithm = f32(reinterpret<i32>(longest / (probes * probes)) - 0x3f800000) * (0.5 / f32(1 << 23));
  const detail = clamp(logarithm, 0, f32(texture.smaller));
  const level = elementOf<Level>(changetype<usize>(texture), floorToInt(detail));
  const next = elementOf<Level>(changetype<usize>(level), 1);
  const coarser = detail - floor(detail);

  const stride = div4(acrossSquared > downSquared ? across : down, all4(probes));
  let probe = mad4(stride, all4(0.5 - 0.5 * probes), place);
  let sum = all4(0);
  for (let left = probes; left > 0; left -= 1) {
    const finer = bilinear(level, probe);
    sum = add4(sum, coarser > 0 ? blend(finer, bilinear(next, probe), all4(coarser)) : finer);
    probe = add4(probe, stride);
  }
  return div4(sum, all4(probes));
}

const texels = memory.data(64, 16);

export function applyTexture(texture: Level, groups: i32, mostProbes: i32): void {
  for (let at = batchLanes, end = at + usize(groups) * LANES_BYTES; at < end; at += LANES_BYTES) {
    for (let lane: usize = 0; lane < 16; lane += 4) {
      const facet = load<Facet>(at + lane, offsetof<Lanes>('facets'));
      const x = load<f32>(at + lane, offsetof<Lanes>('x'));
      const y = load<f32>(at + lane, offsetof<Lanes>('y'));
      v128.store(texels + (lane << 2), sample(texture, facet, x, y, f32(mostProbes)));
    }
    storeTransposed(texels, v128.load(texels), v128.load(texels, 16), v128.load(texels, 32), v128.load(texels, 48));
    const lanes = changetype<Lanes>(at);
    const straighten = div4(all4(1), max4(v128.load(texels, 48), all4(1e-3)));
    lanes.red = mul4(lanes.red, decodeSrgb(mul4(v128.load(texels), straighten)));
    lanes.green = mul4(lanes.green, decodeSrgb(mul4(v128.load(texels, 16), straighten)));
    lanes.blue = mul4(lanes.blue, decodeSrgb(mul4(v128.load(texels, 32), straighten)));
    lanes.alpha = alphaOf(v128.load(texels, 48));
  }
}
