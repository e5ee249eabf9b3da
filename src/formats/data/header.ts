// Tells the column names from the titles above them, the units below them and the data.
import { KinoraError } from '../../math/error.ts';
import { countWhile } from '../../math/scalar.ts';
import { Cells } from './cells.ts';
import { type Heading, headingOf, unitIn } from './column.ts';
import { isGap, isNumber } from './numerals.ts';
import { commonest, TRIAL_ROWS } from './separator.ts';

export interface Header {
  /** Absent where the columns have no names. */
  readonly headings?: readonly Heading[];
  /** The first row of data. */
  readonly first: number;
}

type Row = readonly string[];

/** What the rows of data are like. */
interface Body {
  readonly width: number;
  /** The columns that hold numbers. */
  readonly numeric: readonly number[];
  readonly isSpaced: boolean;
}

const SAMPLED_CELLS = 4000;

/** Between spaces, `x (m)` is two cells. */
function namesIn(row: Row, isSpaced: boolean): Row {
  if (!isSpaced || row.every((cell) => unitIn(cell) !== undefined)) return row;
  return row
    .join('\n')
    .replace(/\n(?=[([])/g, ' ')
    .split('\n');
}

function bodyOf(cells: Cells): Body {
  const last = Math.min(cells.length, TRIAL_ROWS);
  const count = Math.min(Math.ceil(last / 2), Math.ceil(SAMPLED_CELLS / cells.count(last - 1)));
  const rows = Array.from({ length: count }, (_, i) => cells.row(last - 1 - i));
  const width = commonest(rows.map((row) => row.length));
  const numeric = Array.from({ length: width }, (_, column) => column).filter((column) => {
    const filled = rows.map((row) => row[column] ?? '').filter((cell) => !isGap(cell));
    return filled.length > 0 && 2 * filled.filter(isNumber).length >= filled.length;
  });
  return { width, numeric, isSpaced: cells.separator === ' ' };
}

const isWord = (cell = ''): boolean => !isGap(cell) && !isNumber(cell);

function isData(row: Row, { numeric, width, isSpaced }: Body): boolean {
  const cells = numeric.map((column) => row[column] ?? '');
  return cells.some(isNumber) && !cells.some(isWord) && (!isSpaced || row.length === width);
}

function couldName(row: Row, { width, isSpaced }: Body): boolean {
  if (isSpaced) return namesIn(row, true).length === width;
  return row.length >= width || row.filter(Boolean).length >= Math.max(2, width / 2);
}

const hasNumbers = (row: Row, { numeric }: Body): boolean => numeric.some((column) => isNumber(row[column] ?? ''));
const areUnits = (row: Row): boolean => row.every((cell) => cell === '' || unitIn(cell) !== undefined);
const areDistinct = (row: Row): boolean => new Set(row).size === row.length && !row.includes('');

/** `other` is a second row of the header: units, or names of groups of columns. */
function headingsOf(names: Row, other: Row = [], holdsUnits = false): Heading[] {
  return names.map((written, i) => {
    const heading = headingOf(written || String(i));
    if (!other[i]) return heading;
    const aliases = [...(heading.aliases ?? []), other[i], `${other[i]} ${written}`];
    return { ...heading, aliases, unit: holdsUnits ? unitIn(other[i]) : heading.unit };
  });
}

function namesOf(cells: Cells, row: number, body: Body): Row {
  if (cells.separator !== ' ') return cells.row(row);
  const names = namesIn(cells.row(row), true);
  const line = cells.text.slice(cells.start(row, 0), cells.end(row, cells.count(row) - 1));
  return names.length === body.width ? names : (alignedNames(line, body) ?? names);
}

/** The header whose names are in a row, with the units below them if there are any. */
function headerAt(cells: Cells, row: number, above?: Row): Header {
  const names = namesOf(cells, row, bodyOf(cells));
  const below = row + 1 < cells.length ? cells.row(row + 1) : [];
  const hasUnits =
    (below.some(isWord) || below.every((cell) => cell === '' || cell === '-')) &&
    below.length > 0 &&
    !below.some((cell) => cell !== '1' && isNumber(cell)) &&
    areUnits(below);
  if (hasUnits) return { headings: headingsOf(names, below, true), first: row + 2 };
  return { headings: headingsOf(names, above), first: row + 1 };
}

/** Aligned columns may have names of several words, with wider gaps between the names than within them. */
function alignedNames(line: string, { width, isSpaced }: Body): Row | undefined {
  const names = line.trim().split(/\s{2,}|\t/);
  return isSpaced && names.length === width && names.every(isWord) ? names : undefined;
}

/** NumPy and gnuplot write the names in the last comment above the data. */
function namesInComment(cells: Cells, first: number, body: Body): Row | undefined {
  const { width, isSpaced } = body;
  const above = cells.text.slice(0, cells.text.lastIndexOf('\n', cells.start(first, 0)) + 1).trimEnd();
  const [, comment] =
    /^\s*(?:#+|%|\/\/)\s*(?:columns?:|fields:)?(.*)/i.exec(above.slice(above.lastIndexOf('\n') + 1)) ?? [];
  for (const separator of comment?.trim() ? [cells.separator, ',', ' '] : []) {
    const line = new Cells(comment, { file: cells.file, separator, trialRows: 1 });
    const names = line.length > 0 ? namesIn(line.row(0), isSpaced || separator === ' ') : [];
    if (names.length === width && names.some(isWord)) return names;
  }
  return alignedNames(comment ?? '', body);
}

/** Of the rows above the first that is plainly data, the one that names the columns. */
function rowOfNames(rows: readonly Row[], body: Body): number {
  const fit = rows.map((row) => couldName(row, body));
  const last = rows.findLastIndex((row, i) => fit[i] && !hasNumbers(row, body));
  // Names may be numbers, as in: wavelength, 400, 500.
  if (last < 0) return fit.indexOf(true);
  if (!fit[last - 1] || !areDistinct(rows[last - 1].slice(1)) || hasNumbers(rows[last - 1], body)) return last;
  // With one column of numbers, a first row with a bad cell looks like a header, and must not be lost as one.
  const mayBeData = body.numeric.length === 1 && rows[last - 1].length === rows[last].length;
  return areUnits(rows[last]) || mayBeData ? last - 1 : last;
}

/** Notes such as `rate,100` can pass for data. The names then follow a blank line. */
function namesAfterNotes(cells: Cells, from: number, body: Body): number {
  for (let row = from + 1; row < Math.min(cells.length - 1, TRIAL_ROWS / 8); row++) {
    const between = cells.text.slice(cells.start(row - 1, cells.count(row - 1)), cells.start(row, 0));
    const names = cells.row(row);
    if (/\n.*\n/.test(between) && couldName(names, body) && body.numeric.every((i) => isWord(names[i]))) return row;
  }
  return -1;
}

export function findHeader(cells: Cells): Header {
  const body = bodyOf(cells);
  const rows: Row[] = [];
  while (rows.length < Math.min(cells.length, TRIAL_ROWS) && !isData(cells.row(rows.length), body)) {
    rows.push(cells.row(rows.length));
  }
  if (rows.length === Math.min(cells.length, TRIAL_ROWS)) {
    return headerAt(
      cells,
      Math.max(
        0,
        rows.findIndex((row) => couldName(row, body)),
      ),
    );
  }
  let names = rowOfNames(
    rows.map((row, i) => (body.isSpaced && row.length > body.width ? namesOf(cells, i, body) : row)),
    body,
  );
  if (names < 0) names = namesAfterNotes(cells, rows.length, body);
  if (names >= 0) return headerAt(cells, names, rows[names - 1]?.length > 1 ? rows[names - 1] : undefined);
  const commented = namesInComment(cells, rows.length, body);
  // A short row of numbers is data that lacks a cell, not a title.
  const first = rows.findLastIndex((row) => row.some(isWord)) + 1;
  return { headings: commented && headingsOf(commented), first };
}

/** The header that the user says is on a line, counted from 1. */
export function headerOnLine(cells: Cells, line: number): Header {
  const row = countWhile(cells.length, (index) => cells.locate(index, 0).line < line);
  if (row < cells.length && cells.locate(row, 0).line === line) return headerAt(cells, row);
  const commented = row < cells.length && namesInComment(cells, row, bodyOf(cells));
  if (commented) return { headings: headingsOf(commented), first: row };
  throw new KinoraError(`Line ${line} holds no column names.`, { at: { file: cells.file, line } });
}
