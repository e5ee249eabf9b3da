import { checkNumber, checkOptions, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { type Body, bodyOf, SEGMENTS, type Segment, type Weights, weigh } from '../skeleton/body.ts';
import { type SuitName, type SuitOptions, suitOf } from '../skeleton/suit.ts';
import { builtInMoments } from './built-in-moments.ts';
import type { Individual } from './conditions.ts';
import { INDEX, type Measure, type Measures, measuresFrom, type Sex } from './measures.ts';
import { ansur, checkPercentile, Population } from './population.ts';
import { Regression, sumOf } from './regression.ts';
import { checkMeasure, checkPossible, impossible } from './units.ts';

/** Metres (kilograms for `weightkg`), or a percentile of the population. */
export type Amount = number | { readonly percentile: number };

/** How to size a figure. Whatever is not given is predicted from what is, so the parts always belong together. */
export interface SizeOptions {
  /** Without one, percentiles are of both sexes together, and the figure has the sex that is likelier at its size. */
  readonly sex?: Sex;
  /** From 0 to 100, of `measure`. With nothing else given it is 50. */
  readonly percentile?: number;
  /** What `percentile` ranks by: stature, by default. */
  readonly measure?: Measure;
  /** Measures that are known, under ANSUR's names. */
  readonly measures?: Readonly<Partial<Record<Measure, Amount>>>;
  /** Lengths between joint centres. */
  readonly segments?: Readonly<Partial<Record<Segment, Amount>>>;
  /** One person, or the id of one in `population`. */
  readonly individual?: Individual | string | number;
  /** The built-in one by default. */
  readonly population?: Population;
  readonly suit?: SuitName | SuitOptions;
}

export const SIZE_OPTIONS = [
  'sex',
  'percentile',
  'measure',
  'measures',
  'segments',
  'individual',
  'population',
  'suit',
] as const satisfies readonly (keyof SizeOptions)[];

export const SEGMENT_NAMES = Object.keys(SEGMENTS) as readonly Segment[];

interface Known {
  readonly name: string;
  readonly weights: Weights;
  readonly value: number;
}

/** No segment is less than this share of a typical one, or more than its inverse. */
const LEAST_SEGMENT = 0.4;

const typicalLengths: Partial<Record<Segment, number>> = {};

function typicalLength(segment: Segment): number {
  typicalLengths[segment] ??= sumOf(SEGMENTS[segment], builtInMoments('male').mean);
  return typicalLengths[segment];
}

/** Refuses a length that no one's segment has. `typed` is the size of the unit that it was given in. */
export function checkSegment(segment: Segment, length: number, typed = 1): number {
  const typical = typicalLength(segment);
  if (length >= LEAST_SEGMENT * typical && length <= typical / LEAST_SEGMENT) return length;
  throw impossible(`${segment} length`, length, typical, 'stature', typed);
}

function knownsOf(options: SizeOptions, population: Population): Known[] {
  const { sex, percentile, measure, measures = {}, segments = {} } = options;
  const knowns: Known[] = [];
  const add = (name: string, weights: Weights, amount: Amount | undefined, check: (value: number) => number): void => {
    if (amount === undefined) return;
    if (knowns.some((known) => known.name === name))
      throw new KinoraError(`${name} is given twice.`, { remedy: 'Give it either a value or a percentile.' });
    if (typeof amount !== 'object') knowns.push({ name, weights, value: check(checkNumber(name, amount)) });
    else {
      const rank = checkPercentile('The percentile', checkOptions(name, amount, ['percentile']).percentile);
      knowns.push({ name, weights, value: population.percentileOf(weights, rank, sex) });
    }
  };
  const addMeasure = (name: Measure, amount: Amount | undefined): void =>
    add(name, { [name]: 1 }, amount, (value) => checkPossible(name, value));
  if (typeof measures !== 'object') throw mustBe('measures', 'given by name, as in { stature: 1.7 }', measures);
  for (const [name, amount] of Object.entries(measures)) addMeasure(checkMeasure(name), amount);
  checkOptions('segments', segments, SEGMENT_NAMES);
  for (const name of SEGMENT_NAMES) add(name, SEGMENTS[name], segments[name], (value) => checkSegment(name, value));
  if (percentile !== undefined || measure !== undefined || knowns.length === 0)
    addMeasure(checkMeasure(measure ?? 'stature'), { percentile: percentile ?? 50 });
  return knowns;
}

/** Whether a skeleton can be built from some measures. */
export function isCoherent(measures: Measures): boolean {
  const isLongEnough = (name: Segment): boolean => weigh(SEGMENTS[name], measures) > 0.25 * typicalLength(name);
  return SEGMENT_NAMES.every(isLongEnough) && measures.acromialheight < measures.stature;
}

function predicted(options: SizeOptions, population: Population): Pick<Individual, 'sex' | 'measures'> {
  const sexes = population.sexes(options.sex);
  const knowns = knownsOf(options, population);
  const values = knowns.map(({ value }) => value);
  const sums = knowns.map(({ weights }) => weights);
  const [{ sex, regression }] = sexes
    .map((each) => {
      const regression = new Regression(population.moments(each), sums);
      return { sex: each, regression, odds: regression.likelihood(values) + Math.log(population.count(each)) };
    })
    .sort((a, b) => b.odds - a.odds);
  // A line carried far from the data can cross zero.
  const { mean } = population.moments(sex);
  const all = regression.predict(values).map((value, i) => Math.max(value, 0.1 * mean[i]));
  const isMet = knowns.every(({ weights, value }) => Math.abs(sumOf(weights, all) - value) < 1e-6);
  for (const { name, value } of knowns) if (Object.hasOwn(INDEX, name)) all[INDEX[name as Measure]] = value;
  const measures = measuresFrom(all);
  if (isMet && isCoherent(measures)) return { sex, measures };
  throw new KinoraError(`No one could have this ${knowns.map(({ name }) => name).join(' with this ')}.`, {
    remedy: 'Check the values and their units, or leave one out to have it predicted.',
  });
}

function chosen(options: SizeOptions, population: Population): Individual | undefined {
  const { individual, sex } = options;
  if (individual === undefined) return undefined;
  const extra = (['percentile', 'measure', 'measures', 'segments'] as const).find(
    (name) => options[name] !== undefined,
  );
  if (extra) throw new KinoraError(`One person has a size already, and takes no ${extra}.`, { remedy: 'Give one.' });
  if (typeof individual !== 'object') return (sex ? population.where(`sex = ${sex}`) : population).person(individual);
  if (individual?.measures?.stature > 0) return individual;
  throw mustBe('individual', 'a person of a population, or the id of one', individual);
}

/**
 * A body of the given size.
 *
 * ```ts
 * bodySize({ sex: 'female', percentile: 5 });
 * bodySize({ sex: 'male', measures: { stature: 1.8 }, segments: { thigh: { percentile: 95 } }, suit: 'winter' });
 * ```
 */
export function bodySize(options: SizeOptions = {}): Body {
  const { population = ansur, suit } = checkOptions('bodySize', options, SIZE_OPTIONS);
  if (!(population instanceof Population)) throw mustBe('population', 'a population, as survey() gives', population);
  const { sex, measures } = chosen(options, population) ?? predicted(options, population);
  return bodyOf(sex, measures, suit === undefined ? undefined : suitOf(suit));
}
