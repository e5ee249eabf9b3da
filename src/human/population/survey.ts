import { isGap } from '../../formats/data/numerals.ts';
import { readTable } from '../../formats/data/read-table.ts';
import type { Table } from '../../formats/data/table.ts';
import { checkChoice, checkOptions } from '../../math/check.ts';
import { KinoraError, type Problem, problem } from '../../math/error.ts';
import { loadAsset } from '../../scene/assets.ts';
import { stageBeingBuilt } from '../../scene/stage.ts';
import { SKELETAL_MEASURES } from '../skeleton/body.ts';
import { builtInMoments } from './built-in-moments.ts';
import { type Individual, sexCalled } from './conditions.ts';
import { INDEX, MEASURES, measuresFrom, SEXES, type Sex } from './measures.ts';
import { Population } from './population.ts';
import { Regression } from './regression.ts';
import { isCoherent } from './size.ts';
import { type ColumnMap, type MeasureColumn, surveyColumns } from './survey-columns.ts';
import { foldedName, LENGTH_UNITS, type LengthUnit } from './units.ts';

/** The options of `survey`. */
export interface SurveyOptions {
  /** Needed only for columns that do not have ANSUR's names: `{ stature: { column: 'Body height', unit: 'cm' } }`. */
  readonly columns?: ColumnMap;
  /** Of the lengths whose columns name no unit. Millimetres by default, as in ANSUR. */
  readonly unit?: LengthUnit;
  /** Of everyone, in a file that has no column for it. */
  readonly sex?: Sex;
}

/** The people of a survey, and what was amiss in it. */
export interface SurveyReading {
  readonly population: Population;
  /** Rows that were left out, for a gap in the sex or in a measure that the skeleton is built from. */
  readonly skipped: number;
  /** Rows that were kept, with a gap in some other measure predicted. */
  readonly filled: number;
  readonly warnings: readonly Problem[];
}

const MOST_PEOPLE = 200_000;
const MOST_LINES_LISTED = 8;

/** Completes the people who have the same columns filled in, by regression on the built-in population. */
class Completer {
  readonly predicted: ReadonlySet<string>;
  private readonly columns: readonly MeasureColumn[];
  private readonly regressions: Partial<Record<Sex, Regression>> = {};

  constructor(columns: readonly MeasureColumn[]) {
    this.columns = columns;
    this.predicted = new Set(MEASURES.filter((name) => !columns.some(({ measure }) => measure === name)));
  }

  likelierSex(row: number): Sex {
    const [female, male] = SEXES.map((sex) => this.regression(sex).likelihood(this.known(row)));
    return female > male ? 'female' : 'male';
  }

  measures(row: number, sex: Sex): Individual['measures'] {
    const all = this.predicted.size > 0 ? this.regression(sex).predict(this.known(row)) : MEASURES.map(() => 0);
    for (const { measure, values } of this.columns) all[INDEX[measure]] = values[row];
    return measuresFrom(all);
  }

  private known(row: number): number[] {
    return this.columns.map(({ values }) => values[row]);
  }

  private regression(sex: Sex): Regression {
    this.regressions[sex] ??= new Regression(
      builtInMoments(sex),
      this.columns.map(({ measure }) => ({ [measure]: 1 })),
    );
    return this.regressions[sex];
  }
}

/** Each row's sex, or nothing for a gap. */
function sexesIn(table: Table, index: number): (Sex | undefined)[] {
  return table.strings(index).map((cell, row) => {
    const sex = sexCalled(cell);
    if (sex || isGap(cell)) return sex;
    throw new KinoraError(`"${cell}" is not a sex.`, {
      remedy: 'Write female or male, or F or M. Codes such as 1 and 2 differ from one survey to another.',
      at: table.locate(row, index),
    });
  });
}

/** One warning for all the rows that share a fault, given as a row and a column each. */
function rowWarning(table: Table, cells: readonly (readonly [number, number])[], fault: string): Problem[] {
  if (cells.length === 0) return [];
  const lines = cells.slice(0, MOST_LINES_LISTED).map(([row, index]) => table.locate(row, index).line ?? row + 1);
  const listed = `${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}${cells.length > lines.length ? ', …' : ''}`;
  return [problem(`${cells.length} of ${table.length} rows ${fault} (${listed}).`, { at: table.locate(...cells[0]) })];
}

