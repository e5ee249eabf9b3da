import { Quat, turnAbout } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Ball } from '../skeleton/ball.ts';
import type { Body } from '../skeleton/body.ts';
import type { Hinge } from '../skeleton/hinge.ts';
import { type BallJoint, type HingeJoint, SIGN, type Side } from '../skeleton/joints.ts';

/** An arm or a leg. */
export type Limb = `${Side}${'Arm' | 'Leg'}`;
export const LIMBS: readonly Limb[] = ['rightArm', 'leftArm', 'rightLeg', 'leftLeg'];

/** The point of a hand or a foot that is put on the target. `toe` is the ball of the foot. */
export type Effector = 'fingertip' | 'grip' | 'wrist' | 'ankle' | 'heel' | 'toe';
export const HAND_EFFECTORS: readonly Effector[] = ['fingertip', 'grip', 'wrist'];
export const FOOT_EFFECTORS: readonly Effector[] = ['ankle', 'heel', 'toe'];

/** What is the same about a limb in every body. */
export interface LimbLayout {
  readonly side: Side;
  readonly isArm: boolean;
  /** Shoulder, elbow and wrist, or hip, knee and ankle. */
  readonly joints: readonly [BallJoint, HingeJoint, BallJoint];
  readonly clavicle: BallJoint;
  /**
   * The limb pointing along `home` with its elbow where it falls naturally. Carried by the least rotation to any other
   * direction, this gives a natural elbow everywhere, which is undefined only opposite `home`, through the body.
   */
  readonly atHome: Quat;
  readonly home: Vec3;
  /** The sign of a turn about the limb's line that moves the elbow or the knee outward. */
  readonly outward: number;
}

/** A limb of one body. The names are an arm's, and stand as well for a leg's. */
export interface Chain {
  readonly layout: LimbLayout;
  readonly effector: Effector;
  readonly shoulder: Ball;
  readonly elbow: Hinge;
  readonly wrist: Ball;
  readonly upper: number;
  readonly lower: number;
  /** From the wrist to the effector, in the hand's axes. */
  readonly tip: Vec3;
}

/** The seven degrees of freedom of a limb. */
export interface LimbPose {
  readonly shoulder: Quat;
  readonly elbow: number;
  readonly wrist: Quat;
  /** How far the elbow is round its circle from its natural place. */
  readonly swivel: number;
}

export const DOWN: Vec3 = [0, -1, 0];

function arm(side: Side): LimbLayout {
  const sign = SIGN[side];
  const ahead = turnAbout(vec.Y, sign * degrees(20)).times(turnAbout(vec.X, degrees(-90)));
  const atHome = ahead.times(turnAbout(DOWN, sign * degrees(32)));
  const joints = [`${side}Shoulder`, `${side}Elbow`, `${side}Wrist`] as const;
  return { side, isArm: true, joints, clavicle: `${side}Clavicle`, atHome, home: ahead.rotate(DOWN), outward: sign };
}

function leg(side: Side): LimbLayout {
  const atHome = turnAbout(vec.X, degrees(-30));
  const joints = [`${side}Hip`, `${side}Knee`, `${side}Ankle`] as const;
  return { ...arm(side), isArm: false, joints, atHome, home: atHome.rotate(DOWN), outward: -SIGN[side] };
}

export const LAYOUTS: Readonly<Record<Limb, LimbLayout>> = {
  rightArm: arm('right'),
  leftArm: arm('left'),
  rightLeg: leg('right'),
  leftLeg: leg('left'),
};

function tipOf({ landmarks, offsets }: Body, isLeft: boolean, effector: Effector): Vec3 {
  if (effector === 'fingertip') return isLeft ? landmarks.leftFingertip : landmarks.rightFingertip;
  if (effector === 'grip') return isLeft ? landmarks.leftGrip : landmarks.rightGrip;
  if (effector === 'heel') return isLeft ? landmarks.leftHeel : landmarks.rightHeel;
  if (effector === 'toe') return isLeft ? offsets.leftToe : offsets.rightToe;
  return vec.ZERO;
}

export function chainOf(body: Body, layout: LimbLayout, effector: Effector): Chain {
  const { joints } = layout;
  return {
    layout,
    effector,
    shoulder: body.limits[joints[0]],
    elbow: body.limits[joints[1]],
    wrist: body.limits[joints[2]],
    upper: -body.offsets[joints[1]][1],
    lower: -body.offsets[joints[2]][1],
    tip: tipOf(body, layout.side === 'left', effector),
  };
}

/** From the elbow to the effector, in the forearm's axes. */
export function lever({ lower, tip }: Chain, wrist: Quat): Vec3 {
  const hand = wrist.rotate(tip);
  return [hand[0], hand[1] - lower, hand[2]];
}

/** From the shoulder to the end of a lever, in the upper arm's axes. */
export function folded({ upper, elbow }: Chain, arm: Vec3, flexion: number): Vec3 {
  const cosine = Math.cos(flexion);
  const sine = elbow.sign * Math.sin(flexion);
  return [arm[0], arm[1] * cosine - arm[2] * sine - upper, arm[1] * sine + arm[2] * cosine];
}

/** From the shoulder to the effector, in the axes of the trunk. */
export function effectorOf(chain: Chain, { shoulder, elbow, wrist }: LimbPose): Vec3 {
  return shoulder.rotate(folded(chain, lever(chain, wrist), elbow));
}

/** How the hand is turned, in the axes of the trunk. */
export function handOf(chain: Chain, { shoulder, elbow, wrist }: LimbPose): Quat {
  return shoulder.times(chain.elbow.flexed(elbow)).times(wrist);
}

/** The angle of the least rotation between two. */
export function angleBetween(a: Quat, b: Quat): number {
  return vec.length(a.inverse().times(b).toRotationVector());
}

/** A rotation, turned further so that what it takes to `from` goes toward `to`. */
export function aimed(rotation: Quat, from: Vec3, to: Vec3): Quat {
  return vec.length(from) * vec.length(to) > 0 ? Quat.between(from, to).times(rotation) : rotation;
}
