import { checkNumber } from '../../math/check.ts';
import type { Color } from '../../math/color.ts';
import type { ColorLike } from '../../math/css-color.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { blend } from '../blend.ts';
import { flatten, layoutOf } from '../layout.ts';
import { type Operator, operate, rateFromValues, type Term } from '../operation.ts';
import type { Signal, Varying } from '../signal.ts';
import { chainRule, difference, hasExactRates, isFlat, plus, scaled } from '../values.ts';
import { add, mul, sub } from './arithmetic.ts';

function blendRate(a: unknown, b: unknown, amount: number, aRate: unknown, bRate: unknown, pace: number): unknown {
  const gap = difference(a, b);
  const gapRate = chainRule('rateOfDifference', a, gap, aRate, bRate);
  return chainRule('rateOfAdvance', a, scaled(gap, amount), aRate, plus(scaled(gap, pace), scaled(gapRate, amount)));
}

/** The amount whose blend is nearest to a value. */
const AMOUNT: Operator = {
  name: 'lerp',
  evaluate(a, b, value): unknown {
    const [whole, part] = [difference(a, b), difference(a, value)];
    const layout = layoutOf('lerp', whole);
    const [u, v] = [flatten(layout, whole), flatten(layout, part)];
    return u.reduce((sum, item, i) => sum + item * v[i], 0) / u.reduce((sum, item) => sum + item * item, 0);
  },
};

const START: Operator = { name: 'lerp', evaluate: (value, b, amount) => blend(b, value, 1 / (1 - Number(amount))) };
const END: Operator = { name: 'lerp', evaluate: (a, value, amount) => blend(a, value, 1 / Number(amount)) };

const LERP: Operator = {
  name: 'lerp',
  evaluate: (a, b, amount) => blend(a, b, checkNumber('lerp: the amount', amount)),
  rate(application): Term | undefined {
    const { inputs, rates, sample } = application;
    const [a, b, amount] = inputs;
    if (!hasExactRates(sample(a))) return undefined;
    if (!isFlat(sample(a))) return rateFromValues(application, blendRate);
    return add(operate(LERP, [rates[0], rates[1], amount]), mul(sub(b, a), rates[2]));
  },
  inverse: (index) => [START, END, AMOUNT][index],
};

/** From `a` where `amount` is 0 to `b` where it is 1, for anything that blends. */
export function lerp(a: Varying<Vec3>, b: Varying<Vec3>, amount: Varying<number>): Signal<Vec3>;
export function lerp(a: Varying<number>, b: Varying<number>, amount: Varying<number>): Signal<number>;
export function lerp(a: Varying<ColorLike>, b: Varying<ColorLike>, amount: Varying<number>): Signal<Color>;
export function lerp<T>(a: Varying<T>, b: Varying<T>, amount: Varying<number>): Signal<T>;
export function lerp(a: unknown, b: unknown, amount: unknown): Signal<unknown> {
  return operate(LERP, [a, b, amount]);
}
