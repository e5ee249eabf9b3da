// Turning the head and the eyes to a point, and whether it can be seen.
import { checkVec3 } from '../../math/check.ts';
import { Quat, turnAbout } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Workplace } from '../contact/workplace.ts';
import { ramp } from '../figure/loft.ts';
import type { Body } from '../skeleton/body.ts';
import { type Pose, place, turned } from '../skeleton/pose.ts';

/** How far the eyes turn in the head with comfort. */
const EYE_TURN = degrees(35);
/** The edges of what both eyes take in together, from straight ahead. */
const FIELD = { side: degrees(95), up: degrees(50), down: degrees(70) };
/** Something that is this near a target is what the target lies on, and does not hide it. */
const SURFACE = 0.01;

/** A pose whose head faces a point, as far as the neck allows. */
export function facing(body: Body, pose: Pose, target: Vec3): Pose {
  checkVec3('facing: the target', target);
  const { limits } = body;
  let result = turned(pose, { neck: Quat.IDENTITY, head: Quat.IDENTITY });
  // The eyes move as the head turns.
  for (let round = 0; round < 3; round++) {
    const { points, frames } = place(body, result);
    const [x, y, z] = frames.chest.inverse().rotate(vec.sub(target, round === 0 ? points.head : points.eyes));
    const bearing = Math.atan2(x, z);
    // What passes behind is given up on one side before it is taken up on the other.
    const yaw = Math.sign(bearing) * Math.min(Math.abs(bearing), Math.PI / 2) * ramp(Math.abs(bearing), Math.PI, 2.5);
    const whole = turnAbout(vec.Y, yaw).times(turnAbout(vec.X, -Math.atan2(y, Math.hypot(x, z))));
    const neck = limits.neck.limit(Quat.IDENTITY.slerp(whole, 0.5));
    result = turned(pose, { neck, head: limits.head.limit(neck.inverse().times(whole)) });
  }
  return result;
}

/** The direction of the eyes, turned towards a point as far as they go. */
export function gazeTowards(body: Body, pose: Pose, target: Vec3): Vec3 {
  const { points, frames } = place(body, pose);
  const ahead = frames.head.rotate(vec.Z);
  const turn = Quat.between(ahead, vec.sub(target, points.eyes)).toRotationVector();
  return Quat.fromRotationVector(vec.scale(turn, Math.min(1, EYE_TURN / vec.length(turn)))).rotate(ahead);
}

/** What someone makes of one point. */
export interface Sight {
  /** It is within the field of view, and nothing is in the way. */
  readonly visible: boolean;
  readonly inView: boolean;
  /** The name of the first thing in the way. */
  readonly blockedBy: string | undefined;
  /** Radians from where the head faces. */
  readonly angle: number;
  /** In metres. */
  readonly distance: number;
  /** The eyes. */
  readonly from: Vec3;
  /** The target, or where the line is blocked. */
  readonly to: Vec3;
}

/** The same, for eyes at a point and a head that is turned so. */
export function sightFrom(eyes: Vec3, head: Quat, target: Vec3, workplace?: Workplace): Sight {
  const line = vec.sub(target, eyes);
  const [x, y, z] = head.inverse().rotate(line);
  const [across, above] = [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))];
  const inView = Math.hypot(across / FIELD.side, above / (above > 0 ? FIELD.up : FIELD.down)) <= 1;
  const hit = workplace?.cast(eyes, vec.addScaled(target, vec.normalize(line), -SURFACE));
  const [angle, distance] = [Math.atan2(Math.hypot(x, y), z), vec.length(line)];
  return {
    visible: inView && !hit,
    inView,
    blockedBy: hit?.name,
    angle,
    distance,
    from: eyes,
    to: hit?.point ?? target,
  };
}

/** The line from the eyes of a posed body to a point. */
export function lineOfSight(body: Body, pose: Pose, target: Vec3, workplace?: Workplace): Sight {
  const { points, frames } = place(body, pose);
  return sightFrom(points.eyes, frames.head, checkVec3('lineOfSight: the target', target), workplace);
}
