// From flags to a population and a size.
import { readTable } from '../../formats/data/read-table.ts';
import type { Table } from '../../formats/data/table.ts';
import { type Measure, SEXES } from '../../human/population/measures.ts';
import { ansur, checkPercentile, type Population } from '../../human/population/population.ts';
import { type Amount, checkSegment, SEGMENT_NAMES, type SizeOptions } from '../../human/population/size.ts';
import { readSurvey } from '../../human/population/survey.ts';
import { type ColumnChoice, indexIn } from '../../human/population/survey-columns.ts';
import {
  checkMeasure,
  checkPossible,
  foldedName,
  LENGTH_UNITS,
  type LengthUnit,
  quantityOf,
  type Unit,
  unitSize,
} from '../../human/population/units.ts';
import { SUIT_NAMES, suitOf } from '../../human/skeleton/suit.ts';
import { NodeHost } from '../../jobs/node-host.ts';
import { asUsage, UsageError } from '../../jobs/usage.ts';
import { reportWarning } from '../report.ts';
import { assignment, choice, type Flags, lengthOf, unitOf } from './flags.ts';

/** The people that the flags select. */
export interface Selection {
  readonly population: Population;
  /** Rows of the surveys that were left out, and rows whose gaps were predicted. */
  readonly skipped: number;
  readonly filled: number;
}

function columnsOf({ column = [] }: Flags): [string, Exclude<ColumnChoice, string>][] {
  return column.map((text) => {
    const [measure, value] = assignment('--column', text, '"stature=Body height:cm"');
    const [, name = value, unit] = /^(.+):\s*([a-z]+)$/i.exec(value) ?? [];
    return [measure, { column: name, unit: unit as Unit | undefined }];
  });
}

async function surveyed(flags: Flags, paths: readonly string[]): Promise<Selection> {
  const host = new NodeHost('.');
  const tables: [string, Table][] = [];
  for (const path of new Set(paths))
    tables.push([host.locate(path), readTable(await host.read(path), host.locate(path))]);
  const columns = columnsOf(flags);
  const isIn = (table: Table, name: string): boolean => indexIn(table, name) >= 0;
  const readings = tables.map(([file, table]) => {
    // Each file takes the mappings that name its own columns. One that fits no file is an error in the first.
    const own = columns.filter(([, { column }]) => isIn(table, column) || !tables.some(([, t]) => isIn(t, column)));
    const unit = flags.units === undefined ? undefined : unitOf(flags);
    return readSurvey(table, file, { columns: Object.fromEntries(own), unit, sex: choice('--sex', flags.sex, SEXES) });
  });
  for (const warning of readings.flatMap(({ warnings }) => warnings)) reportWarning(warning);
  const [first, ...others] = readings.map(({ population }) => population);
  const total = (key: 'skipped' | 'filled'): number => readings.reduce((sum, reading) => sum + reading[key], 0);
  return { population: first.and(...others), skipped: total('skipped'), filled: total('filled') };
}

export async function selectionOf(flags: Flags): Promise<Selection> {
  const { survey, column, where = [], count, seed } = flags;
  if (column && !survey) throw new UsageError('--column is for a survey.', { remedy: 'Add --survey FILE.' });
  const selection = survey ? await surveyed(flags, survey) : { population: ansur, skipped: 0, filled: 0 };
  const sex = choice('--sex', flags.sex, SEXES);
  const select = (from: Population): Population => where.reduce((some, test) => some.where(test, unitOf(flags)), from);
  const draw = (from: Population): Population =>
    count === undefined && seed === undefined
      ? from
      : asUsage(() => from.draw(count ?? from.count(sex), { seed, sex }));
  // A survey's other columns are not drawn, so its people are selected first.
  return { ...selection, population: survey ? draw(select(selection.population)) : select(draw(ansur)) };
}

/** "p95" is a percentile. `check` is told the size of the unit that a value was typed in. */
function amountOf(
  text: string,
  measure: Measure,
  unit: LengthUnit,
  check: (value: number, typed: number) => number,
): Amount {
  const [, before, after] = /^(?:p(-?[\d.]+)|(-?[\d.]+)(?:%|th))$/i.exec(text) ?? [];
  if (before ?? after) return { percentile: asUsage(() => checkPercentile('The percentile', Number(before ?? after))) };
  const value = asUsage(() => quantityOf(text, measure, unit));
  if (value === undefined)
    throw new UsageError(`"${text}" is not a size.`, {
      remedy: 'Write it as 1.75, as 175cm, or as a percentile: p95.',
    });
  const [written] = /[a-z"]+$/i.exec(text) ?? [];
  return check(value, written ? unitSize(written, measure) : LENGTH_UNITS[unit]);
}

function suitOption({ suit }: Flags, unit: LengthUnit): SizeOptions['suit'] {
  if (!suit?.includes('=')) return choice('--suit', suit?.toLowerCase(), SUIT_NAMES);
  const figures = suit.split(',').map((text) => {
    const [name, value] = assignment('--suit', text, 'thickness=3cm,mobility=0.8');
    return [name, name === 'mobility' ? Number(value) : lengthOf('--suit', value, unit)];
  });
  asUsage(() => suitOf(Object.fromEntries(figures)));
  return Object.fromEntries(figures);
}

export function sizeOf(flags: Flags): SizeOptions {
  const { percentile, stature, segment = [], person } = flags;
  const unit = unitOf(flags);
  const given = [...(flags.measure ?? []), ...(stature === undefined ? [] : [`stature=${stature}`])];
  const ranking = given.filter((text) => !text.includes('='));
  if (ranking.length > 1)
    throw new UsageError('People can be ranked by only one measure.', {
      remedy: 'Fix the others, as in --measure span=p95.',
    });
  const measures = given
    .filter((text) => text.includes('='))
    .map((text) => {
      const [name, value] = assignment('--measure', text, 'span=1.8');
      const measure = checkMeasure(name);
      return [measure, amountOf(value, measure, unit, (size, typed) => checkPossible(measure, size, typed))];
    });
  const segments = segment.map((text) => {
    const [written, value] = assignment('--segment', text, 'forearm=27cm');
    const name = SEGMENT_NAMES.find((each) => foldedName(each) === foldedName(written)) ?? written;
    const known = choice('--segment', name, SEGMENT_NAMES) as (typeof SEGMENT_NAMES)[0];
    return [known, amountOf(value, 'stature', unit, (size, typed) => checkSegment(known, size, typed))];
  });
  return {
    sex: choice('--sex', flags.sex, SEXES),
    percentile: percentile === undefined ? undefined : asUsage(() => checkPercentile('The percentile', percentile)),
    measure: ranking.length > 0 ? checkMeasure(ranking[0]) : undefined,
    measures: measures.length > 0 ? Object.fromEntries(measures) : undefined,
    segments: segments.length > 0 ? Object.fromEntries(segments) : undefined,
    individual: person,
    suit: suitOption(flags, unit),
  };
}
