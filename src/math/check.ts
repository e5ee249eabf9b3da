// Checks of what users pass in. `what` names the argument in the message, as in "sphere: radius".
import { describe, KinoraError } from './error.ts';
import { suggest } from './suggest.ts';
import type { Vec3 } from './vec3.ts';

/** Refuses anything but an object that holds only known options. */
export function checkOptions<T extends object>(
  caller: string,
  options: T,
  known: readonly (keyof T & string)[],
  remedyFor: (name: string, known: readonly string[]) => string = suggest,
): T {
  const prototype = typeof options === 'object' && options !== null ? Object.getPrototypeOf(options) : undefined;
  if (prototype !== Object.prototype && prototype !== null) {
    throw new KinoraError(`${caller}: expected options in braces, got ${describe(options)}.`, {
      remedy: `Write them by name, as in { ${known[0]}: … }.`,
    });
  }
  for (const name of Object.keys(options)) {
    if (!(known as readonly string[]).includes(name)) {
      throw new KinoraError(`${caller}: unknown option "${name}".`, { remedy: remedyFor(name, known) });
    }
  }
  return options;
}

export function checkChoice<T extends string>(what: string, value: unknown, choices: readonly T[]): T {
  if ((choices as readonly unknown[]).includes(value)) return value as T;
  throw new KinoraError(`${what} cannot be ${describe(value)}.`, { remedy: suggest(String(value), choices) });
}

/** The error for a value of the wrong kind; `expected` completes "must be …". */
export function mustBe(what: string, expected: string, value: unknown): KinoraError {
  const isNotANumber = Array.isArray(value) ? value.some(Number.isNaN) : Number.isNaN(value);
  const remedy = isNotANumber ? 'NaN comes from 0 / 0, the root of a negative number or a missing value.' : undefined;
  return new KinoraError(`${what} must be ${expected}, but is ${describe(value)}.`, { remedy });
}

export function checkNumber(what: string, value: unknown): number {
  if (Number.isFinite(value)) return value as number;
  throw mustBe(what, 'a finite number', value);
}

export function checkPositive(what: string, value: unknown): number {
  if (checkNumber(what, value) > 0) return value as number;
  throw mustBe(what, 'greater than 0', value);
}

export function checkNonNegative(what: string, value: unknown): number {
  if (checkNumber(what, value) >= 0) return value as number;
  throw mustBe(what, '0 or more', value);
}

export function checkInteger(what: string, value: unknown, least: number, most: number): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
  throw mustBe(what, `a whole number from ${least} to ${most.toLocaleString('en')}`, value);
}

export function checkBoolean(what: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw mustBe(what, 'true or false', value);
}

export function checkString(what: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw mustBe(what, 'a string', value);
}

export function checkFunction<T>(what: string, value: T): T {
  if (typeof value === 'function') return value;
  throw mustBe(what, 'a function', value);
}

export function checkVec3(what: string, value: unknown): Vec3 {
  const vector = value as Vec3 | undefined;
  if (vector?.length === 3 && Number.isFinite(vector[0]) && Number.isFinite(vector[1]) && Number.isFinite(vector[2])) {
    return vector;
  }
  throw mustBe(what, 'three finite numbers, [x, y, z]', value);
}

/** A vector that is not zero. */
export function checkDirection(what: string, value: unknown): Vec3 {
  const vector = checkVec3(what, value);
  if (vector[0] !== 0 || vector[1] !== 0 || vector[2] !== 0) return vector;
  throw mustBe(what, 'a direction', value);
}

export function checkRange(what: string, value: unknown): readonly [number, number] {
  if (Array.isArray(value) && value.length === 2 && value.every(Number.isFinite)) return [value[0], value[1]];
  throw mustBe(what, 'two finite numbers, [from, to]', value);
}

/** The check of a list of `least` or more things, each of which passes `check`. */
export function checkList<T>(
  check: (what: string, value: unknown) => T,
  least = 0,
): (what: string, value: unknown) => readonly T[] {
  return (what, value) => {
    if (!Array.isArray(value) || value.length < least)
      throw mustBe(what, least > 0 ? `a list of ${least} or more` : 'a list', value);
    return value.map((item, i) => check(`${what}[${i}]`, item));
  };
}
