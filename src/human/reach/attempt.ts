import type { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import type { Pose } from '../skeleton/pose.ts';
import { angleBetween, type Chain, effectorOf, handOf, type LimbPose } from './chain.ts';
import { exactly, type LimbGoal, nearly } from './limb.ts';

/** A limb's try at a target, with the rest of the body held in one pose. */
export class Attempt {
  readonly start: Pose;
  readonly target: Vec3;
  readonly orientation: Quat | undefined;
  /** Where the limb begins, in the world. */
  readonly shoulder: Vec3;
  readonly goal: LimbGoal;
  private readonly body: Body;
  private readonly chain: Chain;
  private readonly exact: LimbPose | undefined;
  private nearest: LimbPose | undefined;

  constructor(body: Body, chain: Chain, start: Pose, target: Vec3, orientation: Quat | undefined, swivel: number) {
    const { offsets } = body;
    const { rotations } = start;
    const { joints, clavicle, isArm } = chain.layout;
    let frame = rotations.pelvis;
    let origin = start.position;
    let offset = offsets[joints[0]];
    if (isArm) {
      const waist = frame.times(rotations.waist);
      origin = vec.add(vec.add(origin, frame.rotate(offsets.waist)), waist.rotate(offsets.chest));
      frame = waist.times(rotations.chest);
      offset = vec.add(offsets[clavicle], rotations[clavicle].rotate(offset));
    }
    const back = frame.inverse();
    this.body = body;
    this.chain = chain;
    this.start = start;
    this.target = target;
    this.orientation = orientation;
    this.shoulder = vec.add(origin, frame.rotate(offset));
    this.goal = {
      point: back.rotate(vec.sub(target, this.shoulder)),
      hand: orientation && back.times(orientation),
      wrist: rotations[joints[2]],
      swivel,
    };
    this.exact = exactly(chain, this.goal);
  }

  /** Whether the closed form reaches. */
  get isExact(): boolean {
    return this.exact !== undefined;
  }

  /** By how much the target is further than the limb is long. */
  get shortfall(): number {
    const { upper, lower, tip } = this.chain;
    return vec.length(this.goal.point) - upper - lower - vec.length(tip);
  }

  get isShort(): boolean {
    return this.shortfall > 0;
  }

  /** The same try from another pose. */
  from(pose: Pose): Attempt {
    return new Attempt(this.body, this.chain, pose, this.target, this.orientation, this.goal.swivel);
  }

  /** The whole body's pose, with the limb on the target or as near as it comes. */
  finish(): { pose: Pose; miss: number; twistMiss: number; swivel: number } {
    const { chain, goal, exact } = this;
    this.nearest ??= exact ?? nearly(chain, goal);
    const limb = this.nearest;
    const { joints } = chain.layout;
    const rotations = { ...this.start.rotations };
    rotations[joints[0]] = limb.shoulder;
    rotations[joints[1]] = chain.elbow.flexed(limb.elbow);
    rotations[joints[2]] = limb.wrist;
    return {
      pose: { position: this.start.position, rotations },
      miss: exact ? 0 : vec.distance(effectorOf(chain, limb), goal.point),
      twistMiss: exact || !goal.hand ? 0 : angleBetween(handOf(chain, limb), goal.hand),
      swivel: limb.swivel,
    };
  }
}
