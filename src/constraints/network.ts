// Variables that constraints tie together, through the whole film. Its plans are made in order, as far as is read.
import { countWhile } from '../math/scalar.ts';
import { Bookmark } from '../time/bookmark.ts';
import type { Drive } from '../time/drive.ts';
import { aside, noteBreak, noteReach, noting } from '../time/evaluation.ts';
import { type Cue, hasReached, type Timeline } from '../time/timeline.ts';
import { scaled } from '../time/values.ts';
import type { Assertion } from './assertion.ts';
import { Handover } from './handover.ts';
import { Hierarchy, type Standing } from './hierarchy.ts';
import { overruled, readsAhead } from './messages.ts';
import type { AnyTrack } from './relations/terms.ts';
import { changesOfAssertion, changesOfDrive, Schedule } from './schedule.ts';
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
  return numbered.sort((a, b) => a.track.birth - b.track.birth || a.number - b.number).map(({ track }) => track);
}

/** A segment, and what its planning left. */
interface Planned {
  readonly segment: Segment;
  readonly standing: Standing;
  /** The latest time of the take at which an input would change what it starts from. */
  readonly reach: number;
}

export class Network {
  readonly #id: string;
  readonly #common: Common & { readonly tracks: Set<AnyTrack> };
  readonly #schedule: Schedule;
  readonly #bookmark = new Bookmark();
  #tracks: readonly AnyTrack[];
  #hierarchy: Hierarchy;
  #planned: Planned[] = [];
  /** Why no more can be planned. Earlier times can still be read. */
  #failure: unknown;
  #isFinishing = false;

