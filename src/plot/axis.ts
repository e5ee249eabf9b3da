// What a user says of one axis.
import { format as formatter } from 'd3-format';
import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkNumber,
  checkOptions,
  checkPositive,
  checkString,
  mustBe,
} from '../math/check.ts';
import type { Vec2 } from '../math/vec3.ts';
import { checked, Signal, type Varying, type VaryingPair } from '../time/signal.ts';
import { rangeCheck } from './scale.ts';
import type { TickRule, Ticks } from './ticks.ts';

/** The options of one axis of a plot. */
export interface AxisOptions {
  /** It may hold TeX between dollars. */
  readonly label?: Varying<string>;
  /** Unless given, it covers the marks over the whole film. It may run backwards. */
  readonly range?: VaryingPair;
  /** One end of the range, where the other is to be found. */
  readonly min?: Varying<number>;
  readonly max?: Varying<number>;
  readonly log?: boolean;
  /** Roughly how many, or their values, or `'pi'`. Unless given, as many as suit its length on screen. */
  readonly ticks?: Ticks;
  /** A d3-format specifier such as `'.0%'`, or a function that writes a value. */
  readonly format?: string | ((value: number) => string);
}

/** A label, a range, or options. */
export type AxisChoice = string | VaryingPair | AxisOptions;

export interface AxisRule extends TickRule {
  readonly label?: Signal<string>;
  readonly range?: Signal<Vec2>;
  readonly min?: Signal<number>;
  readonly max?: Signal<number>;
  readonly log: boolean;
}

const MOST_TICKS = 200;

function checkTicks(what: string, value: unknown): Ticks {
  if (typeof value === 'string') return checkChoice(what, value, ['pi'] as const);
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return checkInteger(what, value, 0, MOST_TICKS);
  const values = Array.from(value as ArrayLike<unknown>, (tick) => checkNumber(`${what}: each one`, tick));
  checkInteger(`${what}: their number`, values.length, 0, MOST_TICKS);
  return [...new Set(values)].sort((a, b) => a - b);
}

function checkFormat(what: string, value: unknown): (value: number) => string {
  if (typeof value === 'function') return (tick) => checkString(`${what}: what it gives`, value(tick));
  try {
    return formatter(checkString(what, value));
  } catch {
    throw mustBe(what, "a function, or a d3-format specifier such as '.1f', '.0%' or '~s'", value);
  }
}

export function axisOptionsOf(given: AxisChoice = {}): AxisOptions {
  if (typeof given === 'string') return { label: given };
  const isRange = Array.isArray(given) || typeof given === 'function' || given instanceof Signal;
  return isRange ? { range: given as VaryingPair } : (given as AxisOptions);
}

export function readAxis(what: string, given?: AxisChoice): AxisRule {
  const known = ['label', 'range', 'min', 'max', 'log', 'ticks', 'format'] as const;
  const { label, range, min, max, log = false, ticks, format } = checkOptions(what, axisOptionsOf(given), known);
  const checkEnd = checkBoolean(`${what}.log`, log) ? checkPositive : checkNumber;
  return {
    log,
    label: label === undefined ? undefined : checked(`${what}.label`, label, checkString),
    range: range === undefined ? undefined : checked(`${what}.range`, range, rangeCheck(log)),
    min: min === undefined ? undefined : checked(`${what}.min`, min, checkEnd),
    max: max === undefined ? undefined : checked(`${what}.max`, max, checkEnd),
    ticks: ticks === undefined ? undefined : checkTicks(`${what}.ticks`, ticks),
    format: format === undefined ? undefined : checkFormat(`${what}.format`, format),
  };
}
