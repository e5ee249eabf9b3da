// The planes of floats in which points go to a shader, and its answers come back.
import { first } from '../../core/simd';
import { TRIANGLES } from '../bvh/meshes';
import type { Ray } from '../bvh/ray';
import { second, third, times } from '../core/vector';
import { BATCH } from '../layout';
import type { Point } from './point';

export const PLANE: usize = BATCH * 4;

/** @inline */
export function storePlanes(at: usize, triple: v128): void {
  store<f32>(at, first(triple));
  store<f32>(at, second(triple), PLANE);
  store<f32>(at, third(triple), 2 * PLANE);
}

/** @inline */
export function loadPlanes(at: usize): v128 {
  return f32x4(load<f32>(at), load<f32>(at, PLANE), load<f32>(at, 2 * PLANE), 0);
}

/** As `PointPlane` says, and then the ray's level. `length` is how far it has come, and `width` is a pixel's. */
export function describe(at: usize, ray: Ray, point: Point, length: f32, width: f32, level: i32): void {
  const side: f32 = point.isFront ? 1 : -1;
  storePlanes(at, point.position);
  storePlanes(at + 3 * PLANE, times(ray.direction, length));
  storePlanes(at + 6 * PLANE, times(point.normal, side));
  storePlanes(at + 9 * PLANE, times(point.facet, side));
  storePlanes(at + 12 * PLANE, point.color);
  storePlanes(at + 15 * PLANE, f32x4(width, f32(load<i32>(ray.lane, TRIANGLES)), second(ray.weights), 0));
  storePlanes(at + 18 * PLANE, f32x4(third(ray.weights), f32(ray.instance.index), f32(level), 0));
}
