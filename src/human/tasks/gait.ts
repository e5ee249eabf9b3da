// The whole body as it takes some footsteps. A foot that is down rolls from heel to ball, and never slides.
import { turnAbout } from '../../math/quat.ts';
import { clamp, countWhile, degrees, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { curveThrough, ramp } from '../figure/loft.ts';
import { boneTo } from '../figure/parts.ts';
import type { Body } from '../skeleton/body.ts';
import { SIDES, SIGN, type Side } from '../skeleton/joints.ts';
import { type Pose, turned } from '../skeleton/pose.ts';
import { standing } from '../skeleton/postures.ts';
import { ankleOf, type Feet, type Foot, onFeet } from './feet.ts';
import type { Footstep, Spot } from './footsteps.ts';

/** In seconds. */
const [STRIDE_TIME, SHUFFLE_TIME, PAUSE] = [0.53, 0.36, 0.15];
/** The share of a step for which both feet are down. */
const DOUBLE_SUPPORT = 0.2;
const [PUSH_OFF, HEEL_STRIKE, PELVIC_TILT] = [degrees(8), degrees(13), degrees(8)];
/** A leg leans this far with its foot flat. Beyond, the heel rises by so many times the lean. */
const [FLAT_LEAN, HEEL_RISE] = [degrees(3), 1.85];
/** Of a hip: short of its limit, which is less where the leg is also out to the side. */
const MOST_EXTENSION = degrees(8);
/** How far the knees let the pelvis down all through a walk, in metres. */
const SLACK = 0.004;

interface Swing {
  readonly from: Spot;
  readonly to: Spot;
  readonly lifts: number;
  readonly lands: number;
  /** 1 for a full stride forward, and 0 for one on the spot. */
  readonly vigour: number;
}

/** The length of an easy step. */
export function strideOf({ measures, suit }: Body): number {
  return 0.36 * measures.stature * (suit?.mobility ?? 1);
}

/** How much further a heel rises as its foot is about to swing. */
const pushOf = ({ lifts, vigour }: Swing, t: number): number => PUSH_OFF * vigour * ramp(t - lifts, -0.2, 0.1);

const forwardOf = (heading: number): Vec3 => [Math.sin(heading), 0, Math.cos(heading)];

export class Gait {
  /** In seconds, at an easy pace. */
  readonly lasts: number;
  readonly #body: Body;
  readonly #start: Spot;
  readonly #swings: Record<Side, Swing[]> = { left: [], right: [] };
  /** At each footfall: the time, x, z and heading of the body, and the vigour of the walk. */
  readonly #course: number[][];
  /** At each footfall and between: the time, how far the pelvis is down, and how far to the left. */
  readonly #bob: number[][];

  constructor(body: Body, start: Spot, steps: readonly Footstep[]) {
    const leg = boneTo(body, 'leftKnee') + boneTo(body, 'leftAnkle');
    const spots = { left: start, right: start };
    const still = (t: number, { at, heading }: Spot): number[] => [t, at[0], at[2], heading, 0];
    this.#body = body;
    this.#start = start;
    this.#course = [still(-1, start), still(0, start)];
    this.#bob = [-1, 0].map((t) => [t, 0, 0]);
    let t = PAUSE;
    for (const step of steps) {
      const [from, time] = [spots[step.side], step.isStride ? STRIDE_TIME : SHUFFLE_TIME];
      const vigour = clamp(
        vec.dot(vec.sub(step.at, from.at), forwardOf(step.heading)) / (0.7 * body.measures.stature),
        0,
        1,
      );
      this.#swings[step.side].push({ from, to: step, lifts: t + DOUBLE_SUPPORT * time, lands: t + time, vigour });
      spots[step.side] = step;
      const [heading, apart] = [
        (spots.left.heading + spots.right.heading) / 2,
        vec.distance(spots.left.at, spots.right.at),
      ];
      const pace = step.isStride ? apart / (0.36 * body.measures.stature) : 0;
      // The trailing leg is the longer, for its heel is up.
      const at = vec.addScaled(vec.mix(spots.left.at, spots.right.at, 0.5), forwardOf(heading), 0.025 * pace);
      const dip = leg - Math.sqrt(leg ** 2 - (0.385 * apart) ** 2);
      this.#bob.push(
        [t + 0.55 * time, SLACK, -SIGN[step.side] * 0.022],
        [t + 0.78 * time, SLACK + 0.3 * dip, -SIGN[step.side] * 0.015],
        [t + time, SLACK + dip, 0],
      );
      t += time;
      this.#course.push([t, at[0], at[2], heading, pace]);
    }
    this.lasts = t + PAUSE;
    for (const after of [0, 1]) {
      this.#course.push(still(this.lasts + after, spots.left));
      this.#bob.push([this.lasts + after, 0, 0]);
    }
  }

  spotAt(t: number): Spot {
    const [x, z, heading] = [1, 2, 3].map((column) => curveThrough(this.#course, t, column));
    return { at: [x, this.#start.at[1], z], heading };
  }

  poseAt(t: number): Pose {
    const body = this.#body;
    const { at, heading } = this.spotAt(t);
    const feet: Feet = { left: this.#footAt('left', t), right: this.#footAt('right', t) };
    const sway = turnAbout(vec.Y, heading).rotate([curveThrough(this.#bob, t, 2), -curveThrough(this.#bob, t, 1), 0]);
    const upright = standing(body, { at: vec.add(at, sway), facing: heading });
    const leftLead = vec.dot(vec.sub(ankleOf(body, feet.left), ankleOf(body, feet.right)), forwardOf(heading));
    const walking = ramp(Math.min(t, this.lasts - t), 0, 0.4);
    const [tilt, twist] = [PELVIC_TILT * walking * mix(0.6, 1, curveThrough(this.#course, t, 4)), -0.1 * leftLead];
    const { rotations } = upright;
    const trunk = turned(upright, {
      pelvis: rotations.pelvis.times(turnAbout(vec.Y, twist)).times(turnAbout(vec.X, tilt)),
      waist: turnAbout(vec.X, -0.75 * tilt).times(turnAbout(vec.Y, -twist)),
      chest: turnAbout(vec.Y, -0.7 * twist),
      neck: turnAbout(vec.Y, 0.7 * twist),
    });
    const swung = SIDES.reduce((pose, side) => {
      const swing = -SIGN[side] * 0.55 * leftLead;
      return turned(pose, {
        [`${side}Shoulder`]: turnAbout(vec.X, -swing).times(rotations[`${side}Shoulder`]),
        [`${side}Elbow`]: rotations[`${side}Elbow`].times(turnAbout(vec.X, -0.16 * walking - 0.45 * swing)),
      });
    }, trunk);
    // A hip extends little, so the pelvis tips further forward when a leg trails.
    const planted = onFeet(body, swung, feet);
    const trailing = Math.max(
      ...SIDES.map((side) => -Math.asin(planted.rotations[`${side}Hip`].rotate([0, -1, 0])[2])),
    );
    const more = trailing - MOST_EXTENSION * (body.suit?.mobility ?? 1);
    if (more <= 0) return planted;
    const { pelvis, waist } = swung.rotations;
    const tipped = { pelvis: pelvis.times(turnAbout(vec.X, more)), waist: turnAbout(vec.X, -0.5 * more).times(waist) };
    return onFeet(body, turned(swung, tipped), feet);
  }

  /** A foot on its spot, with its heel raised by `pitch`, or its toes if that is negative. */
  #down(side: Side, { at, heading }: Spot, pitch: number): Foot {
    const { offsets, landmarks } = this.#body;
    const yaw = turnAbout(vec.Y, heading);
    const rotation = yaw.times(turnAbout(vec.X, pitch));
    const heel = vec.add(at, yaw.rotate([offsets[`${side}Hip`][0], 0, landmarks.leftHeel[2]]));
    return {
      rotation,
      ball: vec.add(heel, (pitch < 0 ? rotation : yaw).rotate(vec.sub(offsets.leftToe, landmarks.leftHeel))),
    };
  }

  #footAt(side: Side, t: number): Foot {
    const swings = this.#swings[side];
    const index = countWhile(swings.length, (i) => swings[i].lifts < t);
    const [last, next] = [swings[index - 1], swings[index]];
    if (last && t < last.lands) {
      const share = (t - last.lifts) / (last.lands - last.lifts);
      const [off, on] = [
        this.#down(side, last.from, this.#heelUp(last.from, last.lifts) + pushOf(last, last.lifts)),
        this.#down(side, last.to, this.#heelUp(last.to, last.lands) - HEEL_STRIKE * last.vigour),
      ];
      const lift = 0.03 * Math.sin(Math.PI * share);
      const ball = vec.mix(off.ball, on.ball, ramp(share, 0, 1.08) / ramp(1, 0, 1.08));
      const rotation = off.rotation.slerp(on.rotation, ramp(share, 0.08, 0.95));
      const { offsets, landmarks } = this.#body;
      const overHeel = this.#start.at[1] + rotation.rotate(vec.sub(offsets.leftToe, landmarks.leftHeel))[1];
      return { ball: [ball[0], Math.max(off.ball[1], overHeel) + lift, ball[2]], rotation };
    }
    const landing = last ? -HEEL_STRIKE * last.vigour * ramp(t - last.lands, 0.13, 0) : 0;
    const spot = last?.to ?? this.#start;
    return this.#down(side, spot, landing + this.#heelUp(spot, t) + (next ? pushOf(next, t) : 0));
  }

  /** An ankle bends little, so a heel rises as the body passes over it. */
  #heelUp({ at, heading }: Spot, t: number): number {
    const { offsets, suit } = this.#body;
    const mobility = suit?.mobility ?? 1;
    const ahead = vec.dot(vec.sub(this.spotAt(t).at, at), forwardOf(heading));
    const lean = Math.max(0, ahead / offsets.pelvis[1] - FLAT_LEAN * mobility ** 4);
    return (HEEL_RISE / mobility ** 0.7) * lean * ramp(lean, -0.1, 0.1);
  }
}
