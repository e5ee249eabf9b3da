// Follows a ray down both levels of a scene's hierarchy.
import { all4, div4, first, max4, min4, mul4, sub4 } from '../../core/simd';
import { cross, dot } from '../core/vector';
import { type Instance, mapAt } from './instances';
import { local, meetsSphere, meetsTriangles, prepareShear, type Ray } from './ray';
import { LEAF, LINKS, MOST_LEVELS, type Tree } from './tree';

/** A stack holds links, and this much further on, the distances at which the ray enters them. */
const ENTRIES: usize = 4 * (3 * MOST_LEVELS + 4);
const upperStack = memory.data(i32(2 * ENTRIES), 16);
const lowerStack = memory.data(i32(2 * ENTRIES), 16);

/** After a ray's origin: the inverse of its direction, twice, and where in a node the sides that it enters by are. */
const RATES: usize = 16;
const LATE_RATES: usize = 32;
const SIDES: usize = 48;
const entries = memory.data(16, 16);
const upper = memory.data(64, 64);

/** Boxes are left this much later than rounding may say, so that none is missed (Ize, 2013). */
const LATER: f32 = 1.0000005;

/** No lane is infinite, so that no product with it is NaN. @inline */
function inverseOf(direction: v128): v128 {
  const sign = v128.and(direction, i32x4.splat(1 << 31));
  return div4(all4(1), v128.or(max4(all4(1e-30), f32x4.abs(direction)), sign));
}

/**
 * Writes a ray out. V8 would work out again in every turn of a loop what can be had from registers, and what is read
 * back from memory it cannot. @inline
 */
function spell(at: usize, origin: v128, direction: v128): void {
  const inverse = inverseOf(direction);
  v128.store(at, origin);
  v128.store(at, inverse, RATES);
  v128.store(at, mul4(inverse, all4(LATER)), LATE_RATES);
  v128.store(at, i32x4.add(i32x4.shl(i32x4.shr_u(direction, 31), 4), i32x4(0, 32, 64, 0)), SIDES);
}

/** The distances to one side of four boxes along an axis. @inline */
function reach(side: usize, origin: v128, rate: v128): v128 {
  return mul4(sub4(v128.load(side), origin), rate);
}

/** Flags that are types, so that each use of `walk` is compiled apart. */
type Yes = i32;
type No = u32;

/** One loop for both levels, for the nearest thing or for any. */
function walk<IsUpper, Deforms, StopsAtAny>(ray: Ray, root: usize, origin: v128, direction: v128): bool {
  const isUpper = isSigned<IsUpper>();
  const deforms = isSigned<Deforms>();
  const stopsAtAny = isSigned<StopsAtAny>();
  const at = isUpper ? upper : local;
  spell(at, origin, direction);
  if (!isUpper) prepareShear(direction);
  const originX = v128.load32_splat(at);
  const originY = v128.load32_splat(at + 4);
  const originZ = v128.load32_splat(at + 8);
  const rateX = v128.load32_splat(at + RATES);
  const rateY = v128.load32_splat(at + RATES + 4);
  const rateZ = v128.load32_splat(at + RATES + 8);
  const lateX = v128.load32_splat(at + LATE_RATES);
  const lateY = v128.load32_splat(at + LATE_RATES + 4);
  const lateZ = v128.load32_splat(at + LATE_RATES + 8);
  const near = v128.load32_splat(changetype<usize>(ray), offsetof<Ray>('near'));
  let far = v128.load32_splat(changetype<usize>(ray), offsetof<Ray>('far'));
  const bottom = isUpper ? upperStack : lowerStack;
  let top = bottom;
  let link = root;
  let hasMet = false;
  while (true) {
    if (link & LEAF) {
      const leaf = link - LEAF;
      if (
        isUpper
          ? meetsInstance(ray, changetype<Instance>(leaf), stopsAtAny)
          : meetsTriangles(ray, leaf, deforms, stopsAtAny)
      ) {
        if (stopsAtAny) return true;
        hasMet = true;
        far = all4(ray.far * LATER);
      }
    } else {
      const x = link + load<usize>(at + SIDES);
      const y = link + load<usize>(at + SIDES + 4);
      const z = link + load<usize>(at + SIDES + 8);
      const enter = max4(
        max4(reach(x, originX, rateX), reach(y, originY, rateY)),
        max4(reach(z, originZ, rateZ), near),
      );
      const leave = min4(
        min4(reach(x ^ 16, originX, lateX), reach(y ^ 16, originY, lateY)),
        min4(reach(z ^ 16, originZ, lateZ), far),
      );
      let children = i32x4.bitmask(f32x4.le(enter, leave));
      if (children) {
        const node = link;
        let lane = usize(ctz(children)) << 2;
        link = load<usize>(node + lane, LINKS);
        children &= children - 1;
        if (!children) continue;
        // The nearest child is next, and the others wait. Distances are positive, so their bits are in order too.
        v128.store(entries, enter);
        let nearest = load<i32>(entries + lane);
        do {
          lane = usize(ctz(children)) << 2;
          const other = load<usize>(node + lane, LINKS);
          const distance = load<i32>(entries + lane);
          const isNearer = distance < nearest;
          store<usize>(top, select<usize>(link, other, isNearer));
          if (!stopsAtAny) store<i32>(top, select<i32>(nearest, distance, isNearer), ENTRIES);
          top += 4;
          link = select<usize>(other, link, isNearer);
          nearest = select<i32>(distance, nearest, isNearer);
          children &= children - 1;
        } while (children);
        continue;
      }
    }
    do {
      if (top === bottom) return hasMet;
      top -= 4;
    } while (!stopsAtAny && load<f32>(top, ENTRIES) > first(far));
    link = load<usize>(top);
  }
}

