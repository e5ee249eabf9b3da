import type { Quat, Transform } from 'kinora';
import { expect } from 'vitest';

export function numbersOf(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  if (value instanceof Float64Array) return [...value];
  if (typeof value !== 'object') throw new Error(`${value} holds no numbers.`);
  const plain = (value as { toJSON?: () => unknown }).toJSON?.() ?? value;
  return Object.values(typeof plain === 'object' ? (plain as object) : (value as object)).flatMap(numbersOf);
}

/** Compares any two values number by number. */
export function expectNear(actual: unknown, expected: unknown, tolerance = 1e-12): void {
  const [a, b] = [numbersOf(actual), numbersOf(expected)];
  expect(a.length, `${a} against ${b}`).toBe(b.length);
  const gap = a.reduce((most, item, i) => Math.max(most, Math.abs(item - b[i])), 0);
  expect(gap, `${a} against ${b}`).toBeLessThanOrEqual(tolerance);
}

/** A central difference of fourth order, written apart from the library's own. */
export function centralSlope(f: (t: number) => unknown, t: number, h = 1e-3): number[] {
  const [a, b, c, d] = [-2, -1, 1, 2].map((k) => numbersOf(f(t + k * h)));
  return a.map((_, i) => (a[i] - d[i] + 8 * (c[i] - b[i])) / (12 * h));
}

/** The angular velocity of a rotation signal, as twice the vector part of q' q⁻¹. */
export function spinOf(rotation: (t: number) => Quat, t: number): number[] {
  const back = rotation(t).inverse();
  return centralSlope((at) => rotation(at).times(back).toRotationVector(), t);
}

export function twistOf(transform: (t: number) => Transform, t: number): number[] {
  return [
    ...centralSlope((at) => transform(at).pose.position, t),
    ...spinOf((at) => transform(at).pose.rotation, t),
    ...centralSlope((at) => [transform(at).pose.scale, transform(at).pose.shear], t),
  ];
}
