import { checkVec3, mustBe } from '../../math/check.ts';
import { describe, KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Operator, operate, plainOperator } from '../operation.ts';
import type { Signal, Varying } from '../signal.ts';
import { type Fields, isCompound } from '../values.ts';
import { add, div, mul, sub, sumOfTerms } from './arithmetic.ts';
import { max } from './functions.ts';

type Vector = readonly number[];

function checkVector(what: string, value: unknown): Vector {
  if (Array.isArray(value) && value.every((item) => typeof item === 'number')) return value;
  throw mustBe(what, 'a vector', value);
}

/** An operator that is linear in each of two arguments. */
function bilinear(name: string, evaluate: Operator['evaluate']): Operator {
  const operator: Operator = {
    name,
    evaluate,
    rate: (application) => {
      const { inputs, rates } = application;
      return sumOfTerms(
        application,
        () => operate(operator, [rates[0], inputs[1]]),
        () => operate(operator, [inputs[0], rates[1]]),
      );
    },
  };
  return operator;
}

const DOT = bilinear('dot', (first, second) => {
  const [a, b] = [checkVector('dot: each argument', first), checkVector('dot: each argument', second)];
  if (a.length !== b.length) throw mustBe('dot: its second argument', `a vector of ${a.length} numbers`, b);
  return a.reduce((sum, item, i) => sum + item * b[i], 0);
});

const CROSS = bilinear('cross', (a, b) =>
  vec.cross(checkVec3('cross: each argument', a), checkVec3('cross: each argument', b)),
);

const sizeOf = (a: Vector): number => Math.sqrt(a.reduce((sum, item) => sum + item * item, 0));

/** A vector that leaves zero grows at its speed. */
const GROWTH_FROM_ZERO: Operator = {
  ...plainOperator('length', (size: number, rate: Vector) => (size === 0 ? sizeOf(rate) : 0)),
  rate: ({ rates }) => mul(0, rates[0]),
};

const LENGTH: Operator = {
  name: 'length',
  evaluate: (a) => sizeOf(checkVector('length: its argument', a)),
  rate: ({ inputs, rates, result }) =>
    add(operate(DOT, [operate(NORMALIZE, inputs), rates[0]]), operate(GROWTH_FROM_ZERO, [result, rates[0]])),
};

const NORMALIZE: Operator = {
  name: 'normalize',
  evaluate(given): unknown {
    const a = checkVector('normalize: its argument', given);
    const size = sizeOf(a) || 1;
    return a.map((item) => item / size);
  },
  rate: ({ inputs, rates, result }) =>
    div(sub(rates[0], mul(result, operate(DOT, [result, rates[0]]))), max(operate(LENGTH, inputs), 1e-150)),
};

export function partOperator(key: string | number): Operator {
  const operator: Operator = {
    name: 'component',
    evaluate(whole): unknown {
      if (isCompound(whole) && Object.hasOwn(whole, key)) return (whole as Fields)[key];
      const remedy = isCompound(whole) ? suggest(String(key), Object.keys(whole)) : 'Give it a vector or a record.';
      throw new KinoraError(`${describe(whole)} has no component ${describe(key)}.`, { remedy });
    },
    rate: ({ rates }) => operate(operator, rates),
  };
  return operator;
}

/** Its numbers as one vector: `vector(x, 0, z)`. */
export function vector(x: Varying<number>, y: Varying<number>, z: Varying<number>): Signal<Vec3>;
export function vector(x: Varying<number>, y: Varying<number>): Signal<Vec2>;
export function vector(...components: Varying<number>[]): Signal<Vector>;
export function vector(...components: Varying<number>[]): Signal<Vector> {
  const operator: Operator = {
    name: 'vector',
    evaluate: (...values) => values,
    rate: ({ rates }) => operate(operator, rates),
    parts: components.map((_, i) => partOperator(i)),
  };
  return operate(operator, components);
}

/** One number of a vector, counting from 0, or one field of a record. */
export function component<T, K extends keyof T & (string | number)>(whole: Varying<T>, key: K): Signal<T[K]> {
  return operate(partOperator(key), [whole]);
}

/** The scalar product of two vectors. */
export function dot(a: Varying<Vector>, b: Varying<Vector>): Signal<number> {
  return operate(DOT, [a, b]);
}

/** The vector product of two vectors. */
export function cross(a: Varying<Vec3>, b: Varying<Vec3>): Signal<Vec3> {
  return operate(CROSS, [a, b]);
}

/** How long a vector is. */
export function length(a: Varying<Vector>): Signal<number> {
  return operate(LENGTH, [a]);
}

/** How far apart two points are. */
export function distance(a: Varying<Vector>, b: Varying<Vector>): Signal<number> {
  return length(sub(a, b));
}

/** The unit vector along a vector. Zero stays zero. */
export function normalize(a: Varying<Vec3>): Signal<Vec3>;
export function normalize<T extends Vector>(a: Varying<T>): Signal<T>;
export function normalize(a: Varying<Vector>): Signal<Vector> {
  return operate(NORMALIZE, [a]);
}
