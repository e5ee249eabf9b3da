// Products and inverses of rotations and transforms, as values and as rates.
import { checkVec3, mustBe } from '../../math/check.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { Quat } from '../../math/quat.ts';
import { Transform } from '../../math/transform.ts';
import { matrixRate, type Twist, twistOf } from '../../math/twist.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

export type Spatial = Quat | Transform;

const NO_TWIST: Twist = {
  velocity: vec.ZERO,
  angularVelocity: vec.ZERO,
  scaleRate: vec.ZERO,
  shearRate: vec.ZERO,
};

export function isSpatial(value: unknown): value is Spatial {
  return value instanceof Quat || value instanceof Transform;
}

function asTransform(value: Spatial): Transform {
  return value instanceof Quat ? new Transform(mat.rotation(value)) : value;
}

function rateOfMatrix(value: Spatial, rate: unknown): Mat4 {
  const twist = value instanceof Quat ? { ...NO_TWIST, angularVelocity: rate as Vec3 } : (rate as Twist);
  return matrixRate(asTransform(value).pose, twist);
}

/** `b` first, then `a`; or `a` applied to the point `b`. */
export function compose(a: Spatial, b: unknown): Spatial | Vec3 {
  if (a instanceof Quat && b instanceof Quat) return a.times(b);
  if (isSpatial(b)) return asTransform(a).times(asTransform(b));
  const point = checkVec3('mul: what follows a rotation or a transform, if not another,', b);
  return a instanceof Quat ? a.rotate(point) : a.apply(point);
}

export function productRate(a: Spatial, b: Spatial | Vec3, aRate: unknown, bRate: unknown): Twist | Vec3 {
  if (a instanceof Quat && !(b instanceof Transform)) {
    const carried = a.rotate(bRate as Vec3);
    return vec.add(carried, b instanceof Quat ? (aRate as Vec3) : vec.cross(aRate as Vec3, a.rotate(b)));
  }
  const [outer, outerRate] = [asTransform(a), rateOfMatrix(a, aRate)];
  if (!isSpatial(b)) {
    return vec.add(mat.transformPoint(outerRate, b), mat.transformDirection(outer.matrix, bRate as Vec3));
  }
  const inner = asTransform(b);
  const [first, second] = [mat.multiply(outerRate, inner.matrix), mat.multiply(outer.matrix, rateOfMatrix(b, bRate))];
  return twistOf(
    outer.times(inner).pose,
    first.map((entry, i) => entry + second[i]),
  );
}

export function invert(value: unknown): Spatial {
  if (value instanceof Quat) return value.inverse();
  if (!(value instanceof Transform)) throw mustBe('inverse: its argument', 'a rotation or a transform', value);
  const matrix = mat.invert(value.matrix);
  if (matrix) return new Transform(matrix);
  throw mustBe('The scale of a transform that is inverted', 'other than 0', value.pose.scale);
}

export function inverseRate(value: Spatial, rate: unknown): Twist | Vec3 {
  if (value instanceof Quat) return vec.scale(value.inverse().rotate(rate as Vec3), -1);
  const { matrix, pose } = invert(value) as Transform;
  const opposite = mat.multiply(matrix, mat.multiply(rateOfMatrix(value, rate), matrix));
  return twistOf(
    pose,
    opposite.map((entry) => -entry),
  );
}
