import { checkChoice, checkNumber, checkOptions, checkVec3, mustBe } from '../../math/check.ts';
import { checkQuat, type Quat, type QuatLike } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { inWords } from '../../math/words.ts';
import type { Body } from '../skeleton/body.ts';
import type { Pose } from '../skeleton/pose.ts';
import { Approach, isStanding } from './approach.ts';
import { Attempt } from './attempt.ts';
import { type Binding, bindingOf, type Failure } from './binding.ts';
import {
  type Chain,
  chainOf,
  type Effector,
  FOOT_EFFECTORS,
  HAND_EFFECTORS,
  LAYOUTS,
  LIMBS,
  type Limb,
} from './chain.ts';
import { facingRound } from './facing-round.ts';
import { lengthWith, TOLERANCE } from './limb.ts';
import { tiltOf } from './trunk.ts';

/** What is held still: the trunk and shoulders, as by a harness; the pelvis, as by a lap belt; or nothing. */
export type Restraint = 'shoulder' | 'waist' | 'free';
export const RESTRAINTS: readonly Restraint[] = ['shoulder', 'waist', 'free'];

/** What to reach for, and how. */
export interface ReachGoal {
  /** In the world. */
  readonly target: Vec3;
  /** The right arm by default. */
  readonly limb?: Limb;
  /** The fingertip by default, or the ankle. */
  readonly effector?: Effector;
  /** The hand's or foot's rotation in the world, from how it is in the zero pose. Without one the wrist is left alone. */
  readonly orientation?: QuatLike;
  /** Radians by which the elbow or knee is moved outward round its circle, as far as the limits allow. */
  readonly swivel?: number;
  /** `free` by default. A seated figure never steps, and a leg moves nothing but itself. */
  readonly restraint?: Restraint;
}

/** The outcome of a reach. The pose is within every limit, whether or not it reached. */
export interface Reach {
  readonly reached: boolean;
  /** Metres from the effector to the target. */
  readonly miss: number;
  /** Radians from the hand's orientation to the one asked for. */
  readonly twistMiss: number;
  /** The limit that stops a reach that failed. */
  readonly limit: Binding | undefined;
  readonly pose: Pose;
  readonly swivel: number;
  /** Radians by which the chest is tipped from the pelvis. */
  readonly lean: number;
  /** How far the pelvis moved over the floor. */
  readonly step: Vec3;
}

/** The share of its length at which an arm calls on the trunk. An elbow that locked first would snap straight. */
const EASY_LENGTH = 0.99;
const FURTHEST_TARGET = 1e6;
const [SCANS, HALVINGS] = [4, 7];
const GOAL_OPTIONS = ['target', 'limb', 'effector', 'orientation', 'swivel', 'restraint'] as const;

/** Of a family of poses from 0 to 1, the first from which the closed form reaches. */
function firstThatReaches(attemptAt: (amount: number) => Attempt): Attempt | undefined {
  for (let scan = 1; scan <= SCANS; scan++) {
    let found = attemptAt(scan / SCANS);
    if (!found.isExact) continue;
    let [low, high] = [(scan - 1) / SCANS, scan / SCANS];
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = (low + high) / 2;
      const attempt = attemptAt(middle);
      if (attempt.isExact) [found, high] = [attempt, middle];
      else low = middle;
    }
    return found;
  }
  return undefined;
}

/** An arm's attempt, with as much help from the rest of the body as it needs and may have. */
function helped(alone: Attempt, body: Body, chain: Chain, mayStep: boolean): Attempt {
  const { start, target, orientation } = alone;
  const point = orientation ? vec.sub(target, orientation.rotate(chain.tip)) : target;
  const length = EASY_LENGTH * (orientation ? chain.upper + chain.lower : lengthWith(chain, alone.goal.wrist));
  const isNear = vec.distance(alone.shoulder, point) <= length;
  if (isNear && alone.isExact) return alone;
  const approach = new Approach(body, start, chain.layout, point, length);
  const closer = (pose: Pose): Pose => (mayStep ? approach.byStepping(pose) : approach.byLeaning(pose));
  const attempt = isNear ? alone : alone.from(closer(start));
  if (attempt.isExact || attempt.isShort) return attempt;
  // It is near enough, but lies where the joints cannot point.
  const turning = mayStep && firstThatReaches((share) => alone.from(closer(approach.turned(start, share))));
  if (turning) return turning;
  const stretching = approach.stretching(attempt.start);
  return firstThatReaches((amount) => alone.from(stretching(amount))) ?? attempt;
}

