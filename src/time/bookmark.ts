import { evaluation } from './evaluation.ts';
import type { Score } from './score.ts';
import type { Timeline } from './timeline.ts';

/** Seconds before a change from which plain values are read again, since it may have cut a simulation's step short. */
export const LOOK_AHEAD = 0.125;

/** Tells a cache how much of it the changes to a score have left. */
export class Bookmark {
  #score: Score | undefined;
  #revision = -1;
  #context = -1;

  /** As `changedFrom`, for plain values that were read from signals. */
  valuesChangedFrom(timeline: Timeline): number {
    if (this.#context === evaluation.context) return Infinity;
    this.#context = evaluation.context;
    const from = this.changedFrom(timeline);
    return from < Infinity || timeline.score.isInteractive ? from - LOOK_AHEAD : -Infinity;
  }

  /** The local time from which things may differ since it last asked: Infinity for none, and -Infinity for all. */
  changedFrom(timeline: Timeline): number {
    const { score } = timeline;
    if (score === this.#score && score.revision === this.#revision) return Infinity;
    const from = score === this.#score ? score.changedSince(this.#revision) : -Infinity;
    [this.#score, this.#revision] = [score, score.revision];
    return Number.isFinite(from) ? score.root.convert(from, timeline) : from;
  }
}
