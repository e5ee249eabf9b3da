import { countWhile } from '../../math/scalar.ts';
import { Bookmark } from '../../time/bookmark.ts';
import { hasReached, INSTANT, type Timeline } from '../../time/timeline.ts';
import type { Member } from './member.ts';

/** How far short of a cue a step reads the script, so that it sees nothing of what the cue begins. */
const MARGIN = 4 * INSTANT;

/** A step that would leave less than this share of itself before a cue is shared evenly with the next. */
const SLIVER = 0.25;

/** How long a look at the script gives the guided points' rates at a cue, in seconds of film. */
export const GLANCE = 1e-3;

function builtMoments(timeline: Timeline, all: readonly Member[]): number[] {
  const members = all.filter(({ birth }) => birth === 0);
  const own = members.map((member) => member.moments().filter(Number.isFinite));
  const moments = own.flat();
  // Other cues are ignored where they can be, so that a new caption or camera move changes no bit of the motion.
  if (members.some((member, i) => own[i].some((t) => member.varies(t)))) {
    for (const cue of timeline.score.cues) {
      if (cue.kind === 'add' || cue.kind === 'remove' || cue.kind === 'camera') continue;
      for (const t of [cue.start, cue.start + cue.lasts]) moments.push(cue.timeline.convert(t, timeline));
    }
  }
  return [0, ...moments].sort((a, b) => a - b);
}

/**
 * The cues that concern a simulation, and all live ones. They cut its time into segments, in each of which it starts
 * its grid anew. It must be made before the first input, or by it.
 */
export class Schedule {
  /** When each segment starts. */
  readonly starts: number[] = [];
  /** The latest time at which a cue would have changed the last step. */
  foresight = 0;
  readonly #timeline: Timeline;
  readonly #edition: number;
  readonly #built: readonly number[];
  readonly #bookmark = new Bookmark();
  #cueRevision = -1;

  /** `known` is kept if only live input has changed the score since. */
  static of(timeline: Timeline, members: readonly Member[], known?: Schedule): Schedule {
    const schedule = known && known.#edition === timeline.score.edition ? known : new Schedule(timeline, members);
    schedule.update();
    return schedule;
  }

  private constructor(timeline: Timeline, members: readonly Member[]) {
    this.#timeline = timeline;
    this.#edition = timeline.score.edition;
    this.#built = builtMoments(timeline, members);
  }

  /** Takes in live cues, and says whether there were any to. */
  update(): boolean {
    const [{ starts }, built, timeline] = [this, this.#built, this.#timeline];
    const { liveMoments: live, root, cueRevision } = timeline.score;
    if (this.#cueRevision === cueRevision) return false;
    this.#cueRevision = cueRevision;
    const from = this.#bookmark.changedFrom(timeline) - 4 * MARGIN;
    starts.length = countWhile(starts.length, (i) => starts[i] < from);
    const [last, local] = [starts.at(-1) ?? -Infinity, (t: number): number => root.convert(t, timeline)];
    const later = [
      ...built.slice(countWhile(built.length, (i) => built[i] <= last)),
      ...live.slice(countWhile(live.length, (i) => local(live[i]) <= last)).map(local),
    ];
    for (const moment of later.sort((a, b) => a - b)) {
      if (!(moment < (starts.at(-1) ?? -Infinity) + 2 * MARGIN)) starts.push(moment);
      else starts[starts.length - 1] = moment;
    }
    return true;
  }

  segmentAt(t: number): number {
    return Math.max(0, countWhile(this.starts.length, (i) => hasReached(t, this.starts[i])) - 1);
  }

  /** Whether a moment is the one at which a segment starts. */
  begins(segment: number, moment: number): boolean {
    return moment !== Infinity && this.segmentAt(moment) === segment;
  }

  #end(segment: number): number {
    return this.starts[segment + 1] ?? Infinity;
  }

  /** Where a step from `t` ends, if it may be `longest` long. */
  endOfStep(segment: number, t: number, longest: number): number {
    const left = this.#end(segment) - t;
    this.foresight = t + Math.max(longest * (1 + SLIVER), GLANCE) + 8 * MARGIN;
    if (left <= longest + 2 * MARGIN) return this.#end(segment);
    return t + (left < longest * (1 + SLIVER) ? left / 2 : longest);
  }

  /** `t`, or the latest time at which the script still belongs to the segment. */
  within(segment: number, t: number): number {
    return Math.min(t, this.#end(segment) - MARGIN);
  }
}
