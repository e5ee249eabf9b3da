import { KinoraError } from '../../math/error.ts';
import { evaluation, inTrial } from '../evaluation.ts';
import { hasReached } from '../timeline.ts';
import type { OdeSystem } from './system.ts';

/** Well over the instant by which a cue comes early, also in a film that is slowed down. */
const MARGIN = 1e-7;

export function firstNonFinite(numbers: Float64Array): number {
  for (let i = 0; i < numbers.length; i++) if (!Number.isFinite(numbers[i])) return i;
  return -1;
}

/** A number of the state that went wrong, and how. */
export interface Fault {
  readonly index: number;
  readonly kind: 'unbounded' | 'undefined';
  /** What the rate threw, if it did. */
  readonly thrown?: unknown;
}

export function faultError(system: OdeSystem, { index, kind, thrown }: Fault, t: number): unknown {
  if (thrown) return thrown;
  const [name, when] = [system.nameOf(index), `t = ${Number(t.toPrecision(7))}`];
  const [message, remedy] =
    kind === 'unbounded'
      ? [
          `The system blows up at ${when}: ${name}, or its rate, grows without bound.`,
          'Look for a wrong sign, or for a division by something that reaches 0, such as the distance between two bodies.',
        ]
      : [
          `The system breaks down at ${when}: the rate of ${name} is NaN.`,
          'NaN comes from 0 / 0, the root of a negative number or a missing value.',
        ];
  return new KinoraError(message, { remedy, at: system.site });
}

/** A system's rate within one step, which never sees past the break that ends the step. */
export class Rates {
  /** Where the rate next jumps or bends. */
  nextBreak = Infinity;
  /** The latest time that the step has looked at. */
  furthest = 0;
  /** Why the last attempt gave NaN. */
  fault: Fault | undefined;
  readonly #system: OdeSystem;
  readonly #earlier: Float64Array;
  #margin = MARGIN;

  constructor(system: OdeSystem) {
    this.#system = system;
    this.#earlier = new Float64Array(system.size);
  }

  /** The rate at the start of a step, which also finds the next break, if one comes before `limit`. */
  begin(t: number, y: Float64Array, out: Float64Array, limit: number): void {
    evaluation.nextBreak = Infinity;
    this.furthest = t;
    inTrial(() => this.#system.rate(t, y, out));
    const noted = evaluation.nextBreak;
    this.nextBreak = hasReached(t, noted) || hasReached(noted, limit) ? limit : noted;
    this.#margin = Math.min(MARGIN, (this.nextBreak - t) / 4);
    this.fault = undefined;
    this.#check(out);
    if (this.fault) throw faultError(this.#system, this.fault, t);
  }

  /** At a break the rate is already the next one, so the last moments before it are extrapolated. */
  readonly at = (t: number, y: Float64Array, out: Float64Array): void => {
    if (t > this.furthest) this.furthest = t;
    const lastSafe = this.nextBreak - this.#margin;
    if (t <= lastSafe) {
      this.#evaluate(t, y, out);
      return;
    }
    const [earlier, further] = [this.#earlier, (t - lastSafe) / this.#margin];
    this.#evaluate(lastSafe - this.#margin, y, earlier);
    this.#evaluate(lastSafe, y, out);
    for (let i = 0; i < out.length; i++) out[i] += (out[i] - earlier[i]) * further;
  };

  #evaluate(t: number, y: Float64Array, out: Float64Array): void {
    const index = firstNonFinite(y);
    if (index >= 0) this.fault ??= { index, kind: 'unbounded' };
    try {
      if (!this.fault) inTrial(() => this.#system.rate(t, y, out));
    } catch (thrown) {
      // Too long a step visits states that the solution never does. The error stands only if no step avoids it.
      this.fault = { index: 0, kind: 'undefined', thrown };
    }
    if (this.fault) out.fill(Number.NaN);
    else this.#check(out);
  }

  #check(rate: Float64Array): void {
    const index = firstNonFinite(rate);
    if (index >= 0) this.fault = { index, kind: Number.isNaN(rate[index]) ? 'undefined' : 'unbounded' };
  }
}
