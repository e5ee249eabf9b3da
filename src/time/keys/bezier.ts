import { mustBe } from '../../math/check.ts';
import { mix } from '../../math/scalar.ts';
import { nthDerivative } from '../derivative.ts';
import { type Operator, operate, type Term } from '../operation.ts';
import { div, mul, sub } from '../operators/arithmetic.ts';
import { lerp } from '../operators/lerp.ts';
import { type Signal, signal, time } from '../signal.ts';
import { scaled } from '../values.ts';
import type { Key } from './key.ts';
import type { Leg } from './legs.ts';

const MOST_CONTROL_POINTS = 32;

/** De Casteljau's rounds of blending neighbours, until `count` are left. */
function reduced<T>(points: readonly T[], count: number, between: (a: T, b: T) => T): readonly T[] {
  if (points.length <= count) return points;
  return reduced(
    points.slice(1).map((point, i) => between(points[i], point)),
    count,
    between,
  );
}

/** The parameter at which the Bézier curve of some rising numbers has a value. */
function parameterOperator(controls: readonly number[]): Operator {
  return {
    name: 'bezier',
    evaluate(value): number {
      let [low, high, u] = [0, 1, value as number];
      for (let i = 0; i < 60; i++) {
        const [a, b] = reduced(controls, 2, (p, q) => mix(p, q, u));
        const excess = mix(a, b, u) - (value as number);
        if (Math.abs(excess) <= Number.EPSILON) break;
        [low, high] = excess < 0 ? [u, high] : [low, u];
        const next = u - excess / ((controls.length - 1) * (b - a));
        u = next > low && next < high ? next : (low + high) / 2;
      }
      return u;
    },
    rate({ rates, result }): Term {
      const [a, b] = reduced(
        controls.map((it) => signal(it)),
        2,
        (p, q) => lerp(p, q, result as Signal<number>),
      );
      return div(rates[0], mul(controls.length - 1, sub(b, a)));
    },
  };
}

/** One Bézier curve from the first key to the last, with all of them as its control points, in time as in value. */
export function bezierLeg(keys: readonly Key<unknown>[]): Leg {
  if (keys.length > MOST_CONTROL_POINTS) {
    throw mustBe(
      "keys: the number of keys of a 'bezier' curve without handles",
      `at most ${MOST_CONTROL_POINTS}`,
      keys.length,
    );
  }
  const [start, lasts] = [keys[0][0], keys[keys.length - 1][0] - keys[0][0]];
  const u = operate<number>(parameterOperator(keys.map(([at]) => (at - start) / lasts)), [time]);
  const [curve] = reduced<Term>(
    keys.map(([, value]) => signal(value)),
    1,
    (a, b) => lerp(a, b, u),
  );
  return {
    valueAt: (x) => curve.at(x),
    derivativeAt: (x, order) => scaled(nthDerivative(curve, order).at(x), lasts ** -order),
  };
}
