import { Color } from '../math/color.ts';
import { checkColor, parseColor } from '../math/css-color.ts';
import { describe, KinoraError } from '../math/error.ts';
import { Quat } from '../math/quat.ts';
import { mix } from '../math/scalar.ts';
import { Transform } from '../math/transform.ts';

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function isColor(value: unknown): boolean {
  return value instanceof Color || (typeof value === 'string' && parseColor(value) !== undefined);
}

function blendAny(a: unknown, b: unknown, amount: number): unknown {
  if (typeof a === 'number' && typeof b === 'number') return mix(a, b, amount);
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    return a.map((item, i) => blendAny(item, b[i], amount));
  }
  if (a instanceof Quat && b instanceof Quat) return a.slerp(b, amount);
  if (a instanceof Transform && b instanceof Transform) return a.mix(b, amount);
  if (a instanceof Color || b instanceof Color || (isColor(a) && isColor(b))) {
    return checkColor('a blend', a).mix(checkColor('a blend', b), amount);
  }
  if (isRecord(a) && isRecord(b) && Object.keys(a).length === Object.keys(b).length) {
    return Object.fromEntries(Object.entries(a).map(([key, field]) => [key, blendAny(field, b[key], amount)]));
  }
  if (typeof a === typeof b && (typeof a === 'string' || typeof a === 'boolean')) return amount < 1 ? a : b;
  throw new KinoraError(`Cannot blend ${describe(a)} into ${describe(b)}.`, {
    remedy: 'Both must be of one kind: numbers, arrays of the same length, colours, rotations or transforms.',
  });
}

/** From `a` at 0 to `b` at 1, each kind of value in its own way. Words and booleans change at the end. */
export function blend<T>(a: T, b: T, amount: number): T {
  return blendAny(a, b, amount) as T;
}
