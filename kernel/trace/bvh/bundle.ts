// Rays that leave one point in nearly one direction, as a camera's do, go down the trees together. A box is tested once,
// against the range of their directions, and only triangles are tested for each.
import { all4, greater, max4, min4, sub4 } from '../../core/simd';
import { dot } from '../core/vector';
import { LEAST_SPREAD } from './balls';
import type { Instance } from './instances';
import { Ray } from './ray';
import { findNearest, meetsInstance } from './search';
import { bind, bound, bounds, enter, furthest, meetLeaf, shearAll } from './sheaf';
import { LEAF, type Tree } from './tree';
import { lowerCourse, type No, setCourse, upperCourse, walk, type Yes } from './walk';

export const BUNDLE: i32 = 8;
/** Rays whose directions have a lesser cosine than this share too little of their way. */
const LEAST_COSINE: f32 = 0.9995;
/** Among more instances than this, each ray does better alone, as it can stop at the first that it meets. */
const MOST_VISITS: i32 = 24;

/** Some rays, with the bounds of their directions. Its own `far` is the greatest of theirs. */
@unmanaged
class Bundle extends Ray {
  least: v128;
  most: v128;
  /** The addresses of the rays follow it. */
  count: i32;

  /** @inline */
  clear(): void {
    this.least = all4(Infinity);
    this.most = all4(-Infinity);
    this.count = 0;
  }

  /** @inline */
  rayAt(index: i32): Ray {
    return load<Ray>(changetype<usize>(this) + (index << 2), offsetof<Bundle>());
  }

  /** @inline */
  add(ray: Ray, direction: v128): void {
    store<Ray>(changetype<usize>(this) + (this.count++ << 2), ray, offsetof<Bundle>());
    this.least = min4(this.least, direction);
    this.most = max4(this.most, direction);
  }

  /** @inline */
  measure(): void {
    let far: f32 = 0;
    for (let index = 0; index < this.count; index++) far = greater(far, this.rayAt(index).far);
    this.far = far;
  }

  /** Tells whether it can be walked, which it cannot where its rays go both ways along an axis. @inline */
  setOut(course: usize, origin: v128): bool {
    const isBackward = f32x4.lt(this.most, all4(0));
    const fastest = v128.bitselect(this.least, this.most, isBackward);
    setCourse(course, origin, fastest, v128.bitselect(this.most, this.least, isBackward), true);
    return (i32x4.bitmask(v128.or(isBackward, f32x4.gt(this.least, all4(0)))) & 7) === 7;
  }
}

/** All the rays, and their bounds in the present instance. */
const whole = changetype<Bundle>(memory.data(offsetof<Bundle>() + 4 * BUNDLE, 16));
const entering = changetype<Bundle>(memory.data(offsetof<Bundle>(), 16));

let visits = 0;

/** For `walk`: how far any ray strays from the whole bundle's direction, for each unit of its length. @inline */
export function bundleSpread(): f32 {
  const widest = max4(sub4(whole.most, whole.direction), sub4(whole.direction, whole.least));
  return sqrt<f32>(dot(widest, widest)) * 1.1 + LEAST_SPREAD;
}

/** For `walk`. */
export function bundleMeetsTriangles(leaf: usize): bool {
  if (!meetLeaf(leaf)) return false;
  entering.far = furthest();
  return true;
}

/** Tells whether the rays could keep together in a rigid mesh. @inline */
function allMeet(instance: Instance, tree: Tree): bool {
  const origin = instance.turn(sub4(whole.origin, instance.origin));
  if (!enter(instance, origin)) return true;
  if (!shearAll(origin)) return false;
  if (tree.root & LEAF) {
    bundleMeetsTriangles(tree.root - LEAF);
    return true;
  }
  bound();
  entering.least = v128.load(bounds);
  entering.most = v128.load(bounds, 16);
  entering.far = furthest();
  if (!entering.setOut(lowerCourse, origin)) return false;
  walk<No, Yes, No, No>(entering, tree.root);
  return true;
}

/** For `walk`, which it always tells to look at the bundle's reach again. */
export function bundleMeetsInstance(instance: Instance): bool {
  const tree = changetype<Tree>(instance.tree);
  if (!(instance.mask & whole.mask)) return false;
  if (++visits > MOST_VISITS) {
    whole.far = -1;
    return true;
  }
  if (!instance.tree || instance.motion || tree.deforms || !allMeet(instance, tree)) {
    for (let index = 0; index < whole.count; index++) meetsInstance(whole.rayAt(index), instance, false);
  }
  whole.measure();
  return true;
}

/**
 * As `findNearest`, for up to BUNDLE rays that lie `stride` bytes apart and have one mask. Any that meets nothing is left
 * with no instance.
 */
export function findNearestOfAll(rays: usize, count: i32, stride: usize): void {
  const leader = changetype<Ray>(rays);
  let isTight = count > 1;
  whole.clear();
  for (let index = 0; index < count; index++) {
    const ray = changetype<Ray>(rays + usize(index) * stride);
    ray.instance = changetype<Instance>(0);
    whole.add(ray, ray.direction);
    const isAlike = ray.scene === leader.scene && !(i32x4.bitmask(f32x4.ne(ray.origin, leader.origin)) & 7);
    if (!isAlike || dot(ray.direction, leader.direction) < LEAST_COSINE) isTight = false;
  }
  whole.origin = leader.origin;
  whole.mask = leader.mask;
  whole.direction = whole.rayAt(count >> 1).direction;
  if (isTight && whole.setOut(upperCourse, leader.origin)) {
    visits = 0;
    whole.measure();
    bind(changetype<usize>(whole) + offsetof<Bundle>(), count);
    walk<Yes, Yes, No, No>(whole, changetype<Tree>(leader.scene.tree).root);
    if (visits <= MOST_VISITS) return;
  }
  for (let index = 0; index < count; index++) findNearest(whole.rayAt(index));
}
