// What one plan leaves to the next: the values that variables had come to, and how fast they were changing.
import { Constant } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { scaled } from '../time/values.ts';
import type { AnyTrack, Reference } from './relations/terms.ts';
import type { Segment } from './segment.ts';
import type { Definition } from './tape.ts';

interface Kept {
  readonly value: unknown;
  /** Whether a rule has written it for any length of time. */
  readonly hasMoved: boolean;
}

export class Handover {
  /** The variables that some rule has written. The others still follow their first value. */
  readonly #kept: Map<AnyTrack, Kept>;
  readonly #previous: Segment | undefined;
  /** The last segment in which time passed. Those of no length change no rate. */
  readonly #lasting: Segment | undefined;
  readonly #asked = new Map<AnyTrack, unknown[]>();

  constructor(previous?: Segment) {
    const lasts = previous !== undefined && previous.end > previous.start;
    this.#previous = previous;
    this.#lasting = lasts || !previous ? previous : previous.handover.#lasting;
    this.#kept = new Map(previous ? previous.handover.#kept : []);
    previous?.within(() => {
      for (const track of previous.writers.keys()) {
        const hasMoved = lasts || this.#kept.get(track)?.hasMoved === true;
        this.#kept.set(track, { value: previous.read({ track, order: 0 }, previous.end), hasMoved });
      }
    });
  }

  /** What a variable is while no rule writes it. */
  stayOf(track: AnyTrack): Definition {
    const kept = this.#kept.get(track);
    return { term: kept ? new Constant(kept.value) : track.initial, timeline: track.timeline };
  }

  /** Rates count the seconds of the network. */
  valueAtStart(reference: Reference): unknown {
    const { track, order } = reference;
    const kept = this.#kept.get(track);
    if (kept && order === 0) return kept.value;
    const known = this.#asked.get(track) ?? [];
    this.#asked.set(track, known);
    known[order] ??= this.#workOut(reference, kept?.hasMoved ?? false);
    return known[order];
  }

  #workOut(reference: Reference, hasMoved: boolean): unknown {
    const { track, order } = reference;
    const source = (order === 0 ? this.#previous : this.#lasting) as Segment;
    if (order === 1 && !hasMoved && track.initialRate !== undefined) {
      const pace = (track.timeline as Timeline).paceOf(0, source.timeline);
      return scaled(track.initialRate, pace > 0 ? 1 / pace : 0);
    }
    return source.within(() => source.read(reference, source.end));
  }
}
