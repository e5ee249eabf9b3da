import { blend } from '../blend.ts';
import { flatten, type Layout, layoutOf } from '../layout.ts';
import { advance, chainRule, difference, hasExactRates, isFlat, scaled, zeroRate } from '../values.ts';
import type { Knot } from './splines.ts';

/** The way from one key to the next. `x` is the share of its time that has gone. */
export interface Leg {
  valueAt(x: number): unknown;
  /** In seconds, or nothing where it is not known exactly. */
  derivativeAt(x: number, order: number): unknown;
}

export function standingLeg(value: unknown): Leg {
  return { valueAt: () => value, derivativeAt: () => zeroRate(value) };
}

export function straightLeg(from: unknown, to: unknown, lasts: number): Leg {
  return {
    valueAt: (x) => blend(from, to, x),
    derivativeAt(_, order): unknown {
      if (!hasExactRates(from)) return undefined;
      return order > 1 ? zeroRate(from) : scaled(difference(from, to), 1 / lasts);
    },
  };
}

/** A cubic in the change from its first value: for a rotation, in the rotation vector. */
export class CubicLeg implements Leg {
  readonly #start: unknown;
  readonly #lasts: number;
  readonly #layout: Layout;
  /** The coefficients of x, x² and x³. */
  readonly #terms: readonly Float64Array[];

  constructor(from: Knot, to: Knot, lasts: number) {
    const gap = difference(from.value, to.value);
    const layout = layoutOf('keys', gap);
    const arriving = chainRule('rateOfDifference', from.value, gap, zeroRate(from.value), to.arriving);
    const [whole, first, last] = [gap, scaled(from.leaving, lasts), scaled(arriving, lasts)].map((it) =>
      flatten(layout, it),
    );
    this.#start = from.value;
    this.#lasts = lasts;
    this.#layout = layout;
    this.#terms = [
      first,
      whole.map((change, i) => 3 * change - 2 * first[i] - last[i]),
      whole.map((change, i) => first[i] + last[i] - 2 * change),
    ];
  }

  valueAt(x: number): unknown {
    return x === 0 ? this.#start : advance(this.#start, this.#change(x, x * x, x * x * x));
  }

  derivativeAt(x: number, order: number): unknown {
    const [a, b, c] = [
      [1, 2 * x, 3 * x * x],
      [0, 2, 6 * x],
      [0, 0, 6],
    ][order - 1] ?? [0, 0, 0];
    const rate = scaled(this.#change(a, b, c), this.#lasts ** -order);
    const start = this.#start;
    if (isFlat(start)) return rate;
    if (order > 1 || !hasExactRates(start)) return undefined;
    return chainRule('rateOfAdvance', start, this.#change(x, x * x, x * x * x), zeroRate(start), rate);
  }

  #change(a: number, b: number, c: number): unknown {
    const [first, second, third] = this.#terms;
    return this.#layout.read(
      first.map((term, i) => a * term + b * second[i] + c * third[i]),
      0,
    );
  }
}
