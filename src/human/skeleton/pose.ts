import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from './body.ts';
import { CARRIER, JOINTS, type Joint, LANDMARKS, type Landmark, LIMITED_JOINTS, PARENT, TURNS_WITH } from './joints.ts';

export type Rotations = Readonly<Record<Joint, Quat>>;

/** Where a figure is and how each joint is turned. */
export interface Pose {
  /** Of the pelvis, in the world. */
  readonly position: Vec3;
  /** Each in the axes of the joint that it `TURNS_WITH`; the pelvis's in the world's. */
  readonly rotations: Rotations;
}

/** A posed body, in the world. */
export interface Placed {
  readonly points: Readonly<Record<Joint | Landmark, Vec3>>;
  /** How the bone that leaves each joint has turned from the zero pose. */
  readonly frames: Rotations;
}

/** A rotation for each joint. One literal gives every pose the same layout in memory, which makes copies quick. */
function rotationsFrom(of: (joint: Joint) => Quat): Record<Joint, Quat> {
  return {
    pelvis: of('pelvis'),
    waist: of('waist'),
    chest: of('chest'),
    neck: of('neck'),
    head: of('head'),
    leftClavicle: of('leftClavicle'),
    leftShoulder: of('leftShoulder'),
    leftElbow: of('leftElbow'),
    leftWrist: of('leftWrist'),
    rightClavicle: of('rightClavicle'),
    rightShoulder: of('rightShoulder'),
    rightElbow: of('rightElbow'),
    rightWrist: of('rightWrist'),
    leftHip: of('leftHip'),
    leftKnee: of('leftKnee'),
    leftAnkle: of('leftAnkle'),
    leftToe: of('leftToe'),
    rightHip: of('rightHip'),
    rightKnee: of('rightKnee'),
    rightAnkle: of('rightAnkle'),
    rightToe: of('rightToe'),
  };
}

const UNTURNED: Rotations = rotationsFrom(() => Quat.IDENTITY);

/** Upright at the origin, with no joint turned. */
export function zeroPose(body: Body): Pose {
  return { position: body.offsets.pelvis, rotations: UNTURNED };
}

/** A pose with some rotations replaced. */
export function turned({ position, rotations }: Pose, changes: Partial<Rotations>): Pose {
  return { position, rotations: Object.assign({ ...rotations }, changes) };
}

/** Where every joint and landmark is. */
export function place(body: Body, { position, rotations }: Pose): Placed {
  const points = { pelvis: position } as Record<Joint | Landmark, Vec3>;
  const frames = { ...rotations };
  for (const joint of LIMITED_JOINTS) {
    const parent = PARENT[joint];
    points[joint] = vec.add(points[parent], frames[parent].rotate(body.offsets[joint]));
    frames[joint] = frames[TURNS_WITH[joint]].times(rotations[joint]);
  }
  for (const landmark of LANDMARKS) {
    const joint = CARRIER[landmark];
    points[landmark] = vec.add(points[joint], frames[joint].rotate(body.landmarks[landmark]));
  }
  return { points, frames };
}

/** From `a` at 0 to `b` at 1, each joint by its shortest arc. That can cut a corner of a limit: see `limitPose`. */
export function blendPoses(a: Pose, b: Pose, amount: number): Pose {
  return {
    position: vec.mix(a.position, b.position, amount),
    rotations: rotationsFrom((joint) => a.rotations[joint].slerp(b.rotations[joint], amount)),
  };
}

/** The nearest pose that is within the body's limits. */
export function limitPose(body: Body, { position, rotations }: Pose): Pose {
  const limited = (joint: Joint): Quat =>
    joint === 'pelvis' ? rotations.pelvis : body.limits[joint].limit(rotations[joint]);
  return { position, rotations: rotationsFrom(limited) };
}

/** The joints that are past their limits. */
export function pastLimits(body: Body, { rotations }: Pose): Joint[] {
  return JOINTS.filter((joint) => joint !== 'pelvis' && !body.limits[joint].allows(rotations[joint]));
}
