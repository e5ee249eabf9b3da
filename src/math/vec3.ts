// Import as a namespace: `import * as vec from './vec3.ts'`.
import { mix as mixNumbers } from './scalar.ts';

/** A point or a direction in a plane. */
export type Vec2 = readonly [number, number];
/** A point or a direction in space. */
export type Vec3 = readonly [number, number, number];

export const ZERO: Vec3 = [0, 0, 0];
export const ONE: Vec3 = [1, 1, 1];
export const X: Vec3 = [1, 0, 0];
export const Y: Vec3 = [0, 1, 0];
export const Z: Vec3 = [0, 0, 1];

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function sub(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

/** `a + b * factor`. */
export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

export function distance(a: Vec3, b: Vec3): number {
  return length(sub(a, b));
}

/** The unit vector along `a`; zero stays zero. */
export function normalize(a: Vec3): Vec3 {
  const size = length(a);
  return size > 0 ? [a[0] / size, a[1] / size, a[2] / size] : ZERO;
}

export function mix(a: Vec3, b: Vec3, amount: number): Vec3 {
  return [mixNumbers(a[0], b[0], amount), mixNumbers(a[1], b[1], amount), mixNumbers(a[2], b[2], amount)];
}

/** The part of `a` at right angles to the unit vector `axis`. */
export function reject(a: Vec3, axis: Vec3): Vec3 {
  return addScaled(a, axis, -dot(a, axis));
}

/** Some unit vector at right angles to `a`. */
export function perpendicular(a: Vec3): Vec3 {
  return normalize(Math.abs(a[0]) > Math.abs(a[2]) ? [-a[1], a[0], 0] : [0, -a[2], a[1]]);
}

/** The `index`th vector of a packed array. */
export function read(packed: ArrayLike<number>, index: number): Vec3 {
  return [packed[3 * index], packed[3 * index + 1], packed[3 * index + 2]];
}

export function write(packed: { [index: number]: number }, index: number, value: Vec3): void {
  packed[3 * index] = value[0];
  packed[3 * index + 1] = value[1];
  packed[3 * index + 2] = value[2];
}
