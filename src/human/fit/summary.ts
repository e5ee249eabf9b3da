// What the text, the page and the table of a study have in common.
import { clamp } from '../../math/scalar.ts';
import { LENGTH_UNITS, type LengthUnit } from '../population/units.ts';
import type { Fit, Shortfall } from './fit.ts';

const PLACES: Readonly<Record<LengthUnit, number>> = { mm: 0, cm: 1, m: 3, in: 2 };

/** A length in a unit, to about a millimetre, without the unit's name. */
export function lengthIn(metres: number, unit: LengthUnit): string {
  return (metres / LENGTH_UNITS[unit]).toFixed(PLACES[unit]).replace(/^-(?=[0.]+$)/, '');
}

/** Never rounded to all or to none unless it is. */
export function percent(share: number): string {
  const tenths = share > 0 && share < 1 ? clamp(Math.round(1000 * share), 1, 999) : 1000 * share;
  return `${(tenths / 10).toFixed(1)}%`;
}

export function count(number: number): string {
  return number.toLocaleString('en');
}

/** One cause of failure at one target. */
export interface Cause extends Omit<Shortfall, 'by'> {
  readonly people: number;
  /** The most by which anyone fails for it. */
  readonly worst: number;
}

/** The causes of failure, commonest first. */
export function causesOf({ failures }: Fit): Cause[] {
  const causes = new Map<string, Cause>();
  for (const { reasons } of failures) {
    for (const { target, kind, why, by } of reasons) {
      const key = `${target}\n${why}`;
      const { people = 0, worst = 0 } = causes.get(key) ?? {};
      causes.set(key, { target, kind, why, people: people + 1, worst: Math.max(worst, by) });
    }
  }
  return [...causes.values()].sort((a, b) => b.people - a.people);
}

/** A length that is more than none, with its unit. Where it would round to 0, it says so in words. */
export function missIn(metres: number, unit: LengthUnit): string {
  const length = lengthIn(metres, unit);
  return Number(length) === 0 ? 'under 1 mm' : `${length} ${unit}`;
}

/** A shortfall in words: "short by 12 mm: the arm's length". */
export function shortfallInWords({ kind, by, why }: Omit<Shortfall, 'target'>, unit: LengthUnit): string {
  const length = missIn(by, unit);
  if (kind === 'reach') return by > 1e-5 ? `short by ${length}: ${why}` : `cannot turn so: ${why}`;
  return kind === 'collision' ? `${why}, ${length} deep` : why;
}
