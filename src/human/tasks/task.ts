// What the score holds for one person: tasks on tracks that overlap.
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import { evaluation } from '../../time/evaluation.ts';
import type { Cue, Timeline } from '../../time/timeline.ts';
import type { Limb } from '../reach/chain.ts';
import type { ReachGoal } from '../reach/reach.ts';
import type { Pose } from '../skeleton/pose.ts';
import type { Carriage, Move } from './moves.ts';

/** A part of the body that does one thing at a time. `body` is the whole, as it walks, sits and stands. */
export type TrackName = 'body' | 'trunk' | 'head' | Limb;

/** Just before something happens. What takes no time is done by then. */
export const MOMENT = 1e-6;

/** A cue, in the time of the person whom it is for. */
export class Slot {
  readonly cue: Cue;
  readonly #timeline: Timeline;

  constructor(cue: Cue, timeline: Timeline) {
    this.cue = cue;
    this.#timeline = timeline;
  }

  get start(): number {
    return this.cue.timeline.convert(this.cue.start, this.#timeline);
  }

  get end(): number {
    return this.cue.timeline.convert(this.cue.start + this.cue.lasts, this.#timeline);
  }

  /** One that takes time has not begun at its start, so it can ask how things stand then. */
  hasBegun(t: number): boolean {
    return t > this.start - (this.cue.lasts > 0 ? 0 : 2 * MOMENT);
  }

  progress(t: number): number {
    const { start, end } = this;
    return end > start ? clamp((t - start) / (end - start), 0, 1) : Number(this.hasBegun(t));
  }

  /** The time at which to read the signals that came with it. */
  local(t: number): number {
    return this.#timeline.convert(t, this.cue.timeline);
  }
}

/** A task of the whole body. */
export interface Locomotion {
  readonly slot: Slot;
  /** It only serves a limb's task, so it gives way to any other that is under way. */
  readonly isImplied?: boolean;
  /** Nothing, if there is no need to move. */
  plan(from: Carriage): Move | undefined;
}

/** What a layer works on. */
export interface Layering {
  readonly t: number;
  /** The pose before any layer of this track. */
  readonly input: Pose;
  /** The pose with the earlier layers. */
  readonly below: Pose;
  /** Whether the trunk may still lean. Arms are done twice: to find the lean, then with the trunk held. */
  readonly mayLean: boolean;
}

/** A task of one part, which takes over from the earlier ones on its track. */
export interface Layer {
  readonly slot: Slot;
  /** Once it is done, earlier layers no longer show. */
  readonly covers?: boolean;
  /** It outlasts the next move of the whole body, which ends any other. */
  readonly persists?: boolean;
  /** The node that it touches on purpose. */
  readonly touches?: Placed;
  apply(layering: Layering): Pose;
  /** How far the hand is closed, given how it is `below`, and at rest. */
  curl?(t: number, below: number, resting: number): number;
  /** Where the limb is meant to be, in the figure's axes. */
  goal?(t: number): ReachGoal;
  /** Where the eyes are turned, given where they are `below` and how the head is. */
  gaze?(t: number, below: Vec3, pose: Pose): Vec3;
}

/** `work`, done again only when a score has changed. */
export function remembered<T>(work: () => T): () => T {
  let last: { readonly revision: number; readonly value: T } | undefined;
  return () => {
    if (last?.revision !== evaluation.revision) last = { value: work(), revision: evaluation.revision };
    return last.value;
  };
}
