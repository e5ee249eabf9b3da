import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import { suggest } from '../../math/suggest.ts';
import { builtInMoments } from './built-in-moments.ts';
import { INDEX, MEASURES, type Measure } from './measures.ts';

export type LengthUnit = 'mm' | 'cm' | 'm' | 'in';
export type Unit = LengthUnit | 'kg' | 'lb';

/** Each unit in metres. */
export const LENGTH_UNITS: Readonly<Record<LengthUnit, number>> = { mm: 0.001, cm: 0.01, m: 1, in: 0.0254 };
const MASS_UNITS = { kg: 1, lb: 0.45359237 };
const SPELLINGS: readonly (readonly [RegExp, Unit])[] = [
  [/^millimet(re|er)s?$/, 'mm'],
  [/^centimet(re|er)s?$/, 'cm'],
  [/^met(re|er)s?$/, 'm'],
  [/^(inch|inches|")$/, 'in'],
  [/^(kilo(gram)?s?|kgs)$/, 'kg'],
  [/^(lbs|pounds?)$/, 'lb'],
];

/** The units that a measure can be given in, with the size of each. */
function unitsOf(measure: Measure): Readonly<Record<string, number>> {
  return measure === 'weightkg' ? MASS_UNITS : LENGTH_UNITS;
}

/** The size of a unit as someone wrote it, in metres or kilograms. */
export function unitSize(written: string, measure: Measure, locate?: () => SourceLocation): number {
  const lower = written.trim().toLowerCase();
  const unit = SPELLINGS.find(([pattern]) => pattern.test(lower))?.[1] ?? lower;
  const units = unitsOf(measure);
  if (Object.hasOwn(units, unit)) return units[unit];
  const remedy = `Choose from: ${Object.keys(units).join(', ')}.`;
  throw new KinoraError(`"${written}" is not a unit of ${measure === 'weightkg' ? 'weight' : 'length'}.`, {
    remedy,
    at: locate?.(),
  });
}

/** A number with or without a unit, such as "175cm", in metres or kilograms. Nothing if it is not one. */
export function quantityOf(text: string, measure: Measure, unit: LengthUnit = 'm'): number | undefined {
  const [, number, written] = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*([a-z"]*)$/i.exec(text.trim()) ?? [];
  if (number === undefined) return undefined;
  return Number(number) * unitSize(written || (measure === 'weightkg' ? 'kg' : unit), measure);
}

/** A name in lower case, without its spaces and punctuation. */
export function foldedName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.-]/g, '');
}

const ALIASES = new Map<string, Measure>([
  ['height', 'stature'],
  ['weight', 'weightkg'],
  ['mass', 'weightkg'],
  ['armspan', 'span'],
]);

/** The measure that a name stands for, in any letter case and spacing. */
export function measureCalled(name: string): Measure | undefined {
  const folded = foldedName(name);
  return Object.hasOwn(INDEX, folded) ? (folded as Measure) : ALIASES.get(folded);
}

export function checkMeasure(name: string): Measure {
  const measure = measureCalled(String(name));
  if (measure) return measure;
  const alike = MEASURES.filter((known) => known.includes(foldedName(String(name))));
  const remedy =
    alike.length > 0
      ? `Did you mean ${alike.slice(0, 8).join(', ')}?`
      : suggest(name, [...MEASURES, ...ALIASES.keys()]);
  throw new KinoraError(`There is no measure called "${name}".`, { remedy });
}

/** Standard deviations from the mean, beyond which no one is. It leaves room for children and for giants. */
const MOST_DEVIATIONS = 14;

/** The values of a measure that a person could have. */
export function possibleRange(measure: Measure): readonly [number, number] {
  const [female, male] = [builtInMoments('female'), builtInMoments('male')];
  const i = INDEX[measure];
  const reach = MOST_DEVIATIONS * Math.sqrt(male.covariance[i][i]);
  return [Math.max(female.mean[i] - reach, 0.2 * female.mean[i]), male.mean[i] + reach];
}

/** The unit that makes a number nearest to a typical value, if any makes it near. */
export function likelyUnit(number: number, typical: number, measure: Measure): string | undefined {
  const fits = Object.entries(unitsOf(measure)).map(([unit, size]) => ({
    unit,
    off: Math.abs(Math.log((number * size) / typical)),
  }));
  return fits.filter(({ off }) => off < Math.log(1.6)).sort((a, b) => a.off - b.off)[0]?.unit;
}

export function typicalOf(measure: Measure): number {
  return builtInMoments('male').mean[INDEX[measure]];
}

/** A number with no more digits than anyone measures. */
export function brief(value: number): number {
  return Number(value.toPrecision(4));
}

/** The error for a size that no one has. `typed` is the size of the unit that it was given in. */
export function impossible(name: string, value: number, typical: number, measure: Measure, typed = 1): KinoraError {
  const [unit] = Object.entries(unitsOf(measure)).find(([, size]) => size === typed) ?? ['m'];
  const number = brief(value / typed);
  const likely = likelyUnit(number, typical, measure);
  const base = measure === 'weightkg' ? 'kg' : 'm';
  const meant = likely && likely !== base ? ` That is ${brief(number * unitSize(likely, measure))} ${base}.` : '';
  const remedy = likely
    ? `Did you mean ${number} ${likely}?${meant}`
    : `A typical one is ${brief(typical / typed)} ${unit}.`;
  return new KinoraError(`No one has a ${name} of ${number} ${unit}.`, { remedy });
}

/** Refuses a value that no person has, and suggests the unit that was meant. */
export function checkPossible(measure: Measure, value: number, typed = 1): number {
  const [least, most] = possibleRange(measure);
  if (value >= least && value <= most) return value;
  throw impossible(measure, value, typicalOf(measure), measure, measure === 'weightkg' ? 1 : typed);
}
