// Which column of a survey holds which measure, and in what unit.
import type { Table } from '../../formats/data/table.ts';
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { ansurUnit, type Measure } from './measures.ts';
import { surveyCells } from './survey-cells.ts';
import {
  brief,
  checkMeasure,
  foldedName,
  type LengthUnit,
  likelyUnit,
  measureCalled,
  possibleRange,
  typicalOf,
  type Unit,
  unitSize,
} from './units.ts';

/** A column of the file: its name, or its name and its unit. */
export type ColumnChoice = string | { readonly column: string; readonly unit?: Unit };

/** The file's column for each of ANSUR's measures, and for `sex` and `id`. */
export type ColumnMap = Readonly<Partial<Record<Measure | 'sex' | 'id', ColumnChoice>>>;

export interface MeasureColumn {
  readonly measure: Measure;
  readonly index: number;
  /** In metres or kilograms, with NaN for a gap. */
  readonly values: Float64Array;
}

export interface SurveyColumns {
  readonly measures: readonly MeasureColumn[];
  readonly sex: number | undefined;
  readonly id: number | undefined;
}

interface Choice {
  readonly index: number;
  readonly unit?: string;
}

const ROLES: readonly (readonly [RegExp, 'sex' | 'id'])[] = [
  [/^(sex|gender)$/, 'sex'],
  [/^((subject|person|participant)(id|no|number)?|id)$/, 'id'],
];

const roleOf = (name: string): 'sex' | 'id' | undefined => ROLES.find(([form]) => form.test(foldedName(name)))?.[1];

/** The index of the column that a name means, or -1. */
export function indexIn(table: Table, name: string): number {
  const wanted = foldedName(name);
  return table.columns.findIndex((each, i) => foldedName(each) === wanted || foldedName(table.title(i)) === wanted);
}

function choicesOf(table: Table, file: string, map: ColumnMap): Map<string, Choice> {
  const choices = new Map<string, Choice>();
  for (const [key, choice] of Object.entries(map)) {
    const { column, unit } = typeof choice === 'string' ? { column: choice, unit: undefined } : choice;
    const role = roleOf(key) ?? checkMeasure(key);
    const index = indexIn(table, String(column));
    if (index < 0)
      throw new KinoraError(`There is no column called "${column}".`, {
        remedy: suggest(String(column), table.columns),
        at: { file },
      });
    choices.set(role, { index, unit });
  }
  const mapped = new Set(choices.keys());
  const taken = new Set([...choices.values()].map(({ index }) => index));
  // A column under ANSUR's own name comes before one under an everyday name, or with its unit run on: "height_cm".
  const isExact = (name: string): boolean => measureCalled(name) === foldedName(name);
  const columns = [...table.columns.entries()].sort(([, a], [, b]) => Number(isExact(b)) - Number(isExact(a)));
  for (const [index, name] of columns) {
    const [, stem = name, unit] = measureCalled(name) ? [] : (/^(.+)[\s_.-](mm|cm|m|in|kg|lbs?)$/i.exec(name) ?? []);
    const role = roleOf(name) ?? measureCalled(stem);
    if (!role || mapped.has(role) || taken.has(index)) continue;
    if (!choices.has(role)) choices.set(role, { index, unit });
    else if (isExact(name))
      throw new KinoraError(`Two columns are called "${name}".`, { remedy: 'Remove or rename one.', at: { file } });
  }
  return choices;
}

function readColumn(table: Table, measure: Measure, { index, unit }: Choice, assumed?: LengthUnit): MeasureColumn {
  const cells = surveyCells(table, index, measure);
  // Zero and negative numbers are how surveys write "not measured".
  const numbers = cells.numbers.map((value) => (value > 0 ? value : Number.NaN));
  const present = numbers.filter((value, row) => value > 0 && !cells.sizes.has(row)).sort();
  const middle = present[present.length >> 1];
  const [least, most] = possibleRange(measure);
  const written = unit ?? table.unit(index)?.replace(/^-$/, '');
  const [plain, stated] = measure === 'weightkg' ? ['kg'] : [assumed ?? 'mm', assumed];
  const usual = [unitSize(plain, measure), ansurUnit(measure)];
  const sizes = written ? [unitSize(written, measure, () => table.locate(0, index))] : stated ? usual : usual.reverse();
  // Bare numbers among cells that name their unit may be in that unit too.
  if (!written) sizes.push(...new Set(cells.sizes.values()));
  const size = sizes.find((each) => middle * each >= least && middle * each <= most) ?? sizes[0];
  const values = numbers.map((value, row) => value * (cells.sizes.get(row) ?? size));
  const row = values.findIndex((value) => value < least || value > most);
  if (row < 0) return { measure, index, values };

  const name = table.columns[index];
  const isWholeColumn = !cells.sizes.has(row) && (middle * size < least || middle * size > most);
  const likely = likelyUnit(isWholeColumn ? middle : numbers[row], typicalOf(measure), measure);
  const remedy =
    isWholeColumn && likely
      ? `Is the column in ${likely}? Head it "${name} (${likely})", or map it: --column "${measure}=${name}:${likely}".`
      : `${likely ? `Is it in ${likely}? ` : ''}Correct it, or empty the cell to leave a gap.`;
  const value = `${brief(values[row])} ${measure === 'weightkg' ? 'kg' : 'm'}`;
  throw new KinoraError(`${numbers[row]} in column "${name}" is a ${measure} of ${value}, which no one has.`, {
    remedy,
    at: table.locate(row, index),
  });
}

/** Finds and reads the columns of a survey. `assumed` is the unit of lengths whose columns name none. */
export function surveyColumns(table: Table, file: string, map: ColumnMap, assumed?: LengthUnit): SurveyColumns {
  const choices = choicesOf(table, file, map);
  const measures = [...choices]
    .filter(([role]) => role !== 'sex' && role !== 'id')
    .map(([measure, choice]) => readColumn(table, measure as Measure, choice, assumed));
  if (measures.length > 0) return { measures, sex: choices.get('sex')?.index, id: choices.get('id')?.index };
  throw new KinoraError(`None of these columns is a known measure: ${table.columns.slice(0, 12).join(', ')}.`, {
    remedy: 'Use ANSUR\'s names, or say which is which, as in --column "stature=Body height:cm".',
    at: { file },
  });
}
