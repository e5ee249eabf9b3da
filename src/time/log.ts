import { countWhile } from '../math/scalar.ts';
import { noteBreak } from './evaluation.ts';
import { Signal } from './signal.ts';
import { hasReached, type Timeline } from './timeline.ts';
import { zeroRate } from './values.ts';

interface Line<T> {
  readonly time: number;
  readonly value: T;
}

/** A signal that is whatever was last written into it. Unlike a variable, it costs no cue. */
export class Log<T> extends Signal<T> {
  readonly lines: Line<T>[] = [];
  readonly #timeline: Timeline;
  readonly #first: T;

  constructor(timeline: Timeline, first: T) {
    super();
    this.#timeline = timeline;
    this.#first = first;
  }

  write(time: number, value: T): void {
    this.#timeline.score.journal.insert(this.lines, this.countBy(time), { time, value });
  }

  /** How many lines there are up to a time. */
  countBy(t: number): number {
    const { lines } = this;
    const count = countWhile(lines.length, (i) => hasReached(t, lines[i].time));
    this.#timeline.noteRead(t);
    if (count < lines.length) noteBreak(lines[count].time);
    return count;
  }

  protected compute(t: number): T {
    const count = this.countBy(t);
    return count > 0 ? this.lines[count - 1].value : this.#first;
  }

  override derivativeAt(t: number): unknown {
    return zeroRate(this.compute(t));
  }
}
