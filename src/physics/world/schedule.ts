import { countWhile } from '../../math/scalar.ts';
import { hasReached, INSTANT, type Timeline } from '../../time/timeline.ts';
import type { Member } from './member.ts';

/** How far short of a cue a step reads the script, so that it sees nothing of what the cue begins. */
const MARGIN = 4 * INSTANT;

/** A step that would leave less than this share of itself before a cue is shared evenly with the next. */
const SLIVER = 0.25;

/** The cues that concern a simulation. They cut its time into segments, in each of which it starts its grid anew. */
export class Schedule {
  /** When each segment starts. */
  readonly starts: number[] = [];

  constructor(timeline: Timeline, members: readonly Member[]) {
    const own = members.map((member) => member.moments().filter(Number.isFinite));
    const moments = own.flat();
    // Other cues are ignored where they can be, so that a new caption or camera move changes no bit of the motion.
    if (members.some((member, i) => own[i].some((t) => member.varies(t)))) {
      for (const cue of timeline.score.cues) {
        if (cue.kind === 'add' || cue.kind === 'remove' || cue.kind === 'camera') continue;
        for (const t of [cue.start, cue.start + cue.lasts]) moments.push(cue.timeline.convert(t, timeline));
      }
    }
    for (const moment of [0, ...moments].sort((a, b) => a - b)) {
      if (!(moment < (this.starts.at(-1) ?? -Infinity) + 2 * MARGIN)) this.starts.push(moment);
      else this.starts[this.starts.length - 1] = moment;
    }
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
    if (left <= longest + 2 * MARGIN) return this.#end(segment);
    return t + (left < longest * (1 + SLIVER) ? left / 2 : longest);
  }

  /** `t`, or the latest time at which the script still belongs to the segment. */
  within(segment: number, t: number): number {
    return Math.min(t, this.#end(segment) - MARGIN);
  }
}
