import { checkChoice, checkNumber, checkOptions, mustBe } from '../../math/check.ts';
import { asKinoraError, describe, KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import { flatten, layoutOf } from '../layout.ts';
import { Signal } from '../signal.ts';
import { difference, isCompound, mapParts, tagged } from '../values.ts';

export const CURVES = ['linear', 'step', 'cubic', 'catmull-rom', 'bezier', 'b-spline'] as const;

/** The way from each key to the next. */
export type Curve = (typeof CURVES)[number];

/** The shape of a `'catmull-rom'` curve, after Kochanek and Bartels. Each is 0 unless given, and usually from -1 to 1. */
export interface Shaping {
  /** At 1 it comes to rest at the key; below 0 it swings wider. */
  readonly tension?: number;
  /** Other than 0, it turns a corner at the key: at -1, that of straight lines. */
  readonly continuity?: number;
  /** Above 0 it overshoots the key; below 0 it anticipates it. */
  readonly bias?: number;
}

/** What shapes a curve at one of its keys. */
export interface KeyOptions<T> extends Shaping {
  /** The handles of a `'bezier'` curve: its control values a third of the way to the keys on either side. */
  readonly before?: T;
  readonly after?: T;
}

/** A time in seconds, and the value then. */
export type Key<T> = readonly [time: number, value: T, options?: KeyOptions<T>];

/** The options of `keys`. */
export interface KeysOptions extends Shaping {
  /** `'linear'` unless given. */
  readonly curve?: Curve;
}

export const SHAPING = ['tension', 'continuity', 'bias'] as const;
export const HANDLES = ['before', 'after'] as const;

function checkShaping(what: string, options: KeyOptions<unknown>, curve: Curve): void {
  for (const [names, own] of [
    [SHAPING, 'catmull-rom'],
    [HANDLES, 'bezier'],
  ] as const) {
    for (const name of names.filter((it) => options[it] !== undefined)) {
      if (names === SHAPING) checkNumber(`${what}: ${name}`, options[name]);
      if (curve === own) continue;
      throw new KinoraError(`${what}: ${name} has no effect on a '${curve}' curve.`, {
        remedy: `Give { curve: '${own}' }.`,
      });
    }
  }
}

export function checkKeysOptions(caller: string, options: KeysOptions): KeysOptions & { readonly curve: Curve } {
  const { curve = 'linear' } = checkOptions(caller, options, ['curve', ...SHAPING]);
  checkShaping(caller, options, checkChoice(`${caller}: curve`, curve, CURVES));
  return { ...options, curve };
}

/** A copy, since the caller may go on to change its arrays; with colours in place of their names, if they blend. */
function snapshot(value: unknown, asColors: boolean): unknown {
  if (isCompound(value)) return mapParts(value, (part) => snapshot(part, asColors));
  return asColors ? tagged(value) : value;
}

function checkOrder(name: string, time: number, before: number): void {
  if (time === before) {
    throw new KinoraError(`${name} has the same time, ${time}, as the key before it.`, {
      remedy: "Remove one of the two. For a jump, put them a moment apart, or use { curve: 'step' }.",
    });
  }
  if (time < before) {
    throw new KinoraError(`${name} is out of order: its time, ${time}, is before ${before}.`, {
      remedy: 'Sort the keys by time.',
    });
  }
}

function checkValue(name: string, value: unknown, first: unknown, curve: Curve): void {
  if (value === undefined || value instanceof Signal || typeof value === 'function' || Number.isNaN(value)) {
    throw mustBe(`${name}: the value`, 'a fixed value', value);
  }
  if (curve === 'step') return;
  let change: unknown;
  try {
    change = difference(first, value);
  } catch {
    throw new KinoraError(`${name}: ${describe(value)} does not blend with the first value, ${describe(first)}.`, {
      remedy: "All must be of one kind, such as numbers, vectors of one length or colours; or use { curve: 'step' }.",
    });
  }
  if (!flatten(layoutOf(name, change), change).every(Number.isFinite))
    throw mustBe(`${name}: the value`, 'finite', value);
}

function checkKey(name: string, key: unknown, earlier: readonly Key<unknown>[], curve: Curve): Key<unknown> {
  if (!Array.isArray(key) || key.length < 2 || key.length > 3) throw mustBe(name, '[time, value]', key);
  const [time, given, options] = key as unknown as Key<unknown>;
  checkOrder(name, checkNumber(`${name}: the time`, time), earlier.at(-1)?.[0] ?? -Infinity);
  const value = snapshot(given, curve !== 'step');
  const first = earlier[0]?.[1] ?? value;
  checkValue(name, value, first, curve);
  if (options === undefined) return [time, value];
  checkShaping(name, checkOptions(name, options, [...SHAPING, ...HANDLES]), curve);
  for (const side of HANDLES)
    if (options[side] !== undefined) checkValue(`${name}, ${side}`, options[side], first, curve);
  return [time, value, snapshot(options, true) as KeyOptions<unknown>];
}

/** `locate` gives the place in a file of each key, counting from 0. */
export function checkKeys(
  caller: string,
  given: unknown,
  curve: Curve,
  locate?: (index: number) => SourceLocation | undefined,
): Key<unknown>[] {
  if (!Array.isArray(given) || given.length === 0) {
    throw mustBe(`${caller}: the keys`, 'a list of at least one [time, value]', given);
  }
  const keys: Key<unknown>[] = [];
  try {
    for (const key of given) keys.push(checkKey(`${caller}: key ${keys.length + 1}`, key, keys, curve));
  } catch (thrown) {
    const { message, remedy } = asKinoraError(thrown);
    throw new KinoraError(message, { remedy, at: locate?.(keys.length) });
  }
  return keys;
}
