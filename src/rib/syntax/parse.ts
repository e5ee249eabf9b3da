import { describe } from '../../math/error.ts';
import { RIB_LIMITS, spelled } from '../limits.ts';
import { BinaryTokens, CODE } from './binary.ts';
import { errorAt, type RibPlace, type RibRequest, type RibValue } from './request.ts';
import { CLOSE, END, OPEN, QUOTE, Scanner, startsNumber, TRUNCATED } from './scanner.ts';

/** Arrays are cut from slabs of up to this many numbers, which is several times quicker than making each. */
const SLAB = 1 << 15;

const startsWord = (byte: number): boolean => (byte | 32) >= 97 && (byte | 32) <= 122;

class Parser {
  readonly #scanner: Scanner;
  readonly #binary: BinaryTokens;
  #slab = new Float64Array(256);
  /** Where the array that is being read starts in the slab, and where it has got to. */
  #first = 0;
  #used = 0;

  constructor(bytes: Uint8Array, file: string) {
    this.#scanner = new Scanner(bytes, file);
    this.#binary = new BinaryTokens(this.#scanner);
  }

  *requests(): Generator<RibRequest> {
    const scanner = this.#scanner;
    const { place: start } = scanner;
    if (this.#values().length > 0)
      throw errorAt({ ...start, line: scanner.isBinary ? 0 : 1 }, 'This does not start with a request.', 'Is it RIB?');
    for (let next = scanner.peek(); next !== END; next = scanner.peek()) {
      if (next === CODE.request) scanner.isBinary = true;
      const { file, line, column, byte } = scanner.place;
      const name = next === CODE.request ? this.#binary.request() : scanner.word();
      yield { name, values: this.#values(), file, line, column, byte };
    }
  }

  /** All up to the next request. */
  #values(): RibValue[] {
    const scanner = this.#scanner;
    const values: RibValue[] = [];
    for (;;) {
      const byte = scanner.peek();
      if (startsNumber(byte)) values.push(scanner.number());
      else if (byte === OPEN) values.push(this.#array());
      else if (byte === END || byte === CODE.request || startsWord(byte)) return values;
      else {
        const value = this.#other(byte);
        if (value !== undefined) values.push(value);
      }
      if (values.length > RIB_LIMITS.values)
        throw errorAt(
          scanner.place,
          `A request may have ${spelled(RIB_LIMITS.values)} values at most.`,
          'Put lists in [ ].',
        );
    }
  }

  #other(byte: number): RibValue | undefined {
    if (byte === QUOTE) return this.#scanner.quoted();
    if (byte >= 0x80) return this.#binary.value();
    const { place } = this.#scanner;
    const remedy = byte === CLOSE ? 'Remove it, or add its [.' : 'Strings go in double quotes, and comments after #.';
    throw errorAt(place, `${describe(byte === CLOSE ? ']' : this.#scanner.word())} does not belong here.`, remedy);
  }

  #array(): RibValue {
    const scanner = this.#scanner;
    const { place } = scanner;
    let strings: string[] | undefined;
    this.#first = this.#used;
    scanner.at++;
    for (let byte = scanner.peek(); byte !== CLOSE; byte = scanner.peek()) {
      if (startsNumber(byte)) {
        if (this.#used === this.#slab.length) this.#grow(place);
        this.#slab[this.#used++] = scanner.number();
        continue;
      }
      if (byte === END) throw errorAt(place, 'The file ends inside this array.', TRUNCATED);
      if (byte === OPEN || byte === CODE.request || startsWord(byte)) {
        const found = describe(byte === OPEN ? '[' : byte === CODE.request ? 'a request' : scanner.word());
        throw errorAt(
          place,
          `This array is not closed before ${found}.`,
          'An array holds numbers or strings, up to ].',
        );
      }
      const value = this.#other(byte);
      if (typeof value === 'string') {
        strings ??= [];
        strings.push(value);
      } else if (typeof value === 'number') this.#add(value, place);
      else for (const number of (value as Float64Array | undefined) ?? []) this.#add(number, place);
    }
    scanner.at++;
    if (strings && this.#used > this.#first) throw errorAt(place, 'This array mixes numbers and strings.');
    return strings ?? this.#slab.subarray(this.#first, this.#used);
  }

  #add(number: number, place: RibPlace): void {
    if (this.#used === this.#slab.length) this.#grow(place);
    this.#slab[this.#used++] = number;
  }

  #grow(place: RibPlace): void {
    const sofar = this.#slab.subarray(this.#first);
    if (sofar.length >= RIB_LIMITS.array)
      throw errorAt(place, `An array may hold ${spelled(RIB_LIMITS.array)} numbers at most.`, 'Split the primitive.');
    const length = Math.max(Math.min(2 * this.#slab.length, SLAB), Math.min(2 * sofar.length, RIB_LIMITS.array));
    this.#slab = new Float64Array(length);
    this.#slab.set(sofar);
    this.#first = 0;
    this.#used = sofar.length;
  }
}

/** The requests of a RIB file, in text or binary, gzipped or not, one at a time. `file` is what messages call it. */
export function parseRib(source: Uint8Array | string, file = 'RIB'): Iterable<RibRequest> {
  return new Parser(typeof source === 'string' ? new TextEncoder().encode(source) : source, file).requests();
}