  constructor(assertions: readonly Assertion[], tracks: readonly AnyTrack[], isShared: boolean) {
    const timeline = [...assertions, ...tracks].map((it) => it.timeline as Timeline).reduce(commonTimeline);
    const ordered = inOrderOfMaking(tracks);
    this.#id = `${NETWORK_ID}${ordered[0].id}`;
    this.#common = { timeline, tracks: new Set(tracks), isShared };
    this.#schedule = new Schedule([
      ...assertions.flatMap((assertion) => changesOfAssertion(assertion, timeline)),
      ...ordered.flatMap((track) => track.drives.flatMap((drive) => changesOfDrive(track, drive, timeline))),
    ]);
    this.#bookmark.changedFrom(timeline);
    this.#tracks = ordered;
    this.#hierarchy = new Hierarchy(ordered);
  }

  /** Takes over what a network of the same variables worked out for the time before some cues that have been added. */
  resume(earlier: Network, added: readonly Cue[]): void {
    const { timeline, tracks } = earlier.#common;
    const isAlike = tracks.size === this.#tracks.length && this.#tracks.every((track) => tracks.has(track));
    if (!isAlike || timeline !== this.#common.timeline) return;
    const until = added.reduce((first, cue) => Math.min(first, cue.timeline.convert(cue.start, timeline)), Infinity);
    const count = countWhile(earlier.#planned.length, (i) => !hasReached(earlier.#planned[i].segment.end, until));
    this.#planned = earlier.#planned.slice(0, count);
    this.#hierarchy = new Hierarchy(this.#tracks, this.#planned.at(-1)?.standing);
  }

  /** Whether an assertion or a variable can be added to it as it is. */
  canHold({ timeline }: Assertion | AnyTrack): boolean {
    return commonTimeline(this.#common.timeline, timeline as Timeline) === this.#common.timeline;
  }

  /** Takes in a variable that has no past but its first value, or lets it out. Earlier plans hold with or without it. */
  enlist(track: AnyTrack, isAdded: boolean): void {
    const { tracks } = this.#common;
    if (isAdded) tracks.add(track);
    else tracks.delete(track);
    this.#tracks = inOrderOfMaking([...tracks]);
    this.#hierarchy = new Hierarchy(this.#tracks, this.#planned.at(-1)?.standing);
    for (const drive of track.drives) this.redrive(track, drive, isAdded);
  }

  /** Adds an assertion that live input has made, or takes it out. */
  reassert(assertion: Assertion, isAdded: boolean): void {
    this.#schedule.amend(changesOfAssertion(assertion, this.#common.timeline), isAdded);
  }

  redrive(track: AnyTrack, drive: Drive<unknown>, isAdded: boolean): void {
    this.#schedule.amend(changesOfDrive(track, drive, this.#common.timeline), isAdded);
  }

  /** Throws if any of its variables cannot be worked out at a time of `timeline`. */
  check(t: number, timeline: Timeline): void {
    for (const track of this.#tracks) this.valueAt(track, timeline.convert(t, track.timeline as Timeline), 0);
  }

  /** A variable's value or derivative, in its own time. */
  valueAt(track: AnyTrack, t: number, order: number): unknown {
    const { timeline } = this.#common;
    const own = track.timeline as Timeline;
    // Before the film, as a trail or a delay looks, things are as they are when it opens.
    const time = Math.max(0, own.convert(t, timeline));
    const { segment, reach } = this.#plannedAt(time);
    own.noteRead(t);
    noteReach(reach);
    noteBreak(own === timeline ? segment.end : timeline.convert(segment.end, own));
    const value = segment.read({ track, order }, time);
    return order === 0 || own === timeline ? value : scaled(value, own.paceOf(t, timeline) ** order);
  }

  /** Drops the plans that live input has spoilt. The last that is left goes on, with all that it has integrated. */
  #catchUp(): void {
    const { timeline } = this.#common;
    const from = this.#bookmark.changedFrom(timeline);
    if (from === Infinity) return;
    const [planned, inTake] = [this.#planned, timeline.convert(from, timeline.score.root)];
    this.#schedule.update(from);
    const survives = ({ segment, reach }: Planned): boolean =>
      !hasReached(segment.start, from) && !hasReached(reach, inTake);
    planned.length = countWhile(planned.length, (i) => survives(planned[i]));
    planned.at(-1)?.segment.reopen(this.#schedule.stretches[planned.length - 1].end);
    this.#failure = undefined;
  }

  #plannedAt(t: number): Planned {
    this.#catchUp();
    const [planned, { stretches }] = [this.#planned, this.#schedule];
    const index = countWhile(stretches.length, (i) => hasReached(t, stretches[i].start)) - 1;
    while (planned.length <= index) {
      if (this.#failure) throw this.#failure;
      const last = planned.at(-1);
      if (this.#isFinishing) throw readsAhead((last as Planned).segment.end);
      aside(() => this.#planNext(last, last ? this.#finish(last) : -Infinity));
    }
    return planned[index];
  }

  /** Gives the reach of what it leaves. */
  #finish({ segment, reach }: Planned): number {
    this.#isFinishing = true;
    try {
      return Math.max(reach, noting(() => segment.finish()).reach);
    } finally {
      this.#isFinishing = false;
    }
  }

  #planNext(last: Planned | undefined, reach: number): void {
    const index = this.#planned.length;
    const [stretch, handover] = [this.#schedule.stretches[index], new Handover(last?.segment)];
    const { score } = this.#common.timeline;
    // The planner breaks ties by what it did before, which must not depend on how often input has had it go back.
    if (score.isInteractive) this.#hierarchy = new Hierarchy(this.#tracks, last?.standing);
    try {
      const plan = this.#hierarchy.advance(stretch, (track) => handover.valueAtStart({ track, order: 0 }));
      const segment = new Segment(this.#common, { ...stretch, id: `${this.#id}/${index}`, plan, handover });
      this.#planned.push({ segment, standing: this.#hierarchy.standing, reach });
      for (const { task, rivals } of plan.overruled) {
        const driven = task.rule.driven as AnyTrack;
        if (!segment.unknowns.has(driven)) score.warn(`overruled ${driven.id}`, () => overruled(task.rule, rivals));
      }
    } catch (thrown) {
      this.#failure = thrown;
      throw thrown;
    }
  }
}
