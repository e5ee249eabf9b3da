import { loadTriple } from '../core/vector';
import { BY_CAMERA, type Scene } from '../layout';
import type { Ray } from './ray';
import { findNearest } from './walk';

const ray = changetype<Ray>(memory.data(offsetof<Ray>(), 16));

/** For rays of six floats each, an origin and a unit direction: how far each goes, or Infinity. */
export function castRays(scene: Scene, rays: usize, count: i32, distances: usize): void {
  ray.scene = scene;
  ray.mask = BY_CAMERA;
  for (let index = 0, at = rays; index < count; index++, at += 24) {
    ray.origin = loadTriple(at);
    ray.direction = loadTriple(at + 12);
    ray.far = Infinity;
    findNearest(ray);
    store<f32>(distances + (index << 2), ray.far);
  }
}
