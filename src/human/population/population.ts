import { checkChoice, checkInteger, checkNumber, checkOptions } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { clamp, mix } from '../../math/scalar.ts';
import { type Weights, weigh } from '../skeleton/body.ts';
import { builtInMoments } from './built-in-moments.ts';
import { conditionTest, type Individual } from './conditions.ts';
import { drawer } from './draw.ts';
import { MEASURES, type Measure, SEXES, type Sex } from './measures.ts';
import { type Moments, momentsOf } from './moments.ts';
import { invert, normalShare } from './normal.ts';
import { covarianceWith, sumOf } from './regression.ts';
import { checkMeasure, type LengthUnit } from './units.ts';

/** The options of a population's `draw`. */
export interface DrawOptions {
  /** The same seed gives the same people, and a larger count only adds to them. */
  readonly seed?: number;
  /** Without one, the sexes are in the population's own proportion. */
  readonly sex?: Sex;
}

const MOST_DRAWN = 200_000;
/** How many people's worth of ANSUR's covariance a survey's own is mixed with, so that a few people still have one. */
const PRIOR_PEOPLE = 2;
const NONE: ReadonlySet<string> = new Set();

export function checkPercentile(what: string, value: unknown): number {
  const percentile = checkNumber(what, value);
  if (percentile >= 0 && percentile <= 100) return percentile;
  throw new KinoraError(`${what} must be from 0 to 100, but is ${percentile}.`, {
    remedy: 'It is the share of people who are smaller: 5 is small, 50 is the median and 95 is large.',
  });
}

/** People to size figures from and to try a workplace on: a list of them, or the built-in distribution. */
export class Population {
  /** What reports call it. */
  readonly name: string;
  readonly #listed: readonly Individual[] | undefined;
  readonly #moments: Partial<Record<Sex, Moments>> = {};
  #drawn: readonly Individual[] | undefined;

  /** @internal */
  constructor(name: string, people?: readonly Individual[]) {
    this.name = name;
    this.#listed = people;
  }

