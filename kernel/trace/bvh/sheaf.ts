// The rays of a bundle within one mesh. They are laid out in fours, and each triangle is tested against four at once.
import {
  add4,
  all4,
  allX,
  allY,
  allZ,
  choose4,
  div4,
  dot4,
  first,
  greatest4,
  loadAll4,
  mad4,
  max4,
  min4,
  mul4,
  storeTransposed,
  sub4,
} from '../../core/simd';
import { dot } from '../core/vector';
import type { Instance } from './instances';
import { CORNER_BYTES, TRIANGLES } from './meshes';
import { prepareShear, type Ray, SHEAR_BYTES } from './ray';
import { LEAF, type Tree } from './tree';

/** Four rays. Spare lanes repeat the last. */
@unmanaged
class Quartet {
  /** Their directions in view space, and then in the mesh. Each is as `storeTransposed` leaves it. */
  x: v128;
  y: v128;
  z: v128;
  spare: v128;
  ownX: v128;
  ownY: v128;
  ownZ: v128;
  /** As in a Shear. */
  slopeX: v128;
  slopeY: v128;
  rate: v128;
  near: v128;
  /** It is negative for a ray that passes the mesh by. */
  far: v128;
  rays: v128;
}

const QUARTET_BYTES: usize = offsetof<Quartet>();
const quartets = memory.data(2 * i32(QUARTET_BYTES), 16);
const shear = memory.data(i32(SHEAR_BYTES), 16);
/** A leaf's corners, less the origin, with their axes in the shear's order; and then what is found of a triangle. */
const corners = memory.data(i32(TRIANGLES), 16);
const found = memory.data(64, 16);
/** The least and the greatest of the directions in the mesh. */
export const bounds = memory.data(128, 16);

let end: usize = 0;
let entered: Instance = changetype<Instance>(0);

/** @inline */
function rayIn(at: usize, lane: usize): Ray {
  return load<Ray>(at + lane * 4, offsetof<Quartet>('rays'));
}

/** Takes the addresses of up to eight rays. */
export function bind(rays: usize, count: i32): void {
  end = quartets;
  for (let index = 0; index < count; index += 4, end += QUARTET_BYTES) {
    const a = load<Ray>(rays + (index << 2));
    const b = load<Ray>(rays + (min(index + 1, count - 1) << 2));
    const c = load<Ray>(rays + (min(index + 2, count - 1) << 2));
    const d = load<Ray>(rays + (min(index + 3, count - 1) << 2));
    storeTransposed(end, a.direction, b.direction, c.direction, d.direction);
    changetype<Quartet>(end).near = f32x4(a.near, b.near, c.near, d.near);
    changetype<Quartet>(end).rays = i32x4(
      changetype<i32>(a),
      changetype<i32>(b),
      changetype<i32>(c),
      changetype<i32>(d),
    );
  }
}

/** Takes the rays into an instance's mesh, and tells whether any goes through the ball around that. @inline */
export function enter(instance: Instance, origin: v128): bool {
  const tree = changetype<Tree>(instance.tree);
  const outer = all4(tree.outer + dot(origin, origin) * 1e-6);
  const passes = i32x4.splat(tree.root & LEAF ? 0 : -1);
  let any = all4(0);
  entered = instance;
  for (let at = quartets; at < end; at += QUARTET_BYTES) {
    const four = changetype<Quartet>(at);
    const x = dot4(allX(instance.x), allX(instance.y), allX(instance.z), four.x, four.y, four.z);
    const y = dot4(allY(instance.x), allY(instance.y), allY(instance.z), four.x, four.y, four.z);
    const z = dot4(allZ(instance.x), allZ(instance.y), allZ(instance.z), four.x, four.y, four.z);
    four.ownX = x;
    four.ownY = y;
    four.ownZ = z;
    const a = sub4(mul4(allY(origin), z), mul4(allZ(origin), y));
    const b = sub4(mul4(allZ(origin), x), mul4(allX(origin), z));
    const c = sub4(mul4(allX(origin), y), mul4(allY(origin), x));
    const misses = v128.and(passes, f32x4.gt(dot4(a, b, c, a, b, c), mul4(outer, dot4(x, y, z, x, y, z))));
    four.far = choose4(misses, all4(-1), f32x4(rayIn(at, 0).far, rayIn(at, 1).far, rayIn(at, 2).far, rayIn(at, 3).far));
    any = v128.or(any, v128.not(misses));
  }
  return v128.any_true(any);
}

/** Shears them all along the first one's axis, and tells whether that suits them all. @inline */
export function shearAll(origin: v128): bool {
  const leader = changetype<Quartet>(quartets);
  prepareShear(shear, origin, f32x4(first(leader.ownX), first(leader.ownY), first(leader.ownZ), 0));
  let suits = i32x4.splat(-1);
  for (let at = quartets; at < end; at += QUARTET_BYTES) {
    const four = changetype<Quartet>(at);
    const own = at + offsetof<Quartet>('ownX');
    const z = v128.load(own + load<usize>(shear + 8));
    four.slopeX = div4(v128.load(own + load<usize>(shear)), z);
    four.slopeY = div4(v128.load(own + load<usize>(shear + 4)), z);
    four.rate = div4(all4(1), z);
    suits = v128.and(suits, f32x4.lt(add4(f32x4.abs(four.slopeX), f32x4.abs(four.slopeY)), all4(4)));
  }
  return i32x4.all_true(suits);
}

