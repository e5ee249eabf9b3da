// Each smooth curve as the value and the rates on both sides of each key, which a cubic then joins. They are worked
// out from the differences between neighbours, so that they serve rotations as well as numbers.
import { blend } from '../blend.ts';
import { advance, difference, minus, plus, scaled, zeroRate } from '../values.ts';
import { type Key, SHAPING, type Shaping } from './key.ts';

export interface Knot {
  readonly value: unknown;
  readonly arriving: unknown;
  readonly leaving: unknown;
}

type Keys = readonly Key<unknown>[];

const weighed = (a: unknown, first: number, b: unknown, second: number): unknown =>
  plus(scaled(a, first), scaled(b, second));

/** The time from each key to the next, and the mean rate over it. */
function legsOf(keys: Keys): { gaps: number[]; slopes: unknown[] } {
  const gaps = keys.slice(1).map(([time], i) => time - keys[i][0]);
  return { gaps, slopes: gaps.map((gap, i) => scaled(difference(keys[i][1], keys[i + 1][1]), 1 / gap)) };
}

/** The rates that make the acceleration continuous, and zero at both ends: a tridiagonal system. */
export function naturalKnots(keys: Keys): Knot[] {
  const { gaps, slopes } = legsOf(keys);
  const uppers: number[] = [];
  const rates: unknown[] = [];
  for (const i of keys.keys()) {
    const [lower, upper] = [i > 0 ? 1 / gaps[i - 1] : 0, i < gaps.length ? 1 / gaps[i] : 0];
    const side = weighed(slopes[i - 1] ?? slopes[0], 3 * lower, slopes[i] ?? slopes[0], 3 * upper);
    const pivot = 2 * (lower + upper) - lower * (uppers[i - 1] ?? 0);
    uppers.push(upper / pivot);
    rates.push(weighed(side, 1 / pivot, rates[i - 1] ?? side, -lower / pivot));
  }
  for (let i = keys.length - 2; i >= 0; i--) rates[i] = minus(rates[i], scaled(rates[i + 1], uppers[i]));
  return keys.map(([, value], i) => ({ value, arriving: rates[i], leaving: rates[i] }));
}

/** Unshaped, the rate at a key is that of the line between its neighbours; at an end, that of its one leg. */
export function catmullRomKnots(keys: Keys, common: Shaping): Knot[] {
  const { gaps, slopes } = legsOf(keys);
  return keys.map(([, value, own], i) => {
    const [tension, continuity, bias] = SHAPING.map((name) => own?.[name] ?? common[name] ?? 0);
    const [behind, ahead] = [Math.max(i - 1, 0), Math.min(i, gaps.length - 1)];
    const share = (1 - tension) / (gaps[behind] + gaps[ahead]);
    const rate = (corner: number): unknown =>
      weighed(
        slopes[behind],
        share * gaps[behind] * (1 + bias) * (1 + corner),
        slopes[ahead],
        share * gaps[ahead] * (1 - bias) * (1 - corner),
      );
    return { value, arriving: rate(-continuity), leaving: rate(continuity) };
  });
}

/** The keys are the control points of a cubic B-spline whose knots are their times. It starts and ends on them. */
export function bSplineKnots(keys: Keys): Knot[] {
  const { gaps, slopes } = legsOf(keys);
  const inner = gaps.map((gap, i) => {
    const [behind, ahead] = [gaps[i - 1] ?? gap, gaps[i + 1] ?? gap];
    const whole = behind + gap + ahead;
    const at = (share: number): unknown => advance(keys[i][1], scaled(slopes[i], (gap * share) / whole));
    return { early: at(behind), late: at(behind + gap) };
  });
  return keys.map(([, control], i) => {
    const [from, to] = [inner[i - 1]?.late ?? control, inner[i]?.early ?? control];
    const [behind, ahead] = [gaps[i - 1] ?? 0, gaps[i] ?? 0];
    const rate = scaled(difference(from, to), 3 / (behind + ahead));
    return { value: blend(from, to, behind / (behind + ahead)), arriving: rate, leaving: rate };
  });
}

/** Where a handle is missing, the curve is at rest on that side of the key. */
export function handleKnots(keys: Keys): Knot[] {
  return keys.map(([time, value, { before, after } = {}], i) => {
    const rate = (handle: unknown, neighbour: Key<unknown> | undefined): unknown =>
      handle === undefined || !neighbour
        ? zeroRate(value)
        : scaled(difference(value, handle), 3 / (neighbour[0] - time));
    return { value, arriving: rate(before, keys[i - 1]), leaving: rate(after, keys[i + 1]) };
  });
}
