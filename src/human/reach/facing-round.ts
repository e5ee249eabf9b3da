// Beside the ribs, behind the back and far across the chest, an arm has no smooth way from one point to the next. So a
// figure that may move turns toward such a point before its arm needs it to: first its trunk, then its feet.

import type { Quat } from '../../math/quat.ts';
import { turnAbout } from '../../math/quat.ts';
import { clamp, degrees, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { ramp } from '../figure/loft.ts';
import type { Body } from '../skeleton/body.ts';
import { SIGN } from '../skeleton/joints.ts';
import { type Pose, turned } from '../skeleton/pose.ts';
import type { Attempt } from './attempt.ts';
import type { Chain } from './chain.ts';
import { bearingOf, EASIEST_BEARING } from './trunk.ts';

/** The bearings from the chest at which an arm is at ease: across it, and outward for a near point and a far one. */
const [ACROSS, OUT_NEAR, OUT_FAR] = [degrees(50), degrees(45), degrees(100)];
/** The distances from the circle that the shoulder turns on which are near and far, as shares of the limb's length. */
const [NEAR, FAR] = [0.3, 0.95];
/** Metres from the body's axis at which a point's bearing counts in full. */
const OFF_AXIS = 0.28;
/** With the feet fixed, the trunk comes round again between these bearings, so that it is straight where they wrap. */
const [GIVES_UP_FROM, GIVES_UP_BY] = [degrees(140), degrees(180)];

/** The start of an attempt, turned by as much as its target lies outside the arm's easy range. */
export function facingRound(body: Body, chain: Chain, { start, goal }: Attempt, mayStep: boolean): Pose {
  const { layout, upper, lower, tip } = chain;
  const { rotations } = start;
  const { offsets, limits } = body;
  const sign = SIGN[layout.side];
  const girdle = vec.add(offsets[layout.clavicle], rotations[layout.clavicle].rotate(offsets[layout.joints[0]]));
  const point: Vec3 = vec.add(goal.point, girdle);
  const bearing = sign * bearingOf(point, layout);
  if (bearing >= -ACROSS && bearing <= OUT_NEAR) return start;
  const radius = Math.hypot(point[0], point[2]);
  const distance = Math.hypot(Math.max(0, radius - Math.abs(girdle[0])), goal.point[1]);
  const farness = ramp(distance / (upper + lower - tip[1]), NEAR, FAR);
  // Any bearing will do for a point on the body's axis.
  const slack = Math.PI * ramp(radius, OFF_AXIS, 0);
  const excess = bearing - clamp(bearing, -ACROSS - slack, mix(OUT_NEAR, OUT_FAR, farness) + slack);
  if (excess === 0) return start;
  const [least, most] = limits.waist.shape.twistRange;
  const effort = mayStep ? 1 : ramp(Math.abs(bearing - EASIEST_BEARING), GIVES_UP_BY, GIVES_UP_FROM);
  const twist = clamp((sign * excess) / 2, least, most) * effort;
  const twisted = (joint: 'waist' | 'chest'): Quat =>
    limits[joint].limit(rotations[joint].times(turnAbout(vec.Y, twist)));
  const pelvis = mayStep ? turnAbout(vec.Y, sign * excess - 2 * twist).times(rotations.pelvis) : rotations.pelvis;
  return turned(start, { pelvis, waist: twisted('waist'), chest: twisted('chest') });
}
