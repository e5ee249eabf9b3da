import { checkInteger, mustBe } from '../../math/check.ts';
import { LIMITS } from '../limits.ts';

/** How finely to divide a shape in its two directions. One number serves for both. */
export type Steps = number | readonly [number, number];

export function checkSteps(what: string, value: unknown, least: readonly [number, number]): readonly [number, number] {
  const pair = Array.isArray(value) ? value : [value, value];
  if (pair.length !== 2) throw mustBe(what, 'a number or two', value);
  const [first, second] = pair.map((steps, i) => checkInteger(what, steps, least[i], LIMITS.vertices));
  if (first * second > LIMITS.vertices)
    throw mustBe(what, `at most ${LIMITS.vertices.toLocaleString('en')} cells in all`, value);
  return [first, second];
}

/** The furthest that a straight piece may stray from its curve, in pixels. */
const TOLERANCE = 0.4;

/**
 * By what power of two, up to `most`, steps must be multiplied for a curve to look smooth, where its points lie up to
 * `bendInPixels` off their neighbours' chords. One chord strays by a quarter of that, and halving it by a quarter again.
 */
export function refinementFor(bendInPixels: number, most: number): number {
  const needed = Math.sqrt(bendInPixels / 4 / TOLERANCE);
  return needed > 1 ? Math.min(most, 2 ** Math.ceil(Math.log2(needed))) : 1;
}
