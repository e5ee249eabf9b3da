// Words and numbers straight from the bytes of a text file, which for a large model is far quicker than strings.
import { describe, KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import { decodeText, startsWith } from '../text-file.ts';

const [LINE_FEED, RETURN, SPACE, HASH, PLUS, COMMA, MINUS, POINT, SLASH, ZERO, BACKSLASH, LETTER_E] = [
  ...'\n\r #+,-./0\\e',
].map((character) => character.charCodeAt(0));
const LOWER_CASE = 0x20;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const NOT_A_NUMBER = /^[-+]?(nan|inf|infinity|1\.#(qnan|ind|inf)0*)$/i;
const LONGEST_WORD = 4096;

export class Scanner {
  readonly bytes: Uint8Array;
  readonly file: string;
  at = 0;

  constructor(bytes: Uint8Array, file: string) {
    const isUtf16 = bytes[0] >= 0xfe || bytes[0] === 0 || bytes[1] === 0;
    this.bytes = isUtf16 ? new TextEncoder().encode(decodeText(bytes, file)) : bytes;
    this.file = file;
    if (startsWith(this.bytes, '\xef\xbb\xbf')) this.at = 3;
  }

  /** Moves to the next word on this line, and says if there is one. A backslash carries a line on. */
  hasMoreOnLine(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === LINE_FEED || byte === RETURN || byte === HASH) return false;
      if (byte === BACKSLASH && bytes[this.at + 1] === RETURN) this.at += bytes[this.at + 2] === LINE_FEED ? 2 : 1;
      else if (byte === BACKSLASH && bytes[this.at + 1] === LINE_FEED) this.at++;
      else if (byte > SPACE) return true;
    }
    return false;
  }

  /** Moves to the next word on any line, past comments, and says if there is one. */
  hasMore(): boolean {
    while (!this.hasMoreOnLine()) {
      this.skipLine();
      if (++this.at >= this.bytes.length) return false;
    }
    return true;
  }

  /** Moves to the end of the line. */
  skipLine(): void {
    const { bytes } = this;
    while (this.at < bytes.length && bytes[this.at] !== LINE_FEED && bytes[this.at] !== RETURN) this.at++;
  }

  /** Passes the next word if it is this one, which is given in lower case. */
  accept(word: string): boolean {
    const { bytes, at } = this;
    for (let i = 0; i < word.length; i++)
      if ((bytes[at + i] | LOWER_CASE) !== (word.charCodeAt(i) | LOWER_CASE)) return false;
    if (bytes[at + word.length] > SPACE) return false;
    this.at += word.length;
    return true;
  }

  acceptSlash(): boolean {
    if (this.bytes[this.at] !== SLASH) return false;
    this.at++;
    return true;
  }

  /** Whether a number follows at once. */
  get isAtDigits(): boolean {
    return this.bytes[this.at] > SPACE && this.bytes[this.at] !== SLASH;
  }

  skipWord(): void {
    this.hasMoreOnLine();
    while (this.bytes[this.at] > SPACE) this.at++;
  }

  word(): string {
    this.hasMoreOnLine();
    const start = this.at;
    while (this.bytes[this.at] > SPACE && this.at - start < LONGEST_WORD) this.at++;
    return String.fromCharCode(...this.bytes.subarray(start, this.at));
  }

  restOfLine(): string {
    const start = this.at;
    this.skipLine();
    return decodeText(
      this.bytes.subarray(start, Math.min(this.at, start + LONGEST_WORD)).filter((byte) => byte !== 0),
      this.file,
    ).trim();
  }

  /** The next number on this line. A decimal comma counts as a point; "nan" and "inf" give NaN. */
  number(): number {
    if (!this.hasMoreOnLine()) throw this.error('A number is missing here.', 'The file may have been cut short.');
    const { bytes } = this;
    let at = this.at;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (bytes[at] === MINUS || bytes[at] === PLUS) at++;
    let digits = 0;
    let whole = 0;
    let power = 0;
    for (let isFraction = false; ; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        whole = 10 * whole + digit;
        digits++;
        if (isFraction) power--;
      } else if (!isFraction && (bytes[at] === POINT || bytes[at] === COMMA)) isFraction = true;
      else break;
    }
    if (digits > 0 && (bytes[at] | LOWER_CASE) === LETTER_E) {
      const isNegative = bytes[++at] === MINUS;
      if (isNegative || bytes[at] === PLUS) at++;
      const first = at;
      let exponent = 0;
      while (bytes[at] >= ZERO && bytes[at] <= ZERO + 9) exponent = 10 * exponent + bytes[at++] - ZERO;
      power += at === first ? Number.NaN : isNegative ? -exponent : exponent;
    }
    const isOrdinary = digits > 0 && digits < 300 && Math.abs(power) < POWERS_OF_TEN.length;
    if (!isOrdinary || (bytes[at] > SPACE && bytes[at] !== SLASH)) return this.#unusualNumber();
    this.at = at;
    return sign * (power < 0 ? whole / POWERS_OF_TEN[-power] : whole * POWERS_OF_TEN[power]);
  }

  #unusualNumber(): number {
    const start = this.at;
    const word = this.word();
    const value = Number(word.replace(',', '.').replace(/(?<=\d)#.*/, (rest) => (NOT_A_NUMBER.test(word) ? rest : '')));
    if (Number.isFinite(value) && !/^0[box]/i.test(word)) return value;
    if (NOT_A_NUMBER.test(word)) return Number.NaN;
    this.at = start;
    throw this.error(`Expected a number, but found ${describe(word)}.`, 'Correct it, or export the model again.');
  }

  location(at: number = this.at): SourceLocation {
    const { bytes } = this;
    let [line, lineStart] = [1, 0];
    for (let i = 0; i < Math.min(at, bytes.length); i++) {
      if (bytes[i] === LINE_FEED || (bytes[i] === RETURN && bytes[i + 1] !== LINE_FEED))
        [line, lineStart] = [line + 1, i + 1];
    }
    return { file: this.file, line, column: at - lineStart + 1 };
  }

  error(message: string, remedy: string, at?: number): KinoraError {
    return new KinoraError(message, { remedy, at: this.location(at) });
  }
}
