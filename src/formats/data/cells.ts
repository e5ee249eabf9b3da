// Cuts delimited text into cells. Only their offsets are kept: a million rows make no strings, and each error has a place.
import { KinoraError } from '../../math/error.ts';
import { locationAt } from '../text-file.ts';
import { NOT_AVAILABLE } from './numerals.ts';

/** One character; a space stands for any run of spaces and tabs. */
export type Separator = string;

const [TAB, NEWLINE, SPACE, QUOTE, HASH] = [9, 10, 32, 34, 35];
/** But `#N/A`, `#DIV/0!`, the colour `#ff8800` and a column that is called `#` are cells. */
const HASHED_CELL = String.raw`N/A|[A-Z][A-Z/0]+[!?]|(?:${NOT_AVAILABLE}|[\da-f]{6})[,;\t\n]|[,;]`;
const COMMENT = new RegExp(`[ \t]*(?:#(?!${HASHED_CELL})|%|//|@[ \t]|\`\`\`)`, 'iy');

class Offsets {
  values = new Uint32Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new Uint32Array(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }
}

export interface Scan {
  readonly file: string;
  readonly separator: Separator;
  /** The offset to begin at. */
  readonly from?: number;
  /** Stops after this many rows, and lets bad quotes pass: for trying out a separator. */
  readonly trialRows?: number;
}

/** The rows of a text that are neither blank nor comments. */
export class Cells {
  readonly text: string;
  readonly file: string;
  readonly separator: Separator;
  /** The start and the end of each cell, inside any quotes. */
  readonly #spans = new Offsets();
  /** The first cell of each row, and then their number. */
  readonly #rows = new Offsets();
  readonly #code: number;
  readonly #isTrial: boolean;

  constructor(text: string, { file, separator, from = 0, trialRows = Infinity }: Scan) {
    this.text = text;
    this.file = file;
    this.separator = separator;
    this.#code = separator.charCodeAt(0);
    this.#isTrial = trialRows < Infinity;
    this.#rows.push(0);
    for (let at = from; at < text.length && this.length < trialRows; at++) at = this.#readLine(at);
  }

  get length(): number {
    return this.#rows.length - 1;
  }

  /** How many cells a row has, empty ones too. */
  count(row: number): number {
    return this.#rows.values[row + 1] - this.#rows.values[row];
  }

  /** How many it has up to the last that holds something. */
  width(row: number): number {
    let width = this.count(row);
    while (width > 0 && this.start(row, width - 1) === this.end(row, width - 1)) width--;
    return width;
  }

  /** A cell that a short row lacks is empty, at the row's end. */
  start(row: number, column: number): number {
    return this.#spans.values[Math.min(2 * (this.#rows.values[row] + column), 2 * this.#rows.values[row + 1] - 1)];
  }

  end(row: number, column: number): number {
    return this.#spans.values[Math.min(2 * (this.#rows.values[row] + column), 2 * this.#rows.values[row + 1] - 2) + 1];
  }

  at(row: number, column: number): string {
    const start = this.start(row, column);
    const cell = this.text.slice(start, this.end(row, column));
    return (this.text.charCodeAt(start - 1) === QUOTE ? cell.replaceAll('""', '"') : cell).trim();
  }

  row(row: number): string[] {
    return Array.from({ length: this.width(row) }, (_, column) => this.at(row, column));
  }

  locate(row: number, column: number): ReturnType<typeof locationAt> {
    return locationAt(this.text, this.start(row, column), this.file);
  }

  /** Gives the offset of the line's end. */
  #readLine(from: number): number {
    const { text } = this;
    COMMENT.lastIndex = from;
    if (COMMENT.test(text)) return this.#endOfLine(from);
    const [first, isSpaced] = [this.#spans.length, this.#code === SPACE];
    let at = from;
    for (; ; at++) {
      at = this.#skipBlanks(at);
      if (isSpaced && text.charCodeAt(at) === HASH && text.charCodeAt(at + 1) === SPACE) at = this.#endOfLine(at);
      if (isSpaced && this.#endsLine(at)) break;
      at = text.charCodeAt(at) === QUOTE ? this.#readQuoted(at) : this.#readBare(at);
      if (this.#endsLine(at)) break;
    }
    this.#rows.push(this.#spans.length / 2);
    if (this.width(this.length - 1) === 0) [this.#spans.length, this.#rows.length] = [first, this.length];
    return at;
  }

  #readBare(start: number): number {
    const [text, separator] = [this.text, this.#code];
    const other = separator === SPACE ? TAB : separator;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === separator || code === NEWLINE || code === other) break;
    }
    let end = at;
    while (end > start && text.charCodeAt(end - 1) <= SPACE) end--;
    this.#spans.push(start);
    this.#spans.push(end);
    return at;
  }

  #readQuoted(opening: number): number {
    const { text } = this;
    let closing = text.indexOf('"', opening + 1);
    while (closing >= 0 && text.charCodeAt(closing + 1) === QUOTE) closing = text.indexOf('"', closing + 2);
    const after = this.#code === SPACE ? closing + 1 : this.#skipBlanks(closing + 1);
    const next = text.charCodeAt(after);
    if (closing >= 0 && (next === this.#code || next === TAB || this.#endsLine(after))) {
      this.#spans.push(opening + 1);
      this.#spans.push(closing);
      return after;
    }
    // Such as: "Best" run
    if (this.#isTrial || (closing >= 0 && closing < this.#endOfLine(opening))) return this.#readBare(opening);
    throw new KinoraError('This quote is not closed.', {
      remedy: 'End the cell with another ", and write "" for a quote inside it.',
      at: locationAt(text, opening, this.file),
    });
  }

  #skipBlanks(from: number): number {
    let at = from;
    for (let code = this.text.charCodeAt(at); code === SPACE || (code === TAB && this.#code !== TAB); ) {
      code = this.text.charCodeAt(++at);
    }
    return at;
  }

  #endsLine(at: number): boolean {
    return at >= this.text.length || this.text.charCodeAt(at) === NEWLINE;
  }

  #endOfLine(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }
}
