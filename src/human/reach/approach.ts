// How a figure brings a point within the length of its arm: it leans, then steps, then squats. Each goes only as far as
// it must, so the pose is a continuous function of the point.
import { turnAbout } from '../../math/quat.ts';
import { clamp, degrees, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import type { Pose } from '../skeleton/pose.ts';
import type { LimbLayout } from './chain.ts';
import { crouched } from './crouch.ts';
import { whereClosed } from './root.ts';
import { bearingOf, clarityOf, type Lean, Trunk, tiltOf } from './trunk.ts';

/** Metres to which the distance from the shoulder is found. The elbow takes up the rest. */
const PRECISION = 2e-4;
/** How far someone who is free to step will lean instead, for a point at the chest and for one at the knee. */
const [HIGH_LEAN, LOW_LEAN] = [degrees(25), degrees(62)];
/** The room that is left in front of the body for a low point, in metres. */
const STANDOFF = 0.42;
/** Someone who is short by this many metres turns fully to face the point. */
const FULL_TURN_GAP = 0.6;

/** A point of the world, measured from the pelvis in its axes. */
function fromPelvis({ position, rotations }: Pose, point: Vec3): Vec3 {
  return rotations.pelvis.inverse().rotate(vec.sub(point, position));
}

/** Whether the legs are straight enough to be standing on. */
export function isStanding({ rotations }: Pose): boolean {
  return Math.abs(rotations.leftHip.w) + Math.abs(rotations.rightHip.w) > 2 * Math.cos(degrees(25));
}

/** One arm's approach to one point. */
export class Approach {
  private readonly body: Body;
  private readonly layout: LimbLayout;
  private readonly trunk: Trunk;
  private readonly point: Vec3;
  private readonly length: number;

  /** `length` is how near the shoulder must come. */
  constructor(body: Body, pose: Pose, layout: LimbLayout, point: Vec3, length: number) {
    this.body = body;
    this.layout = layout;
    this.trunk = new Trunk(body, pose, layout);
    this.point = point;
    this.length = length;
  }

  /** With the pelvis fixed. */
  byLeaning(pose: Pose): Pose {
    return this.leaned(pose, Math.PI);
  }

  /** With the feet free. */
  byStepping(start: Pose): Pose {
    const { body, point } = this;
    const shoulderHeight = start.position[1] + this.trunk.shoulder(this.trunk.rest)[1];
    const below = shoulderHeight - point[1];
    const mostLean = mix(HIGH_LEAN, LOW_LEAN, clamp((below / this.length - 0.4) / 0.9, 0, 1));
    const gapOf = (pose: Pose): number => {
      const target = fromPelvis(pose, point);
      const stretch = this.trunk.stretched(target);
      return this.gap(this.trunk.toward(stretch, shareOf(stretch, mostLean)), target);
    };
    const first = gapOf(start);
    if (first <= 0) return this.leaned(start, mostLean);

    const toPoint = vec.reject(vec.sub(point, start.position), vec.Y);
    const distance = vec.length(toPoint);
    const standoff = clamp(below, 0, STANDOFF);
    const facing = this.turned(start, Math.min(1, first / FULL_TURN_GAP));
    const stepped = (share: number): Pose => ({
      position: vec.addScaled(start.position, toPoint, share),
      rotations: facing.rotations,
    });
    let pose = facing;
    let gap = gapOf(pose);
    if (gap > 0 && distance > standoff) {
      const furthest = 1 - standoff / distance;
      const share = whereClosed((at) => gapOf(stepped(at)), gap, furthest, PRECISION);
      pose = stepped(share);
      gap = share === furthest && below > 0 ? gapOf(pose) : 0;
    }
    if (gap > 0 && below > 0) {
      const upright = pose;
      const depth = whereClosed((at) => gapOf(crouched(body, upright, at)), gap, 1, PRECISION);
      pose = crouched(body, upright, depth);
    }
    return this.leaned(pose, mostLean);
  }

  /** Turned on the spot, by a share of the way to facing the point. */
  turned({ position, rotations }: Pose, share: number): Pose {
    const target = fromPelvis({ position, rotations }, this.point);
    const turn = turnAbout(vec.Y, share * bearingOf(target, this.layout) * clarityOf(target));
    return { position, rotations: { ...rotations, pelvis: turn.times(rotations.pelvis) } };
  }

  /** The poses from rest, at 0, to the full stretch toward the point, at 1. */
  stretching(pose: Pose): (amount: number) => Pose {
    const stretch = this.trunk.stretched(fromPelvis(pose, this.point));
    return (amount) => this.trunk.applied(pose, this.trunk.toward(stretch, amount));
  }

  private gap(lean: Lean, target: Vec3): number {
    return vec.distance(this.trunk.shoulder(lean), target) - this.length;
  }

  private leaned(pose: Pose, mostLean: number): Pose {
    const { trunk } = this;
    const target = fromPelvis(pose, this.point);
    const first = this.gap(trunk.rest, target);
    if (first <= 0) return pose;
    const stretch = trunk.stretched(target);
    const gapAt = (amount: number): number => this.gap(trunk.toward(stretch, amount), target);
    return trunk.applied(pose, trunk.toward(stretch, whereClosed(gapAt, first, shareOf(stretch, mostLean), PRECISION)));
  }
}

/** The share of a stretch that tips the trunk by no more than an angle. */
function shareOf(stretch: Lean, mostLean: number): number {
  return Math.min(1, mostLean / tiltOf(stretch));
}
