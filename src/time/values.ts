// Arithmetic on any value: numbers, the tagged types, and arrays and records of either.
import { mustBe } from '../math/check.ts';
import { Color } from '../math/color.ts';
import { checkColor, parseColor } from '../math/css-color.ts';
import { describe, KinoraError } from '../math/error.ts';
import { typeOf } from './value-types.ts';

export type Fields = Record<string, unknown>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** A colour's name as that colour; anything else as it is. */
export function tagged<T>(value: T): T | Color {
  return (typeof value === 'string' && parseColor(value)) || value;
}

/** Whether it holds others, as an array or a record does. */
export function isCompound(value: unknown): value is Fields {
  return Array.isArray(value) || isRecord(value);
}

export function haveSameShape(a: unknown, b: unknown): boolean {
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length;
  if (!isRecord(a) || !isRecord(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key));
}

/** An array or a record like `compound`, with `f` of each part. */
export function mapParts(compound: unknown, f: (part: unknown, key: string) => unknown): unknown {
  if (Array.isArray(compound)) return compound.map(f as () => unknown);
  const result: Fields = {};
  for (const key of Object.keys(compound as Fields)) result[key] = f((compound as Fields)[key], key);
  return result;
}

function everyLeaf(value: unknown, test: (leaf: unknown) => boolean): boolean {
  return isCompound(value) ? Object.values(value).every((part) => everyLeaf(part, test)) : test(value);
}

function isFlatLeaf(leaf: unknown): boolean {
  const type = typeOf(leaf);
  return typeof leaf === 'number' || (type !== undefined && !type.difference);
}

/** Whether it adds and scales number by number, and so is its own rate. */
export function isFlat(value: unknown): boolean {
  return everyLeaf(value, isFlatLeaf);
}

/** Whether it and its rate say all about how it changes. Words and booleans do: they only jump. */
export function isDifferentiable(value: unknown): boolean {
  return everyLeaf(value, (leaf) => Object(leaf) !== leaf || typeOf(leaf) !== undefined);
}

/** Whether the rates of blending it are known in closed form. */
export function hasExactRates(value: unknown): boolean {
  return everyLeaf(value, (leaf) => {
    const type = typeOf(leaf);
    return !type || type.rateOfAdvance !== undefined || !(type.difference || type.blend);
  });
}

function mismatch(what: string, a: unknown, b: unknown): KinoraError {
  return new KinoraError(`${what} cannot combine ${describe(a)} with ${describe(b)}.`, {
    remedy: 'Give it numbers, or vectors of the same length. A number goes with any vector.',
  });
}

/** `f` of matching numbers of two flat values. A single number matches every number of the other. */
export function zip(what: string, a: unknown, b: unknown, f: (a: number, b: number) => number): unknown {
  if (typeof a === 'number' && typeof b === 'number') return f(a, b);
  const isOneA = typeof a === 'number';
  const isOneB = typeof b === 'number';
  const shape = isOneA ? b : a;
  if (Array.isArray(shape) && (isOneA || isOneB || haveSameShape(a, b))) {
    const result = new Array<unknown>(shape.length);
    for (let i = 0; i < shape.length; i++) {
      const x = isOneA ? a : (a as unknown[])[i];
      const y = isOneB ? b : (b as unknown[])[i];
      result[i] = typeof x === 'number' && typeof y === 'number' ? f(x, y) : zip(what, x, y, f);
    }
    return result;
  }
  if (isRecord(shape) && (isOneA || isOneB || haveSameShape(a, b))) {
    return mapParts(shape, (_, key) => zip(what, isOneA ? a : (a as Fields)[key], isOneB ? b : (b as Fields)[key], f));
  }
  const type = typeOf(shape);
  if (!type || type.difference || !(isOneA || isOneB || typeOf(b) === type)) throw mismatch(what, a, b);
  const [left, right] = [a, b].map((value) => (typeof value === 'number' ? value : Array.from(type.toNumbers(value))));
  return type.fromNumbers(zip(what, left, right, f) as number[]);
}

/** `f` of each number of a flat value. */
export function mapNumbers(what: string, value: unknown, f: (x: number) => number): unknown {
  if (!isFlat(value)) throw mustBe(`The argument of ${what}`, 'a number or a vector', value);
  return zip(what, value, 0, f);
}

export function plus<T>(a: T, b: T): T {
  return zip('add', a, b, (x, y) => x + y) as T;
}

export function minus<T>(a: T, b: T): T {
  return zip('sub', a, b, (x, y) => x - y) as T;
}

export function scaled<T>(value: T, factor: number): T {
  return zip('mul', value, factor, (x, y) => x * y) as T;
}

function unlike(from: unknown, to: unknown): KinoraError {
  return new KinoraError(`Cannot blend ${describe(from)} into ${describe(to)}.`, {
    remedy: 'Both must be of one kind: numbers, arrays of the same length, colours, rotations or transforms.',
  });
}

/** Whether both are words or booleans, which have nothing between them. Throws if they are of different kinds. */
export function areDiscrete(from: unknown, to: unknown): boolean {
  const type = typeOf(tagged(from));
  if (type && type === typeOf(tagged(to))) return false;
  if (typeof from === typeof to && (typeof from === 'string' || typeof from === 'boolean')) return true;
  if (from instanceof Color || to instanceof Color) checkColor('a blend', from instanceof Color ? to : from);
  throw unlike(from, to);
}

/** The change that takes one value to another: a flat value, of the type of their rate. */
export function difference(from: unknown, to: unknown): unknown {
  if (typeof from === 'number' && typeof to === 'number') return to - from;
  if (haveSameShape(from, to)) return mapParts(from, (part, key) => difference(part, (to as Fields)[key]));
  if (areDiscrete(from, to)) return 0;
  const [a, b] = [tagged(from), tagged(to)];
  return typeOf(a)?.difference?.(a, b) ?? minus(b, a);
}

/** A value after a change, such as `difference` gives. */
export function advance<T>(value: T, change: unknown): T {
  if (typeof value === 'number') return (value + (change as number)) as T;
  if (isCompound(value)) return mapParts(value, (part, key) => advance(part, (change as Fields)[key])) as T;
  const start = tagged(value);
  const type = typeOf(start);
  if (!type || (change === 0 && start !== value)) return value;
  return (type.advance ? type.advance(start, change) : plus(start, change)) as T;
}

/** The rate of a value that stands still. */
export function zeroRate(value: unknown): unknown {
  if (isCompound(value)) return mapParts(value, zeroRate);
  return typeOf(tagged(value)) ? mapNumbers('derivative', difference(value, value), () => 0) : 0;
}

/** Applies one of a type's two chain rules through arrays and records; flat parts add, or subtract. */
export function chainRule(rule: 'rateOfAdvance' | 'rateOfDifference', like: unknown, ...given: unknown[]): unknown {
  if (isCompound(like)) {
    return mapParts(like, (part, key) => chainRule(rule, part, ...given.map((value) => (value as Fields)[key])));
  }
  const [change, a, b] = given;
  return typeOf(tagged(like))?.[rule]?.(change, a, b) ?? (rule === 'rateOfAdvance' ? plus(a, b) : minus(b, a));
}
