// The current transformation, which motion blocks make a function of the shutter's time.
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import { clamp, countWhile } from '../math/scalar.ts';

export interface Placement {
  /** What has been applied since the last motion block. */
  readonly fixed: Mat4;
  /** Each motion block, with what came between it and the one before. */
  readonly motions: readonly ((time: number) => Mat4)[];
}

export const ORIGIN: Placement = { fixed: mat.IDENTITY, motions: [] };

export function matrixAt({ fixed, motions }: Placement, time: number): Mat4 {
  return motions.reduceRight((inner, motion) => mat.multiply(motion(time), inner), fixed);
}

/** A placement within another. */
export function within(outer: Placement, inner: Mat4 | ((time: number) => Mat4)): Placement {
  const { fixed, motions } = outer;
  if (typeof inner !== 'function') return { fixed: mat.multiply(fixed, inner), motions };
  return { fixed: mat.IDENTITY, motions: [...motions, (time) => mat.multiply(fixed, inner(time))] };
}

export function inverseOf(matrix: Mat4): Mat4 {
  return matrix === mat.IDENTITY ? matrix : (mat.invert(matrix) ?? mat.IDENTITY);
}

/** The key before a time, and how far that time is towards the next. Motion stops at its first and last keys. */
export function keyAt(times: ArrayLike<number>, time: number): [index: number, amount: number] {
  const index = countWhile(times.length - 2, (i) => times[i + 1] <= time);
  return [index, clamp((time - times[index]) / (times[index + 1] - times[index]) || 0, 0, 1)];
}
