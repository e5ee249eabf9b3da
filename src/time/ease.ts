import { checkChoice, checkNumber } from '../math/check.ts';
import { type Operator, operate } from './operation.ts';
import { mul } from './operators/arithmetic.ts';
import type { Signal, Varying } from './signal.ts';

type EaseFunction = (progress: number) => number;

const OVERSHOOT = 1.70158;
const RINGING = 6.5 * Math.PI;

/** Four falling arcs, each a quarter as high as the one before: the middle and depth of the one at `x`. */
function arcAt(x: number): [middle: number, depth: number] {
  if (x < 1 / 2.75) return [0, 1];
  if (x < 2 / 2.75) return [1.5, 1 / 4];
  return x < 2.5 / 2.75 ? [2.25, 1 / 16] : [2.625, 1 / 64];
}

function bounce(x: number): number {
  const [middle, depth] = arcAt(x);
  return 1 - depth + (2.75 * x - middle) ** 2;
}

type EaseName = 'linear' | 'in' | 'out' | 'in-out' | 'smooth' | 'back' | 'elastic' | 'bounce';

const EASES: Readonly<Record<EaseName, EaseFunction>> = {
  linear: (x) => x,
  in: (x) => x * x,
  out: (x) => x * (2 - x),
  'in-out': (x) => x * x * (3 - 2 * x),
  smooth: (x) => x * x * x * (10 + x * (6 * x - 15)),
  back: (x) => 1 + (x - 1) ** 2 * (OVERSHOOT + (OVERSHOOT + 1) * (x - 1)),
  elastic: (x) => 1 - (1 - x) * 2 ** (-8 * x) * Math.cos(RINGING * x),
  bounce,
};

/** How an animation's progress, from 0 to 1, follows its time, from 0 to 1. */
export type Ease = EaseName | EaseFunction;

export function checkEase(what: string, ease: unknown): EaseFunction {
  if (typeof ease === 'function') return (progress) => checkNumber(`${what}'s result`, ease(progress));
  return EASES[checkChoice(what, ease, Object.keys(EASES) as EaseName[])];
}

/** A function's derivative of any order from 1 up. */
type Slopes = (x: number, order: number) => number;

/** Of a polynomial, given from its constant term up. */
function polynomialSlopes(...coefficients: number[]): Slopes {
  return (x, order) => {
    let terms = coefficients;
    for (let i = 0; i < order; i++) terms = terms.slice(1).map((term, power) => term * (power + 1));
    return terms.reduceRight((sum, term) => sum * x + term, 0);
  };
}

/** Each derivative of the ringing multiplies it by a complex number. */
function elasticSlopes(x: number, order: number): number {
  const [size, phase] = [Math.hypot(8 * Math.LN2, RINGING), Math.atan2(RINGING, -8 * Math.LN2)];
  const ringing = (n: number): number => size ** n * 2 ** (-8 * x) * Math.cos(RINGING * x + n * phase);
  return order * ringing(order - 1) - (1 - x) * ringing(order);
}

const SLOPES = new Map<EaseFunction, Slopes>([
  [EASES.linear, polynomialSlopes(0, 1)],
  [EASES.in, polynomialSlopes(0, 0, 1)],
  [EASES.out, polynomialSlopes(0, 2, -1)],
  [EASES['in-out'], polynomialSlopes(0, 0, 3, -2)],
  [EASES.smooth, polynomialSlopes(0, 0, 0, 10, -15, 6)],
  [EASES.back, (x, order) => polynomialSlopes(1, 0, OVERSHOOT, OVERSHOOT + 1)(x - 1, order)],
  [EASES.elastic, elasticSlopes],
  [EASES.bounce, (x, order) => 2.75 ** order * polynomialSlopes(0, 0, 1)(2.75 * x - arcAt(x)[0], order)],
]);

function easeOperator(ease: EaseFunction, order: number): Operator {
  const slopes = SLOPES.get(ease);
  return {
    name: 'ease',
    evaluate: (x) => (slopes && order > 0 ? slopes(x as number, order) : ease(x as number)),
    rate: slopes && (({ inputs, rates }) => mul(operate<unknown>(easeOperator(ease, order + 1), inputs), rates[0])),
  };
}

/** What `checkEase` gave, applied to a signal. The named eases differentiate exactly. */
export function eased(ease: EaseFunction, progress: Varying<number>): Signal<number> {
  return operate(easeOperator(ease, 0), [progress]);
}
