// What each hand has grasped, and how that thing follows it.

import * as mat from '../../math/mat4.ts';
import type { Quat } from '../../math/quat.ts';
import { turnAbout } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Handle } from '../../scene/handle.ts';
import type { Placed } from '../../scene/placed.ts';
import { inTrial } from '../../time/evaluation.ts';
import { signal } from '../../time/signal.ts';
import { ramp } from '../figure/loft.ts';
import { solveReach } from '../reach/reach.ts';
import { SIGN, type Side } from '../skeleton/joints.ts';
import { blendPoses, type Pose, place } from '../skeleton/pose.ts';
import type { Performer } from './performer.ts';
import { MOMENT, remembered, type Slot } from './task.ts';

/** A thing in a hand, from the end of its `slot`. */
export interface Load {
  readonly side: Side;
  readonly slot: Slot;
  readonly thing: Handle;
  /** It turns only as the person does, like a full cup, and not with the hand. */
  readonly isLevel: boolean;
  /** For a thing in both hands, half of the distance between them. */
  readonly halfWidth?: () => number;
  /** From the thing to the hand that has it. */
  readonly offset: () => mat.Mat4;
}

/** Seconds in which an arm forgets a load. */
const UNBURDENING = 0.6;

export class Hands {
  readonly #performer: Performer;
  readonly #loads: Load[] = [];
  readonly #releases: { readonly side: Side; readonly slot: Slot }[] = [];

  constructor(performer: Performer) {
    this.#performer = performer;
  }

  /** Makes a thing follow a hand from the end of a cue until it is released. Then it stays, until something else moves it. */
  take(given: Omit<Load, 'offset'>): void {
    const { slot, thing } = given;
    const { placed } = this.#performer;
    const offset = remembered(() => {
      const then = slot.end - MOMENT;
      // By the script alone, since a simulation that moves the thing will depend on this.
      const time = placed.run.timeline.convert(then, thing.placed.run.timeline);
      const own = inTrial(() => mat.multiply(thing.placed.parentMatrix(time), thing.placed.scriptedMatrix(time)));
      return mat.multiply(mat.invert(this.#handAt(load, then)) ?? mat.IDENTITY, own);
    });
    const load: Load = { ...given, offset };
    this.#loads.push(load);
    const { timeline, start, lasts } = slot.cue;
    const carried = signal((local) => {
      const t = Math.min(timeline.convert(local, placed.run.timeline), this.#endOf(load));
      return mat.decompose(mat.multiply(this.#handAt(load, t), offset()));
    });
    const follows = {
      position: carried.map(({ position }) => position),
      rotation: carried.map(({ rotation }) => rotation),
    };
    thing.set(follows).schedule(timeline, start + lasts);
  }

  /** All that they ever carry. */
  get things(): Placed[] {
    return this.#loads.map(({ thing }) => thing.placed);
  }

  release(side: Side, slot: Slot): void {
    this.#releases.push({ side, slot });
  }

  loadAt(side: Side, t: number): Load | undefined {
    return this.#loads.findLast((load) => load.side === side && t >= load.slot.end - 1e-9 && t <= this.#endOf(load));
  }

  /** From 0 for an empty hand to 1 for one that carries something. */
  gripAt(side: Side, t: number): number {
    return this.#burdenAt(side, t)?.share ?? 0;
  }

  /** The pose of an arm that has no task: as it is, or with its load held in front. */
  resting(side: Side, pose: Pose, t: number): Pose {
    const { load, share } = this.#burdenAt(side, t) ?? {};
    if (!load || !share) return pose;
    const { body } = this.#performer;
    const { points, frames } = place(body, pose);
    const { offsets, measures, suit } = body;
    const half = load.halfWidth?.();
    const ahead = Math.max(
      measures.forearmcenterofgriplength + 0.03,
      0.6 * measures.waistdepth + (half ?? 0) + (suit?.thickness ?? 0),
    );
    const target = vec.add(
      points.chest,
      frames.chest.rotate([SIGN[side] * (half ?? offsets.leftShoulder[0]), -0.11, ahead]),
    );
    return blendPoses(
      pose,
      solveReach(body, pose, { limb: `${side}Arm`, target, effector: 'grip', restraint: 'shoulder' }).pose,
      share,
    );
  }

  /** From the grip to the origin of a level load, in the figure's axes, for someone who faces `heading`. */
  overhang({ offset, isLevel }: Load, heading: number): Vec3 {
    return isLevel ? turnAbout(vec.Y, heading).rotate(mat.origin(offset())) : vec.ZERO;
  }

  #burdenAt(side: Side, t: number): { readonly load: Load; readonly share: number } | undefined {
    const shareOf = (load: Load): number =>
      ramp(load.slot.progress(t), 0.7, 1) * ramp(t - this.#endOf(load), UNBURDENING, 0);
    const load = this.#loads.findLast((each) => each.side === side && shareOf(each) > 0);
    return load && { load, share: shareOf(load) };
  }

  /** A hand lets go when told to, or to take something else. */
  #endOf(load: Load): number {
    const later = [...this.#releases, ...this.#loads.filter((other) => other !== load)];
    const times = later.filter(({ side }) => side === load.side).map(({ slot }) => slot.start);
    return Math.min(...times.filter((start) => start >= load.slot.end - 1e-9));
  }

  #handAt({ side, isLevel }: Pick<Load, 'side' | 'isLevel'>, t: number): mat.Mat4 {
    const performer = this.#performer;
    const { points, frames } = place(performer.body, performer.poseAt(t));
    const rotation: Quat = isLevel ? turnAbout(vec.Y, performer.moves.at(t).heading) : frames[`${side}Wrist`];
    return mat.multiply(performer.toWorld(t), mat.compose({ position: points[`${side}Grip`], rotation }));
  }
}
