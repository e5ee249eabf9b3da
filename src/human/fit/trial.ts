// One body's try at one target of a workplace.
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Collision, collisionsOf } from '../contact/collisions.ts';
import type { Workplace } from '../contact/workplace.ts';
import { DOWN, LAYOUTS, type Limb } from '../reach/chain.ts';
import { type Reach, type ReachGoal, solveReach } from '../reach/reach.ts';
import { facing } from '../sight/gaze.ts';
import { type Angles, setAngles } from '../skeleton/angles.ts';
import type { Body } from '../skeleton/body.ts';
import { SIGN } from '../skeleton/joints.ts';
import { type Pose, place, turned } from '../skeleton/pose.ts';
import { type Posture, postured, type Station } from '../skeleton/postures.ts';

/** Something to be reached. */
export interface FitTarget {
  readonly name: string;
  readonly point: Vec3;
  /** The path of the workplace's part that it is. Touching that part is no collision, and it does not hide itself. */
  readonly part?: string;
}

/** How everyone is placed, and how they reach. */
export interface Setup extends Station, Pick<ReachGoal, 'effector' | 'swivel' | 'restraint'> {
  readonly posture?: Posture;
  /** Set before reaching. */
  readonly angles?: Angles;
  /** With several, any will do. The right arm by default. */
  readonly limbs?: readonly Limb[];
  /** The way that the fingers, or the toes, must point in the world. */
  readonly fingers?: Vec3;
  /** The way that the palm, or the sole, must then face: down, by default. */
  readonly palm?: Vec3;
  readonly workplace?: Workplace;
}

/** A reach, and the limb that made it. */
export interface Trial extends Reach {
  readonly limb: Limb;
  readonly target: Vec3;
}

export function startPose(body: Body, setup: Setup): Pose {
  const pose = postured(body, setup.posture ?? 'standing', setup);
  return setup.angles ? setAngles(body, pose, setup.angles) : pose;
}

function orientationOf({ fingers, palm }: Setup, limb: Limb): Quat | undefined {
  if (!fingers) return undefined;
  const { side, isArm } = LAYOUTS[limb];
  const along = vec.normalize(fingers);
  // Fingers that point straight up or down leave the palm facing ahead.
  const faces = [palm ?? DOWN, vec.Z, vec.X].map((way) => vec.reject(vec.normalize(way), along));
  const face = vec.normalize(faces.find((way) => vec.length(way) > 1e-6) as Vec3);
  const [back, up] = [vec.scale(face, -1), vec.scale(along, -1)];
  if (!isArm) return Quat.fromAxes(vec.cross(back, along), back, along);
  const x = vec.scale(back, SIGN[side]);
  return Quat.fromAxes(x, up, vec.cross(x, up));
}

const effortOf = ({ miss, twistMiss, step, lean }: Reach): number => 1e3 * (miss + twistMiss) + vec.length(step) + lean;

/** Each limb's reach for a target, the easiest first. */
export function trialsOf(body: Body, pose: Pose, { point }: FitTarget, setup: Setup): Trial[] {
  const { limbs = ['rightArm'], effector, swivel, restraint } = setup;
  const trials = limbs.map((limb): Trial => {
    const goal = { target: point, limb, effector, orientation: orientationOf(setup, limb), swivel, restraint };
    return Object.assign(solveReach(body, pose, goal), { limb, target: point });
  });
  return trials.length > 1 ? trials.sort((a, b) => effortOf(a) - effortOf(b)) : trials;
}

/** The pose of a trial, with the idle arm still hanging as it did before the trunk leaned, and the head turned to the target. */
export function relaxed(body: Body, start: Pose, { pose, limb, target }: Trial, { angles }: Setup): Pose {
  const { side, isArm } = LAYOUTS[limb];
  // Joints that were set by hand stay as they were set.
  if (!isArm || angles) return pose;
  const upOf = ({ rotations: { pelvis, waist, chest } }: Pose): Vec3 =>
    pelvis.times(waist).times(chest).inverse().rotate(vec.Y);
  const righting = Quat.between(upOf(start), upOf(pose));
  const idle = side === 'left' ? 'rightShoulder' : 'leftShoulder';
  // An arm may swing forward or out, but not in through the ribs.
  const [forward, , sideways] = righting.toRotationVector();
  const outward = -SIGN[side] * sideways > 0 ? sideways : 0;
  const swing = Quat.fromRotationVector([forward, 0, outward]);
  return facing(body, turned(pose, { [idle]: body.limits[idle].limit(swing.times(pose.rotations[idle])) }), target);
}

const isWithin = (name: string, part: string | undefined): boolean =>
  part !== undefined && (name === part || name.startsWith(`${part}/`));

/** A posed body's collisions, but for its hands and feet on the target itself. */
export function collisionsAt(body: Body, pose: Pose, target: FitTarget, setup: Setup, self = true): Collision[] {
  return collisionsOf(body, pose, setup.workplace, { self }).filter(
    (collision) => !(/Hand|Foot/.test(collision.part) && isWithin(collision.with, target.part)),
  );
}

/** The collisions with the workplace that a reach forces. An idle hand that was not placed can move out of the way. */
export function obstructionsAt(body: Body, pose: Pose, { limb }: Trial, target: FitTarget, setup: Setup): Collision[] {
  const { side, isArm } = LAYOUTS[limb];
  const isIdle = (part: string): boolean => /Hand|Forearm/.test(part) && !(isArm && part.startsWith(side));
  return collisionsAt(body, pose, target, setup, false).filter(({ part }) => setup.angles || !isIdle(part));
}

/** A surface this near to a point, in metres, is the one that the point is on. */
const ON_SURFACE = 0.005;

/** The name of what stands between the eyes and a target. */
export function hiderOf(body: Body, pose: Pose, target: FitTarget, { workplace }: Setup): string | undefined {
  const hit = workplace?.cast(place(body, pose).points.eyes, target.point);
  if (!hit || isWithin(hit.name, target.part)) return undefined;
  return vec.distance(hit.point, target.point) > ON_SURFACE ? hit.name : undefined;
}
