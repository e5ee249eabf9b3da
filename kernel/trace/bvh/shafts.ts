// The rays from neighbouring points to a sun with no size pass the same few instances. So those that a thin shaft of its
// light touches are listed once, and all the rays in that shaft are spared the upper tree (Haines and Greenberg, 1986).
import { all4, float4, mul4, round4, sub4 } from '../../core/simd';
import { dotAll, largest, times } from '../core/vector';
import { enterBalls, LEAST_SPREAD, middlesAt, RADII } from './balls';
import type { Instance } from './instances';
import type { Ray } from './ray';
import { meetsAny, meetsInstance } from './search';
import { LEAF, LINKS, NODE_BYTES, type Tree } from './tree';

/** A tree with fewer nodes is as quick to walk. */
const FEWEST_NODES: usize = 16;
/** A shaft is given up if it touches more instances than this, or takes more nodes to find them. */
const MOST_LISTED: i32 = 24;
const MOST_NODES: i32 = 200;
/** Shafts go through the points of a grid. This is how far off, in its steps, a ray may be that is nearest to one. */
const REACH: f32 = 0.92;

@unmanaged
class Shaft {
  /** Its place in the grid, and last, the grid's step. */
  key: v128;
  sun: usize;
  frame: i32;
  count: i32;
}

/** Its instances follow it in fours: the X, Y and Z of their balls, their radii, and their addresses. */
const GROUPS: usize = 32;
const GROUP_BYTES: usize = 80;
/** An odd number of cache lines, or their starts would all compete for the same few. */
const SHAFT_BYTES: usize = GROUPS + GROUP_BYTES * (MOST_LISTED / 4) + 64;
const SLOT_BITS: i32 = 10;

const shafts = memory.data(i32(SHAFT_BYTES) << SLOT_BITS, 64);
let frame = 1;
let nodesLeft = 0;

export function forgetShafts(): void {
  frame++;
}

/** Lists what is near a line under a node. Tells whether there was room and time for it all. */
function list(shaft: Shaft, node: usize, through: v128, direction: v128, reach: f32): bool {
  if (--nodesLeft < 0) return false;
  const x = middlesAt(node);
  const y = middlesAt(node + 32);
  const z = middlesAt(node + 64);
  const radii = f32x4.abs(v128.load(node, RADII));
  const spread = LEAST_SPREAD * 2;
  const enter = enterBalls(x, y, z, f32x4.add(radii, all4(reach)), through, direction, spread, all4(-Infinity));
  const isVast = f32x4.gt(radii, all4(1e15));
  if (v128.any_true(v128.and(isVast, f32x4.le(v128.load(node), v128.load(node, 16))))) return false;
  for (let near = i32x4.bitmask(f32x4.eq(enter, enter)); near; near &= near - 1) {
    const slot = node + (usize(ctz(near)) << 2);
    const link = load<usize>(slot, LINKS);
    if (!(link & LEAF)) {
      if (!list(shaft, link, through, direction, reach)) return false;
      continue;
    }
    if (shaft.count === MOST_LISTED) return false;
    const to = changetype<usize>(shaft) + GROUPS + usize(shaft.count >> 2) * GROUP_BYTES + ((shaft.count & 3) << 2);
    for (let axis: usize = 0; axis < 3; axis++)
      store<f32>(to + axis * 16, (load<f32>(slot + axis * 32) + load<f32>(slot + axis * 32, 16)) * 0.5);
    store<f32>(to, abs(load<f32>(slot, RADII)), 48);
    store<usize>(to, link - LEAF, 64);
    shaft.count++;
  }
  return true;
}

/** As `meetsAny`, for a ray to a sun. Rays within about a `width` of each other share a shaft. @inline */
export function meetsAnyInShaft(ray: Ray, sun: usize, width: f32): bool {
  const tree = changetype<Tree>(ray.scene.tree);
  const step = reinterpret<f32>(reinterpret<i32>(width) & 0x7f800000);
  const origin = ray.origin;
  const direction = ray.direction;
  if (tree.leaves - tree.nodes < FEWEST_NODES * NODE_BYTES || !(largest(f32x4.abs(origin)) < step * 1e4))
    return meetsAny(ray);
  const place = round4(times(sub4(origin, mul4(direction, dotAll(origin, direction))), 1 / step));
  const key = f32x4.replace_lane(place, 3, step);
  const mixed = i32x4.mul(key, i32x4(0x2c1b3c6d, 0x297a2d39, 0x68e31da5, 0));
  const slot = u32(i32x4.extract_lane(mixed, 0) + i32x4.extract_lane(mixed, 1) + i32x4.extract_lane(mixed, 2));
  const shaft = changetype<Shaft>(shafts + ((slot + u32(sun) * 0x1b56c4e9) >> (32 - SLOT_BITS)) * SHAFT_BYTES);
  if (v128.any_true(v128.xor(key, shaft.key)) || shaft.sun !== sun || shaft.frame !== frame) {
    shaft.key = key;
    shaft.sun = sun;
    shaft.frame = frame;
    shaft.count = 0;
    nodesLeft = MOST_NODES;
    if (!list(shaft, tree.nodes, times(float4(place), step), direction, step * REACH)) shaft.count = -1;
  }
  if (shaft.count < 0) return meetsAny(ray);
  for (let left = shaft.count, at = changetype<usize>(shaft) + GROUPS; left > 0; left -= 4, at += GROUP_BYTES) {
    const x = v128.load(at);
    const y = v128.load(at, 16);
    const z = v128.load(at, 32);
    const enter = enterBalls(x, y, z, v128.load(at, 48), origin, direction, LEAST_SPREAD, all4(0));
    for (let met = i32x4.bitmask(f32x4.eq(enter, enter)) & ((1 << min(left, 4)) - 1); met; met &= met - 1) {
      if (meetsInstance(ray, load<Instance>(at + (usize(ctz(met)) << 2), 64), true)) return true;
    }
  }
  return false;
}
