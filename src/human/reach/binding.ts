import type { Body } from '../skeleton/body.ts';
import type { BallJoint, HingeJoint } from '../skeleton/joints.ts';
import type { Pose } from '../skeleton/pose.ts';
import type { LimbLayout } from './chain.ts';

/** A joint at the end of its range. */
export interface Binding {
  readonly joint: BallJoint | HingeJoint;
  /** Which end, such as "extension" or "internal rotation". */
  readonly motion: string;
}

/** Radians from a limit within which a joint is at it. */
const AT_LIMIT = 2e-3;

/** The first of some joints that is at a limit. */
function firstBinding(body: Body, pose: Pose, joints: readonly Binding['joint'][]): Binding | undefined {
  for (const joint of joints) {
    const motion = body.limits[joint].binding(pose.rotations[joint], AT_LIMIT);
    if (motion) return { joint, motion };
  }
  return undefined;
}

/** Why a limb failed: it is too short, the hand cannot be turned so, or it cannot point that way. */
export type Failure = 'length' | 'orientation' | 'direction';

/** The limit that stops a limb. */
export function bindingOf(body: Body, pose: Pose, { joints }: LimbLayout, failure: Failure): Binding {
  const [shoulder, elbow, wrist] = joints;
  if (failure === 'length') return { joint: elbow, motion: 'extension' };
  const order = failure === 'orientation' ? [wrist, shoulder, elbow] : [shoulder, elbow, wrist];
  const folded = failure === 'direction' ? firstBinding(body, pose, [elbow]) : undefined;
  if (folded?.motion === 'flexion') return folded;
  return firstBinding(body, pose, order) ?? { joint: order[0], motion: 'range' };
}
