// Legs that keep their feet where they are put, whatever the pelvis does.
import { Quat, turnAbout } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { ramp } from '../figure/loft.ts';
import { boneTo } from '../figure/parts.ts';
import type { Body } from '../skeleton/body.ts';
import { SIDES, type Side } from '../skeleton/joints.ts';
import { type Pose, place, turned } from '../skeleton/pose.ts';

/** Where a foot is. It rolls about its ball, which is the toe joint. */
export interface Foot {
  readonly ball: Vec3;
  readonly rotation: Quat;
  /** What the knee turns about, where that is not the foot's own X. */
  readonly hinge?: Vec3;
}

export type Feet = Readonly<Record<Side, Foot>>;

const HEEL_ROUNDS = 8;

export function feetOf(body: Body, pose: Pose): Feet {
  const { points, frames } = place(body, pose);
  const foot = (side: Side): Foot => ({ ball: points[`${side}Toe`], rotation: frames[`${side}Ankle`] });
  return { left: foot('left'), right: foot('right') };
}

export function ankleOf({ offsets }: Body, { ball, rotation }: Foot): Vec3 {
  return vec.sub(ball, rotation.rotate(offsets.leftToe));
}

/** The axes of a bone that points along `direction`, with its X as near to `hinge` as can be. */
export function boneAxes(direction: Vec3, hinge: Vec3): Quat {
  const up = vec.normalize(vec.scale(direction, -1));
  const across = vec.normalize(vec.reject(hinge, up));
  return Quat.fromAxes(across, up, vec.cross(across, up));
}

function withLeg(body: Body, pose: Pose, side: Side, foot: Foot): Pose {
  const [thigh, shank] = [boneTo(body, 'leftKnee'), boneTo(body, 'leftAnkle')];
  const { pelvis } = pose.rotations;
  const hip = vec.add(pose.position, pelvis.rotate(body.offsets[`${side}Hip`]));
  const mostDorsiflexion = 0.93 * body.limits.leftAnkle.shape.outline[0][0];
  let { rotation } = foot;
  let gain = 0.8;
  for (let round = 0; ; round++) {
    const leg = vec.sub(ankleOf(body, { ball: foot.ball, rotation }), hip);
    const knee = Math.acos(clamp((vec.dot(leg, leg) - thigh ** 2 - shank ** 2) / (2 * thigh * shank), -1, 1));
    const lead = Math.atan2(shank * Math.sin(knee), thigh + shank * Math.cos(knee));
    const upper = boneAxes(leg, foot.hinge ?? rotation.rotate(vec.X)).times(turnAbout(vec.X, -lead));
    const ankle = upper.times(turnAbout(vec.X, knee)).inverse().times(rotation);
    const [, down, forward] = ankle.rotate([0, -1, 0]);
    const excess = Math.atan2(forward, -down) - mostDorsiflexion;
    // An ankle bends little, so the heel rises.
    if (excess > 0 && round < HEEL_ROUNDS) {
      rotation = rotation.times(turnAbout(vec.X, gain * excess));
      // That bends a straight knee, and so the ankle further: going on would snap the leg.
      if (round === 0) gain *= ramp(knee, 0.3, 0.8);
      continue;
    }
    const pitch = Math.asin(clamp(-rotation.rotate(vec.Z)[1], 0, 1));
    const onFloor = ramp(foot.ball[1] + body.landmarks.leftToetip[1], 0.09, 0.02);
    return turned(pose, {
      [`${side}Hip`]: pelvis.inverse().times(upper),
      [`${side}Knee`]: turnAbout(vec.X, knee),
      [`${side}Ankle`]: ankle,
      [`${side}Toe`]: turnAbout(vec.X, -pitch * onFloor),
    });
  }
}

/** The same pose with its legs on these feet. The pelvis sinks if they would not reach. */
export function onFeet(body: Body, pose: Pose, feet: Feet): Pose {
  const length = boneTo(body, 'leftKnee') + boneTo(body, 'leftAnkle');
  const sinkings = SIDES.map((side) => {
    const hip = vec.add(pose.position, pose.rotations.pelvis.rotate(body.offsets[`${side}Hip`]));
    const [x, y, z] = vec.sub(hip, ankleOf(body, feet[side]));
    return y - Math.sqrt(Math.max(length ** 2 - x * x - z * z, length ** 2 / 4));
  });
  const lowered = { ...pose, position: vec.addScaled(pose.position, vec.Y, -Math.max(0, ...sinkings)) };
  return SIDES.reduce((next, side) => withLeg(body, next, side, feet[side]), lowered);
}

/** After its legs were bent from `before`, a pose that stands on the floor again, with the lower foot where it was. */
export function grounded(body: Body, before: Pose, after: Pose): Pose {
  const [was, now] = [before, after].map((pose) => place(body, pose).points);
  const kneecap = body.measures.lowerthighcircumference / 6.8 + (body.suit?.thickness ?? 0);
  const lowestOf = (points: typeof was, side: Side): number =>
    Math.min(points[`${side}Heel`][1], points[`${side}Toetip`][1], points[`${side}Knee`][1] - kneecap);
  const floorOf = (points: typeof was): number =>
    Math.min(lowestOf(points, 'left'), lowestOf(points, 'right'), points.seat[1]);
  const [left, right] = SIDES.map((side) => vec.sub(was[`${side}Toe`], now[`${side}Toe`]));
  const [x, , z] = vec.mix(left, right, ramp(lowestOf(now, 'left') - lowestOf(now, 'right'), -0.01, 0.01));
  return { ...after, position: vec.add(after.position, [x, floorOf(was) - floorOf(now), z]) };
}
