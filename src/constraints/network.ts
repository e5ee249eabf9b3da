// Variables that constraints tie together, through the whole film. Its plans are made in order, as far as is read.
import { countWhile } from '../math/scalar.ts';
import { noteBreak } from '../time/evaluation.ts';
import { type Cue, hasReached, type Timeline } from '../time/timeline.ts';
import { scaled } from '../time/values.ts';
import type { Assertion } from './assertion.ts';
import { Handover } from './handover.ts';
import { Hierarchy, type Standing } from './hierarchy.ts';
import { overruled, readsAhead } from './messages.ts';
import type { AnyTrack } from './relations/terms.ts';
import { type Stretch, scheduleOf } from './schedule.ts';
import { type Common, Segment } from './segment.ts';

/** How the ids of the simulations that networks make begin. */
export const NETWORK_ID = 'constraints/';

/** The innermost film that holds both. */
function commonTimeline(a: Timeline, b: Timeline): Timeline {
  let outer = a;
  while (outer.parent && !b.id.startsWith(outer.id)) outer = outer.parent;
  return outer;
}

function inOrderOfMaking(tracks: readonly AnyTrack[]): AnyTrack[] {
  const numbered = tracks.map((track) => ({ track, number: Number(/\d+$/.exec(String(track.id))) }));
  return numbered.sort((a, b) => a.number - b.number).map(({ track }) => track);
}

export class Network {
  readonly #id: string;
  readonly #common: Common;
  readonly #stretches: readonly Stretch[];
  readonly #tracks: readonly AnyTrack[];
  #hierarchy: Hierarchy;
  #segments: Segment[] = [];
  /** The state of the hierarchy after each segment was planned. */
  #standings: Standing[] = [];
  /** Why no more can be planned. Earlier times can still be read. */
  #failure: unknown;
  #isFinishing = false;

  constructor(assertions: readonly Assertion[], tracks: readonly AnyTrack[], isShared: boolean) {
    const timeline = [...assertions, ...tracks].map((it) => it.timeline as Timeline).reduce(commonTimeline);
    const ordered = inOrderOfMaking(tracks);
    this.#id = `${NETWORK_ID}${ordered[0].id}`;
    this.#common = { timeline, tracks: new Set(tracks), isShared };
    this.#stretches = scheduleOf(assertions, ordered, timeline);
    this.#tracks = ordered;
    this.#hierarchy = new Hierarchy(ordered);
  }

  /** Takes over what a network of the same variables worked out for the time before some cues that have been added. */
  resume(earlier: Network, added: readonly Cue[]): void {
    const { timeline, tracks } = earlier.#common;
    const isAlike = tracks.size === this.#tracks.length && this.#tracks.every((track) => tracks.has(track));
    if (!isAlike || timeline !== this.#common.timeline) return;
    const until = added.reduce((first, cue) => Math.min(first, cue.timeline.convert(cue.start, timeline)), Infinity);
    const count = countWhile(earlier.#segments.length, (i) => !hasReached(earlier.#segments[i].end, until));
    this.#segments = earlier.#segments.slice(0, count);
    this.#standings = earlier.#standings.slice(0, count);
    this.#hierarchy = new Hierarchy(this.#tracks, this.#standings.at(-1));
  }

  /** A variable's value or derivative, in its own time. */
  valueAt(track: AnyTrack, t: number, order: number): unknown {
    const { timeline } = this.#common;
    const own = track.timeline as Timeline;
    // Before the film, as a trail or a delay looks, things are as they are when it opens.
    const time = Math.max(0, own.convert(t, timeline));
    const segment = this.#segmentAt(time);
    noteBreak(own === timeline ? segment.end : timeline.convert(segment.end, own));
    const value = segment.read({ track, order }, time);
    return order === 0 || own === timeline ? value : scaled(value, own.paceOf(t, timeline) ** order);
  }

  #segmentAt(t: number): Segment {
    const stretches = this.#stretches;
    const index = countWhile(stretches.length, (i) => hasReached(t, stretches[i].start)) - 1;
    while (this.#segments.length <= index) {
      if (this.#failure) throw this.#failure;
      if (this.#isFinishing) throw readsAhead(this.#segments[this.#segments.length - 1].end);
      this.#isFinishing = true;
      try {
        this.#segments.at(-1)?.finish();
      } finally {
        this.#isFinishing = false;
      }
      this.#planNext(new Handover(this.#segments.at(-1)));
    }
    return this.#segments[index];
  }

  #planNext(handover: Handover): void {
    const index = this.#segments.length;
    const stretch = this.#stretches[index];
    try {
      const plan = this.#hierarchy.advance(stretch, (track) => handover.valueAtStart({ track, order: 0 }));
      const segment = new Segment(this.#common, { ...stretch, id: `${this.#id}/${index}`, plan, handover });
      this.#segments.push(segment);
      this.#standings.push(this.#hierarchy.standing);
      for (const { task, rivals } of plan.overruled) {
        const driven = task.rule.driven as AnyTrack;
        if (segment.unknowns.has(driven)) continue;
        this.#common.timeline.score.warn(`overruled ${driven.id}`, () => overruled(task.rule, rivals));
      }
    } catch (thrown) {
      this.#failure = thrown;
      throw thrown;
    }
  }
}
