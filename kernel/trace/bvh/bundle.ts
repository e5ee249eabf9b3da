// Rays that leave one point in nearly one direction, as a camera's do, go down the trees together. A box is tested once,
// against the range of their directions, and only triangles are tested for each.
import { all4, greater, max4, min4, sub4 } from '../../core/simd';
import { dot } from '../core/vector';
import { LEAST_SPREAD } from './balls';
import type { Instance } from './instances';
import { meetsTriangles, prepareShear, Ray, SHEAR_BYTES } from './ray';
import { findNearest, meetsInstance, missOf } from './search';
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
    this.measure();
    return (i32x4.bitmask(v128.or(isBackward, f32x4.gt(this.least, all4(0)))) & 7) === 7;
  }
}

/** All the rays, and those of them that go into the present instance. */
const whole = changetype<Bundle>(memory.data(offsetof<Bundle>() + 4 * BUNDLE, 16));
const entering = changetype<Bundle>(memory.data(offsetof<Bundle>() + 4 * BUNDLE, 16));
const shears = memory.data(i32(SHEAR_BYTES) * BUNDLE, 64);

let visits = 0;

/** For `walk`: how far any ray strays from the whole bundle's direction, for each unit of its length. @inline */
export function bundleSpread(): f32 {
  const widest = max4(sub4(whole.most, whole.direction), sub4(whole.direction, whole.least));
  return sqrt<f32>(dot(widest, widest)) * 1.1 + LEAST_SPREAD;
}

/** For `walk`. */
export function bundleMeetsTriangles(leaf: usize): bool {
  let hasMet = false;
  for (let index = 0; index < entering.count; index++) {
    const ray = entering.rayAt(index);
    if (!meetsTriangles(ray, shears + usize(index) * SHEAR_BYTES, leaf, false, false)) continue;
    ray.instance = entering.instance;
    hasMet = true;
  }
  if (hasMet) entering.measure();
  return hasMet;
}

function eachMeets(bundle: Bundle, instance: Instance): void {
  for (let index = 0; index < bundle.count; index++) meetsInstance(bundle.rayAt(index), instance, false);
}

/** For `walk`, which it always tells to look at the bundle's reach again. */
export function bundleMeetsInstance(instance: Instance): bool {
  const tree = changetype<Tree>(instance.tree);
  if (!(instance.mask & whole.mask)) return false;
  if (++visits > MOST_VISITS) {
    whole.far = -1;
    return true;
  }
  if (!instance.tree || instance.motion || tree.deforms) eachMeets(whole, instance);
  else {
    const origin = instance.turn(sub4(whole.origin, instance.origin));
    const outer = tree.outer + dot(origin, origin) * 1e-6;
    entering.clear();
    entering.instance = instance;
    for (let index = 0; index < whole.count; index++) {
      const direction = instance.turn(whole.rayAt(index).direction);
      if (!(tree.root & LEAF) && missOf(origin, direction) > outer * dot(direction, direction)) continue;
      prepareShear(shears + usize(entering.count) * SHEAR_BYTES, origin, direction);
      entering.add(whole.rayAt(index), direction);
    }
    if (entering.count === 0) return false;
    if (tree.root & LEAF) bundleMeetsTriangles(tree.root - LEAF);
    else if (entering.setOut(lowerCourse, origin)) walk<No, Yes, No, No>(entering, tree.root);
    else eachMeets(entering, instance);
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
    walk<Yes, Yes, No, No>(whole, changetype<Tree>(leader.scene.tree).root);
    if (visits <= MOST_VISITS) return;
  }
  for (let index = 0; index < count; index++) findNearest(whole.rayAt(index));
}
