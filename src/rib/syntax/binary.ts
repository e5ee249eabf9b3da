// The tokens of RIB's binary form, which may be mixed freely with text.
import { RIB_LIMITS, spelled } from '../limits.ts';
import { errorAt, type RibPlace } from './request.ts';
import { QUOTE, type Scanner, TRUNCATED } from './scanner.ts';

/** The first byte of each kind of token. The low bits of some say how many bytes follow. */
export const CODE = {
  fixedPoint: 0x80,
  shortString: 0x90,
  longString: 0xa0,
  float: 0xa4,
  double: 0xa5,
  request: 0xa6,
  floats: 0xc8,
  defineRequest: 0xcc,
  defineString: 0xcd,
  definedString: 0xcf,
} as const;

const isWithin = (byte: number, first: number, count: number): boolean => byte >= first && byte < first + count;

export class BinaryTokens {
  readonly #scanner: Scanner;
  readonly #requests = new Map<number, string>();
  readonly #strings = new Map<number, string>();
  /** Where the token that is being read began. */
  #start = 0;
  #view: DataView = new DataView(new ArrayBuffer(0));

  constructor(scanner: Scanner) {
    this.#scanner = scanner;
  }

  /** The name of the request that comes next. */
  request(): string {
    this.#begin();
    return this.#defined(this.#requests, this.#unsigned(1), 'request');
  }

  /** The value that comes next, or nothing if it was a definition. */
  value(): number | string | Float64Array | undefined {
    const code = this.#begin();
    if (code === CODE.float) return this.#finite(this.#take(4).getFloat32(this.#scanner.at - 4));
    if (code === CODE.double) return this.#finite(this.#take(8).getFloat64(this.#scanner.at - 8));
    if (isWithin(code, CODE.fixedPoint, 16)) {
      const size = (code & 3) + 1;
      const unused = 32 - 8 * size;
      return ((this.#unsigned(size) << unused) >> unused) / 256 ** ((code >> 2) & 3);
    }
    if (isWithin(code, CODE.floats, 4)) return this.#floats(this.#unsigned(code - CODE.floats + 1));
    if (code === CODE.defineRequest) this.#requests.set(this.#unsigned(1), this.#nextString());
    else if (isWithin(code, CODE.defineString, 2))
      this.#strings.set(this.#unsigned(code - CODE.defineString + 1), this.#nextString());
    else return this.#string(code);
    return undefined;
  }

  get #place(): RibPlace {
    return { ...this.#scanner.place, byte: this.#start };
  }

  #begin(): number {
    const scanner = this.#scanner;
    const code = scanner.bytes[scanner.at];
    if (code > CODE.definedString + 1 || (code > CODE.request && code < CODE.floats)) {
      const remedy = 'Outside strings and comments, RIB is plain ASCII or its own binary form.';
      throw errorAt(scanner.place, `The byte 0x${code.toString(16)} has no meaning in RIB.`, remedy);
    }
    scanner.isBinary = true;
    this.#start = scanner.passed + scanner.at++;
    return code;
  }

  /** Passes some bytes, which then lie just before the scanner's place in the view that is returned. */
  #take(count: number): DataView {
    const scanner = this.#scanner;
    if (!scanner.has(count)) {
      const left = spelled(scanner.end - scanner.at);
      throw errorAt(this.#place, `This value needs ${spelled(count)} bytes, and only ${left} are left.`, TRUNCATED);
    }
    scanner.at += count;
    if (this.#view.buffer !== scanner.bytes.buffer) this.#view = new DataView(scanner.bytes.buffer);
    return this.#view;
  }

  #unsigned(size: number): number {
    const view = this.#take(size);
    let value = 0;
    for (let at = this.#scanner.at - size; at < this.#scanner.at; at++) value = 256 * value + view.getUint8(at);
    return value;
  }

  #finite(value: number): number {
    if (Number.isFinite(value)) return value;
    throw errorAt(this.#place, `${value} is not a finite number.`, 'Export the file again.');
  }

  #checkCount(count: number, most: number, what: string): void {
    if (count <= most) return;
    const message = `This value claims ${spelled(count)} ${what}, and the limit is ${spelled(most)}.`;
    throw errorAt(this.#place, message, 'The file seems to be damaged: fetch or export it again.');
  }

  #floats(count: number): Float64Array {
    this.#checkCount(count, RIB_LIMITS.array, 'numbers');
    const view = this.#take(4 * count);
    const first = this.#scanner.at - 4 * count;
    const values = new Float64Array(count);
    for (let i = 0; i < count; i++) values[i] = this.#finite(view.getFloat32(first + 4 * i));
    return values;
  }

  #nextString(): string {
    if (this.#scanner.peek() === QUOTE) return this.#scanner.quoted();
    return this.#string(this.#unsigned(1));
  }

  #string(code: number): string {
    if (isWithin(code, CODE.definedString, 2))
      return this.#defined(this.#strings, this.#unsigned(code - CODE.definedString + 1), 'string');
    if (!isWithin(code, CODE.shortString, 20)) throw errorAt(this.#place, 'This definition lacks its string.');
    const length = code < CODE.longString ? code - CODE.shortString : this.#unsigned(code - CODE.longString + 1);
    this.#checkCount(length, RIB_LIMITS.string, 'bytes');
    this.#take(length);
    return this.#scanner.text(this.#scanner.at - length, this.#scanner.at);
  }

  #defined(table: ReadonlyMap<number, string>, code: number, what: string): string {
    const found = table.get(code);
    if (found !== undefined) return found;
    throw errorAt(this.#place, `The ${what} numbered ${code} was never defined.`, 'Is this a whole RIB file?');
  }
}