/** The people in a table. `file` is what messages call it. */
export function readSurvey(table: Table, file: string, options: SurveyOptions = {}): SurveyReading {
  if (table.length === 0) throw new KinoraError('This survey has no rows of people.', { at: { file } });
  if (table.length > MOST_PEOPLE)
    throw new KinoraError(`A survey may have ${MOST_PEOPLE.toLocaleString('en')} people at most.`, { at: { file } });
  const { measures, sex: sexIndex, id: idIndex } = surveyColumns(table, file, options.columns ?? {}, options.unit);
  // A column with nothing in it was not surveyed, which is no fault of any row.
  const columns = measures.filter(({ values }) => values.some((value) => value > 0));
  const sexes = sexIndex === undefined ? undefined : sexesIn(table, sexIndex);
  const ids = idIndex === undefined ? [] : table.strings(idIndex);
  const used = new Set([sexIndex, idIndex, ...measures.map(({ index }) => index)]);
  const others = table.columns.flatMap((name, i) =>
    used.has(i) ? [] : [{ key: foldedName(name), cells: table.strings(i) }],
  );
  const name = file.replace(/^.*[\\/]/, '');
  const completers = new Map<string, Completer>();
  const people: Individual[] = [];
  const [skipped, filled, incoherent]: [number, number][][] = [[], [], []];
  for (let row = 0; row < table.length; row++) {
    const gaps = columns.filter(({ values }) => Number.isNaN(values[row]));
    const vital =
      gaps.length === columns.length ? measures[0] : gaps.find(({ measure }) => SKELETAL_MEASURES.has(measure));
    const lack = sexes && !sexes[row] ? sexIndex : vital?.index;
    if (lack !== undefined) {
      skipped.push([row, lack]);
      continue;
    }
    const pattern = gaps.map(({ index }) => index).join();
    const completer = completers.get(pattern) ?? new Completer(columns.filter((column) => !gaps.includes(column)));
    completers.set(pattern, completer);
    const sex = sexes?.[row] ?? options.sex ?? completer.likelierSex(row);
    const fields = Object.fromEntries([['survey', name], ...others.map(({ key, cells }) => [key, cells[row]])]);
    const id = ids[row] || String(row + 1);
    const person = { id, sex, measures: completer.measures(row, sex), predicted: completer.predicted, fields };
    if (!isCoherent(person.measures)) incoherent.push([row, columns[0].index]);
    else if (people.push(person) && gaps.length > 0) filled.push([row, gaps[0].index]);
  }
  const warnings = [
    ...rowWarning(table, skipped, 'were left out for gaps'),
    ...rowWarning(table, incoherent, 'were left out for measures that cannot be of one body'),
    ...rowWarning(table, filled, 'have gaps in measures that the skeleton does not use, which were predicted'),
  ];
  if (people.length === 0) throw new KinoraError(warnings[0].message, { at: warnings[0].location });
  if (!sexes && !options.sex) {
    const remedy = 'Add a column called sex, or say which column it is.';
    warnings.push(
      problem("No column gives the sex, so each person's is guessed from their size.", { remedy, at: { file } }),
    );
  }
  const population = new Population(name, people);
  return { population, skipped: skipped.length + incoherent.length, filled: filled.length, warnings };
}

/** The people in a CSV file: ANSUR's own, or any with a row for each person. The path is relative to the film. */
export function survey(path: string, options: SurveyOptions = {}): Promise<Population> {
  const { unit, sex } = checkOptions('survey', options, ['columns', 'unit', 'sex']);
  if (unit !== undefined) checkChoice('survey: unit', unit, Object.keys(LENGTH_UNITS));
  if (sex !== undefined) checkChoice('survey: sex', sex, SEXES);
  const { score } = stageBeingBuilt('survey()').current.timeline;
  return loadAsset('survey', path, async (host) => {
    const file = host.locate(path);
    const { population, warnings } = readSurvey(readTable(await host.read(path), file), file, options);
    for (const warning of warnings) score.warn(JSON.stringify(warning), () => warning);
    return population;
  });
}
