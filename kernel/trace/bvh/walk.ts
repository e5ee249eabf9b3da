// Follows a ray down both levels of a scene's hierarchy.
import { all4, allX, allY, allZ, div4, max4, min4, mul4, sub4 } from '../../core/simd';
import { cross, dot } from '../core/vector';
import { type Instance, mapAt } from './instances';
import { local, meetsSphere, meetsTriangles, type Ray } from './ray';
import { LEAF, LINKS, MOST_LEVELS, type Tree } from './tree';

/** Each entry is a link, and the distance at which the ray enters it. */
const STACK_BYTES: i32 = 8 * (3 * MOST_LEVELS + 1);
const upperStack = memory.data(STACK_BYTES, 16);
const lowerStack = memory.data(STACK_BYTES, 16);
const entries = memory.data(16, 16);

/** Boxes are left this much later than rounding may say, so that none is missed (Ize, 2013). */
const LATER: f32 = 1.0000005;

/** No lane is infinite, so that no product with it is NaN. @inline */
function inverseOf(direction: v128): v128 {
  const sign = v128.and(direction, i32x4.splat(1 << 31));
  return div4(all4(1), v128.or(max4(all4(1e-30), f32x4.abs(direction)), sign));
}

/** Four times the axis along which a direction is longest. @inline */
function fastestAxis(direction: v128): usize {
  const speeds = f32x4.abs(direction);
  const most = max4(max4(allX(speeds), allY(speeds)), allZ(speeds));
  return usize(ctz(i32x4.bitmask(f32x4.eq(speeds, most)) | 4)) << 2;
}

/** @inline */
function enterMesh(origin: v128, direction: v128, inverse: v128): void {
  v128.store(local, origin);
  v128.store(local, direction, 16);
  v128.store(local, inverse, 32);
}

/** One loop for both levels, for the nearest thing or for any. Its flags are constants wherever it is used. @inline */
function walk(
  ray: Ray,
  root: usize,
  origin: v128,
  direction: v128,
  isUpper: bool,
  deforms: bool,
  stopsAtAny: bool,
): bool {
  const inverse = inverseOf(direction);
  if (!isUpper) enterMesh(origin, direction, inverse);
  const axis = isUpper ? 0 : fastestAxis(direction);
  const signs = usize(i32x4.bitmask(direction));
  const sideX = (signs & 1) << 4;
  const sideY = (signs & 2) << 3;
  const sideZ = (signs & 4) << 2;
  const originX = allX(origin);
  const originY = allY(origin);
  const originZ = allZ(origin);
  const rateX = allX(inverse);
  const rateY = allY(inverse);
  const rateZ = allZ(inverse);
  const later = mul4(inverse, all4(LATER));
  const lateX = allX(later);
  const lateY = allY(later);
  const lateZ = allZ(later);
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
          : meetsTriangles(ray, leaf, axis, deforms, stopsAtAny)
      ) {
        if (stopsAtAny) return true;
        hasMet = true;
      }
    } else {
      const enter = max4(
        max4(
          mul4(sub4(v128.load(link + sideX), originX), rateX),
          mul4(sub4(v128.load(link + sideY, 32), originY), rateY),
        ),
        max4(
          mul4(sub4(v128.load(link + sideZ, 64), originZ), rateZ),
          v128.load32_splat(changetype<usize>(ray), offsetof<Ray>('near')),
        ),
      );
      const leave = min4(
        min4(
          mul4(sub4(v128.load(link + (sideX ^ 16)), originX), lateX),
          mul4(sub4(v128.load(link + (sideY ^ 16), 32), originY), lateY),
        ),
        min4(
          mul4(sub4(v128.load(link + (sideZ ^ 16), 64), originZ), lateZ),
          v128.load32_splat(changetype<usize>(ray), offsetof<Ray>('far')),
        ),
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
          if (!stopsAtAny) store<i32>(top, select<i32>(nearest, distance, isNearer), 4);
          top += 8;
          link = select<usize>(other, link, isNearer);
          nearest = select<i32>(distance, nearest, isNearer);
          children &= children - 1;
        } while (children);
        continue;
      }
    }
    do {
      if (top === bottom) return hasMet;
      top -= 8;
    } while (!stopsAtAny && load<f32>(top, 4) > ray.far * LATER);
    link = load<usize>(top);
  }
}

function nearestInMesh(ray: Ray, root: usize, origin: v128, direction: v128): bool {
  return walk(ray, root, origin, direction, false, false, false);
}

function anyInMesh(ray: Ray, root: usize, origin: v128, direction: v128): bool {
  return walk(ray, root, origin, direction, false, false, true);
}

function nearestInDeformingMesh(ray: Ray, root: usize, origin: v128, direction: v128): bool {
  return walk(ray, root, origin, direction, false, true, false);
}

/** A floor is in the box of every ray, so it has a short way of its own. */
function meetsLoneLeaf(ray: Ray, leaf: usize, origin: v128, direction: v128): bool {
  enterMesh(origin, direction, div4(all4(1), direction));
  return meetsTriangles(ray, leaf, fastestAxis(direction), false, false);
}

/** The balls around a mesh and within it settle many rays that its box does not. @inline */
function meetsMesh(ray: Ray, tree: Tree, origin: v128, direction: v128, stopsAtAny: bool): bool {
  if (tree.deforms) return nearestInDeformingMesh(ray, tree.root, origin, direction);
  if (tree.root & LEAF) return meetsLoneLeaf(ray, tree.root - LEAF, origin, direction);
  const start = dot(origin, origin);
  const speed = dot(direction, direction);
  const moment = cross(origin, direction);
  const miss = dot(moment, moment);
  if (miss > (tree.outer + start * 1e-6) * speed) return false;
  if (!stopsAtAny) return nearestInMesh(ray, tree.root, origin, direction);
  if (miss < (tree.inner - start * 1e-6) * speed && start > tree.outer && ray.near === 0) {
    const approach = -dot(origin, direction);
    if (approach > 0 && approach < ray.far * speed) return true;
  }
  return anyInMesh(ray, tree.root, origin, direction);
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
  return walk(ray, root, ray.origin, ray.direction, true, false, false);
}

/** Whether a ray meets anything. */
export function meetsAny(ray: Ray): bool {
  const root = changetype<Tree>(ray.scene.tree).root;
  if (root & LEAF) return meetsInstance(ray, changetype<Instance>(root - LEAF), true);
  return walk(ray, root, ray.origin, ray.direction, true, false, true);
}
