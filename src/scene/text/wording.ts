// What a text says at one time, and how the numbers in it are written.
import { mustBe } from '../../math/check.ts';
import { clamp } from '../../math/scalar.ts';

/** Words, or a number or a vector, which is written tidily. */
export type Wording = string | number | readonly number[];

/** Several in a row, as a template gives them. */
export class Phrase {
  readonly parts: readonly Wording[];

  constructor(parts: readonly Wording[]) {
    this.parts = parts;
  }
}

export type Saying = Wording | Phrase;

export function checkSaying(what: string, value: unknown): Saying {
  const isVector = Array.isArray(value) && value.length > 0 && value.every((part) => typeof part === 'number');
  if (typeof value === 'string' || typeof value === 'number' || isVector || value instanceof Phrase)
    return value as Saying;
  throw mustBe(what, 'a string, a number or a vector', value);
}

export function partsOf(saying: Saying): readonly Wording[] {
  return saying instanceof Phrase ? saying.parts : [saying];
}

/** With no `digits`, a number has as many as it needs, up to six figures. */
export interface Notation {
  /** Places after the decimal point. */
  readonly digits?: number;
  /** Whether it has a power of ten whatever its size. */
  readonly isScientific?: boolean;
}

const [LEAST_PLAIN, MOST_PLAIN] = [1e-3, 1e9];

/** One notation for all the values that a live number takes, with three figures in the largest. */
export function notationFor(wordings: readonly (Wording | undefined)[]): Notation {
  const numbers = wordings.flat().filter((value): value is number => Number.isFinite(value));
  const largest = numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (numbers.every((value) => value === numbers[0])) return {};
  if (largest < LEAST_PLAIN || largest >= MOST_PLAIN) return { digits: 2, isScientific: true };
  if (numbers.every(Number.isInteger)) return { digits: 0 };
  return { digits: clamp(2 - Math.floor(Math.log10(largest)), 0, 5) };
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

function spellNumber(value: number, { digits, isScientific }: Notation, isTex: boolean): string {
  const minus = value < 0 ? (isTex ? '-' : '−') : '';
  const size = Math.abs(value);
  if (Number.isNaN(value)) return '–';
  if (size === Infinity) return `${minus}∞`;
  const hasPower = isScientific || size >= MOST_PLAIN || (digits === undefined && size < LEAST_PLAIN);
  if (!hasPower || size === 0) {
    const figures =
      digits === undefined ? String(size < 1e6 ? Number(size.toPrecision(6)) : Math.round(size)) : size.toFixed(digits);
    return Number(figures) === 0 ? figures : minus + figures;
  }
  const [mantissa, exponent] = size.toExponential(digits ?? 5).split('e');
  const factor = minus + (digits === undefined ? Number(mantissa) : mantissa);
  const power = String(Number(exponent));
  if (isTex) return `${factor}\\times 10^{${power}}`;
  return `${factor} × 10${power.replace(/./g, (figure) => SUPERSCRIPTS[Number(figure)] ?? '⁻')}`;
}

/** Numbers get a true minus sign and are never "−0". `notationOf` is asked about each part that has numbers. */
export function spell(saying: Saying, isTex: boolean, notationOf: (part: number) => Notation): string {
  if (typeof saying === 'string') return saying;
  const spelt = partsOf(saying).map((part, index) => {
    if (typeof part === 'string') return part;
    const numbers = [part].flat().map((value) => spellNumber(value, notationOf(index), isTex));
    const text = typeof part === 'number' ? numbers[0] : `(${numbers.join(', ')})`;
    // Braces keep all the digits in an exponent, and a minus sign close to its number.
    return isTex && saying instanceof Phrase ? `{${text}}` : text;
  });
  return spelt.join('');
}
