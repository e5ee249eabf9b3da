// A ray, and its tests against a sphere and against four triangles at once.
import { add4, all4, allX, allY, allZ, choose4, div4, first, mad4, max4, min4, mul4, sub4 } from '../../core/simd';
import { along, dot } from '../core/vector';
import type { Scene } from '../layout';
import type { Instance } from './instances';
import { CORNER_BYTES, ENDS } from './meshes';

@unmanaged
export class Ray {
  origin: v128;
  /** A unit vector. */
  direction: v128;
  /** Of a triangle that it has met, the weights of the corners; of a sphere, the point. */
  weights: v128;
  /** It meets only what is between these distances. Meeting something brings `far` up to that. */
  near: f32;
  far: f32;
  scene: Scene;
  /** From 0 to 1, through the scene's time. */
  time: f32;
  mask: i32;
  instance: Instance;
  /** The address of the triangle's lane in its leaf. */
  lane: usize;
  /** A flat instance that it has just left, and so cannot meet. */
  left: usize;
}

/** Measures from the point of the ray that is nearest the centre, which keeps its precision far away. @inline */
export function meetsSphere(ray: Ray, origin: v128, direction: v128): bool {
  const rate: f32 = 1 / dot(direction, direction);
  const middle = -dot(origin, direction) * rate;
  const nearest = along(origin, direction, middle);
  const squared = (-dot(nearest, nearest) + 1) * rate;
  if (!(squared >= 0)) return false;
  const reach = sqrt<f32>(squared);
  const offset = middle - reach > ray.near ? -reach : reach;
  if (!(middle + offset > ray.near && middle + offset < ray.far)) return false;
  ray.far = middle + offset;
  ray.weights = along(nearest, direction, offset);
  return true;
}

const lanes = memory.data(48, 16);

/** The axes in an order that ends with the one along which the ray goes fastest. */
@unmanaged
class Shear {
  /** Where each is in a leaf. */
  offsets: v128;
  origin: v128;
  /** The direction over its last part, and last, 1 over that. */
  slopes: v128;
}

export const SHEAR_BYTES: usize = 48;
/** For each axis that may be last, the shuffle that puts it there. */
const TURNS = memory.data<u32>(
  [0x07060504, 0x0b0a0908, 0x03020100, 0, 0x0b0a0908, 0x03020100, 0x07060504, 0, 0x03020100, 0x07060504, 0x0b0a0908, 0],
  16,
);

/** Readies `meetsTriangles` for a ray in a mesh's coordinates. @inline */
export function prepareShear(shear: usize, origin: v128, direction: v128): void {
  const speeds = f32x4.abs(direction);
  const most = max4(max4(allX(speeds), allY(speeds)), allZ(speeds));
  const turn = v128.load(TURNS + (ctz(i32x4.bitmask(f32x4.eq(speeds, most)) | 4) << 4));
  const turned = i8x16.swizzle(direction, turn);
  changetype<Shear>(shear).offsets = i8x16.swizzle(i32x4(0, 16, 32, 0), turn);
  changetype<Shear>(shear).origin = i8x16.swizzle(origin, turn);
  changetype<Shear>(shear).slopes = div4(f32x4.replace_lane(turned, 2, 1), allZ(turned));
}

/** @inline */
function coordinates(at: usize, ray: Ray, deforms: bool): v128 {
  const start = v128.load(at);
  return deforms ? mad4(sub4(v128.load(at, ENDS), start), all4(ray.time), start) : start;
}

/**
 * Woop, Benthin and Wald's watertight test (2013). Corners are sheared so that the ray is the Z axis, and two triangles
 * that share an edge work out the very same products for it, so no ray slips between them.
 * @inline
 */
export function meetsTriangles(ray: Ray, shear: usize, leaf: usize, deforms: bool, stopsAtAny: bool): bool {
  const x = leaf + load<usize>(shear);
  const y = leaf + load<usize>(shear + 4);
  const z = leaf + load<usize>(shear + 8);
  const originX = v128.load32_splat(shear + 16);
  const originY = v128.load32_splat(shear + 20);
  const originZ = v128.load32_splat(shear + 24);
  const shearX = v128.load32_splat(shear + 32);
  const shearY = v128.load32_splat(shear + 36);
  const az = sub4(coordinates(z, ray, deforms), originZ);
  const bz = sub4(coordinates(z + CORNER_BYTES, ray, deforms), originZ);
  const cz = sub4(coordinates(z + 2 * CORNER_BYTES, ray, deforms), originZ);
  const ax = sub4(sub4(coordinates(x, ray, deforms), originX), mul4(shearX, az));
  const bx = sub4(sub4(coordinates(x + CORNER_BYTES, ray, deforms), originX), mul4(shearX, bz));
  const cx = sub4(sub4(coordinates(x + 2 * CORNER_BYTES, ray, deforms), originX), mul4(shearX, cz));
  const ay = sub4(sub4(coordinates(y, ray, deforms), originY), mul4(shearY, az));
  const by = sub4(sub4(coordinates(y + CORNER_BYTES, ray, deforms), originY), mul4(shearY, bz));
  const cy = sub4(sub4(coordinates(y + 2 * CORNER_BYTES, ray, deforms), originY), mul4(shearY, cz));
  const u = sub4(mul4(cx, by), mul4(cy, bx));
  const v = sub4(mul4(ax, cy), mul4(ay, cx));
  const w = sub4(mul4(bx, ay), mul4(by, ax));
  const inside = v128.or(f32x4.ge(min4(min4(u, v), w), all4(0)), f32x4.le(max4(max4(u, v), w), all4(0)));
  if (!i32x4.bitmask(inside)) return false;

  const rate = v128.load32_splat(shear + 40);
  const share = div4(all4(1), add4(add4(u, v), w));
  const distances = mul4(mul4(mad4(u, az, mad4(v, bz, mul4(w, cz))), share), rate);
  const met = v128.and(inside, v128.and(f32x4.gt(distances, all4(ray.near)), f32x4.lt(distances, all4(ray.far))));
  if (!i32x4.bitmask(met)) return false;
  if (stopsAtAny) return true;

  const candidates = choose4(met, distances, all4(Infinity));
  const pairs = min4(candidates, v128.shuffle<f32>(candidates, candidates, 2, 3, 0, 1));
  const least = min4(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
  const lane = usize(ctz(i32x4.bitmask(f32x4.eq(candidates, least)))) << 2;
  v128.store(lanes, mul4(u, share));
  v128.store(lanes, mul4(v, share), 16);
  v128.store(lanes, mul4(w, share), 32);
  ray.far = first(least);
  ray.lane = leaf + lane;
  ray.weights = f32x4(load<f32>(lanes + lane), load<f32>(lanes + lane, 16), load<f32>(lanes + lane, 32), 0);
  return true;
}