/** Works out `bounds`. @inline */
export function bound(): void {
  const a = changetype<Quartet>(quartets);
  const b = changetype<Quartet>(end - QUARTET_BYTES);
  storeTransposed(bounds, a.ownX, a.ownY, a.ownZ, all4(0));
  storeTransposed(bounds + 64, b.ownX, b.ownY, b.ownZ, all4(0));
  let least = v128.load(bounds);
  let most = least;
  for (let at: usize = 16; at < 128; at += 16) {
    least = min4(least, v128.load(bounds + at));
    most = max4(most, v128.load(bounds + at));
  }
  v128.store(bounds, least);
  v128.store(bounds, most, 16);
}

/** How far the furthest of them goes. @inline */
export function furthest(): f32 {
  return first(greatest4(max4(changetype<Quartet>(quartets).far, changetype<Quartet>(end - QUARTET_BYTES).far)));
}

/** The test of `meetsTriangles`, for one of a leaf's triangles. @inline */
function meetsTriangle(four: Quartet, leaf: usize, lane: usize): bool {
  const at = corners + lane;
  const az = loadAll4(at + 32);
  const bz = loadAll4(at + CORNER_BYTES + 32);
  const cz = loadAll4(at + 2 * CORNER_BYTES + 32);
  const ax = sub4(loadAll4(at), mul4(four.slopeX, az));
  const bx = sub4(loadAll4(at + CORNER_BYTES), mul4(four.slopeX, bz));
  const cx = sub4(loadAll4(at + 2 * CORNER_BYTES), mul4(four.slopeX, cz));
  const ay = sub4(loadAll4(at + 16), mul4(four.slopeY, az));
  const by = sub4(loadAll4(at + CORNER_BYTES + 16), mul4(four.slopeY, bz));
  const cy = sub4(loadAll4(at + 2 * CORNER_BYTES + 16), mul4(four.slopeY, cz));
  const u = sub4(mul4(cx, by), mul4(cy, bx));
  const v = sub4(mul4(ax, cy), mul4(ay, cx));
  const w = sub4(mul4(bx, ay), mul4(by, ax));
  const inside = v128.or(f32x4.ge(min4(min4(u, v), w), all4(0)), f32x4.le(max4(max4(u, v), w), all4(0)));
  if (!i32x4.bitmask(inside)) return false;

  const share = div4(all4(1), add4(add4(u, v), w));
  const distances = mul4(mul4(mad4(u, az, mad4(v, bz, mul4(w, cz))), share), four.rate);
  const met = v128.and(inside, v128.and(f32x4.gt(distances, four.near), f32x4.lt(distances, four.far)));
  let lanes = i32x4.bitmask(met);
  if (!lanes) return false;
  four.far = choose4(met, distances, four.far);
  storeTransposed(found, mul4(u, share), mul4(v, share), mul4(w, share), all4(0));
  do {
    const index = usize(ctz(lanes));
    const ray = rayIn(changetype<usize>(four), index);
    ray.far = load<f32>(changetype<usize>(four) + index * 4, offsetof<Quartet>('far'));
    ray.weights = v128.load(found + index * 16);
    ray.lane = leaf + lane;
    ray.instance = entered;
    lanes &= lanes - 1;
  } while (lanes);
  return true;
}

/** @inline */
function takeAxis(leaf: usize, axis: usize): void {
  const from = leaf + load<usize>(shear + axis * 4);
  const origin = loadAll4(shear + 16 + axis * 4);
  v128.store(corners + axis * 16, sub4(v128.load(from), origin));
  v128.store(corners + axis * 16, sub4(v128.load(from, CORNER_BYTES), origin), CORNER_BYTES);
  v128.store(corners + axis * 16, sub4(v128.load(from, 2 * CORNER_BYTES), origin), 2 * CORNER_BYTES);
}

/** Tells whether any of the rays meets any of a leaf's triangles. @inline */
export function meetLeaf(leaf: usize): bool {
  takeAxis(leaf, 0);
  takeAxis(leaf, 1);
  takeAxis(leaf, 2);
  const isLast = i32x4.eq(v128.load(leaf, TRIANGLES), loadAll4(leaf + TRIANGLES + 12));
  const lastLane = usize(ctz(i32x4.bitmask(isLast))) << 2;
  let hasMet = false;
  for (let at = quartets; at < end; at += QUARTET_BYTES) {
    for (let lane: usize = 0; lane <= lastLane; lane += 4)
      if (meetsTriangle(changetype<Quartet>(at), leaf, lane)) hasMet = true;
  }
  return hasMet;
}
