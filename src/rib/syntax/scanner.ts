// The tokens of RIB's text form.
import type { KinoraError } from '../../math/error.ts';
import { RIB_LIMITS, spelled } from '../limits.ts';
import { Input } from './input.ts';
import { errorAt, type RibPlace } from './request.ts';

export const END = -1;
export const [QUOTE, OPEN, CLOSE] = [34, 91, 93];
const [LF, CR, SPACE, HASH, PLUS, MINUS, DOT, ZERO, BACKSLASH] = [10, 13, 32, 35, 43, 45, 46, 48, 92];
/** No number or word is longer. */
const LOOKAHEAD = 512;
const POWERS = Float64Array.from({ length: 309 }, (_, power) => Number(`1e${power}`));
const ESCAPES: Readonly<Record<string, number>> = { n: LF, r: CR, t: 9, b: 8, f: 12 };
const UTF8 = new TextDecoder('utf-8', { fatal: true });
const LATIN1 = new TextDecoder('latin1');

export const TRUNCATED = 'The file seems to be cut short: fetch or export it again.';

export function startsNumber(byte: number): boolean {
  return (byte >= ZERO && byte < ZERO + 10) || byte === MINUS || byte === DOT || byte === PLUS;
}

function endsToken(byte: number): boolean {
  return byte <= SPACE || byte === CLOSE || byte === OPEN || byte === QUOTE || byte === HASH || byte >= 0x80;
}

export function textOf(bytes: Uint8Array): string {
  try {
    return UTF8.decode(bytes);
  } catch {
    return LATIN1.decode(bytes);
  }
}

export class Scanner extends Input {
  readonly file: string;
  isBinary = false;
  #line = 1;
  #lineStart = this.at;
  /** Short words and strings by their hash, since a file says the same few again and again. */
  readonly #recent: string[] = new Array(1024).fill('');

  constructor(bytes: Uint8Array, file: string) {
    super(bytes, file);
    this.file = file;
  }

  get place(): RibPlace {
    const byte = this.passed + this.at;
    return { file: this.file, line: this.isBinary ? 0 : this.#line, column: byte - this.#lineStart + 1, byte };
  }

  /** Passes blanks and comments, and gives the byte that comes next, or END. */
  peek(): number {
    for (let inComment = false; ; ) {
      if (this.end - this.at < LOOKAHEAD && !this.has(LOOKAHEAD) && this.at >= this.end) return END;
      const byte = this.bytes[this.at];
      if (byte > SPACE && byte !== HASH && !inComment) return byte;
      this.at++;
      if (byte === HASH) inComment = true;
      else if (byte === LF || byte === CR) {
        inComment = false;
        this.#endLine(byte);
      }
    }
  }

  #endLine(byte: number): void {
    if (byte === LF || this.bytes[this.at] !== LF) this.#line++;
    this.#lineStart = this.passed + this.at;
  }

  /** Exact up to 15 digits, and within a few parts in 10¹⁶ beyond. */
  number(): number {
    const { bytes } = this;
    let at = this.at;
    const sign = bytes[at];
    if (sign === MINUS || sign === PLUS) at++;
    let value = 0;
    let power = 0;
    let digits = -at;
    let digit = bytes[at] - ZERO;
    for (; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) value = 10 * value + digit;
    if (digit === DOT - ZERO) {
      power = ++at;
      for (digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) value = 10 * value + digit;
      power -= at;
      digits--;
    }
    digits += at;
    if ((bytes[at] | 32) === 101) {
      const exponentSign = bytes[++at];
      if (exponentSign === MINUS || exponentSign === PLUS) at++;
      const first = at;
      let exponent = 0;
      for (digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO)
        exponent = 10 * exponent + digit;
      if (at === first) digits = 0;
      power += exponentSign === MINUS ? -exponent : exponent;
    }
    if (power < 0) value = power < -308 ? 0 : value / POWERS[-power];
    else if (power > 0) value = power > 308 ? Infinity : value * POWERS[power];
    if (digits === 0 || !(value < Infinity) || !endsToken(bytes[at])) throw this.#notANumber();
    this.at = at;
    return sign === MINUS ? -value : value;
  }

  #notANumber(): KinoraError {
    const { place } = this;
    const remedy = 'Write numbers like 2, -0.5 or 1e-3, with spaces between them.';
    return errorAt(place, `"${this.word().slice(0, 40)}" is not a finite number.`, remedy);
  }

  word(): string {
    const { bytes, at: start } = this;
    let end = start + 1;
    while (!endsToken(bytes[end])) end++;
    this.at = end;
    return this.text(start, end);
  }

  /** Some bytes of the window as a string. */
  text(start: number, end: number): string {
    const { bytes } = this;
    let hash = 0;
    for (let at = start; at < end; at++) hash = (31 * hash + bytes[at]) & 1023;
    const known = this.#recent[hash];
    let same = 0;
    while (same < known.length && known.charCodeAt(same) === bytes[start + same]) same++;
    if (same === known.length && same === end - start) return known;
    this.#recent[hash] = textOf(bytes.subarray(start, end));
    return this.#recent[hash];
  }

  quoted(): string {
    const { bytes, at: start } = this;
    let end = start + 1;
    while (bytes[end] >= SPACE && bytes[end] !== QUOTE && bytes[end] !== BACKSLASH) end++;
    if (bytes[end] !== QUOTE) return this.#awkwardString();
    this.at = end + 1;
    return this.text(start + 1, end);
  }

  /** One that has escapes or line ends in it, or that reaches past the window. */
  #awkwardString(): string {
    const { place } = this;
    const found: number[] = [];
    for (this.at++; found.length <= RIB_LIMITS.string && (this.has(5) || this.at < this.end); ) {
      const byte = this.bytes[this.at++];
      if (byte === QUOTE) return textOf(Uint8Array.from(found));
      if (byte === LF || byte === CR) this.#endLine(byte);
      found.push(...(byte === BACKSLASH ? this.#escape() : [byte]));
    }
    if (found.length > RIB_LIMITS.string) {
      throw errorAt(place, `This string is longer than ${spelled(RIB_LIMITS.string)} bytes.`, 'Close it with ".');
    }
    throw errorAt(place, 'The file ends inside this string.', `Close it with ". Or: ${TRUNCATED}`);
  }

  #escape(): number[] {
    const following = String.fromCharCode(...this.bytes.subarray(this.at, Math.min(this.at + 3, this.end)));
    const [escaped = ''] = /^(?:[0-3][0-7]{2}|\r\n|[nrtbf\\"\r\n])/.exec(following) ?? [];
    this.at += escaped.length;
    // Windows programs write paths with single backslashes.
    if (escaped === '') return [BACKSLASH];
    if (/\d/.test(escaped)) return [Number.parseInt(escaped, 8) & 255];
    if (!/[\r\n]/.test(escaped)) return [ESCAPES[escaped] ?? escaped.charCodeAt(0)];
    this.#endLine(LF);
    return [];
  }
}
