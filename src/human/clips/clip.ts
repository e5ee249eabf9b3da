// Captured motion, fitted to a body of any size. Limbs take their directions from it, and feet their places.
import type { ModelData } from '../../formats/models/data.ts';
import { readModel } from '../../formats/models/kinds.ts';
import { KinoraError } from '../../math/error.ts';
import { Quat, turnAbout } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { loadAsset } from '../../scene/assets.ts';
import { ramp } from '../figure/loft.ts';
import { boneTo } from '../figure/parts.ts';
import { LAYOUTS, type Limb } from '../reach/chain.ts';
import type { Body } from '../skeleton/body.ts';
import { SIDES, type Side } from '../skeleton/joints.ts';
import { blendPoses, limitPose, type Pose, turned, zeroPose } from '../skeleton/pose.ts';
import { boneAxes, type Foot, onFeet } from '../tasks/feet.ts';
import { headingOf } from '../tasks/footsteps.ts';
import type { Carriage, Move } from '../tasks/moves.ts';
import { Capture, type Snapshot } from './capture.ts';

const FLOOR_SAMPLES = 100;
/** Seconds in which a person falls in with a clip. */
const LEAD_IN = 0.4;
/** Many files start with one frame of a T-pose that faces anywhere, so a clip's bearings are taken just after. */
const SETTLING = 0.05;

/** Motion capture that any person can `perform`. */
export class Clip {
  /** In seconds. */
  readonly duration: number;
  readonly #capture: Capture;
  /** In the file's units: the length of a leg, and the height of an ankle whose foot is down. */
  readonly #leg: number;
  readonly #floor: number;

  /** @internal */
  constructor(data: ModelData, file: string) {
    const capture = new Capture(data, file);
    const [hip, knee, ankle] = capture.limbs.leftLeg.map((index) => capture.rest.points[index]);
    const lows = Array.from({ length: FLOOR_SAMPLES }, (_, i) => {
      const { points } = capture.at((capture.duration * (i + 0.5)) / FLOOR_SAMPLES);
      return Math.min(...SIDES.map((side) => points[capture.limbs[`${side}Leg`][2]][1]));
    });
    this.#capture = capture;
    this.duration = capture.duration;
    this.#leg = vec.distance(hip, knee) + vec.distance(knee, ankle);
    this.#floor = lows.sort((a, b) => a - b)[FLOOR_SAMPLES / 10];
    if (!(this.#leg > 0))
      throw new KinoraError('The legs in this file have no length.', { remedy: 'Export it again.', at: { file } });
  }

  /** The pose of a body at a second of the clip, within its limits. Distances go with the length of its legs. */
  poseAt(body: Body, t: number): Pose {
    const { pelvis, chest, head, limbs } = this.#capture;
    const shot = this.#capture.at(t);
    const { points, turns } = shot;
    const scale = (boneTo(body, 'leftKnee') + boneTo(body, 'leftAnkle')) / this.#leg;
    const sized = ([x, y, z]: Vec3): Vec3 => [
      scale * x,
      scale * (y - this.#floor) - body.landmarks.leftHeel[1],
      scale * z,
    ];
    const [spine, neck] = [
      [pelvis, chest],
      [chest, head],
    ].map(([from, to]) => Quat.IDENTITY.slerp(turns[from].inverse().times(turns[to]), 0.5));
    const position = sized(vec.mix(points[limbs.leftLeg[0]], points[limbs.rightLeg[0]], 0.5));
    const trunk = limitPose(
      body,
      turned({ ...zeroPose(body), position }, { pelvis: turns[pelvis], waist: spine, chest: spine, neck, head: neck }),
    );
    const toChest = turns[pelvis].times(trunk.rotations.waist).times(trunk.rotations.chest).inverse();
    const armed = SIDES.reduce((pose, side) => {
      const { upper, flexion, end } = this.#limbAt(`${side}Arm`, shot);
      const elbow = turnAbout(vec.X, -flexion);
      const wrist = upper.times(elbow).inverse().times(end);
      return turned(pose, {
        [`${side}Shoulder`]: toChest.times(upper),
        [`${side}Elbow`]: elbow,
        [`${side}Wrist`]: wrist,
      });
    }, trunk);
    const foot = (side: Side): Foot => {
      const { upper, end } = this.#limbAt(`${side}Leg`, shot);
      const ball = vec.add(sized(points[limbs[`${side}Leg`][2]]), end.rotate(body.offsets.leftToe));
      const clear = Math.max(ball[1], -body.landmarks.leftToetip[1]);
      return { ball: [ball[0], clear, ball[2]], rotation: end, hinge: upper.rotate(vec.X) };
    };
    return limitPose(body, onFeet(body, armed, { left: foot('left'), right: foot('right') }));
  }

  /** The axes of a limb's upper bone and of its hand or foot, and the bend between its bones. */
  #limbAt(limb: Limb, { points, turns }: Snapshot): { upper: Quat; end: Quat; flexion: number } {
    const { rest, limbs } = this.#capture;
    const [first, middle, last] = limbs[limb];
    const bone = (of: readonly Vec3[], from: number, to: number): Vec3 => vec.normalize(vec.sub(of[to], of[from]));
    const atRest = (from: number, to: number): Quat => Quat.between([0, -1, 0], bone(rest.points, from, to));
    const [upper, lower] = [bone(points, first, middle), bone(points, middle, last)];
    const flexion = Math.atan2(vec.length(vec.cross(upper, lower)), vec.dot(upper, lower));
    // A bent limb shows its own hinge. A straight one has that of the rest pose, carried along.
    const shown = vec.normalize(LAYOUTS[limb].isArm ? vec.cross(lower, upper) : vec.cross(upper, lower));
    const carried = turns[first].times(atRest(first, middle)).rotate(vec.X);
    const hinge = vec.mix(carried, shown, ramp(flexion, 0.1, 0.5));
    return { upper: boneAxes(upper, hinge), flexion, end: turns[last].times(atRest(middle, last)) };
  }
}

/** A stretch of a clip, as a move that starts where a person is and goes the way that they face. */
export function performance(body: Body, start: Carriage, clip: Clip, from: number, to: number): Move {
  const headingIn = ({ rotations }: Pose): number => headingOf(rotations.pelvis.rotate(vec.X)) - Math.PI / 2;
  const opening = Math.min(to, Math.max(from, SETTLING));
  const first = clip.poseAt(body, opening);
  const yaw = turnAbout(vec.Y, start.heading - headingIn(first));
  const at = (progress: number): Carriage => {
    const elapsed = progress * (to - from);
    const { position, rotations } = clip.poseAt(body, Math.max(opening, from + elapsed));
    const offset = yaw.rotate(vec.sub(position, [first.position[0], 0, first.position[2]]));
    const placed = turned({ position: vec.add(start.at, offset), rotations }, { pelvis: yaw.times(rotations.pelvis) });
    const pose = blendPoses(start.pose, placed, progress >= 1 ? 1 : ramp(elapsed, 0, Math.min(LEAD_IN, to - from)));
    return { pose, at: [pose.position[0], start.at[1], pose.position[2]], heading: headingIn(pose), state: 'moving' };
  };
  return { lasts: to - from, at };
}

/** The motion in a BVH file, for `perform`. The path is relative to the film. */
export function motionClip(path: string): Promise<Clip> {
  return loadAsset('motionClip', path, async (host) => {
    if (/\.bvh$/i.test(path)) return new Clip(await readModel(path, host), host.locate(path));
    throw new KinoraError(`motionClip: ${path} is not a BVH file.`, { remedy: 'Export the motion as BVH.' });
  });
}
