// Refuses a required constraint that conflicts with those that hold at its time, at the line that asserts it.
import { hasReached, type Timeline } from '../time/timeline.ts';
import type { Assertion } from './assertion.ts';
import { conflict } from './messages.ts';
import { differentiatedIn, openWays } from './relations/relation.ts';
import { Roster } from './roster.ts';

export class Referee {
  readonly #root: Timeline;
  readonly #required: Assertion[] = [];
  /** Holds the required rules of one time, and follows a score that is written in order without looking back. */
  readonly #roster = new Roster();
  #time = 0;
  #lastChange = 0;
  #retimings = 0;

  constructor(root: Timeline) {
    this.#root = root;
  }

  /** `isImplied` is asked only if no variable is left for it. */
  admit(assertion: Assertion, isImplied: () => boolean): void {
    const { start, expires } = assertion.spanIn(this.#root);
    this.#moveTo(start);
    if (!hasReached(start, expires)) {
      this.#enter(assertion);
      this.#roster.solve();
      const loser = assertion.rules.find((rule) => !this.#roster.taskOf(rule).holds);
      const error = loser && conflict(loser, this.#roster.rivalsOf(loser), start);
      if (error && !isImplied()) {
        this.#leave(assertion);
        throw error;
      }
    }
    this.#required.push(assertion);
    this.#lastChange = Math.max(this.#lastChange, start, expires < Infinity ? expires : 0);
  }

  /** Takes note of an assertion's retraction. */
  release(assertion: Assertion): void {
    const { retracted } = assertion.spanIn(this.#root);
    this.#moveTo(retracted);
    this.#leave(assertion);
    this.#lastChange = Math.max(this.#lastChange, retracted);
  }

  #moveTo(t: number): void {
    const { retimings } = this.#root.score;
    const nothingBetween = t === this.#time || Math.min(t, this.#time) >= this.#lastChange;
    this.#time = t;
    if (nothingBetween && retimings === this.#retimings) return;
    this.#retimings = retimings;
    for (const assertion of this.#required) {
      const { start, retracted, expires } = assertion.spanIn(this.#root);
      if (hasReached(t, start) && !hasReached(t, Math.min(retracted, expires))) this.#enter(assertion);
      else this.#leave(assertion);
      this.#lastChange = Math.max(this.#lastChange, ...[start, retracted, expires].filter(Number.isFinite));
    }
  }

  #enter({ rules }: Assertion): void {
    for (const rule of rules) this.#roster.enter(rule, openWays(rule, new Set(differentiatedIn(rule.relation))));
  }

  #leave({ rules }: Assertion): void {
    for (const rule of rules) this.#roster.leave(rule);
  }
}
