// Weighted means of what a Frame holds. Weights add up to 1.
import type { Mat4 } from '../../math/mat4.ts';
import { Transform } from '../../math/transform.ts';
import type { Vec3 } from '../../math/vec3.ts';

export type Weights = readonly number[];

/** The side that counts most. */
export function heaviest(weights: Weights): number {
  return weights.indexOf(Math.max(...weights));
}

/** How much is left of what the heaviest side has: all of it if the others share it, and otherwise none half way. */
export function strengthOf(weights: Weights, isShared: (side: number) => boolean): number {
  const rival = Math.max(0, ...weights.filter((_, side) => !isShared(side)));
  return 1 - (2 * rival) / (Math.max(...weights) + rival);
}

export function meanOf(values: readonly number[], weights: Weights): number {
  return values.reduce((sum, value, side) => (weights[side] ? sum + value * weights[side] : sum), 0);
}

export function meanVector(values: readonly Vec3[], weights: Weights): Vec3 {
  const along = (axis: number): number => values.reduce((sum, value, side) => sum + value[axis] * weights[side], 0);
  return [along(0), along(1), along(2)];
}

/** Linear colours blend by their square roots, as the eye sees them; otherwise black would jump to grey. */
export function meanColor(colors: readonly Vec3[], weights: Weights): Vec3 {
  if (colors.every((color) => color.every((value, i) => value === colors[0][i]))) return colors[0];
  const [r, g, b] = meanVector(colors.map(rootOf), weights);
  return [r * Math.abs(r), g * Math.abs(g), b * Math.abs(b)];
}

export const tintedBy = ([r, g, b]: Vec3, tint: Vec3): Vec3 => [r * tint[0], g * tint[1], b * tint[2]];

export function rootOf([r, g, b]: Vec3): Vec3 {
  const root = (value: number): number => Math.sign(value) * Math.sqrt(Math.abs(value));
  return [root(r), root(g), root(b)];
}

/** The mean of values that can only be mixed two at a time. */
export function folded<T>(values: readonly T[], weights: Weights, mix: (a: T, b: T, amount: number) => T): T {
  let [mean, total] = [values[0], 0];
  for (const [side, weight] of weights.entries()) {
    if (weight === 0) continue;
    mean = total === 0 ? values[side] : mix(mean, values[side], weight / (total + weight));
    total += weight;
  }
  return mean;
}

/** By translation, rotation and scale. */
export function meanMatrix(matrices: readonly Mat4[], weights: Weights): Mat4 {
  if (matrices.every((matrix) => matrix.every((value, i) => value === matrices[0][i]))) return matrices[0];
  const transforms = matrices.map((matrix) => new Transform(matrix));
  return folded(transforms, weights, (a, b, amount) => a.mix(b, amount)).matrix;
}

/** Fills `sum` with the weighted sum of arrays as long as it. */
export function sumInto<T extends Float32Array | Float64Array>(
  sum: T,
  arrays: readonly ArrayLike<number>[],
  weights: Weights,
): T {
  for (const [side, values] of arrays.entries()) {
    const weight = weights[side];
    if (weight !== 0) for (let i = 0; i < sum.length; i++) sum[i] += weight * values[i];
  }
  return sum;
}
