// What one plan leaves to the next: the values that variables had come to, and how fast they were changing.
import { Constant } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { scaled } from '../time/values.ts';
import type { AnyTrack, Reference } from './relations/terms.ts';
import type { Segment } from './segment.ts';
import type { Definition } from './tape.ts';

/** The last segment that wrote a variable. */
interface Kept {
  readonly writer: Segment;
  /** Whether a rule has written it for any length of time. */
  readonly hasMoved: boolean;
}

export class Handover {
  /** The variables that some rule has written. The others still follow their first value. */
  readonly #kept: Map<AnyTrack, Kept>;
  readonly #previous: Segment | undefined;
  /** The last segment in which time passed. Those of no length change no rate. */
  readonly #lasting: Segment | undefined;

  constructor(previous?: Segment) {
    const lasts = previous !== undefined && previous.end > previous.start;
    this.#previous = previous;
    this.#lasting = lasts || !previous ? previous : previous.handover.#lasting;
    this.#kept = new Map(previous ? previous.handover.#kept : []);
    for (const track of previous?.writers.keys() ?? []) {
      const hasMoved = lasts || this.#kept.get(track)?.hasMoved === true;
      this.#kept.set(track, { writer: previous as Segment, hasMoved });
    }
  }

  /** What a variable is while no rule writes it. */
  stayOf(track: AnyTrack): Definition {
    const term = this.#kept.has(track) ? new Constant(this.valueAtStart({ track, order: 0 })) : track.initial;
    return { term, timeline: track.timeline };
  }

  /** Rates count the seconds of the network. */
  valueAtStart(reference: Reference): unknown {
    const { track, order } = reference;
    const kept = this.#kept.get(track);
    const lasting = this.#lasting as Segment;
    if (order === 0) return (kept?.writer ?? (this.#previous as Segment)).lastValueOf(reference);
    if (order > 1 || kept?.hasMoved || track.initialRate === undefined) return lasting.lastValueOf(reference);
    const own = track.timeline as Timeline;
    const pace = own.paceOf(0, lasting.timeline);
    return scaled(track.initialRate.at(lasting.timeline.convert(lasting.end, own)), pace > 0 ? 1 / pace : 0);
  }
}
