import { checkNumber, checkOptions } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Quat } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';
import type { JointAngles, Motion } from './ball.ts';
import type { Body } from './body.ts';
import { type BallJoint, type HingeJoint, type Joint, LIMITED_JOINTS } from './joints.ts';
import { LIMITS } from './limits.ts';
import { type Pose, turned } from './pose.ts';

/** Angles by joint, in radians, as in `{ rightElbow: { flexion: 1.2 } }`. */
export type Angles = Readonly<Partial<Record<BallJoint | HingeJoint, JointAngles>>>;

/** Every angle of every joint. */
export function anglesOf({ rotations }: Pose): Required<Angles> {
  const entries = LIMITED_JOINTS.map((joint) => [joint, LIMITS[joint].anglesOf(rotations[joint])]);
  return Object.fromEntries(entries);
}

/** A pose with some angles set, and the rest kept. A joint that is asked to go past a limit stops there. */
export function setAngles(body: Body, pose: Pose, angles: Angles): Pose {
  checkOptions('angles', angles, LIMITED_JOINTS);
  const changes: Partial<Record<Joint, Quat>> = {};
  for (const joint of LIMITED_JOINTS) {
    const given = angles[joint];
    if (given === undefined) continue;
    const limit = body.limits[joint];
    const next = { ...limit.anglesOf(pose.rotations[joint]) };
    checkOptions(joint, given, Object.keys(next) as Motion[]);
    for (const [motion, angle] of Object.entries(given)) {
      if (angle !== undefined) next[motion as Motion] = checkAngle(`${joint}: ${motion}`, angle);
    }
    changes[joint] = limit.limit(limit.rotationOf(next));
  }
  return turned(pose, changes);
}

/** Just short of half a turn, at which a rotation would come round from the other side. */
const MOST_ANGLE = degrees(179.99);

function checkAngle(what: string, value: unknown): number {
  const angle = checkNumber(what, value);
  if (Math.abs(angle) <= Math.PI + 1e-9) return Math.sign(angle) * Math.min(Math.abs(angle), MOST_ANGLE);
  throw new KinoraError(`${what} is more than half a turn.`, {
    remedy: 'In TypeScript angles are radians: write degrees(90) for 90°.',
  });
}
