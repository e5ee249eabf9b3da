// The range that shows a function: to its true peaks where it has them, and without its poles.
import { quantileSorted } from 'd3-array';
import { clamp } from '../math/scalar.ts';
import type { Vec2 } from '../math/vec3.ts';

const HALVINGS = 40;

export interface Sampled {
  /** The function, of places that are counted in samples along each axis. */
  readonly f: (place: readonly number[]) => number;
  readonly counts: readonly number[];
  /** The first axis changes fastest. */
  readonly values: Float64Array;
}

function neighbours(place: readonly number[], counts: readonly number[], step: number): number[][] {
  return counts
    .flatMap((count, axis) => [-step, step].map((by) => place.with(axis, clamp(place[axis] + by, 0, count - 1))))
    .filter((near) => near.some((part, axis) => part !== place[axis]));
}

/** The greatest of `sign` times the function, found by climbing from the best sample. It is infinite at a pole. */
function summit({ f, counts, values }: Sampled, sign: number, usual: number): number {
  let [index, best] = [0, -Infinity];
  for (let i = 0; i < values.length; i++) if (sign * values[i] > best) [index, best] = [i, sign * values[i]];
  let place = [index % counts[0], Math.floor(index / counts[0])].slice(0, counts.length);
  for (let round = 0; round < 2 * HALVINGS; round++) {
    for (const near of neighbours(place, counts, 2 ** -(round >> 1))) {
      const value = sign * f(near);
      if (value > best) [place, best] = [near, value];
    }
  }
  // A peak is level on top, and a step is level on one side. Only a pole falls away all round.
  const beside = neighbours(place, counts, 2 ** -16).map((near) => sign * f(near));
  const fall = best - Math.max(...beside.filter((value) => !Number.isNaN(value)));
  return fall > 0.1 * (best - sign * usual) && fall > 1e-9 * Math.abs(best) ? Infinity : best;
}

/** The least and the greatest value worth showing. Both are NaN if it has none. */
export function extremesOf(sampled: Sampled): Vec2 {
  const sorted = sampled.values.filter(Number.isFinite).sort();
  if (sorted.length === 0) return [Number.NaN, Number.NaN];
  const at = (share: number): number => quantileSorted(sorted as unknown as number[], share) as number;
  const tail = sampled.counts.length === 1 ? 0.03 : 0.01;
  const [low, high] = [-summit(sampled, -1, at(0.5)), summit(sampled, 1, at(0.5))];
  return [Number.isFinite(low) ? low : at(tail), Number.isFinite(high) ? high : at(1 - tail)];
}
