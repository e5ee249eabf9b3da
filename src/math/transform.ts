import { mustBe } from './check.ts';
import type { Mat4, Pose } from './mat4.ts';
import * as mat from './mat4.ts';
import type { Vec3 } from './vec3.ts';
import * as vec from './vec3.ts';

/** An affine map of space. It blends by position, rotation, scale and shear, not by matrix entries. */
export class Transform {
  static readonly IDENTITY: Transform = new Transform(mat.IDENTITY);

  /** Sixteen numbers, column by column. */
  readonly matrix: Mat4;
  #pose: Pose | undefined;

  constructor(matrix: Mat4) {
    this.matrix = matrix;
  }

  static fromPose(pose: Partial<Pose>): Transform {
    return new Transform(mat.compose(pose));
  }

  get pose(): Pose {
    this.#pose ??= mat.decompose(this.matrix);
    return this.#pose;
  }

  /** `other` first, then this. */
  times(other: Transform): Transform {
    return new Transform(mat.multiply(this.matrix, other.matrix));
  }

  apply(point: Vec3): Vec3 {
    return mat.transformPoint(this.matrix, point);
  }

  mix(other: Transform, amount: number): Transform {
    if (amount === 0 || amount === 1) return amount === 0 ? this : other;
    const [a, b] = [this.pose, other.pose];
    return Transform.fromPose({
      position: vec.mix(a.position, b.position, amount),
      rotation: a.rotation.slerp(b.rotation, amount),
      scale: vec.mix(a.scale, b.scale, amount),
      shear: vec.mix(a.shear, b.shear, amount),
    });
  }

  toJSON(): Mat4 {
    return this.matrix;
  }
}

/** A transform, or the sixteen numbers of its matrix, column by column. */
export type TransformLike = Transform | Mat4;

export function checkTransform(what: string, value: unknown): Transform {
  const matrix = value instanceof Transform ? value.matrix : value;
  if (!Array.isArray(matrix) || matrix.length !== 16 || !matrix.every(Number.isFinite)) {
    throw mustBe(what, 'a transform, or 16 finite numbers', matrix);
  }
  if (matrix[3] !== 0 || matrix[7] !== 0 || matrix[11] !== 0 || Math.abs(matrix[15] - 1) > 1e-12) {
    throw mustBe(what, 'written column by column, with the position in the last four numbers', matrix);
  }
  return value instanceof Transform ? value : new Transform(matrix);
}
