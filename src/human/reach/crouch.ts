import type { Quat } from '../../math/quat.ts';
import { turnAbout } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import { type Pose, turned } from '../skeleton/pose.ts';

/** The share of the knee's flexion by which the shin tips forward. */
const SHIN_SHARE = 0.36;
const MOST_PELVIC_TILT = degrees(30);

/** A standing figure, squatting by an amount from 0 to 1. Its toes stay put, and its heels rise when they must. */
export function crouched(body: Body, pose: Pose, amount: number): Pose {
  const { offsets, limits } = body;
  const knee = 0.9 * amount * limits.leftKnee.range[1];
  const shin = SHIN_SHARE * knee;
  const hipRange = 0.99 * limits.leftHip.shape.outline[0][0];
  const tilt = Math.min(amount * MOST_PELVIC_TILT, hipRange - (knee - shin));
  const heel = Math.max(0, shin - limits.leftAnkle.shape.outline[0][0]);
  const forward = (angle: number): Quat => turnAbout(vec.X, angle);
  const bent = vec.add(
    vec.add(forward(shin - knee).rotate(offsets.leftKnee), forward(shin).rotate(offsets.leftAnkle)),
    forward(heel).rotate(offsets.leftToe),
  );
  const straight = vec.add(vec.add(offsets.leftKnee, offsets.leftAnkle), offsets.leftToe);
  const { pelvis } = pose.rotations;
  const position = vec.add(pose.position, pelvis.rotate(vec.sub(straight, bent)));
  const [hip, ankle, toe] = [forward(shin - knee - tilt), forward(heel - shin), forward(-heel)];
  return turned(
    { position, rotations: pose.rotations },
    {
      pelvis: pelvis.times(forward(tilt)),
      leftHip: hip,
      rightHip: hip,
      leftKnee: forward(knee),
      rightKnee: forward(knee),
      leftAnkle: ankle,
      rightAnkle: ankle,
      leftToe: toe,
      rightToe: toe,
    },
  );
}
