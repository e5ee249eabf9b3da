// What a text says at one time.
import { checkInteger, mustBe } from '../../math/check.ts';

/** Words, or a number or a vector, which is written tidily. */
export type Wording = string | number | readonly number[];

export function checkWording(what: string, value: unknown): Wording {
  const isVector = Array.isArray(value) && value.length > 0 && value.every((part) => typeof part === 'number');
  if (typeof value === 'string' || typeof value === 'number' || isVector) return value as Wording;
  throw mustBe(what, 'a string, a number or a vector', value);
}

export function checkDigits(what: string, value: unknown): number {
  return checkInteger(what, value, 0, 20);
}

export interface Notation {
  /** Places after the decimal point. Without it, as many as the number needs, up to six figures. */
  readonly digits?: number;
  readonly tex?: boolean;
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

function spellNumber(value: number, { digits, tex }: Notation): string {
  const minus = value < 0 ? (tex ? '-' : '−') : '';
  const size = Math.abs(value);
  if (Number.isNaN(value)) return '–';
  if (size === Infinity) return minus + (tex ? '\\infty' : '∞');
  const isSmall = size > 0 && size < 1e-4 && digits === undefined;
  if (size < 1e9 && !isSmall) {
    const figures =
      digits === undefined ? String(size < 1e6 ? Number(size.toPrecision(6)) : Math.round(size)) : size.toFixed(digits);
    return Number(figures) === 0 ? figures : minus + figures;
  }
  const [mantissa, exponent] = size.toExponential(digits ?? 5).split('e');
  const factor = minus + (digits === undefined ? Number(mantissa) : mantissa);
  const power = String(Number(exponent));
  if (tex) return `${factor}\\times 10^{${power}}`;
  return `${factor} × 10${power.replace(/./g, (figure) => SUPERSCRIPTS[Number(figure)] ?? '⁻')}`;
}

/** Numbers get a true minus sign, never "−0", and powers of ten when they are very large or small. */
export function spell(wording: Wording, notation: Notation): string {
  if (typeof wording === 'string') return wording;
  if (typeof wording === 'number') return spellNumber(wording, notation);
  return `(${wording.map((part) => spellNumber(part, notation)).join(', ')})`;
}
