import { checkInteger, checkNumber, checkOptions, checkVec3, mustBe } from '../../math/check.ts';
import { checkQuat, type Quat, type QuatLike } from '../../math/quat.ts';
import { checkTransform, Transform } from '../../math/transform.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { mul } from '../../time/operators/arithmetic.ts';
import { max, min } from '../../time/operators/functions.ts';
import { inverse, positionOf, rotation, rotationOf, translation } from '../../time/operators/transforms.ts';
import { component, distance, vector } from '../../time/operators/vectors.ts';
import { checked, lift, type Signal, signal, type Varying } from '../../time/signal.ts';
import { type Place, pointOf } from '../camera.ts';
import { checkNode, group, type Node } from '../node.ts';
import { type Goal, Reacher } from './inverse-kinematics.ts';
import { type ChainJoint, checkJoint, type Joint } from './joints.ts';
import { Pursuit } from './pursuit.ts';

const MOST_JOINTS = 200;

/** The options of `jointChain`. */
export interface JointChainOptions {
  /** Where its first joint is, and how that is turned. The origin unless given. */
  readonly base?: Varying<Transform>;
}

/** The options of a joint chain's `reach`. */
export interface ChainReachOptions {
  /** How the last link must be turned, in the world. */
  readonly rotation?: Varying<QuatLike>;
}

/** How a chain stands, in the world. */
export interface Posture {
  /** How far each joint has turned or slid. */
  readonly values: Signal<readonly number[]>;
  /** For each link, the transform whose origin is at its joint, and which turns with it. */
  readonly frames: readonly Signal<Transform>[];
  /** Each joint, then the tip: `line(points)` draws the chain. */
  readonly points: Signal<readonly Vec3[]>;
  /** Of the tip. */
  readonly position: Signal<Vec3>;
  /** Of the last link. */
  readonly rotation: Signal<Quat>;
  /** A group with a node for each link, each modelled about its joint as if all joints were at 0. */
  dress(...links: readonly Node[]): Node;
}

/** Links joined end to end by hinges and slides. */
export class JointChain {
  readonly #joints: readonly Joint[];
  readonly #base: Signal<Transform>;

  /** @internal */
  constructor(joints: readonly Joint[], base: Signal<Transform>) {
    this.#joints = joints;
    this.#base = base;
  }

  /** Forward kinematics: the posture with a value for each joint, which its limits hold in. */
  pose(values: readonly Varying<number>[] | Varying<readonly number[]>): Posture {
    const count = this.#joints.length;
    const checkCount = (what: string, list: unknown): readonly number[] => {
      if (Array.isArray(list) && list.length === count) return list;
      throw mustBe(what, `a list of ${count} values, one for each joint`, list);
    };
    const all = checked('pose: its argument', values, checkCount);
    const held = this.#joints.map(({ least, most }, i) => {
      const value = checked(`pose: value ${i + 1}`, Array.isArray(values) ? values[i] : component(all, i), checkNumber);
      return most < Infinity ? min(max(value, least), most) : value;
    });
    return this.#posture(held);
  }

  /**
   * Inverse kinematics: the posture that puts the tip on a target, or as near as its length and limits allow. `miss` is
   * the distance that is left.
   */
  reach(target: Place, options: ChainReachOptions = {}): Posture & { readonly miss: Signal<number> } {
    const { rotation: turn } = checkOptions('reach', options, ['rotation']);
    const point = checked('reach: the target', pointOf(target), checkVec3);
    const goalOf = (back: Transform, position: Vec3, wanted: Quat | undefined): Goal => ({
      position: back.apply(position),
      rotation: wanted && back.pose.rotation.times(wanted),
    });
    const goal = lift(goalOf)(inverse(this.#base), point, turn && checked('reach: rotation', turn, checkQuat));
    const values = new Pursuit(new Reacher(this.#joints), goal);
    const posture = this.#posture(this.#joints.map((_, i) => component(values, i)));
    return { ...posture, miss: distance(posture.position, point) };
  }

  #posture(values: readonly Signal<number>[]): Posture {
    let end = this.#base;
    const frames = this.#joints.map(({ axis, link, slides }, i) => {
      const frame = mul(end, slides ? translation(mul(values[i], axis)) : rotation(axis, values[i]));
      end = vec.length(link) > 0 ? mul(frame, translation(link)) : frame;
      return frame;
    });
    return {
      values: vector(...values),
      frames,
      points: lift((...points: Vec3[]) => points)(...[...frames, end].map(positionOf)),
      position: positionOf(end),
      rotation: rotationOf(end),
      dress(...links): Node {
        checkInteger('dress: the number of nodes', links.length, 1, frames.length);
        return group(links.map((link, i) => checkNode('dress: each argument', link).transform(frames[i])));
      },
    };
  }
}

/** A chain of joints, from its base to its tip, to `pose` or to `reach` with. */
export function jointChain(joints: readonly ChainJoint[], options: JointChainOptions = {}): JointChain {
  const { base = signal(Transform.IDENTITY) } = checkOptions('jointChain', options, ['base']);
  if (!Array.isArray(joints)) throw mustBe('jointChain: its first argument', 'a list of joints', joints);
  checkInteger('jointChain: the number of joints', joints.length, 1, MOST_JOINTS);
  return new JointChain(
    joints.map((joint, i) => checkJoint(`jointChain: joint ${i + 1}`, joint)),
    checked('jointChain: base', base, checkTransform),
  );
}
