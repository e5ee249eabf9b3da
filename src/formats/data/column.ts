// One column of a table, whatever kind of file it came from, and how it is found by name.
import { describe, KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import { nearest } from '../../math/suggest.ts';

export interface Heading {
  /** Without its unit. */
  readonly name: string;
  readonly unit?: string;
  /** What else it answers to, such as its name and unit as they were written. */
  readonly aliases?: readonly string[];
}

export interface Column extends Heading {
  /** NaN for a gap. It throws at a cell that is no number. */
  numbers(): Float64Array;
  text(row: number): string;
  locate(row: number): SourceLocation;
}

const knownColumns = new WeakSet<object>();

/** Marks numbers as one column, since nothing else tells them from packed points. */
export function asColumn(numbers: Float64Array): Float64Array {
  knownColumns.add(numbers);
  return numbers;
}

export function isColumn(value: object): boolean {
  return knownColumns.has(value);
}

/** A column's name, or its index from 0. */
export type ColumnKey = string | number;

const UNIT =
  '(?:[fpnuµμmcdhkMGT]?(?:m|s|g|Hz|N|J|W|V|A|K|Pa|T|C|F|L|l|Ω|eV|mol|bar|rad|cal|Wh)|Nm|secs?|seconds|min|hr?|d|yr|deg[CF]?|degrees|°[CF]?|%|in|ft|lbs?|rpm|ppm|px|Å|a\\.?u\\.?|dB|psi|mph|atm|1|-)';
const UNITS = `^${UNIT}(?:\\^?-?\\d|[²³⁻¹]+)?(?:[/·* ]${UNIT}(?:\\^?-?\\d|[²³⁻¹]+)?)*$`;

/** The unit that a cell is: one in brackets, or a well-known one. */
export function unitIn(cell: string): string | undefined {
  return /^[([](.*)[)\]]$/.exec(cell)?.[1].trim() ?? (new RegExp(UNITS).test(cell) ? cell : undefined);
}

/** Takes apart `x (m)`, `x [m]` and `x / m`, but not `f(x)` or `a/b`. */
export function headingOf(written: string): Heading {
  const whole = written.normalize().replace(/\s+/g, ' ').trim();
  const parts = /^([^([]*[^([ ])( ?)[([](.+)[)\]]$/.exec(whole) ?? /^([^/]*[^/ ])( ?)\/ ?(.+)$/.exec(whole);
  if (!parts) return { name: whole };
  const [, name, space, unit] = parts;
  return space || unitIn(unit) ? { name, unit: unit.trim(), aliases: [whole] } : { name: whole, aliases: [name] };
}

const folded = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** The columns that a key means: by exact name if any, or else whatever the letter case and spacing. */
export function matchColumns(columns: readonly Column[], key: ColumnKey): Column[] {
  if (typeof key === 'number') return columns[key] ? [columns[key]] : [];
  const exact = key.normalize();
  const tests: ((column: Column) => boolean | undefined)[] = [
    ({ name }) => name === exact,
    ({ aliases }) => aliases?.includes(exact),
    ({ name }) => folded(name) === folded(key),
    ({ aliases }) => aliases?.some((alias) => folded(alias) === folded(key)),
  ];
  return tests.map((test) => columns.filter(test)).find((found) => found.length > 0) ?? [];
}

const MOST_LISTED = 120;

export function findColumn(columns: readonly Column[], key: ColumnKey, file: string): Column {
  const found = matchColumns(columns, key);
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    throw new KinoraError(`${file} has ${found.length} columns called ${describe(key)}.`, {
      remedy: `Ask by index: ${found
        .slice(0, 8)
        .map((column) => columns.indexOf(column))
        .join(' or ')}.`,
    });
  }
  const names = columns.map(({ name }) => name);
  const missing = `${file} has no column ${describe(key)}.`;
  if (names.every((name, index) => name === String(index))) {
    throw new KinoraError(`${missing} Its columns have no names, only the indices 0 to ${names.length - 1}.`, {
      remedy: "Ask by index, name them with { columns: ['t', 'x'] }, or give the line of the names: { header: 1 }.",
    });
  }
  const listed = names.slice(0, MOST_LISTED).map(describe).join(', ') + (names.length > MOST_LISTED ? ', …' : '');
  const guess = nearest(String(key), names);
  throw new KinoraError(`${missing} Its columns are ${listed}.`, { remedy: guess && `Did you mean "${guess}"?` });
}

/** An error at a cell. Rows are those that a spreadsheet would show, where the file has lines. */
export function cellError(column: Column, row: number, complaint: string, remedy?: string): KinoraError {
  const at = column.locate(row);
  return new KinoraError(`Row ${at.line ?? row + 1}, column "${column.name}": ${complaint}.`, { remedy, at });
}

export function notANumber(column: Column, row: number): KinoraError {
  const cell = column.text(row);
  const remedy = /^\d+[./-]\d+[./-]\d+/.test(cell)
    ? 'Write dates with the year first, as in 2024-03-01.'
    : 'Correct it, or empty the cell to leave a gap. A column of words is read with strings().';
  return cellError(column, row, `${describe(cell)} is not a number`, remedy);
}
