import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

const Y_TO_Z = mat.fromAxes(vec.X, vec.Z, [0, -1, 0]);

/** Sizes a unit shape that is built about the Y axis, and stands it up in a film whose up may be Z. */
export function upright(size: Vec3, up: Vec3): Mat4 {
  return mat.multiply(up === vec.Z ? Y_TO_Z : mat.IDENTITY, mat.scaling(size));
}

/** Takes the origin to `origin`, and turns the film's up to a direction. */
export function pointing(origin: Vec3, direction: Vec3, up: Vec3): Mat4 {
  const turn = vec.length(direction) > 0 ? Quat.between(up, direction) : Quat.IDENTITY;
  return mat.withOrigin(mat.rotation(turn), origin);
}
