// What one ray meets in a scene.
import { sub4 } from '../../core/simd';
import { cross, dot } from '../core/vector';
import { type Instance, mapAt } from './instances';
import { meetsSphere, meetsTriangles, prepareShear, type Ray, SHEAR_BYTES } from './ray';
import { LEAF, type Tree } from './tree';
import { lowerCourse, type No, setCourse, upperCourse, walk, type Yes } from './walk';

export const loneShear = memory.data(i32(SHEAR_BYTES), 64);

/** The squared distance by which a ray passes a mesh's origin, times the square of its direction. @inline */
function missOf(origin: v128, direction: v128): f32 {
  const moment = cross(origin, direction);
  return dot(moment, moment);
}

/** The balls around a mesh and within it settle many rays that its box does not. @inline */
function meetsMesh(ray: Ray, tree: Tree, origin: v128, direction: v128, stopsAtAny: bool): bool {
  // A floor is in the box of every ray, so it has a short way of its own.
  if (tree.root & LEAF && !tree.deforms) {
    prepareShear(loneShear, origin, direction);
    return meetsTriangles(ray, loneShear, tree.root - LEAF, false, stopsAtAny);
  }
  const start = dot(origin, origin);
  const speed = dot(direction, direction);
  const miss = missOf(origin, direction);
  if (miss > (tree.outer + start * 1e-6) * speed) return false;
  if (stopsAtAny && miss < (tree.inner - start * 1e-6) * speed && start > tree.outer && ray.near === 0) {
    const approach = -dot(origin, direction);
    if (approach > 0 && approach < ray.far * speed) return true;
  }
  prepareShear(loneShear, origin, direction);
  setCourse(lowerCourse, origin, direction, direction, false);
  if (tree.deforms) return walk<No, No, Yes, No>(ray, tree.root);
  return stopsAtAny ? walk<No, No, No, Yes>(ray, tree.root) : walk<No, No, No, No>(ray, tree.root);
}

/** @inline */
export function meetsInstance(ray: Ray, instance: Instance, stopsAtAny: bool): bool {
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

/** Finds the first thing that a ray meets, and tells whether there is one. @inline */
export function findNearest(ray: Ray): bool {
  setCourse(upperCourse, ray.origin, ray.direction, ray.direction, false);
  return walk<Yes, No, No, No>(ray, changetype<Tree>(ray.scene.tree).root);
}

/** Whether a ray meets anything. @inline */
export function meetsAny(ray: Ray): bool {
  setCourse(upperCourse, ray.origin, ray.direction, ray.direction, false);
  return walk<Yes, No, No, Yes>(ray, changetype<Tree>(ray.scene.tree).root);
}
