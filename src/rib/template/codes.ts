// Morphit's codes that stand for numbers.
import { number } from '../write/text.ts';

/** Which frame is being made. */
export interface FramePlace {
  /** From 1. */
  readonly index: number;
  readonly count: number;
  /** What `%S` is in the first frame. */
  readonly start: number;
}

export type NumberCode = (frame: FramePlace) => string;

/** Enough to keep what was typed, and few enough to drop the noise of the arithmetic. */
const DIGITS = 14;

const padded: NumberCode = ({ index }) => String(index).padStart(3, '0');

const ofStep =
  (value: (step: number) => number): NumberCode =>
  ({ start, index }) =>
    number(value(start + index - 1), DIGITS);

const withinTurn = (degrees: number): number => degrees - 360 * Math.max(0, Math.ceil(degrees / 360) - 1);

export const PLAIN_CODES: Readonly<Record<string, NumberCode>> = {
  F: padded,
  R: padded,
  S: ofStep((step) => step),
  T: ofStep((step) => 5 * step),
  U: ofStep((step) => withinTurn(10 * step)),
  V: ofStep((step) => step / 16),
  W: ofStep((step) => 2.5 * step),
  X: ofStep((step) => step / 2),
  Y: ofStep((step) => step / 5),
};

/** How far through the frames one is, from 0 to 1. */
export function shareOf({ index, count }: FramePlace): number {
  return count === 1 ? 0 : (index - 1) / (count - 1);
}

/** `%Ka:b`, or `%Ja:b`, which truncates it. */
export function blendCode(from: number, to: number, isWhole: boolean): NumberCode {
  const noise = 10 ** -DIGITS * Math.max(Math.abs(from), Math.abs(to));
  return (frame) => {
    const value = from + (to - from) * shareOf(frame);
    if (Math.abs(value - Math.round(value)) < noise) return number(Math.round(value));
    return number(isWhole ? Math.trunc(value) : value, DIGITS);
  };
}
