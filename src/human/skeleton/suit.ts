import { checkChoice, checkNumber, checkOptions, mustBe } from '../../math/check.ts';
import { LIMITS, type Limits, limitsWith } from './limits.ts';

/** What a suit adds to its wearer's own shape, in metres, and what it leaves of their movement. */
export interface SuitOptions {
  /** Added all round the trunk and the limbs. */
  readonly thickness?: number;
  /** Added all round the hands. */
  readonly glove?: number;
  /** Added under the feet. */
  readonly sole?: number;
  /** Added all round the head; 0 for no helmet. */
  readonly helmet?: number;
  /** The share of every joint's range that is left, from 0.3 to 1. */
  readonly mobility?: number;
}

/** A suit, with all its figures. */
export interface Suit extends Required<SuitOptions> {
  readonly name: SuitName | 'custom';
  /** @internal */
  readonly limits: Limits;
}

/** Round figures for each kind of clothing, not the measurements of any one garment. */
const SUITS = {
  coverall: { thickness: 0.006, glove: 0, sole: 0.025, helmet: 0, mobility: 0.97 },
  winter: { thickness: 0.022, glove: 0.005, sole: 0.035, helmet: 0, mobility: 0.88 },
  space: { thickness: 0.045, glove: 0.008, sole: 0.045, helmet: 0.06, mobility: 0.72 },
} as const;

/** One of the built-in suits. */
export type SuitName = 'coverall' | 'winter' | 'space';
export const SUIT_NAMES = Object.keys(SUITS) as readonly SuitName[];

const BULKS = ['thickness', 'glove', 'sole', 'helmet'] as const;
const MOST_BULK = 0.3;
const LEAST_MOBILITY = 0.3;

/** A suit by its name, or from figures that replace those of the space suit. */
export function suitOf(given: SuitName | SuitOptions): Suit {
  const name = typeof given === 'object' ? 'custom' : checkChoice('suit', given, SUIT_NAMES);
  const changes = name === 'custom' ? checkOptions('suit', given as SuitOptions, [...BULKS, 'mobility']) : SUITS[name];
  const stated = Object.entries(changes).filter(([, value]) => value !== undefined);
  const figures: Required<SuitOptions> = { ...SUITS.space, ...Object.fromEntries(stated) };
  for (const bulk of BULKS) {
    const value = checkNumber(`suit: ${bulk}`, figures[bulk]);
    if (value < 0 || value > MOST_BULK) throw mustBe(`suit: ${bulk}`, `from 0 to ${MOST_BULK} metres`, value);
  }
  const mobility = checkNumber('suit: mobility', figures.mobility);
  if (mobility < LEAST_MOBILITY || mobility > 1)
    throw mustBe('suit: mobility', `from ${LEAST_MOBILITY} to 1`, mobility);
  return { name, ...figures, limits: mobility === 1 ? LIMITS : limitsWith(mobility) };
}
