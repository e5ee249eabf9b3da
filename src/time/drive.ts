import { asKinoraError } from '../math/error.ts';
import { blend } from './blend.ts';
import type { Signal } from './signal.ts';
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
  readonly #timeline: Timeline;

  constructor(cue: Cue, move: Move<T>, variablesTimeline: Timeline) {
    this.cue = cue;
    this.move = move;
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
}
