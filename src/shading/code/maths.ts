// Functions of four floats at once, by range reduction and series. Each is good to a few parts in ten million.
import type { Emitter, Operand } from './emitter.ts';

/** Adding this to a small float leaves it, rounded, in the low bits. */
export const ROUNDER = 12582912;
const SIGN: Operand = { bits: 1 << 31 };

/** The constant term first. */
function polynomial(e: Emitter, x: Operand, coefficients: readonly number[]): Operand {
  return coefficients.reduceRight<Operand>(
    (sum, term, i) => (i === coefficients.length - 1 ? term : e.mad(sum, x, term)),
    0,
  );
}

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
const series = (length: number, term: (n: number) => number): number[] => Array.from({ length }, (_, n) => term(n));

const SINE = series(7, (n) => (-1) ** n / factorial(2 * n + 1));
const EXPONENTIAL = series(7, (n) => Math.LN2 ** n / factorial(n));
const LOGARITHM = series(4, (n) => (2 * Math.LOG2E) / (2 * n + 1));
const ARCTANGENT = series(8, (n) => (-1) ** n / (2 * n + 1));

/** π in parts whose multiples are exact. */
const PI_PARTS = [3.140625, 8116 / 2 ** 23, 1.509957990978376e-7];

/** The sine of x plus `shift` half turns. */
function shiftedSine(e: Emitter, x: Operand, shift: number): Operand {
  const halfTurns = e.op('nearest', e.mad(x, 1 / Math.PI, shift));
  const multiple = e.op('sub', halfTurns, shift);
  const reduced = PI_PARTS.reduce((left, part) => e.mad(multiple, -part, left), x);
  const rest = e.op('min', e.op('max', reduced, -2), 2);
  const value = e.op('mul', polynomial(e, e.op('mul', rest, rest), SINE), rest);
  const signed = e.op('xor', value, e.shift('iShiftLeft', e.op('add', halfTurns, ROUNDER), 31));
  return e.op('min', e.op('max', signed, -1), 1);
}

export function sine(outer: Emitter, x: Operand): Operand {
  return typeof x === 'number' ? Math.sin(x) : outer.call('sin', [x], (e, [it]) => shiftedSine(e, it, 0));
}

export function cosine(outer: Emitter, x: Operand): Operand {
  return typeof x === 'number' ? Math.cos(x) : outer.call('cos', [x], (e, [it]) => shiftedSine(e, it, 0.5));
}

/** 2 to a power. What would be too small for a normal float is 0, since arithmetic on such values is very slow. */
export function twoTo(e: Emitter, power: Operand): Operand {
  const bounded = e.op('min', e.op('max', power, -100), 127);
  const rounded = e.op('add', bounded, ROUNDER);
  const rest = e.op('sub', bounded, e.op('sub', rounded, ROUNDER));
  const value = e.op('iAdd', polynomial(e, rest, EXPONENTIAL), e.shift('iShiftLeft', rounded, 23));
  return e.op('andNot', value, e.op('lt', power, -100));
}

/** To base 2, of what is positive. */
export function quickLogarithm(e: Emitter, x: Operand): Operand {
  // x is 2^exponent times something between the square roots of 1/2 and 2, for which the series is quick.
  const exponent = e.shift('iShiftSigned', e.op('iSub', x, Math.SQRT1_2), 23);
  const rest = e.op('iSub', x, e.shift('iShiftLeft', exponent, 23));
  const t = e.op('div', e.op('sub', rest, 1), e.op('add', rest, 1));
  return e.mad(polynomial(e, e.op('mul', t, t), LOGARITHM), t, e.op('toFloat', exponent));
}

/** To base 2. */
export function logarithm(outer: Emitter, x: Operand): Operand {
  return outer.call('log', [x], (e, [it]) =>
    e.select(e.op('gt', it, 0), quickLogarithm(e, it), e.select(e.op('eq', it, 0), -Infinity, Number.NaN)),
  );
}

/** A negative base with a power that is not whole gives 0, as the renderers that shaders were written for do. */
export function power(e: Emitter, x: Operand, y: Operand): Operand {
  if (y === 2) return e.op('mul', x, x);
  // Minus infinity would make 0 to the power 0 NaN.
  const scale = e.select(e.op('eq', x, 0), -1e30, quickLogarithm(e, e.op('abs', x)));
  const result = e.copy(twoTo(e, e.op('mul', scale, y)));
  e.ifAny(e.op('lt', x, 0), () => {
    const oddSign = e.op('and', x, e.shift('iShiftLeft', e.op('add', y, ROUNDER), 31));
    const isUnreal = e.op('and', e.op('lt', x, 0), e.op('ne', y, e.op('floor', y)));
    e.copy(e.op('andNot', e.op('xor', result, oddSign), isUnreal), result);
  });
  return result;
}

/** The angle of (x, y), from -π to π. */
export function arctangent(outer: Emitter, rise: Operand, run: Operand): Operand {
  return outer.call('atan', [rise, run], (e, [y, x]) => {
    const [across, up] = [e.op('abs', x), e.op('abs', y)];
    const ratio = e.op('div', e.op('min', across, up), e.op('max', e.op('max', across, up), 1e-37));
    const isWide = e.op('gt', ratio, Math.SQRT2 - 1);
    const t = e.select(isWide, e.op('div', e.op('sub', ratio, 1), e.op('add', ratio, 1)), ratio);
    const octant = e.mad(polynomial(e, e.op('mul', t, t), ARCTANGENT), t, e.op('and', isWide, Math.PI / 4));
    const quadrant = e.select(e.op('gt', up, across), e.op('sub', Math.PI / 2, octant), octant);
    const half = e.select(e.op('lt', x, 0), e.op('sub', Math.PI, quadrant), quadrant);
    return e.op('xor', half, e.op('and', e.op('lt', y, 0), SIGN));
  });
}

/** From 0 up to b, whatever a's sign. */
export function modulo(e: Emitter, a: Operand, b: Operand): Operand {
  return e.op('sub', a, e.op('mul', e.op('floor', e.op('div', a, b)), b));
}
