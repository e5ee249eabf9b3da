// The surface of the furthest points that a limb can touch.
import type { Mesh } from '../../geometry/geometry.ts';
import { gridMesh, gridOf } from '../../geometry/grid.ts';
import { checkChoice, checkOptions } from '../../math/check.ts';
import { Quat } from '../../math/quat.ts';
import { TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Effector, LAYOUTS, type Limb } from '../reach/chain.ts';
import { checkGoal, solveReach } from '../reach/reach.ts';
import type { Body } from '../skeleton/body.ts';
import { SIGN } from '../skeleton/joints.ts';
import { type Pose, place, turned } from '../skeleton/pose.ts';
import { effectorAt } from '../tasks/reaching.ts';

/** Whose envelope, and with what help from the trunk. */
export interface EnvelopeOptions {
  /** The right arm unless given. */
  readonly limb?: Limb;
  /** The fingertip, or the ankle, unless given. */
  readonly effector?: Effector;
  /** `'shoulder'` unless given. */
  readonly restraint?: 'shoulder' | 'waist';
}

const [AROUND, OUTWARD] = [48, 14];
/** Metres. A target this far away is short of nothing but length. */
const BEYOND = 50;

export function checkEnvelope(caller: string, options: EnvelopeOptions): Required<EnvelopeOptions> {
  const {
    limb = 'rightArm',
    effector,
    restraint = 'shoulder',
  } = checkOptions(caller, options, ['limb', 'effector', 'restraint']);
  checkGoal(caller, { target: vec.ZERO, limb, effector });
  checkChoice(`${caller}: restraint`, restraint, ['shoulder', 'waist']);
  return { limb, effector: effector ?? (LAYOUTS[limb].isArm ? 'fingertip' : 'ankle'), restraint };
}

/** A dome over every direction in which the shoulder or the hip can point the limb. Its rim is that joint's limits. */
export function envelopeOf(body: Body, start: Pose, options: EnvelopeOptions = {}): Mesh {
  const goal = checkEnvelope('envelopeOf', options);
  const { joints, isArm, side } = LAYOUTS[goal.limb];
  const pose = turned(start, { [joints[2]]: Quat.IDENTITY });
  const { points, frames } = place(body, pose);
  const { polygon } = body.limits[joints[0]];
  const middle = vec.normalize(isArm ? [0.75 * SIGN[side], -0.1, 0.65] : [0.1 * SIGN[side], -0.6, 0.8]);
  const across = vec.perpendicular(middle);
  const positions = new Float64Array(3 * (AROUND + 1) * (OUTWARD + 1));
  for (let i = 0; i <= AROUND; i++) {
    const axis = Quat.fromRotationVector(vec.scale(middle, (-TAU * (i % AROUND)) / AROUND)).rotate(across);
    const pointing = (angle: number): Vec3 => Quat.fromRotationVector(vec.scale(axis, angle)).rotate(middle);
    let rim = 0;
    for (let step = Math.PI / 2; step > 1e-3; step /= 2) if (polygon.contains(pointing(rim + step))) rim += step;
    for (let j = 0; j <= OUTWARD; j++) {
      const direction = frames[isArm ? 'chest' : 'pelvis'].rotate(pointing((rim * j) / OUTWARD));
      const reach = solveReach(body, pose, { ...goal, target: vec.addScaled(points[joints[0]], direction, BEYOND) });
      vec.write(positions, j * (AROUND + 1) + i, effectorAt(body, reach.pose, goal));
    }
  }
  return gridMesh(gridOf(AROUND, OUTWARD), positions);
}
