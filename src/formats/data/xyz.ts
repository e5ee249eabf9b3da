// XYZ files, plain and extended. Each frame is a count of atoms, a comment, and a line for each atom.
import { describe, KinoraError } from '../../math/error.ts';
import { isSame } from '../../time/reuse.ts';
import { type Element, elementOf } from './elements.ts';
import { parseNumber, quickNumber } from './numerals.ts';

export interface Snapshot {
  /** The same array as the frame before has, if the atoms are the same. */
  readonly elements: readonly Element[];
  readonly positions: Float64Array;
  /** As its comment gives it. */
  readonly time: number | undefined;
  /** The shortest side of its periodic cell, or Infinity. */
  readonly period: number;
}

const MOST_ATOMS = 5_000_000;

/** The columns of the element and of x, which extended XYZ lists as `Properties=species:S:1:pos:R:3`. */
function columnsOf(comment: string): { species: number; x: number } {
  const columns = new Map<string, number>();
  let next = 0;
  for (const [, name, count] of (/properties="?(\S+)/i.exec(comment)?.[1] ?? '').matchAll(/(\w+):\w:(\d+)/g)) {
    columns.set(name.toLowerCase(), next);
    next += Number(count);
  }
  const species = ['species', 'element', 'z', 'type'].map((name) => columns.get(name)).find((at) => at !== undefined);
  return { species: species ?? 0, x: columns.get('pos') ?? 1 };
}

function timeIn(comment: string): number | undefined {
  const number = String.raw`\s*[=:]?\s*"?(-?\d+\.?\d*(?:e[-+]?\d+)?)`;
  const found = [String.raw`\btime`, String.raw`\bt(?=\s*[=:])`, String.raw`\b(?:time)?step`]
    .map((name) => new RegExp(name + number, 'i').exec(comment)?.[1])
    .find(Boolean);
  // Anything larger is damage, and would overflow as it is played.
  return Math.abs(Number(found)) < 1e300 ? Number(found) : undefined;
}

function periodIn(comment: string): number {
  const cell = /lattice="([^"]*)"/i.exec(comment)?.[1].trim().split(/\s+/).map(Number) ?? [];
  return Math.min(...[0, 3, 6].map((at) => Math.hypot(...cell.slice(at, at + 3)) || Infinity));
}

class XyzReader {
  readonly #text: string;
  readonly #file: string;
  readonly #names: Readonly<Record<string, string>>;
  readonly #elements = new Map<string, Element>();
  #offset = 0;
  #lineNumber = 0;
  #line = '';

  constructor(text: string, file: string, names: Readonly<Record<string, string>>) {
    this.#text = text;
    this.#file = file;
    this.#names = names;
  }

  frames(): Snapshot[] {
    const frames: Snapshot[] = [];
    while (this.#nextFilledLine()) frames.push(this.#frame(frames.at(-1)));
    if (frames.length === 0) throw new KinoraError('This file is empty.', { at: { file: this.#file } });
    return frames;
  }

  #nextLine(): boolean {
    if (this.#offset >= this.#text.length) return false;
    const found = this.#text.indexOf('\n', this.#offset);
    const end = found < 0 ? this.#text.length : found;
    [this.#line, this.#offset] = [this.#text.slice(this.#offset, end), end + 1];
    this.#lineNumber++;
    return true;
  }

  #nextFilledLine(): boolean {
    while (this.#nextLine()) if (/^\s*(?!#|```)\S/.test(this.#line)) return true;
    return false;
  }

  #fault(message: string, remedy: string, word = ''): KinoraError {
    const column = this.#line.indexOf(word) + 1;
    return new KinoraError(message, { remedy, at: { file: this.#file, line: this.#lineNumber, column } });
  }

  #frame(before?: Snapshot): Snapshot {
    const count = Number(/^\s*(\d+)\s*(?:$|[a-z#]+\s*$)/i.exec(this.#line)?.[1]);
    if (!(count <= MOST_ATOMS)) {
      const remedy = before ? 'The frame above may have more atoms than it says.' : 'For bare points, use table().';
      throw this.#fault(
        `A frame starts with its number of atoms, up to ${MOST_ATOMS}, not ${describe(this.#line.trim())}.`,
        remedy,
      );
    }
    const comment = this.#nextLine() ? this.#line : '';
    const { species, x } = columnsOf(comment);
    const [elements, positions]: [Element[], Float64Array] = [[], new Float64Array(3 * count)];
    for (let atom = 0; atom < count; atom++) {
      const words = this.#nextFilledLine() ? this.#line.trim().split(/\s+/) : [];
      if (words.length < 2) {
        const remedy =
          'Check its count, and that one comment line follows that. If a run was cut short, delete its last frame.';
        throw this.#fault(`This frame ends after ${atom} of its ${count} atoms.`, remedy);
      }
      elements.push(this.#element(words[species] ?? ''));
      for (let axis = 0; axis < 3; axis++) positions[3 * atom + axis] = this.#coordinate(words[x + axis]);
    }
    const kept = before && isSame(before.elements, elements) ? before.elements : elements;
    return { elements: kept, positions, time: timeIn(comment), period: periodIn(comment) };
  }

  #element(label: string): Element {
    const element =
      this.#elements.get(label) ?? elementOf(Object.hasOwn(this.#names, label) ? this.#names[label] : label);
    if (!element) {
      throw this.#fault(
        `${describe(label)} is no element.`,
        `Say which it stands for: { elements: { ${describe(label)}: 'C' } }.`,
        label,
      );
    }
    this.#elements.set(label, element);
    return element;
  }

  #coordinate(word = ''): number {
    const quick = quickNumber(word, 0, word.length, '.');
    const value = Number.isNaN(quick) ? parseNumber(word.replace('*^', 'e'), word.includes(',') ? ',' : '.') : quick;
    if (Number.isFinite(value)) return value as number;
    const message = word ? `${describe(word)} is not a coordinate.` : 'This atom has fewer than three coordinates.';
    throw this.#fault(message, "An atom's line is its element, x, y and z.", word);
  }
}

/** `names` says which element each label stands for, where that is not plain. */
export function parseXyz(text: string, file: string, names: Readonly<Record<string, string>> = {}): Snapshot[] {
  return new XyzReader(text, file, names).frames();
}
