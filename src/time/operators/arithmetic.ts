import type { Quat } from '../../math/quat.ts';
import type { Transform } from '../../math/transform.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import { type Application, type Operator, operate, rateFromValues, swapped, type Term } from '../operation.ts';
import { type Signal, signal, type Varying } from '../signal.ts';
import { mapNumbers, minus, plus, zip } from '../values.ts';
import { compose, inverseRate, invert, isSpatial, productRate } from './products.ts';

/** A function of two numbers that also takes vectors, component by component. A number goes with any vector. */
export interface Binary {
  (a: Varying<Vec3>, b: Varying<Vec3 | number>): Signal<Vec3>;
  (a: Varying<number>, b: Varying<Vec3>): Signal<Vec3>;
  (a: Varying<number>, b: Varying<number>): Signal<number>;
  (a: Varying<Vec2>, b: Varying<Vec2 | number>): Signal<Vec2>;
  <T>(a: Varying<number>, b: Varying<T>): Signal<T>;
  <T>(a: Varying<T>, b: Varying<NoInfer<T> | number>): Signal<T>;
}

/** One that takes any number of further arguments. */
export type Chained = Binary & {
  (...terms: Varying<number>[]): Signal<number>;
  (...terms: Varying<Vec3 | number>[]): Signal<Vec3>;
  <T>(...terms: Varying<T | number>[]): Signal<T>;
};

/** A function of a number that also takes a vector, component by component. */
export interface Unary {
  (a: Varying<Vec3>): Signal<Vec3>;
  (a: Varying<number>): Signal<number>;
  <T>(a: Varying<T>): Signal<T>;
}

/** The forms of `mul`. */
export interface Product {
  (a: Varying<Vec3>, b: Varying<Vec3 | number>): Signal<Vec3>;
  (a: Varying<number>, b: Varying<Vec3>): Signal<Vec3>;
  (...terms: Varying<number>[]): Signal<number>;
  (...terms: Varying<Vec3 | number>[]): Signal<Vec3>;
  (...terms: Varying<Vec2 | number>[]): Signal<Vec2>;
  (a: Varying<Quat | Transform>, point: Varying<Vec3>): Signal<Vec3>;
  (a: Varying<Quat>, ...more: Varying<Quat>[]): Signal<Quat>;
  (a: Varying<Quat | Transform>, ...more: Varying<Quat | Transform>[]): Signal<Transform>;
  <T>(a: Varying<number>, b: Varying<T>): Signal<T>;
  <T>(a: Varying<T>, ...more: Varying<NoInfer<T> | number>[]): Signal<T>;
}

const times = (a: number, b: number): number => a * b;
const over = (a: number, b: number): number => a / b;

/** The sum of the terms of a product rule, without those of inputs that never change. */
export function sumOfTerms({ inputs }: Application, ...terms: (() => Term)[]): Term {
  return chain(
    ADD,
    terms.filter((_, i) => !inputs[i].isConstant).map((term) => term()),
  );
}

/** `operator` on the first two, then on that and the third, and so on. */
export function chain(operator: Operator, terms: readonly unknown[]): Signal<never> {
  if (terms.length === 0) return operate(operator, [undefined, undefined]);
  return terms.slice(1).reduce<Signal<never>>((a, b) => operate(operator, [a, b]), signal(terms[0]) as Signal<never>);
}

export const ADD: Operator = {
  name: 'add',
  evaluate: (a, b) => (typeof a === 'number' && typeof b === 'number' ? a + b : plus(a, b)),
  rate: ({ rates }) => operate(ADD, rates),
  inverse: (index) => (index === 0 ? SUB : SUB_FROM),
};

export const SUB: Operator = {
  name: 'sub',
  evaluate: (a, b) => (typeof a === 'number' && typeof b === 'number' ? a - b : minus(a, b)),
  rate: ({ rates }) => operate(SUB, rates),
  inverse: (index) => (index === 0 ? ADD : SUB),
};

const SUB_FROM = swapped(SUB);

export const MUL: Operator = {
  name: 'mul',
  evaluate(a, b): unknown {
    if (typeof a === 'number' && typeof b === 'number') return a * b;
    return isSpatial(a) ? compose(a, b) : zip('mul', a, b, times);
  },
  rate(application): Term | undefined {
    const { inputs, rates, sample } = application;
    const [a, b] = inputs;
    if (isSpatial(sample(a))) return rateFromValues(application, productRate);
    return sumOfTerms(
      application,
      () => mul(rates[0], b),
      () => mul(a, rates[1]),
    );
  },
  inverse: (index) => (index === 0 ? DIV : UNDO),
};

function quotientRate({ inputs, rates, result }: Application, top: number, bottom: number): Term {
  const change = inputs[bottom].isConstant ? rates[top] : sub(rates[top], mul(result, rates[bottom]));
  return div(change, inputs[bottom]);
}

export const DIV: Operator = {
  name: 'div',
  evaluate(a, b): unknown {
    if (typeof a === 'number' && typeof b === 'number') return a / b;
    return isSpatial(a) ? compose(a, invert(b)) : zip('div', a, b, over);
  },
  rate: (application) =>
    isSpatial(application.sample(application.inputs[0]))
      ? rateFromValues(application, (a, b, aRate, bRate) => productRate(a, invert(b), aRate, inverseRate(b, bRate)))
      : quotientRate(application, 0, 1),
  inverse: (index) => (index === 0 ? MUL : swapped(UNDO)),
};

/** The `b` for which `a * b` is the second argument. Rotations and transforms do not commute, so this is not `div`. */
const UNDO: Operator = {
  name: 'div',
  evaluate: (a, product) => (isSpatial(a) ? compose(invert(a), product) : DIV.evaluate(product, a)),
  rate: (application) =>
    isSpatial(application.sample(application.inputs[0]))
      ? rateFromValues(application, (a, b, aRate, bRate) => productRate(invert(a), b, inverseRate(a, aRate), bRate))
      : quotientRate(application, 1, 0),
};

const NEG: Operator = {
  name: 'neg',
  evaluate: (a) => (typeof a === 'number' ? 0 - a : mapNumbers('neg', a, (x) => 0 - x)),
  rate: ({ rates }) => operate(NEG, rates),
  inverse: () => NEG,
};

/** The sum of numbers, or of vectors. */
export const add: Chained = (...terms: unknown[]) => chain(ADD, terms);

/** The first less the second. */
export const sub: Binary = (a: unknown, b: unknown) => operate<never>(SUB, [a, b]);

/**
 * The product of numbers, or of vectors component by component. Rotations and transforms compose, the last applying
 * first, and apply to a point that follows them.
 */
export const mul: Product = (...terms: unknown[]) => chain(MUL, terms);

/** The first over the second. */
export const div: Binary = (a: unknown, b: unknown) => operate<never>(DIV, [a, b]);

/** The same with the opposite sign. */
export const neg: Unary = (a: unknown) => operate<never>(NEG, [a]);
