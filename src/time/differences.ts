// Derivatives of functions about which nothing is known, by Richardson's extrapolation of one-sided differences.
// One side, because a signal's rate at a kink is the one that follows it, and many are undefined before their start.

import { mustBe } from '../math/check.ts';
import { flatten, type Layout, layoutOf } from './layout.ts';
import { typeOf } from './value-types.ts';
import { difference, isCompound, isDifferentiable, tagged, zeroRate } from './values.ts';

/** Neither is round, so that no periodic function looks slower than it is at several steps in a row. */
export const FIRST_STEP = 0.0937;
const SHRINK = 2.13;
const MOST_COLUMNS = 7;
const MOST_ROWS = 64;
const SETTLED = 1e-4;
const GOOD_ENOUGH = 1e-12;

function largest(numbers: Float64Array): number {
  return numbers.reduce((most, item) => Math.max(most, Math.abs(item)), 0);
}

function gapBetween(a: Float64Array, b: Float64Array): number {
  return a.reduce((most, item, i) => Math.max(most, Math.abs(item - b[i])), 0);
}

interface Estimate {
  readonly numbers: Float64Array;
  readonly error: number;
  /** Steps far longer than a function's wiggles give small quotients with small errors, but these never settle. */
  readonly hasSettled: boolean;
}

/** The limit of `quotient` as its step shrinks. `rounding` is how much of a quotient may be noise. */
function extrapolate(
  quotient: (h: number) => Float64Array | undefined,
  first: number,
  rounding: (h: number, slope: number) => number,
): Estimate | undefined {
  let best: Estimate | undefined;
  let above: Float64Array[] = [];
  for (let count = 0, h = first; count < MOST_ROWS; count++, h /= SHRINK) {
    const plain = quotient(h);
    if (!plain) {
      above = [];
      continue;
    }
    const row = [plain];
    const noise = rounding(Math.abs(h), largest(plain));
    if (best && noise >= best.error && (best.hasSettled || largest(plain) <= 8 * noise)) break;
    for (let column = 1; column <= Math.min(above.length, MOST_COLUMNS); column++) {
      const [fine, coarse] = [row[column - 1], above[column - 1]];
      const numbers = fine.map((item, i) => item + (item - coarse[i]) / (SHRINK ** column - 1));
      const error = gapBetween(numbers, coarse) + noise;
      const hasSettled = error <= SETTLED * largest(plain);
      if (!best || error < best.error || (hasSettled && !best.hasSettled)) best = { numbers, error, hasSettled };
      row.push(numbers);
    }
    if (best && best.error <= GOOD_ENOUGH * largest(best.numbers)) break;
    above = row;
  }
  return best;
}

/** The size of the numbers that a difference of two such values cancels. */
function magnitude(value: unknown): number {
  if (typeof value === 'number') return Math.abs(value);
  if (isCompound(value)) return Object.values(value).reduce<number>((most, part) => Math.max(most, magnitude(part)), 0);
  return magnitude(Array.from(typeOf(tagged(value))?.toNumbers(tagged(value)) ?? []));
}

/**
 * The first or second derivative of `f` at `x`. It looks ahead, by `reach` at first; and back, only if `f` fails
 * everywhere ahead.
 */
export function slopeOf(f: (x: number) => unknown, x: number, order: number, reach = FIRST_STEP): unknown {
  const origin = f(x);
  if (!isDifferentiable(origin))
    throw mustBe('derivative: its argument', 'a number, a vector or another value that blends', origin);
  const layout: Layout = layoutOf('derivative', zeroRate(origin));
  const size = magnitude(origin);
  const changeOver = (h: number): Float64Array => flatten(layout, difference(origin, f(x + h)));
  const quotient = (wanted: number): Float64Array | undefined => {
    const h = x + wanted - x;
    try {
      const near = changeOver(h);
      const numbers =
        order === 1 ? near.map((item) => item / h) : changeOver(2 * h).map((far, i) => (far - 2 * near[i]) / h / h);
      return numbers.every(Number.isFinite) ? numbers : undefined;
    } catch {
      // A function that is sound at x may refuse what lies beyond it.
      return undefined;
    }
  };
  const rounding = (h: number, slope: number): number =>
    Number.EPSILON * (size / h ** order + (slope * Math.abs(x)) / h);
  const best = extrapolate(quotient, reach, rounding) ?? extrapolate(quotient, -reach, rounding);
  return layout.read(best?.numbers ?? new Float64Array(layout.size).fill(Number.NaN), 0);
}
