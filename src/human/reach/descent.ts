// Damped least squares over all seven degrees of freedom, for goals that the closed form misses with the wrist as it is.
// Each step is the least that helps, so near goals give near poses and the elbow does not jump.
import { Quat } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Chain, effectorOf, type LimbPose, lever } from './chain.ts';

const MOST_STEPS = 40;
/** How often a step is solved again, with the limits that it ran into held. */
const MOST_PASSES = 3;
/** A descent ends when a step takes less than this share off the miss. */
const LEAST_GAIN = 0.002;
/** Times the miss, in metres: about the limb's curvature, so that a step does not overshoot. */
const DAMPING = 0.12;
const SETTLED = 1e-7;

/** One joint's part in a step. All its vectors are in the axes of the trunk. */
class Mover {
  /** The axes that it can still turn about, at right angles to each other. */
  free: readonly Vec3[];
  /** What it turns about the others, to come up to its limits. */
  held: Vec3 = vec.ZERO;
  /** From the joint to the effector. */
  readonly arm: Vec3;

  constructor(arm: Vec3, free: readonly Vec3[]) {
    this.arm = arm;
    this.free = free;
  }

  /** Its rotation vector under a pull on the effector. */
  turnUnder(pull: Vec3): Vec3 {
    const torque = vec.cross(this.arm, pull);
    return this.free.reduce((sum, axis) => vec.addScaled(sum, axis, vec.dot(axis, torque)), this.held);
  }

  /** Gives up the axis about which a limit took back some of a turn. Tells whether there was any. */
  stop(turn: Vec3, correction: Vec3): boolean {
    const own = this.free.reduce((sum, axis) => vec.addScaled(sum, axis, vec.dot(axis, correction)), vec.ZERO);
    const size = vec.length(own);
    if (size < 1e-9) return false;
    const axis = vec.scale(own, 1 / size);
    this.held = vec.addScaled(this.held, axis, vec.dot(turn, axis) + vec.dot(correction, correction) / size);
    if (this.free.length === 3) {
      const other = vec.normalize(vec.cross(axis, Math.abs(axis[0]) < 0.6 ? vec.X : vec.Y));
      this.free = [other, vec.cross(axis, other)];
    } else this.free = this.free.length === 2 ? [vec.cross(axis, vec.cross(this.free[0], this.free[1]))] : [];
    return true;
  }
}

/** The pull on the effector under which the joints close a gap, by Cramer's rule. */
function pullFor(movers: readonly Mover[], gap: Vec3, damping: number): Vec3 {
  let [a, b, c]: Vec3[] = [vec.X, vec.Y, vec.Z].map((axis) => vec.scale(axis, damping));
  let left = gap;
  for (const { arm, free, held } of movers) {
    left = vec.sub(left, vec.cross(held, arm));
    for (const axis of free) {
      const way = vec.cross(axis, arm);
      a = vec.addScaled(a, way, way[0]);
      b = vec.addScaled(b, way, way[1]);
      c = vec.addScaled(c, way, way[2]);
    }
  }
  const [bc, ca, ab] = [vec.cross(b, c), vec.cross(c, a), vec.cross(a, b)];
  return vec.scale([vec.dot(left, bc), vec.dot(left, ca), vec.dot(left, ab)], 1 / vec.dot(a, bc));
}

const AXES = [vec.X, vec.Y, vec.Z];

/** The rotation vector from one rotation to another that is near it. */
const turnFrom = (from: Quat, to: Quat): Vec3 => (from === to ? vec.ZERO : to.times(from.inverse()).toRotationVector());

function stepped(chain: Chain, pose: LimbPose, goal: Vec3, damping: number): LimbPose {
  const forearm = pose.shoulder.times(chain.elbow.flexed(pose.elbow));
  const toForearm = forearm.inverse();
  const hinge = pose.shoulder.rotate([chain.elbow.sign, 0, 0]);
  const tip = effectorOf(chain, pose);
  const movers = [
    new Mover(tip, AXES),
    new Mover(forearm.rotate(lever(chain, pose.wrist)), [hinge]),
    new Mover(forearm.rotate(pose.wrist.rotate(chain.tip)), AXES),
  ];
  for (let pass = 1; ; pass++) {
    const pull = pullFor(movers, vec.sub(goal, tip), damping);
    const turns = movers.map((mover) => mover.turnUnder(pull));
    const atShoulder = Quat.fromRotationVector(turns[0]).times(pose.shoulder);
    const atElbow = pose.elbow + vec.dot(turns[1], hinge);
    const atWrist = Quat.fromRotationVector(toForearm.rotate(turns[2])).times(pose.wrist);
    const shoulder = chain.shoulder.limit(atShoulder);
    const elbow = clamp(atElbow, chain.elbow.range[0], chain.elbow.range[1]);
    const wrist = chain.wrist.limit(atWrist);
    const isStopped =
      pass <= MOST_PASSES &&
      [turnFrom(atShoulder, shoulder), vec.scale(hinge, elbow - atElbow), forearm.rotate(turnFrom(atWrist, wrist))]
        .map((correction, i) => movers[i].stop(turns[i], correction))
        .includes(true);
    if (!isStopped) return { shoulder, elbow, wrist, swivel: pose.swivel };
  }
}

/** From a pose within the limits, to the goal or to the nearest that the limits allow on the way. */
export function descended(chain: Chain, start: LimbPose, goal: Vec3): LimbPose {
  let pose = start;
  let miss = vec.distance(effectorOf(chain, pose), goal);
  let damping = DAMPING;
  for (let step = 0; step < MOST_STEPS && miss > SETTLED && damping < 100 * DAMPING; step++) {
    const next = stepped(chain, pose, goal, damping * miss);
    const gain = miss - vec.distance(effectorOf(chain, next), goal);
    if (!(gain > 0)) {
      damping *= 4;
      continue;
    }
    pose = next;
    miss -= gain;
    if (gain < LEAST_GAIN * miss) break;
  }
  return pose;
}
