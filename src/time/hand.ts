// A hand is reported as separate places. This joins them into a motion with a velocity and an acceleration, from the
// past alone: each new place starts a quintic from the present motion, which comes to rest there.
import type { Vec3 } from '../math/vec3.ts';
import { noteBreak } from './evaluation.ts';
import { Log } from './log.ts';
import { Signal } from './signal.ts';
import { hasReached, type Timeline } from './timeline.ts';

interface Move {
  readonly start: number;
  readonly goal: readonly number[];
  /** For each number, the polynomial in the share of the move that it differs from its goal by. A jump has none. */
  readonly terms?: readonly (readonly number[])[];
  /** How many moves in a row have started at this instant, where a jump counts double. */
  readonly streak: number;
}

/** The `order`th derivative of a polynomial. */
function evaluate(terms: readonly number[], s: number, order: number): number {
  let sum = 0;
  for (let power = terms.length - 1; power >= order; power--) {
    let factor = terms[power];
    for (let k = 0; k < order; k++) factor *= power - k;
    sum = sum * s + factor;
  }
  return sum;
}

/** From a gap, and its first two derivatives, to nothing at 1. */
function quintic(x: number, v: number, a: number): number[] {
  return [x, v, a / 2, -10 * x - 6 * v - 1.5 * a, 15 * x + 8 * v + 1.5 * a, -6 * x - 3 * v - a / 2];
}

export class Hand<T extends number | Vec3> extends Signal<T> {
  /** Seconds in which it gets to a place. */
  readonly lag: number;
  readonly #moves: Log<Move>;
  readonly #isNumber: boolean;

  constructor(timeline: Timeline, first: T, lag: number) {
    super();
    this.lag = lag;
    this.#moves = new Log<Move>(timeline, { start: -Infinity, goal: [first].flat(), streak: 0 });
    this.#isNumber = typeof first === 'number';
  }

  jump(start: number, goal: T): void {
    this.#moves.write(start, { start, goal: [goal].flat(), streak: 2 });
  }

  /** Sets off for a place. Where the clock is seen to stand still, as in a paused film, it is there at once. */
  move(start: number, place: T): void {
    const last = this.#moves.at(start);
    const streak = hasReached(last.start, start) ? last.streak + 1 : 1;
    const goal: number[] = [place].flat();
    const [x, v, a] = [0, 1, 2].map((order) => this.#numbers(start, order));
    const terms = goal.map((end, i) => quintic(x[i] - end, v[i] * this.lag, a[i] * this.lag ** 2));
    this.#moves.write(start, { start, goal, terms: streak > 2 ? undefined : terms, streak });
  }

  /** When it is at rest, from `t` on, unless it is moved again. */
  restsAt(t: number): number {
    const { start, terms } = this.#moves.at(t);
    return terms ? Math.max(t, start + this.lag) : t;
  }

  protected compute(t: number): T {
    return this.derivativeAt(t, 0);
  }

  override derivativeAt(t: number, order: number): T {
    const numbers = this.#numbers(t, order);
    return (this.#isNumber ? numbers[0] : numbers) as T;
  }

  #numbers(t: number, order: number): readonly number[] {
    const { start, goal, terms } = this.#moves.at(t);
    const rest = order === 0 ? goal : goal.map(() => 0);
    if (!terms || hasReached(t, start + this.lag)) return rest;
    noteBreak(start + this.lag);
    return rest.map((end, i) => end + evaluate(terms[i], (t - start) / this.lag, order) / this.lag ** order);
  }
}
