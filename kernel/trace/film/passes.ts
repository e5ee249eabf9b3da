// What is at the centre of each pixel, as the shutter opens: never a mean of two things, which would be neither.
import { tileArena } from '../../core/memory';
import { findNearest } from '../bvh/search';
import { fourth, third } from '../core/vector';
import { PASS_FLOATS, type Shot } from '../layout';
import { beginShot, PATH_BYTES, type Path, shot } from '../light/path';
import { locate, passThrough } from '../light/point';
import { leaveCamera } from './camera';

/** Goes on to the first surface that is at least half opaque. */
function findSolid(path: Path): bool {
  const point = path.point;
  for (const far = path.far; findNearest(path); passThrough(path, far)) {
    locate(point, path, 0);
    if (!point.surface.shadowOnly && fourth(point.color) >= 0.5 && (point.isFront || !point.draw.oneSided)) return true;
  }
  return false;
}

/** Writes PASS_FLOATS for each pixel, in view space. */
export function drawPasses(next: Shot): void {
  beginShot(next);
  const mark = tileArena.reserve(16);
  const path = changetype<Path>(tileArena.take(PATH_BYTES));
  for (let y = shot.top; y < shot.bottom; y++) {
    for (let x = shot.left, to = shot.output + usize(y - shot.top) * shot.stride; x < shot.right; x++) {
      leaveCamera(path, f32(x) + 0.5, f32(y) + 0.5, false);
      store<f32>(to, -1, 16);
      if (findSolid(path)) {
        store<f32>(to, path.scene.eyeZ - third(path.point.position));
        v128.store(to, f32x4.replace_lane(path.point.normal, 3, f32(path.point.draw.index)), 4);
        store<f32>(to, f32(path.instance.index), 20);
      }
      to += PASS_FLOATS * 4;
    }
  }
  tileArena.rewind(mark);
}