/** The same, after turning toward a point that is awkwardly placed. A turn never costs a reach. */
function helpedRound(alone: Attempt, body: Body, chain: Chain, mayStep: boolean): Attempt {
  const start = alone.orientation ? alone.start : facingRound(body, chain, alone, mayStep);
  const attempt = helped(start === alone.start ? alone : alone.from(start), body, chain, mayStep);
  if (start === alone.start || attempt.finish().miss <= TOLERANCE) return attempt;
  const unturned = helped(alone, body, chain, mayStep);
  return !unturned.isShort && unturned.finish().miss <= TOLERANCE ? unturned : attempt;
}

/** `reach` for a goal that is known to be well formed. */
export function solveReach(body: Body, pose: Pose, goal: ReachGoal & { readonly orientation?: Quat }): Reach {
  const { target, limb = 'rightArm', orientation, swivel = 0, restraint = 'free' } = goal;
  const layout = LAYOUTS[limb];
  const chain = chainOf(body, layout, goal.effector ?? (layout.isArm ? 'fingertip' : 'ankle'));
  const alone = new Attempt(body, chain, pose, target, orientation, swivel);
  const isHelped = layout.isArm && restraint !== 'shoulder';
  const attempt = isHelped ? helpedRound(alone, body, chain, restraint === 'free' && isStanding(pose)) : alone;
  const outcome = attempt.finish();
  const { miss, twistMiss } = outcome;
  const reached = miss <= TOLERANCE && twistMiss <= TOLERANCE;
  let failure: Failure = miss <= TOLERANCE ? 'orientation' : 'direction';
  if (miss > TOLERANCE && attempt.shortfall > miss / 2) failure = 'length';
  const { position, rotations } = outcome.pose;
  return {
    reached,
    miss,
    twistMiss,
    limit: reached ? undefined : bindingOf(body, outcome.pose, layout, failure),
    pose: outcome.pose,
    swivel: outcome.swivel,
    lean: tiltOf(rotations),
    step: [position[0] - pose.position[0], 0, position[2] - pose.position[2]],
  };
}

/** Refuses a goal that is not well formed. */
export function checkGoal(caller: string, goal: ReachGoal): ReachGoal & { readonly orientation?: Quat } {
  const { target, limb, effector, orientation, swivel, restraint } = checkOptions(caller, goal, GOAL_OPTIONS);
  if (vec.length(checkVec3(`${caller}: target`, target)) > FURTHEST_TARGET)
    throw mustBe(`${caller}: target`, 'within 1,000 km of the origin', target);
  const { isArm } = LAYOUTS[limb === undefined ? 'rightArm' : checkChoice(`${caller}: limb`, limb, LIMBS)];
  if (effector !== undefined) checkChoice(`${caller}: effector`, effector, isArm ? HAND_EFFECTORS : FOOT_EFFECTORS);
  if (swivel !== undefined) checkNumber(`${caller}: swivel`, swivel);
  if (restraint !== undefined) checkChoice(`${caller}: restraint`, restraint, RESTRAINTS);
  const turn = orientation === undefined ? undefined : checkQuat(`${caller}: orientation`, orientation);
  return { target, limb, effector, orientation: turn, swivel, restraint };
}

/**
 * Puts a hand or a foot on a point, starting from a pose. The result depends on nothing but the arguments, and changes
 * smoothly with the target, so frames can be solved in any order.
 */
export function reach(body: Body, pose: Pose, goal: ReachGoal): Reach {
  return solveReach(body, pose, checkGoal('reach', goal));
}

/** What stops a reach, in words: "the arm's length", or "right shoulder extension". */
export function limitInWords({ joint, motion }: Binding): string {
  if (motion === 'extension' && /Elbow|Knee/.test(joint)) return `the ${/Elbow/.test(joint) ? 'arm' : 'leg'}'s length`;
  return `${inWords(joint)} ${motion}`;
}
