// Goes down a tree, the nearest child first. One loop serves both levels, for one ray or for a bundle of them.
import { all4, div4, first, max4, min4, mul4, sub4 } from '../../core/simd';
import { enterBalls, LEAST_SPREAD, middlesAt, RADII } from './balls';
import { bundleMeetsInstance, bundleMeetsTriangles, bundleSpread } from './bundle';
import type { Instance } from './instances';
import { meetsTriangles, type Ray } from './ray';
import { loneShear, meetsInstance } from './search';
import { LEAF, LINKS, MOST_LEVELS } from './tree';

/** Flags that are types, so that each use of `walk` is compiled apart. */
export type Yes = i32;
export type No = u32;

/** Boxes are left this much later than rounding may say, so that none is missed (Ize, 2013). */
const LATER: f32 = 1.0000005;

/**
 * A walk's ray, and its stack. V8 works out again in every turn of a loop whatever it can get from registers, so the ray
 * is written out and read back.
 */
@unmanaged
class Course {
  origin: v128;
  /** The inverse of its direction; for a bundle, the least and the greatest of them. */
  earlyRates: v128;
  lateRates: v128;
  /** Where in a node the sides that it enters by are. */
  sides: v128;
  entries: v128;
}

/** The stack holds links, and this much further on, the distances at which the ray enters them. */
const DISTANCES: usize = 4 * (3 * MOST_LEVELS + 4);
export const upperCourse = memory.data(i32(offsetof<Course>() + 2 * DISTANCES), 64);
export const lowerCourse = memory.data(i32(offsetof<Course>() + 2 * DISTANCES), 64);

/** No lane is infinite, so that no product with it is NaN. @inline */
function inverseOf(direction: v128): v128 {
  const sign = v128.and(direction, i32x4.splat(1 << 31));
  return div4(all4(1), v128.or(max4(all4(1e-30), f32x4.abs(direction)), sign));
}

/** For rays from one origin whose directions lie between two, which have the same signs. @inline */
export function setCourse(at: usize, origin: v128, fastest: v128, slowest: v128, isBundle: bool): void {
  const course = changetype<Course>(at);
  const rates = inverseOf(fastest);
  course.origin = origin;
  course.earlyRates = rates;
  course.lateRates = mul4(isBundle ? inverseOf(slowest) : rates, all4(LATER));
  course.sides = i32x4.add(i32x4.shl(i32x4.shr_u(fastest, 31), 4), i32x4(0, 32, 64, 0));
}

/** The distances to one side of four boxes. @inline */
function reach(side: usize, origin: v128, rate: v128): v128 {
  return mul4(sub4(v128.load(side), origin), rate);
}

/** Tells whether anything was met. The level's course must be set. For a bundle, `ray` has the reach of them all. */
export function walk<IsUpper, IsBundle, Deforms, StopsAtAny>(ray: Ray, root: usize): bool {
  const stopsAtAny = isSigned<StopsAtAny>();
  const at = isSigned<IsUpper>() ? upperCourse : lowerCourse;
  const originX = v128.load32_splat(at);
  const originY = v128.load32_splat(at + 4);
  const originZ = v128.load32_splat(at + 8);
  const earlyX = v128.load32_splat(at + offsetof<Course>('earlyRates'));
  const earlyY = v128.load32_splat(at + offsetof<Course>('earlyRates') + 4);
  const earlyZ = v128.load32_splat(at + offsetof<Course>('earlyRates') + 8);
  const lateX = v128.load32_splat(at + offsetof<Course>('lateRates'));
  const lateY = v128.load32_splat(at + offsetof<Course>('lateRates') + 4);
  const lateZ = v128.load32_splat(at + offsetof<Course>('lateRates') + 8);
  const near = v128.load32_splat(changetype<usize>(ray), offsetof<Ray>('near'));
  const entries = at + offsetof<Course>('entries');
  const bottom = at + offsetof<Course>();
  let far = v128.load32_splat(changetype<usize>(ray), offsetof<Ray>('far'));
  let top = bottom;
  let link = root;
  let hasMet = false;
  while (true) {
    if (link & LEAF) {
      const leaf = link - LEAF;
      let meets = false;
      if (isSigned<IsBundle>())
        meets = isSigned<IsUpper>() ? bundleMeetsInstance(changetype<Instance>(leaf)) : bundleMeetsTriangles(leaf);
      else if (isSigned<IsUpper>()) meets = meetsInstance(ray, changetype<Instance>(leaf), stopsAtAny);
      else meets = meetsTriangles(ray, loneShear, leaf, isSigned<Deforms>(), stopsAtAny);
      if (meets) {
        if (stopsAtAny) return true;
        hasMet = true;
        far = all4(ray.far * LATER);
      }
    } else {
      const x = link + load<usize>(at + offsetof<Course>('sides'));
      const y = link + load<usize>(at + offsetof<Course>('sides') + 4);
      const z = link + load<usize>(at + offsetof<Course>('sides') + 8);
      let enter = max4(
        max4(reach(x, originX, earlyX), reach(y, originY, earlyY)),
        max4(reach(z, originZ, earlyZ), near),
      );
      const leave = min4(
        min4(reach(x ^ 16, originX, lateX), reach(y ^ 16, originY, lateY)),
        min4(reach(z ^ 16, originZ, lateZ), far),
      );
      let children = i32x4.bitmask(f32x4.le(enter, leave));
      if (isSigned<IsUpper>() && children && load<i32>(link, RADII) > 0) {
        const spread = isSigned<IsBundle>() ? bundleSpread() : LEAST_SPREAD;
        enter = enterBalls(
          middlesAt(link),
          middlesAt(link + 32),
          middlesAt(link + 64),
          v128.load(link, RADII),
          ray.origin,
          ray.direction,
          spread,
          enter,
        );
        children &= i32x4.bitmask(f32x4.le(enter, leave));
      }
      if (children) {
        const node = link;
        let lane = usize(ctz(children)) << 2;
        link = load<usize>(node + lane, LINKS);
        children &= children - 1;
        if (!children) continue;
        // The nearest child is next, and the others wait. Distances are positive, so their bits are in order too.
        // An order kept in the node for each octant, which needs no branches, was no faster.
        v128.store(entries, enter);
        let nearest = load<i32>(entries + lane);
        do {
          lane = usize(ctz(children)) << 2;
          const other = load<usize>(node + lane, LINKS);
          const distance = load<i32>(entries + lane);
          const isNearer = distance < nearest;
          store<usize>(top, select<usize>(link, other, isNearer));
          if (!stopsAtAny) store<i32>(top, select<i32>(nearest, distance, isNearer), DISTANCES);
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
    } while (!stopsAtAny && load<f32>(top, DISTANCES) > first(far));
    link = load<usize>(top);
  }
}
