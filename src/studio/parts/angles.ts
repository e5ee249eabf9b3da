// Rotations as three angles in degrees: about x first, then y, then z.
import * as mat from '../../math/mat4.ts';
import { axisAngle, type Quat, quat } from '../../math/quat.ts';
import { clamp, degrees, inDegrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { plainValue } from '../../story/editing/words.ts';
import type { Expression } from '../../story/syntax/tree.ts';

export function rotationOf([x, y, z]: readonly number[]): Quat {
  return axisAngle(vec.Z, degrees(z))
    .times(axisAngle(vec.Y, degrees(y)))
    .times(axisAngle(vec.X, degrees(x)));
}

export function anglesOf(rotation: Quat): number[] {
  const m = mat.rotation(rotation);
  const isUpright = Math.abs(m[2]) > 0.99999;
  const [x, z] = isUpright ? [Math.atan2(-m[9], m[5]), 0] : [Math.atan2(m[6], m[10]), Math.atan2(m[1], m[0])];
  const y = Math.asin(clamp(-m[2], -1, 1));
  // The same rotation has a second spelling, which reads better when it is mostly about y.
  const isFlipped = Math.abs(x) + Math.abs(z) > Math.PI;
  const angles = isFlipped
    ? [x - Math.sign(x) * Math.PI, (Math.sign(y) || 1) * Math.PI - y, z - Math.sign(z) * Math.PI]
    : [x, y, z];
  return angles.map((angle) => Number(inDegrees(angle).toFixed(1)) + 0);
}

/** The rotation that four numbers stand for, if they do. */
export function quatOf(value: unknown): Quat | undefined {
  const isQuat = Array.isArray(value) && value.length === 4 && value.some(Boolean) && value.every(Number.isFinite);
  return isQuat ? quat(value[0], value[1], value[2], value[3]) : undefined;
}

/** The rotation that an expression states outright. */
export function writtenRotation(expression: Expression): Quat | undefined {
  if (expression.kind !== 'call' || expression.name.text.toUpperCase() !== 'TURN')
    return quatOf(plainValue(expression));
  const [axis, angle] = expression.items.map(plainValue);
  const isTurn = Array.isArray(axis) && axis.length === 3 && axis.some(Boolean) && typeof angle === 'number';
  return isTurn ? axisAngle(axis as unknown as Vec3, degrees(angle)) : undefined;
}
