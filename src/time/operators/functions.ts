// Functions of numbers, which apply to vectors component by component.
import { type Operator, operate, type Term } from '../operation.ts';
import { mapNumbers, zip } from '../values.ts';
import { add, type Binary, type Chained, chain, div, mul, neg, sub, sumOfTerms, type Unary } from './arithmetic.ts';

/** `slope` is the derivative with respect to the argument `x`, where the result is `y`. */
function unary(
  name: string,
  f: (x: number) => number,
  slope: (x: Term, y: Term) => Term | number,
  inverse?: () => Operator,
): Operator {
  return {
    name,
    evaluate: (x) => (typeof x === 'number' ? f(x) : mapNumbers(name, x, f)),
    rate: ({ inputs, rates, result }) => mul(slope(inputs[0], result), rates[0]),
    inverse,
  };
}

function binary(name: string, f: (a: number, b: number) => number, rest: Partial<Operator> = {}): Operator {
  return { name, evaluate: (a, b) => zip(name, a, b, f), ...rest };
}

const square = (x: Term): Term => mul(x, x);

const SQUARE: Operator = unary(
  'square',
  (x) => x * x,
  (x) => mul(2, x),
);
const SQRT: Operator = unary(
  'sqrt',
  Math.sqrt,
  (_, y) => div(0.5, y),
  () => SQUARE,
);
const EXP: Operator = unary(
  'exp',
  Math.exp,
  (_, y) => y,
  () => LOG,
);
const LOG: Operator = unary(
  'log',
  Math.log,
  (x) => div(1, x),
  () => EXP,
);
const SIN: Operator = unary(
  'sin',
  Math.sin,
  (x) => cos(x),
  () => ASIN,
);
const COS: Operator = unary(
  'cos',
  Math.cos,
  (x) => neg(sin(x)),
  () => ACOS,
);
const TAN: Operator = unary(
  'tan',
  Math.tan,
  (_, y) => add(1, square(y)),
  () => ATAN,
);
const ASIN: Operator = unary(
  'asin',
  Math.asin,
  (_, y) => div(1, cos(y)),
  () => SIN,
);
const ACOS: Operator = unary(
  'acos',
  Math.acos,
  (_, y) => div(-1, sin(y)),
  () => COS,
);
const ATAN: Operator = unary(
  'atan',
  Math.atan,
  (x) => div(1, add(1, square(x))),
  () => TAN,
);
const SIGN: Operator = unary('sign', Math.sign, () => 0);

/** A product that is 0 wherever its first factor is, even if the second is infinite. */
const VANISHING = binary('mul', (a, b) => (a === 0 ? 0 : a * b), {
  rate: (application) => {
    const { inputs, rates } = application;
    return sumOfTerms(
      application,
      () => operate(VANISHING, [rates[0], inputs[1]]),
      () => operate(VANISHING, [inputs[0], rates[1]]),
    );
  },
});

/** The real root, which for an odd power has the sign of its argument. */
const ROOT = binary(
  'root',
  (y, power) => (y < 0 && Math.abs(power % 2) === 1 ? -((-y) ** (1 / power)) : y ** (1 / power)),
  {
    rate: ({ inputs: [y, power], rates, result }) => {
      const relative = div(rates[0], y);
      return mul(div(result, power), power.isConstant ? relative : sub(relative, mul(log(result), rates[1])));
    },
  },
);

const EXPONENT = binary('log', (base, y) => Math.log(y) / Math.log(base));

const POW: Operator = binary('pow', (base, power) => base ** power, {
  rate: (application) => {
    const { inputs, rates, result } = application;
    const [base, power] = inputs;
    return sumOfTerms(
      application,
      () => mul(operate<unknown>(VANISHING, [power, pow(base, sub(power, 1))]), rates[0]),
      () => mul(operate<unknown>(VANISHING, [result, log(base)]), rates[1]),
    );
  },
  inverse: (index) => (index === 0 ? ROOT : EXPONENT),
});

const ATAN2 = binary('atan2', Math.atan2, {
  rate: ({ inputs: [y, x], rates }) => div(sub(mul(x, rates[0]), mul(y, rates[1])), add(square(x), square(y))),
});

/** 1 where the first argument is above 0, or is 0 and the second is above 0: where it is positive just afterwards. */
const LEADS = binary('leads', (gap, rate) => Number(gap > 0 || (gap === 0 && rate > 0)), {
  rate: ({ result }) => mul(0, result),
});

function extreme(name: string, f: (a: number, b: number) => number, order: number): Operator {
  return binary(name, f, {
    rate: ({ inputs: [a, b], rates }) => {
      const isFirst = operate(LEADS, [mul(order, sub(a, b)), mul(order, sub(rates[0], rates[1]))]);
      return add(operate(VANISHING, [isFirst, rates[0]]), operate(VANISHING, [sub(1, isFirst), rates[1]]));
    },
  });
}

const ABS: Operator = {
  ...unary('abs', Math.abs, () => 0),
  rate: ({ inputs, rates }) => mul(sub(mul(2, operate<unknown>(LEADS, [inputs[0], rates[0]])), 1), rates[0]),
};

const MIN = extreme('min', Math.min, -1);
const MAX = extreme('max', Math.max, 1);

const applying =
  (operator: Operator): Unary =>
  (x: unknown) =>
    operate<never>(operator, [x]);

/** The square root. */
export const sqrt: Unary = applying(SQRT);
/** e to a power. */
export const exp: Unary = applying(EXP);
/** The natural logarithm. */
export const log: Unary = applying(LOG);
/** The sine of an angle in radians. */
export const sin: Unary = applying(SIN);
/** The cosine of an angle in radians. */
export const cos: Unary = applying(COS);
/** The tangent of an angle in radians. */
export const tan: Unary = applying(TAN);
/** The angle from -π/2 to π/2 that has this sine. */
export const asin: Unary = applying(ASIN);
/** The angle from 0 to π that has this cosine. */
export const acos: Unary = applying(ACOS);
/** The angle from -π/2 to π/2 that has this tangent. */
export const atan: Unary = applying(ATAN);
/** -1, 0 or 1. */
export const sign: Unary = applying(SIGN);
/** The size, without the sign. */
export const abs: Unary = applying(ABS);
/** The first to the power of the second. */
export const pow: Binary = (base: unknown, power: unknown) => operate<never>(POW, [base, power]);
/** The angle of the point (x, y), given y first. */
export const atan2: Binary = (y: unknown, x: unknown) => operate<never>(ATAN2, [y, x]);
/** The least of its arguments. */
export const min: Chained = (...terms: unknown[]) => chain(MIN, terms);
/** The greatest of its arguments. */
export const max: Chained = (...terms: unknown[]) => chain(MAX, terms);
