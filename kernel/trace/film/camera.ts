// The ray of a sample: through a place in its pixel, from a place on the lens, at a moment while the shutter is open.
import { elementOf } from '../../core/memory';
import { add4, all4, greater } from '../../core/simd';
import type { Tree } from '../bvh/tree';
import { sample4 } from '../core/sampler';
import { along, disc, normalize, third, times } from '../core/vector';
import type { Scene } from '../layout';
import { begin } from '../light/follow';
import { type Path, Reach, shot } from '../light/path';

/** Starts a path, whose seed and index are set, at a place in the picture. Unless it `blurs`, it is sharp. @inline */
export function leaveCamera(path: Path, x: f32, y: f32, blurs: bool): void {
  const random = blurs ? sample4(path.seed, path.index, 0) : all4(0);
  const moment = third(random) * f32(shot.sceneCount);
  const stretch = blurs ? min(i32(moment), shot.sceneCount - 1) : 0;
  const scene = elementOf<Scene>(shot.scenes, stretch);
  path.scene = scene;
  path.time = moment - f32(stretch);
  const zoom = scene.zoom * path.time + 1;
  const onScreen = f32x4((scene.cornerX + x * scene.pixelX) * zoom, (scene.cornerY - y * scene.pixelY) * zoom, 0, 0);
  let direction = add4(scene.perspective ? onScreen : f32x4(scene.leanX, scene.leanY, 0, 0), f32x4(0, 0, -1, 0));
  let origin = scene.perspective ? all4(0) : along(onScreen, direction, -scene.eyeZ);
  if (blurs && scene.lensRadius > 0) {
    const onLens = times(disc(random), scene.lensRadius);
    origin = add4(origin, onLens);
    direction = along(direction, onLens, -1 / scene.focus);
  }
  // An orthographic camera also sees what is behind it, so its rays start clear of everything.
  const nearest = third(changetype<Tree>(scene.tree).high);
  if (!scene.perspective)
    origin = along(origin, direction, greater(scene.near, scene.eyeZ - greater(nearest, 0) * 1.001 - 0.01));
  direction = normalize(direction);
  const near: f32 = scene.perspective ? greater(0, scene.near) / -third(direction) : 0;
  begin(path, origin, direction, near, Reach.Camera, shot.bounces);
}