  /** Everyone. The built-in population draws as many as were surveyed. */
  get people(): readonly Individual[] {
    if (this.#listed) return this.#listed;
    this.#drawn ??= this.draw(this.count()).people;
    return this.#drawn;
  }

  /** How many people there are, of one sex or of both. */
  count(sex?: Sex): number {
    if (sex === undefined) return this.count('female') + this.count('male');
    return this.#listed ? this.#listed.filter((person) => person.sex === sex).length : builtInMoments(sex).count;
  }

  /** The people who meet a condition, such as `'age >= 30 and stature < 170cm'`. Bare lengths are in `unit`. */
  where(condition: string | ((person: Individual) => boolean), unit: LengthUnit = 'm'): Population {
    const isText = typeof condition === 'string';
    const chosen = this.people.filter(isText ? conditionTest(condition, this.people, unit) : condition);
    const words = isText ? condition : 'a condition';
    if (chosen.length > 0) return new Population(`${this.name}; ${words}`, chosen);
    throw new KinoraError(`None of the ${this.people.length} people meets ${isText ? `"${words}"` : words}.`, {
      remedy: 'Loosen it, or check its spelling and its units.',
    });
  }

  /** These people and those of other populations. */
  and(...others: readonly Population[]): Population {
    const all = [this, ...others];
    return new Population(
      all.map(({ name }) => name).join(', '),
      all.flatMap(({ people }) => people),
    );
  }

  /** The person with an id. */
  person(id: string | number): Individual {
    const found = this.people.filter((person) => person.id === String(id));
    if (found.length === 1) return found[0];
    if (found.length > 1)
      throw new KinoraError(`${found.length} people have the id "${id}".`, { remedy: 'Select one survey or one sex.' });
    const some = this.people.slice(0, 3).map((person) => person.id);
    throw new KinoraError(`No one has the id "${id}".`, { remedy: `The first ids are ${some.join(', ')}.` });
  }

  /** New people with this population's means and covariances. */
  draw(count: number, options: DrawOptions = {}): Population {
    const { seed = 0, sex } = checkOptions('draw', options, ['seed', 'sex']);
    checkInteger('The number of people to draw', count, 1, MOST_DRAWN);
    checkInteger('The seed', seed, 0, 2 ** 31 - 1);
    const sexes = this.sexes(sex);
    const drawers = sexes.map((each) => drawer(this.moments(each), 2 * seed + SEXES.indexOf(each)));
    const firstShare = this.count(sexes[0]) / this.count(sex);
    const made = [0, 0];
    const people = Array.from({ length: count }, (_, i): Individual => {
      const which = made[0] < Math.round((i + 1) * firstShare) ? 0 : 1;
      const measures = drawers[which](made[which]++);
      return { id: String(i + 1), sex: sexes[which], measures, predicted: NONE, fields: {} };
    });
    return new Population(this.name, people);
  }

  /** The value of a measure that `percentile` people in a hundred fall below. */
  percentile(measure: Measure, percentile: number, sex?: Sex): number {
    return this.percentileOf({ [checkMeasure(measure)]: 1 }, checkPercentile('A percentile', percentile), sex);
  }

  /** @internal The same for a weighted sum. A list interpolates between its sorted values, as spreadsheets do. */
  percentileOf(weights: Weights, percentile: number, sex?: Sex): number {
    const sexes = this.sexes(sex);
    if (!this.#listed) return this.#normalPercentile(weights, percentile, sex);
    const people = this.#listed.filter((person) => sexes.includes(person.sex));
    const measured = people.filter(({ predicted }) => Object.keys(weights).every((name) => !predicted.has(name)));
    const values = Float64Array.from(measured.length > 0 ? measured : people, (p) => weigh(weights, p.measures)).sort();
    const rank = ((values.length - 1) * percentile) / 100;
    return mix(values[Math.floor(rank)], values[Math.ceil(rank)], rank % 1);
  }

  /** @internal The sexes that it has, or just the one that is asked for. */
  sexes(sex?: Sex): Sex[] {
    if (sex === undefined) return SEXES.filter((each) => this.count(each) > 0);
    if (this.count(checkChoice('sex', sex, SEXES)) > 0) return [sex];
    throw new KinoraError(`No one in ${this.name} is ${sex}.`, { remedy: 'Choose the other sex, or add a survey.' });
  }

  /** @internal */
  moments(sex: Sex): Moments {
    const prior = builtInMoments(sex);
    if (!this.#listed) return prior;
    if (this.#moments[sex]) return this.#moments[sex];
    const people = this.#listed.filter((person) => person.sex === sex);
    const { count, mean, covariance } = momentsOf(people.map(({ measures }) => MEASURES.map((name) => measures[name])));
    const own = (count - 1) / (count - 1 + PRIOR_PEOPLE);
    const mixed = prior.covariance.map((row, i) => row.map((value, j) => mix(value, covariance[i][j] || 0, own)));
    this.#moments[sex] = { count, mean, covariance: mixed };
    return this.#moments[sex];
  }

  /** A normal distribution has no ends, so 0 and 100 are the smallest and largest to expect among those surveyed. */
  #normalPercentile(weights: Weights, percentile: number, sex?: Sex): number {
    const total = this.count(sex);
    const parts = this.sexes(sex).map((each) => {
      const moments = builtInMoments(each);
      const spread = Math.sqrt(sumOf(weights, covarianceWith(weights, moments)));
      return { share: moments.count / total, mean: sumOf(weights, moments.mean), spread };
    });
    const below = (value: number): number =>
      parts.reduce((sum, { share, mean, spread }) => sum + share * normalShare((value - mean) / spread), 0);
    const [{ mean, spread }] = parts;
    return invert(below, clamp(percentile / 100, 0.5 / total, 1 - 0.5 / total), mean - 20 * spread, mean + 20 * spread);
  }
}

/**
 * The built-in population: a normal distribution for each sex, with the means and covariances of ANSUR II. That survey
 * measured 1,986 women and 4,082 men of the US Army in 2012. It is a military sample, not the general public.
 */
export const ansur: Population = new Population('ANSUR II (US Army, 2012)');
