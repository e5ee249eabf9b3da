import { KinoraError } from '../math/error.ts';
import { countWhile } from '../math/scalar.ts';
import { callSite, type Site } from '../math/site.ts';
import { Bookmark, LOOK_AHEAD } from './bookmark.ts';
import { nthDerivative } from './derivative.ts';
import { Drive, type Move } from './drive.ts';
import { aside, noteBreak } from './evaluation.ts';
import type { Signal } from './signal.ts';
import { type Cue, hasReached, type Timeline } from './timeline.ts';
import { zeroRate } from './values.ts';

/** What decides a variable's value once constraints bind it. It takes the variable's drives into account itself. */
export interface Governor {
  /** The variable's value for an `order` of 0, and otherwise that derivative of it. */
  valueAt(track: Track<unknown>, t: number, order: number): unknown;
  /** Throws if the constraints on the variable cannot be kept at a time. */
  check(track: Track<unknown>, t: number): void;
  /** Told of a drive that live input has played, or taken back. */
  redrive(track: Track<unknown>, drive: Drive<unknown>, isPlayed: boolean): void;
}

/** The history of one variable in one take, in the time of the film that made it. */
export class Track<T> {
  /** What it is until something drives it. */
  readonly initial: Signal<T>;
  readonly site: Site = callSite();
  governor: Governor | undefined;
  /** What messages call it. */
  name: string | undefined;
  /** The rate that a differential equation starts it with, if nothing has moved it before. */
  initialRate: Signal<unknown> | undefined;
  /** Whether people set it by hand, so that constraints change other variables first. */
  isInput = false;
  #owner: { readonly timeline: Timeline; readonly id: string; readonly birth: number } | undefined;
  readonly #drives: Drive<T>[] = [];
  #sortedAt = 0;
  /** For the first so many drives, the values that they took over, where those have been needed. */
  readonly #startValues: (T | undefined)[] = [];
  #bookmark: Bookmark | undefined;

  constructor(initial: Signal<T>, timeline: Timeline | undefined) {
    this.initial = initial;
    if (timeline) this.claim(timeline);
  }

  get timeline(): Timeline | undefined {
    return this.#owner?.timeline;
  }

  get id(): string | undefined {
    return this.#owner?.id;
  }

  /** How many inputs there had been when it was made. */
  get birth(): number {
    return this.#owner?.birth ?? 0;
  }

  /** Makes sure that it belongs to the take of `user`, and gives its own timeline. */
  claim(user: Timeline): Timeline {
    this.#owner ??= { timeline: user, id: user.newId('variable'), birth: user.score.journal.entries.length };
    if (this.#owner.timeline.score !== user.score) {
      throw new KinoraError('This variable belongs to another take of a film.', {
        remedy: 'Make variables inside film((stage) => { … }), so that each take has its own.',
        at: this.site,
      });
    }
    return this.#owner.timeline;
  }

  /** In order of their start, and of their writing where they start together. */
  get drives(): readonly Drive<T>[] {
    const retimings = this.timeline?.score.retimings ?? 0;
    if (retimings !== this.#sortedAt) {
      this.#drives.sort((a, b) => (hasReached(a.start, b.start) ? Number(!hasReached(b.start, a.start)) : -1));
      this.#sortedAt = retimings;
    }
    return this.#drives;
  }

  drive(cue: Cue, move: Move<T>): void {
    const drive = new Drive(cue, move, this.claim(cue.timeline));
    const [{ journal }, index] = [cue.timeline.score, this.drivesStartedBy(drive.start)];
    journal.insert(this.#drives, index, drive);
    if (!journal.current) return;
    const tell = (isPlayed: boolean) => (): void => {
      this.#startValues.length = Math.min(this.#startValues.length, index);
      this.governor?.redrive(this, drive, isPlayed);
    };
    journal.perform({ redo: tell(true), undo: tell(false) });
  }

  drivesStartedBy(t: number): number {
    const { drives } = this;
    this.timeline?.noteRead(t);
    return countWhile(drives.length, (i) => hasReached(t, drives[i].start));
  }

  valueAt(t: number): T {
    return this.governor ? (this.governor.valueAt(this, t, 0) as T) : this.#valueUnder(this.#driveAt(t), t);
  }

  /** Its `order`th derivative, just after `t`. */
  rateAt(t: number, order: number): unknown {
    if (this.governor) return this.governor.valueAt(this, t, order);
    const index = this.#driveAt(t);
    if (index >= 0) return this.#drives[index].rateAt(t, order, () => this.#startValue(index));
    const from = this.#drives[0]?.move.from;
    return from === undefined ? nthDerivative(this.initial, order).at(t) : zeroRate(from);
  }

  /** The index of the drive in charge, or -1. Whoever integrates the variable is told when that next changes. */
  #driveAt(t: number): number {
    const drives = this.#drives;
    const index = this.drivesStartedBy(t) - 1;
    if (index + 1 < drives.length) noteBreak(drives[index + 1].start);
    if (index >= 0 && !hasReached(t, drives[index].end)) noteBreak(drives[index].end);
    return index;
  }

  #valueUnder(index: number, t: number): T {
    if (index >= 0) return this.#drives[index].valueAt(t, () => this.#startValue(index));
    // Something that will fade in is unseen until then.
    return this.#drives[0]?.move.from ?? this.initial.at(t);
  }

  /** Goes forward from the last known value, since a recursion through many interrupted drives would overflow. */
  #startValue(index: number): T {
    const drives = this.#drives;
    const known = this.#startValues;
    this.#bookmark ??= new Bookmark();
    const changedFrom = this.#bookmark.changedFrom(this.timeline as Timeline) - LOOK_AHEAD;
    if (changedFrom < Infinity)
      known.length = countWhile(Math.min(known.length, drives.length), (i) => drives[i].start < changedFrom);
    let first = index;
    while (first > 0 && known[first] === undefined && drives[first - 1].needsStartValue(drives[first].start)) first--;
    for (let i = first; i <= index; i++) known[i] ??= aside(() => this.#valueUnder(i - 1, drives[i].start));
    return known[index] as T;
  }
}
