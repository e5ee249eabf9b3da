import { checkNonNegative, mustBe } from '../../math/check.ts';
import type { Surface } from '../bodies/body.ts';

/** How a simulated surface meets others. */
export interface ContactOptions {
  /** Coulomb's coefficient: 0.5 unless given. Of two bodies that touch, the lesser counts. */
  readonly friction?: number;
  /** The share of its speed that it keeps in a bounce, from 0 to 1. Of two bodies, the greater counts. */
  readonly bounce?: number;
}

export const CONTACT_OPTIONS = ['friction', 'bounce'] as const;

export function readSurface(
  caller: string,
  { friction, bounce }: ContactOptions,
  defaults: Partial<Surface> = {},
): Surface {
  const kept = checkNonNegative(`${caller}: bounce`, bounce ?? defaults.bounce ?? 0);
  if (kept > 1) throw mustBe(`${caller}: bounce`, 'from 0 to 1', bounce);
  const grip = friction === undefined ? (defaults.friction ?? 0.5) : checkNonNegative(`${caller}: friction`, friction);
  return { friction: grip, bounce: kept };
}
