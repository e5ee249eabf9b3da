import { elementOf } from '../../core/memory';
import { loadTriple } from '../core/vector';
import { BY_CAMERA, type Scene } from '../layout';
import { BUNDLE, findNearestOfAll } from './bundle';
import type { Ray } from './ray';

const RAY_BYTES: usize = (offsetof<Ray>() + 15) & ~15;
const batch = memory.data(i32(RAY_BYTES) * BUNDLE, 16);

/** For rays of six floats each, an origin and a unit direction: how far each goes, or Infinity. */
export function castRays(scene: Scene, rays: usize, total: i32, distances: usize): void {
  for (let done = 0; done < total; done += BUNDLE) {
    const count = min(BUNDLE, total - done);
    for (let index = 0, at = rays + usize(done) * 24; index < count; index++, at += 24) {
      const ray = elementOf<Ray>(batch, index);
      ray.scene = scene;
      ray.mask = BY_CAMERA;
      ray.origin = loadTriple(at);
      ray.direction = loadTriple(at + 12);
      ray.far = Infinity;
    }
    findNearestOfAll(batch, count, RAY_BYTES);
    for (let index = 0; index < count; index++)
      store<f32>(distances + ((done + index) << 2), elementOf<Ray>(batch, index).far);
  }
}
