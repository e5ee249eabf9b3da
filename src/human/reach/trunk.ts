import { Quat, turnAbout } from '../../math/quat.ts';
import { clamp, degrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import { SIGN } from '../skeleton/joints.ts';
import type { Pose } from '../skeleton/pose.ts';
import { aimed, type LimbLayout } from './chain.ts';
import { wrapped } from './elbow-circle.ts';

/** The joints between the pelvis and one shoulder. */
export interface Lean {
  readonly waist: Quat;
  readonly chest: Quat;
  readonly clavicle: Quat;
}

/** The shoulder girdle is at its full stretch when the trunk has made this share of its own. */
const GIRDLE_LEAD = 0.25;
/** Within this many metres of the body's axis a target has no clear bearing, and turning toward it fades out. */
const OVERHEAD_RADIUS = 0.3;
/** Outward from straight ahead. */
export const EASIEST_BEARING: number = degrees(30);

/** The angle about Y from straight ahead to a point. It jumps behind the far shoulder, where the arm is of least use. */
export function bearingOf([x, , z]: Vec3, { side }: LimbLayout): number {
  const easiest = SIGN[side] * EASIEST_BEARING;
  return wrapped(Math.atan2(x, z) - easiest) + easiest;
}

/** How clear a point's bearing is, from 0 on the body's axis to 1. */
export function clarityOf([x, , z]: Vec3): number {
  return Math.min(1, Math.sqrt(x * x + z * z) / OVERHEAD_RADIUS);
}

/** The trunk as it carries one arm. Points are measured from the pelvis, in its axes. */
export class Trunk {
  /** As it is before the reach. */
  readonly rest: Lean;
  private readonly body: Body;
  private readonly layout: LimbLayout;
  private readonly toClavicle: Vec3;
  private readonly toShoulder: Vec3;

  constructor(body: Body, { rotations }: Pose, layout: LimbLayout) {
    this.body = body;
    this.layout = layout;
    this.rest = { waist: rotations.waist, chest: rotations.chest, clavicle: rotations[layout.clavicle] };
    this.toClavicle = body.offsets[layout.clavicle];
    this.toShoulder = body.offsets[layout.joints[0]];
  }

  shoulder({ waist, chest, clavicle }: Lean): Vec3 {
    const { offsets } = this.body;
    const fromChest = chest.rotate(vec.add(this.toClavicle, clavicle.rotate(this.toShoulder)));
    return vec.add(offsets.waist, waist.rotate(vec.add(offsets.chest, fromChest)));
  }

  /** The lean that brings the shoulder nearest to a point. */
  stretched(target: Vec3): Lean {
    const { offsets, limits } = this.body;
    const { layout, toClavicle, toShoulder } = this;
    const [least, most] = limits.waist.shape.twistRange;
    const squareOn = bearingOf(target, layout) - (SIGN[layout.side] * Math.PI) / 2;
    let waist = turnAbout(vec.Y, clamp(squareOn / 2, least, most) * clarityOf(target));
    let chest = waist;
    let clavicle = Quat.IDENTITY;
    const fromWaist = vec.sub(target, offsets.waist);
    let fromChest = vec.sub(waist.inverse().rotate(fromWaist), offsets.chest);
    for (let round = 0; round < 2; round++) {
      const fromClavicle = vec.sub(chest.inverse().rotate(fromChest), toClavicle);
      clavicle = limits[layout.clavicle].limit(aimed(Quat.IDENTITY, toShoulder, fromClavicle));
      const girdle = vec.add(toClavicle, clavicle.rotate(toShoulder));
      waist = limits.waist.limit(aimed(waist, waist.rotate(vec.add(offsets.chest, chest.rotate(girdle))), fromWaist));
      fromChest = vec.sub(waist.inverse().rotate(fromWaist), offsets.chest);
      chest = limits.chest.limit(aimed(chest, chest.rotate(girdle), fromChest));
    }
    return { waist, chest, clavicle };
  }

  /** Part of the way from rest to a stretch. The girdle goes first. */
  toward(stretch: Lean, amount: number): Lean {
    const { waist, chest, clavicle } = this.rest;
    const bend = amount * Math.min(1, amount / GIRDLE_LEAD);
    return {
      waist: between(waist, stretch.waist, bend),
      chest: between(chest, stretch.chest, bend),
      clavicle: between(clavicle, stretch.clavicle, Math.min(1, amount / GIRDLE_LEAD)),
    };
  }

  /** A pose with this lean, within the limits. */
  applied({ position, rotations }: Pose, { waist, chest, clavicle }: Lean): Pose {
    const { limits } = this.body;
    const next = { ...rotations };
    next.waist = limits.waist.limit(waist);
    next.chest = limits.chest.limit(chest);
    next[this.layout.clavicle] = limits[this.layout.clavicle].limit(clavicle);
    return { position, rotations: next };
  }
}

/** How far the chest is tipped from the axis of the pelvis. */
export function tiltOf({ waist, chest }: Pick<Lean, 'waist' | 'chest'>): number {
  const { x, z } = waist.times(chest);
  return 2 * Math.asin(Math.min(1, Math.sqrt(x * x + z * z)));
}

/** Along the chord rather than the arc: the same path, without the trigonometry. */
function between(a: Quat, b: Quat, amount: number): Quat {
  const keep = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? amount - 1 : 1 - amount;
  return new Quat(
    a.x * keep + b.x * amount,
    a.y * keep + b.y * amount,
    a.z * keep + b.z * amount,
    a.w * keep + b.w * amount,
  ).normalized();
}
