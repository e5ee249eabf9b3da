import { clamp } from '../math/scalar.ts';
import type { Site } from '../math/site.ts';
import { noteReach } from './evaluation.ts';
import type { Score } from './score.ts';

/** Times this close are one moment, so that a cue at 0.1 + 0.2 is in the frame at 9 / 30. */
export const INSTANT = 1e-9;

export function hasReached(t: number, moment: number): boolean {
  return t >= moment - INSTANT;
}

/** The sum of two times, without the dust that adding decimals leaves. */
export function addTimes(a: number, b: number): number {
  const sum = a + b;
  const tidy = Number(sum.toPrecision(12));
  return Math.abs(tidy - sum) <= 8 * Number.EPSILON * Math.abs(sum) ? tidy : sum;
}

/** Something that the score says happens, in the local time of its timeline. */
export interface Cue {
  /** The same in every take of the film. */
  readonly id: string;
  readonly kind: string;
  readonly timeline: Timeline;
  readonly start: number;
  readonly lasts: number;
  readonly site: Site;
}

/** How a film that another runs is played: local time goes from `from` to `to` at `rate`, starting at `start`. */
export interface Playback {
  readonly start: number;
  readonly rate: number;
  readonly from: number;
  readonly to: number;
}

/** The local time of one run of one film. */
export class Timeline {
  readonly score: Score;
  readonly parent: Timeline | undefined;
  readonly id: string;
  /** When its last cue so far is over. */
  end = 0;
  #playback: Playback = { start: 0, rate: 1, from: 0, to: Infinity };
  readonly #counts = new Map<string, number>();

  constructor(score: Score, parent?: Timeline) {
    this.score = score;
    this.parent = parent;
    this.id = parent ? `${parent.newId('film')}/` : '';
  }

  /** An id that depends only on how many of its kind this timeline made before, or on the input that makes it. */
  newId(kind: string): string {
    if (this.score.journal.current) return this.id + this.score.journal.newId(kind);
    const count = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, count);
    return `${this.id}${kind}${count}`;
  }

  /** Writes a cue into the score. */
  cue(kind: string, { start, lasts = 0, site }: { start: number; lasts?: number; site: Site }): Cue {
    const cue = { id: this.newId('cue'), kind, timeline: this, start, lasts, site };
    this.extendTo(addTimes(start, lasts));
    this.score.record(cue);
    return cue;
  }

  /** Makes it last until a time. What comes of live input does not change a film's length. */
  extendTo(t: number): void {
    if (!this.score.journal.current) this.end = Math.max(this.end, t);
  }

  /** Says that something which input can change was read at a local time. */
  noteRead(t: number): void {
    if (this.score.isInteractive) noteReach(this.convert(t, this.score.root));
  }

  get playback(): Playback {
    return this.#playback;
  }

  /** A film's rate is known only once it is built, so this may be set twice. */
  set playback(playback: Playback) {
    this.#playback = playback;
    this.score.retime();
  }

  /** Outside its run, a film's time stands still at its first or last moment. */
  fromParent(t: number): number {
    const { start, rate, from, to } = this.#playback;
    return clamp(from + (t - start) * rate, from, to);
  }

  toParent(t: number): number {
    const { start, rate, from } = this.#playback;
    return rate > 0 ? start + (t - from) / rate : start;
  }

  /** The local time at a time of the take. */
  fromTake(t: number): number {
    return this.parent ? this.fromParent(this.parent.fromTake(t)) : t;
  }

  /** A local time as a time of another timeline of the same score. */
  convert(t: number, other: Timeline): number {
    if (other === this) return t;
    if (this.parent && !other.#isWithin(this)) return this.parent.convert(this.toParent(t), other);
    return other.parent ? other.fromParent(this.convert(t, other.parent)) : t;
  }

  /** How fast the time of another timeline runs just after a local time. */
  paceOf(t: number, other: Timeline): number {
    if (other === this) return 1;
    if (this.parent && !other.#isWithin(this)) {
      const { rate } = this.#playback;
      return rate > 0 ? this.parent.paceOf(this.toParent(t), other) / rate : 0;
    }
    if (!other.parent) return 1;
    const { start, rate, to } = other.#playback;
    const outer = this.convert(t, other.parent);
    const isPlaying = hasReached(outer, start) && !hasReached(outer, other.toParent(to));
    return isPlaying ? rate * this.paceOf(t, other.parent) : 0;
  }

  #isWithin(other: Timeline): boolean {
    if (this === other) return true;
    return this.parent ? this.parent.#isWithin(other) : false;
  }
}
