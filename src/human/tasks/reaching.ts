// The layers of a limb: to a goal, round its elbow's circle, and back to rest.

import { Quat, turnAbout } from '../../math/quat.ts';
import { degrees, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { capitalised } from '../../math/words.ts';
import { ramp } from '../figure/loft.ts';
import { DOWN, type Effector, LAYOUTS, type Limb } from '../reach/chain.ts';
import { wrapped } from '../reach/elbow-circle.ts';
import { type Reach, type ReachGoal, solveReach } from '../reach/reach.ts';
import type { Body } from '../skeleton/body.ts';
import { blendPoses, type Pose, place, turned } from '../skeleton/pose.ts';
import { headingOf } from './footsteps.ts';
import { type Carriage, type Move, overFeet, squatAt, standingOn } from './moves.ts';
import type { Performer } from './performer.ts';
import { type Layer, remembered, type Slot } from './task.ts';

export type Goal = ReachGoal & { readonly limb: Limb; readonly effector: Effector; readonly orientation?: Quat };

/** From the progress of a cue to that of its motion. */
export type Easing = (progress: number) => number;

/** Seconds before the end of a walk at which the hand sets out. */
const LAST_STRETCH = 1.2;
/** The shares of a reach between which the limb comes to take the trunk as it is. */
const ARRIVING = [0.8, 1] as const;
/** Of an elbow, on the way to or from hanging. */
const MOST_FOLD = degrees(55);
/** A finger points with the palm half turned down. */
const POINTING_TWIST = degrees(45);

export function effectorAt(body: Body, pose: Pose, { limb, effector }: Pick<Goal, 'limb' | 'effector'>): Vec3 {
  const name = `${LAYOUTS[limb].side}${capitalised(effector)}` as 'leftWrist';
  return place(body, pose).points[name];
}

/** A reach that does not depend on how the wrist happened to be. */
export function solveAfresh(body: Body, pose: Pose, goal: Goal): Reach {
  const { isArm, joints } = LAYOUTS[goal.limb];
  const limit = body.limits[joints[2]];
  const wrist =
    isArm && goal.effector === 'fingertip' ? limit.limit(limit.rotationOf({ twist: POINTING_TWIST })) : Quat.IDENTITY;
  return solveReach(body, turned(pose, { [joints[2]]: wrist }), goal);
}

/** A pose with its limb as it will be once the trunk has done its part. Until then the goal may be out of the limb's range. */
function foreseen(body: Body, pose: Pose, goal: Goal): Pose {
  const { rotations } = solveAfresh(body, pose, { ...goal, restraint: 'waist' }).pose;
  return turned(pose, Object.fromEntries(LAYOUTS[goal.limb].joints.map((joint) => [joint, rotations[joint]])));
}

/** A reach that leaves the elbow as near as it can to where it is, or `swivel` from there. */
function solveNearby(body: Body, pose: Pose, goal: Goal, swivel = 0): Pose {
  const { joints, outward } = LAYOUTS[goal.limb];
  const natural = solveReach(body, pose, { ...goal, swivel: 0 });
  const { points, frames } = place(body, natural.pose);
  const line = vec.normalize(vec.sub(goal.orientation ? points[joints[2]] : goal.target, points[joints[0]]));
  const { x, y, z, w } = place(body, pose).frames[joints[0]].times(frames[joints[0]].inverse());
  const apart = 2 * Math.atan(vec.dot([x, y, z], line) / w);
  return solveReach(body, pose, { ...goal, swivel: natural.swivel + outward * apart + swivel }).pose;
}

/** Part of the way between two poses of a limb. An arm folds midway, so its hand comes over an edge and not up through it. */
function swung(from: Pose, to: Pose, share: number, limb?: Limb): Pose {
  const between = blendPoses(from, to, share);
  if (!limb || !LAYOUTS[limb].isArm) return between;
  const [shoulder, elbow] = LAYOUTS[limb].joints;
  const drop = ({ rotations }: Pose): number => -rotations[shoulder].times(rotations[elbow]).rotate(DOWN)[1];
  const fold =
    MOST_FOLD *
    Math.sin(Math.PI * share) *
    ramp(Math.max(drop(from), drop(to)), 0.75, 0.97) *
    ramp(Math.abs(drop(from) - drop(to)), 0, 0.35);
  const { rotations } = between;
  return turned(between, {
    [shoulder]: turnAbout(vec.X, 0.5 * fold).times(rotations[shoulder]),
    [elbow]: rotations[elbow].times(turnAbout(vec.X, -fold)),
  });
}

export interface Reaching extends Pick<Layer, 'slot' | 'persists' | 'touches'> {
  readonly ease: Easing;
  readonly isStraight: boolean;
  /** Whether the hand closes as it arrives. */
  readonly closes: boolean;
  goal(t: number): Goal;
}

export function reachLayer(performer: Performer, { ease, isStraight, closes, ...task }: Reaching): Layer {
  const { body } = performer;
  const { slot } = task;
  const origin = remembered(() => effectorAt(body, performer.poseAt(slot.start), task.goal(slot.start)));
  const shareAt = (t: number): number => {
    const isWalking = performer.moves
      .plannedBy(t)
      .some((planned) => planned.slot.cue === slot.cue && planned.move.lasts > LAST_STRETCH);
    const delay = isWalking && !isStraight ? Math.max(0, 1 - LAST_STRETCH / (slot.end - slot.start)) : 0;
    return ease(Math.max(0, slot.progress(t) - delay) / (1 - delay));
  };
  const apply: Layer['apply'] = ({ t, input, below, mayLean }) => {
    const [wanted, share] = [task.goal(t), shareAt(t)];
    const goal: Goal = { ...wanted, restraint: mayLean && wanted.restraint !== 'shoulder' ? 'waist' : 'shoulder' };
    const there = solveAfresh(body, input, goal).pose;
    if (share === 1) return there;
    const isHelped = !mayLean && wanted.restraint !== 'shoulder';
    const aim = isHelped ? blendPoses(foreseen(body, input, wanted), there, ramp(share, ...ARRIVING)) : there;
    const curved = swung(below, aim, share, isStraight ? undefined : goal.limb);
    if (!isStraight) return curved;
    const onLine = solveNearby(body, curved, {
      ...goal,
      orientation: undefined,
      target: vec.mix(origin(), goal.target, share),
    });
    // An arm that hangs straight would call on the trunk at once.
    return mayLean ? blendPoses(curved, onLine, ramp(share, 0, 0.15)) : onLine;
  };
  const curl: Layer['curl'] = (t, below, resting) => {
    const share = shareAt(t);
    if (closes) return mix(mix(below, 0.1, ramp(share, 0, 0.6)), 1, ramp(share, 0.85, 1));
    return mix(below, resting === 1 || task.goal(t).effector !== 'fingertip' ? resting : 0, ramp(share, 0, 0.8));
  };
  return { ...task, covers: true, apply, curl };
}

/** The steps and the squat that bring a goal within reach, if it needs any. */
export function approach(body: Body, from: Carriage, goalFor: (heading: number) => Goal): Move | undefined {
  if (from.state === 'sitting') return undefined;
  const here = overFeet(body, from);
  const solveFrom = (heading: number): Pose => solveAfresh(body, standingOn(body, here).pose, goalFor(heading)).pose;
  const headingIn = ({ rotations }: Pose): number => headingOf(rotations.pelvis.rotate(vec.X)) - Math.PI / 2;
  const pose = solveFrom(headingIn(solveFrom(here.heading)));
  const depth = body.limits.leftKnee.flexionOf(pose.rotations.leftKnee) / (0.9 * body.limits.leftKnee.range[1]);
  const { leftToe, rightToe } = place(body, pose).points;
  const heading = here.heading + wrapped(headingIn(pose) - here.heading);
  const [x, , z] = vec.addScaled(
    vec.mix(leftToe, rightToe, 0.5),
    [Math.sin(heading), 0, Math.cos(heading)],
    -body.offsets.leftToe[2],
  );
  const spot = { at: [x, here.at[1], z] as Vec3, heading };
  const stays = vec.distance(spot.at, here.at) + Math.abs(heading - here.heading) < 1e-3;
  if (stays && depth < 1e-6 && from.state !== 'squatting') return undefined;
  return squatAt(body, from, stays ? here : spot, depth < 1e-6 ? 0 : depth);
}

/** Takes the elbow or the knee round its circle, outward by an angle, while the hand or the foot stays as it is. */
export function swivelLayer(body: Body, slot: Slot, ease: Easing, limb: Limb, angleAt: (t: number) => number): Layer {
  const { joints, isArm } = LAYOUTS[limb];
  const apply: Layer['apply'] = ({ t, below }) => {
    const { points, frames } = place(body, below);
    const goal = { limb, target: points[joints[2]], orientation: frames[joints[2]], restraint: 'shoulder' } as const;
    return solveNearby(
      body,
      below,
      { ...goal, effector: isArm ? 'wrist' : 'ankle' },
      angleAt(t) * ease(slot.progress(t)),
    );
  };
  return { slot, apply };
}

/** Gives a part back to the whole body's own motion. */
export function restLayer(slot: Slot, ease: Easing, limb?: Limb): Layer {
  const shareAt = (t: number): number => ease(slot.progress(t));
  return {
    slot,
    covers: true,
    apply: ({ t, input, below }) => (shareAt(t) === 1 ? input : swung(below, input, shareAt(t), limb)),
    curl: (t, below, resting) => mix(below, resting, ramp(slot.progress(t), 0, 0.4)),
  };
}
