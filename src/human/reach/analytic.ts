// The reach of TEMPUS. Goals are measured from the shoulder, in the axes of the trunk.
import { Quat } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Chain, DOWN, folded, type LimbPose, lever } from './chain.ts';
import { nearestSwivel, type Sweep, sweptBy, type Wish } from './elbow-circle.ts';

/** Metres by which a distance may be off, and still be that of the goal. */
const ROUNDING = 1e-7;

/**
 * The flexion that puts the end of a lever nearest to a distance from the shoulder, by the law of cosines. With the
 * wrist bent back, the elbow has a second answer, which `branch` -1 gives.
 */
export function flexionFor({ upper, elbow }: Chain, arm: Vec3, distance: number, branch = 1): number {
  const inPlane = Math.sqrt(arm[1] * arm[1] + arm[2] * arm[2]);
  const cosine = (distance * distance - upper * upper - vec.dot(arm, arm)) / (2 * upper * inPlane);
  const lead = arm[2] === 0 ? 0 : elbow.sign * Math.atan2(-arm[2], -arm[1]);
  return clamp(branch * Math.acos(clamp(cosine, -1, 1)) - lead, elbow.range[0], elbow.range[1]);
}

/** The shoulder's rotations that point a folded limb at a goal, starting from the natural elbow. */
export function shoulderSweep({ layout, shoulder }: Chain, limb: Vec3, goal: Vec3): Sweep {
  const distance = vec.length(goal);
  const line = distance > 0 ? vec.scale(goal, 1 / distance) : layout.home;
  const start = Quat.between(layout.home, line).times(layout.atHome).times(Quat.between(limb, DOWN));
  return { ball: shoulder, axis: vec.scale(line, layout.outward), start };
}

/** Four degrees of freedom: the effector on a point, with the wrist held as it is. */
export function toPoint(chain: Chain, goal: Vec3, wrist: Quat, wanted: Wish, branch = 1): LimbPose | undefined {
  const arm = lever(chain, wrist);
  const distance = vec.length(goal);
  const elbow = flexionFor(chain, arm, distance, branch);
  const limb = folded(chain, arm, elbow);
  if (Math.abs(vec.length(limb) - distance) > ROUNDING) return undefined;
  const sweep = shoulderSweep(chain, limb, goal);
  const swivel = nearestSwivel(wanted, sweep);
  return swivel === undefined ? undefined : { shoulder: sweptBy(sweep, swivel), elbow, wrist, swivel };
}

/** The elbow's circle for a hand that is given whole, with what it asks of both ball joints. */
export interface HandCircle {
  readonly elbow: number;
  readonly shoulder: Sweep;
  readonly wrist: Sweep;
  /** Whether the wrist is at a distance that the elbow can give. */
  readonly isInRange: boolean;
}

/** Seen from the fixed hand, the wrist sweeps just as the shoulder does from the trunk, but backward. */
export function handCircle(chain: Chain, goal: Vec3, hand: Quat): HandCircle {
  const centre = vec.sub(goal, hand.rotate(chain.tip));
  const arm: Vec3 = [0, -chain.lower, 0];
  const distance = vec.length(centre);
  const elbow = flexionFor(chain, arm, distance);
  const limb = folded(chain, arm, elbow);
  const shoulder = shoulderSweep(chain, limb, centre);
  const toForearm = shoulder.start.times(chain.elbow.flexed(elbow)).inverse();
  const axis = vec.scale(toForearm.rotate(shoulder.axis), -1);
  const isInRange = Math.abs(vec.length(limb) - distance) <= ROUNDING;
  return { elbow, shoulder, wrist: { ball: chain.wrist, axis, start: toForearm.times(hand) }, isInRange };
}

/** Seven degrees of freedom: the effector on a point, and the hand turned as given. */
export function toHand(chain: Chain, goal: Vec3, hand: Quat, wanted: Wish): LimbPose | undefined {
  const { elbow, shoulder, wrist, isInRange } = handCircle(chain, goal, hand);
  const swivel = isInRange ? nearestSwivel(wanted, shoulder, wrist) : undefined;
  if (swivel === undefined) return undefined;
  return { shoulder: sweptBy(shoulder, swivel), elbow, wrist: sweptBy(wrist, swivel), swivel };
}
