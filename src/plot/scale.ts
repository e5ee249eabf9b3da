import { checkRange, mustBe } from '../math/check.ts';
import { mix } from '../math/scalar.ts';
import type { Vec2 } from '../math/vec3.ts';
import type { Check } from '../time/signal.ts';

/** How values spread along an axis or a colour bar. The range may run backwards. */
export interface Scale {
  readonly range: Vec2;
  readonly log: boolean;
}

/** Gives how far along a scale a value lies: 0 at its start, 1 at its end. It is not finite for one that has no place. */
export function fractionAlong({ range: [from, to], log }: Scale): (value: number) => number {
  if (!log) return (value) => (value - from) / (to - from);
  const [start, span] = [Math.log(from), Math.log(to) - Math.log(from)];
  return (value) => (Math.log(value) - start) / span;
}

export function valueAlong({ range: [from, to], log }: Scale, fraction: number): number {
  if (!log || fraction === 0 || fraction === 1) return mix(from, to, fraction);
  return Math.exp(mix(Math.log(from), Math.log(to), fraction));
}

/** The ends of `steps` steps that are even on the page. */
export function stepsAlong(scale: Scale, steps: number): Float64Array {
  return Float64Array.from({ length: steps + 1 }, (_, i) => valueAlong(scale, i / steps));
}

export function ascending([a, b]: Vec2): Vec2 {
  return a <= b ? [a, b] : [b, a];
}

/** The length of a scale in the units that it spreads evenly. */
export function spanOf({ range: [from, to], log }: Scale): number {
  return Math.abs(log ? Math.log10(to / from) : to - from);
}

/** Checks a range that a scale is to have. */
export function rangeCheck(log: boolean): Check<Vec2> {
  return (what, value) => {
    const range = checkRange(what, value);
    if (range[0] === range[1]) throw mustBe(what, 'two different numbers', value);
    if (log && Math.min(...range) <= 0) throw mustBe(what, 'above 0 on a log scale', value);
    return range;
  };
}
