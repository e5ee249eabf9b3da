import * as mat from './mat4.ts';
import { Quat } from './quat.ts';
import type { Vec3 } from './vec3.ts';
import * as vec from './vec3.ts';

/** The rotation that takes -Z along `direction`, and Y as near to `up` as can be. */
export function facing(direction: Vec3, up: Vec3): Quat {
  const frame = mat.lookAt(vec.ZERO, direction, up);
  return Quat.fromAxes(mat.column(frame, 0), mat.column(frame, 1), mat.column(frame, 2));
}
