// Round values along a scale, and how to write them.
import { range as integers, ticks as roundValues, tickStep } from 'd3-array';
import { ascending, fractionAlong, type Scale } from './scale.ts';

export interface Tick {
  readonly value: number;
  /** From 0 to 1 along the scale. */
  readonly fraction: number;
  /** A minor tick has none. */
  readonly text?: string;
}

/** Roughly how many, or their values, or multiples of π. */
export type Ticks = number | readonly number[] | 'pi';

export interface TickRule {
  readonly ticks?: Ticks;
  readonly format?: (value: number) => string;
  /** Names that stand at 0, 1, 2… */
  readonly categories?: readonly string[];
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

function withMinus(text: string): string {
  return text.replace(/^-/, '−');
}

function powerOfTen(exponent: number): string {
  const digits = [...String(Math.abs(exponent))].map((digit) => SUPERSCRIPTS[Number(digit)]);
  return `10${exponent < 0 ? '⁻' : ''}${digits.join('')}`;
}

function exponentOf(value: number): number {
  return Number(value.toExponential(12).split('e')[1]);
}

/** The fewest decimals that tell values apart and show each as it is, within a thousandth of their spacing. */
function decimalsFor(values: readonly number[]): number {
  const gaps = values.slice(1).map((value, i) => Math.abs(value - values[i]));
  const tolerance = 1e-3 * Math.min(...[...gaps, ...values.map(Math.abs)].filter((size) => size > 0));
  let decimals = 0;
  while (decimals < 15 && values.some((value) => Math.abs(Number(value.toFixed(decimals)) - value) > tolerance)) {
    decimals++;
  }
  return decimals;
}

/** Writes values alike: with the same decimals, and with the same power of ten if they are huge or tiny. */
function writeAlike(values: readonly number[]): string[] {
  const exponent = exponentOf(Math.max(0, ...values.map(Math.abs)));
  const scaled = values.map((value) => value / 10 ** exponent);
  const isPlain = exponent > -4 && (exponent < 6 || (exponent < 15 && decimalsFor(scaled) > 3));
  const shown = isPlain ? values : scaled;
  const decimals = decimalsFor(shown);
  const suffix = isPlain ? '' : `×${powerOfTen(exponent)}`;
  return shown.map((value) => (value === 0 ? '0' : withMinus(value.toFixed(decimals)) + suffix));
}

function writeOnLog(values: readonly number[]): string[] {
  const isPlain = values.every((value) => value >= 0.01 && value <= 1000);
  return values.map((value) => {
    if (isPlain) return String(Number(value.toPrecision(12)));
    const exponent = exponentOf(value);
    const digits = Number((value / 10 ** exponent).toPrecision(12));
    return (digits === 1 ? '' : `${digits}×`) + powerOfTen(exponent);
  });
}

interface Choice {
  readonly values: readonly number[];
  readonly texts: readonly string[];
  readonly minor?: readonly number[];
}

function linearChoice(low: number, high: number, count: number): Choice {
  let values = roundValues(low, high, count);
  for (let more = count + 1; values.length < 2 && more < 8; more++) values = roundValues(low, high, more);
  return { values, texts: writeAlike(values) };
}

function logChoice(low: number, high: number, count: number): Choice {
  const decades = Math.log10(high) - Math.log10(low);
  if (decades < 1) return linearChoice(low, high, count);
  const exponents = integers(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)) + 1);
  const multiples = (digits: readonly number[], stride: number): number[] =>
    exponents
      .filter((exponent) => exponent % stride === 0)
      .flatMap((exponent) => digits.map((digit) => Number(`${digit}e${exponent}`)))
      .filter((value) => value >= low * (1 - 1e-9) && value <= high * (1 + 1e-9));
  const stride = Math.max(1, tickStep(0, decades, 1.2 * count));
  const values = multiples(decades < 2 ? [1, 2, 5] : [1], stride);
  const minor = stride === 1 ? multiples(integers(1, 10), 1) : stride <= 5 ? multiples([1], 1) : [];
  return { values, texts: writeOnLog(values), minor: minor.filter((value) => !values.includes(value)) };
}

function writePi(numerator: number, denominator: number): string {
  if (numerator === 0) return '0';
  if (denominator > 1 && numerator % 2 === 0) return writePi(numerator / 2, denominator / 2);
  const factor = Math.abs(numerator) === 1 ? '' : Math.abs(numerator);
  return `${numerator < 0 ? '−' : ''}${factor}π${denominator > 1 ? `/${denominator}` : ''}`;
}

function piChoice(low: number, high: number, count: number): Choice {
  const step = 2 ** Math.round(Math.log2((high - low) / Math.PI / count));
  const multiples = integers(Math.ceil(low / Math.PI / step - 1e-9), Math.floor(high / Math.PI / step + 1e-9) + 1);
  return {
    values: multiples.map((k) => k * step * Math.PI),
    texts: multiples.map((k) => (step < 1 ? writePi(k, 1 / step) : writePi(k * step, 1))),
  };
}

function choose(scale: Scale, { ticks, categories }: TickRule, count: number): Choice {
  const [low, high] = ascending(scale.range);
  if (typeof ticks === 'object') return { values: ticks, texts: (scale.log ? writeOnLog : writeAlike)(ticks) };
  if (categories) return { values: categories.map((_, i) => i), texts: categories };
  if (ticks === 'pi') return piChoice(low, high, count);
  if (ticks === 0) return { values: [], texts: [] };
  return (scale.log ? logChoice : linearChoice)(low, high, ticks ?? count);
}

/** The ticks of a scale, the labelled ones first and in order: about `count`, unless the rule says otherwise. */
export function ticksOf(scale: Scale, rule: TickRule, count: number): Tick[] {
  const { values, texts, minor = [] } = choose(scale, rule, count);
  const fractionOf = fractionAlong(scale);
  return [
    ...values.map((value, i) => ({ value, fraction: fractionOf(value), text: rule.format?.(value) ?? texts[i] })),
    ...minor.map((value) => ({ value, fraction: fractionOf(value) })),
  ].filter(({ fraction }) => fraction >= -1e-9 && fraction <= 1 + 1e-9);
}
