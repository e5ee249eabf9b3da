import type { Timeline } from '../../time/timeline.ts';
import type { Held } from '../relations/relation.ts';
import type { Reference } from '../relations/terms.ts';
import type { Task } from '../roster.ts';
import type { Stage } from '../stages.ts';
import type { Definition, Tape } from '../tape.ts';

/** What a block needs of the segment that it is part of. Times and rates are the network's. */
export interface Setting {
  readonly timeline: Timeline;
  readonly start: number;
  /** Live input may move it. */
  readonly end: number;
  /** Whether other takes of the film will make the same blocks, and can use their checkpoints. */
  readonly isShared: boolean;
  define(reference: Reference): Definition | undefined;
  newTape(define: (reference: Reference) => Definition | undefined): Tape;
  startValueOf(reference: Reference): unknown;
  heldIn(timeline: Timeline): Held;
}

export interface BlockPlan extends Stage {
  /** The same in every take of the film. */
  readonly id: string;
  /** Animations that the plan has no room for. Constraints that repeat each other may still leave them some. */
  readonly idle: readonly Task[];
}