/** A floor is in the box of every ray, so it has a short way of its own. */
function meetsLoneLeaf(ray: Ray, leaf: usize, origin: v128, direction: v128): bool {
  v128.store(local, origin);
  prepareShear(direction);
  return meetsTriangles(ray, leaf, false, false);
}

/** The balls around a mesh and within it settle many rays that its box does not. @inline */
function meetsMesh(ray: Ray, tree: Tree, origin: v128, direction: v128, stopsAtAny: bool): bool {
  if (tree.deforms) return walk<No, Yes, No>(ray, tree.root, origin, direction);
  if (tree.root & LEAF) return meetsLoneLeaf(ray, tree.root - LEAF, origin, direction);
  const start = dot(origin, origin);
  const speed = dot(direction, direction);
  const moment = cross(origin, direction);
  const miss = dot(moment, moment);
  if (miss > (tree.outer + start * 1e-6) * speed) return false;
  if (!stopsAtAny) return walk<No, No, No>(ray, tree.root, origin, direction);
  if (miss < (tree.inner - start * 1e-6) * speed && start > tree.outer && ray.near === 0) {
    const approach = -dot(origin, direction);
    if (approach > 0 && approach < ray.far * speed) return true;
  }
  return walk<No, No, Yes>(ray, tree.root, origin, direction);
}

/** @inline */
function meetsInstance(ray: Ray, instance: Instance, stopsAtAny: bool): bool {
  if (!(instance.mask & ray.mask) || changetype<usize>(instance) === ray.left) return false;
  const map = mapAt(instance, ray.time);
  const origin = map.turn(sub4(ray.origin, map.origin));
  const direction = map.turn(ray.direction);
  const tree = changetype<Tree>(instance.tree);
  const hasMet = instance.tree
    ? meetsMesh(ray, tree, origin, direction, stopsAtAny)
    : meetsSphere(ray, origin, direction);
  if (hasMet) ray.instance = instance;
  return hasMet;
}

/** Finds the first thing that a ray meets, and tells whether there is one. */
export function findNearest(ray: Ray): bool {
  const root = changetype<Tree>(ray.scene.tree).root;
  if (root & LEAF) return meetsInstance(ray, changetype<Instance>(root - LEAF), false);
  return walk<Yes, No, No>(ray, root, ray.origin, ray.direction);
}

/** Whether a ray meets anything. */
export function meetsAny(ray: Ray): bool {
  const root = changetype<Tree>(ray.scene.tree).root;
  if (root & LEAF) return meetsInstance(ray, changetype<Instance>(root - LEAF), true);
  return walk<Yes, No, Yes>(ray, root, ray.origin, ray.direction);
}
