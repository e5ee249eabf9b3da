import { asKinoraError } from '../math/error.ts';
import { blend } from './blend.ts';
import { nthDerivative } from './derivative.ts';
import { eased } from './ease.ts';
import { div, sub } from './operators/arithmetic.ts';
import { lerp } from './operators/lerp.ts';
import { Constant, type Signal, time } from './signal.ts';
import { type Cue, hasReached, type Timeline } from './timeline.ts';

export interface Move<T> {
  /** Read in the time of the cue's timeline. One that varies is followed from then on. */
  readonly target: Signal<T>;
  readonly ease: (progress: number) => number;
  /** Where it starts, in place of the current value. */
  readonly from?: T;
}

/** One played animation of one variable. Its times are the variable's own. */
export class Drive<T> {
  readonly cue: Cue;
  readonly move: Move<T>;
  /** How many cues had been written by then, which orders those of one moment. */
  readonly sequence: number;
  readonly #timeline: Timeline;
  #course: { readonly origin: T; readonly signal: Signal<unknown> } | undefined;

  constructor(cue: Cue, move: Move<T>, variablesTimeline: Timeline) {
    this.cue = cue;
    this.move = move;
    this.sequence = cue.timeline.score.count;
    this.#timeline = variablesTimeline;
  }

  get start(): number {
    return this.cue.timeline.convert(this.cue.start, this.#timeline);
  }

  get end(): number {
    return this.cue.timeline.convert(this.cue.start + this.cue.lasts, this.#timeline);
  }

  /** Whether its value at `t` depends on the value that it took over. */
  needsStartValue(t: number): boolean {
    return this.move.from === undefined && !hasReached(t, this.end);
  }

  /** `current` gives the value that it took over, and is called only if that is needed. */
  valueAt(t: number, current: () => T): T {
    const { target, ease, from } = this.move;
    const { start, end } = this;
    const goal = target.at(this.#timeline.convert(t, this.cue.timeline));
    if (hasReached(t, end)) return goal;
    const origin = from ?? current();
    try {
      return blend(origin, goal, ease(Math.max(0, t - start) / (end - start)));
    } catch (thrown) {
      throw asKinoraError(thrown, this.cue.site);
    }
  }

  /** The `order`th derivative of its value, just after `t`. */
  rateAt(t: number, order: number, current: () => T): unknown {
    const { target, from } = this.move;
    const course = hasReached(t, this.end) ? target : this.#courseFrom(from ?? current());
    return nthDerivative(course.retimed(this.cue.timeline, this.#timeline), order).at(t);
  }

  /** Its value until it ends, as an expression that can be differentiated, in the time of the cue. */
  #courseFrom(origin: T): Signal<unknown> {
    if (this.#course?.origin !== origin) {
      const progress = eased(this.move.ease, div(sub(time, this.cue.start), this.cue.lasts));
      this.#course = { origin, signal: lerp(new Constant(origin), this.move.target, progress) };
    }
    return (this.#course as { signal: Signal<unknown> }).signal;
  }
}
