// CSV, TSV and columns between spaces, as people and instruments save them.
import { describe, KinoraError } from '../../math/error.ts';
import { Cells } from './cells.ts';
import { type Column, cellError, type Heading, notANumber } from './column.ts';
import { findHeader, type Header, headerOnLine } from './header.ts';
import { type DecimalMark, markOf, parseNumber, quickNumber, undressed } from './numerals.ts';
import { findSeparator } from './separator.ts';
import { checkTableSize, type TableSource } from './source.ts';

/** Each is worked out from the file unless given. */
export interface DelimitedOptions {
  /** One character. A space stands for any run of spaces and tabs. */
  readonly separator?: string;
  readonly decimal?: DecimalMark;
  /** The line that names the columns, counted from 1; `true` for the first row, and `false` if none does. */
  readonly header?: number | boolean;
}

/** Whether the last row is called a total, and is one. */
function endsInTotal(cells: Cells, first: number): boolean {
  const last = cells.length - 1;
  const row = cells.row(last);
  if (!row.some((cell) => /^(?:grand )?(?:totals?|sum):?$/i.test(cell))) return false;
  return row.some((cell, column) => {
    const numberIn = (text: string): number => parseNumber(text, markOf(text) ?? '.') || 0;
    let sum = 0;
    for (let above = first; above < last; above++) sum += numberIn(cells.at(above, column));
    return sum !== 0 && Math.abs(sum - numberIn(cell)) <= 1e-3 * Math.abs(sum);
  });
}

/** The rows of data. */
class Body {
  readonly cells: Cells;
  readonly first: number;
  readonly length: number;
  readonly #given: DecimalMark | undefined;
  #markOfFile: { readonly mark?: DecimalMark } | undefined;

  constructor(cells: Cells, first: number, decimal?: DecimalMark) {
    this.cells = cells;
    this.first = first;
    this.length = cells.length - first - Number(endsInTotal(cells, first));
    const mayHoldCommas = cells.text.includes(cells.separator === ',' ? '"' : ',', cells.start(first, 0) - 1);
    this.#given = decimal ?? (mayHoldCommas ? undefined : '.');
  }

  /** A column's own cells decide, then those of the others. Semicolons are what a decimal comma makes people use. */
  decimalMark(column: number): DecimalMark | undefined {
    const own = this.#given ?? this.#firstMark(column, column + 1);
    if (own) return own;
    this.#markOfFile ??= { mark: this.#firstMark(0, Infinity) };
    return this.#markOfFile.mark;
  }

  #firstMark(from: number, to: number): DecimalMark | undefined {
    const { cells } = this;
    for (let row = this.first; row < cells.length; row++) {
      for (let column = from; column < Math.min(to, cells.count(row)); column++) {
        const cell = cells.at(row, column);
        const mark = /[.,]/.test(cell) && markOf(undressed(cell));
        if (mark) return mark;
      }
    }
    return undefined;
  }
}

function readNumbers(body: Body, column: Column, index: number): Float64Array {
  const { cells, first } = body;
  const known = body.decimalMark(index);
  const values = new Float64Array(body.length);
  for (let row = 0; row < values.length; row++) {
    values[row] = quickNumber(cells.text, cells.start(first + row, index), cells.end(first + row, index), known ?? '.');
    if (!Number.isNaN(values[row])) continue;
    const cell = undressed(column.text(row), column.unit);
    const isInDoubt = !known && cell.includes(',');
    const value = parseNumber(cell, isInDoubt ? ',' : (known ?? '.'));
    if (value === undefined) throw notANumber(column, row);
    if (isInDoubt && cells.separator !== ';' && !cell.includes(':')) {
      const complaint = `${describe(cell)} could be ${value} or ${parseNumber(cell, '.')}`;
      throw cellError(column, row, complaint, "Say which: { decimal: ',' } or { decimal: '.' }.");
    }
    values[row] = value;
  }
  return values;
}

function columnOf(body: Body, heading: Heading, index: number): Column {
  const column: Column = {
    ...heading,
    numbers: () => readNumbers(body, column, index),
    text: (row) => body.cells.at(body.first + row, index).normalize(),
    locate: (row) => body.cells.locate(body.first + row, index),
  };
  return column;
}

/** Between spaces, nothing tells which cell a short row lacks. Elsewhere it lacks its last. */
function checkWidths({ cells, first }: Body, width: number): void {
  for (let row = first; row < cells.length; row++) {
    const found = cells.width(row);
    if (found === width || (found < width && cells.separator !== ' ')) continue;
    const tooMany = 'Put quotes round a cell that holds the separator, or give { separator } or { header }.';
    throw new KinoraError(`Row ${cells.locate(row, 0).line} has ${found} cells, but the table has ${width} columns.`, {
      remedy: found > width ? tooMany : 'Write NaN where a value is missing.',
      at: cells.locate(row, width),
    });
  }
}

/** Below a single name, `1,5` is one number or two. */
function checkNotOneColumn({ cells, first }: Body): void {
  if (cells.separator !== ',' || first === 0 || cells.count(first - 1) > 1) return;
  for (let row = first; row < cells.length; row++) if (!/^-?\d+(,\d+)?$/.test(cells.row(row).join())) return;
  throw new KinoraError('This could be one column with decimal commas, or two columns under a title.', {
    remedy: "Say which: { decimal: ',' } or { separator: ',' }.",
    at: cells.locate(first, 0),
  });
}

function headerOf(cells: Cells, header: DelimitedOptions['header']): Header {
  if (header === undefined) return findHeader(cells);
  if (header === false) return { first: 0 };
  return headerOnLine(cells, header === true ? cells.locate(0, 0).line : header);
}

function scan(text: string, file: string, { separator, decimal }: DelimitedOptions): Cells {
  const found = findSeparator(text, file);
  const isDecimalComma = decimal === ',' && found.separator === ',' && !text.includes('"');
  return new Cells(text, { file, from: found.from, separator: separator ?? (isDecimalComma ? ';' : found.separator) });
}

/** `text` comes from `decodeText`. Cells become numbers only when their column is asked for. */
export function parseDelimited(text: string, file: string, options: DelimitedOptions = {}): TableSource {
  const cells = scan(text, file, options);
  if (cells.length === 0) throw new KinoraError('This file holds no table: it is empty.', { at: { file } });
  const { headings, first } = headerOf(cells, options.header);
  if (first === cells.length) return { file, length: 0, columns: (headings ?? []).map(emptyColumn) };
  const body = new Body(cells, first, options.decimal);
  const unnamed = Array.from({ length: headings ? 0 : widthOf(body) }, (_, index) => ({ name: String(index) }));
  const columns = (headings ?? unnamed).map((heading, index) => columnOf(body, heading, index));
  checkTableSize(file, body.length, columns.length);
  if (!headings && !options.separator) checkNotOneColumn(body);
  checkWidths(body, columns.length);
  return { file, length: body.length, columns };

  function emptyColumn(heading: Heading): Column {
    return { ...heading, numbers: () => new Float64Array(), text: () => '', locate: () => ({ file }) };
  }
}

/** That of the first row, whose last cells may be gaps, unless all rows end in a separator. */
function widthOf({ cells, first }: Body): number {
  const count = cells.count(first);
  for (let row = first; row < cells.length; row++) if (cells.width(row) >= count) return count;
  return count - 1;
}
