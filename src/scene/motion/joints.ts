import {
  checkChoice,
  checkDirection,
  checkNumber,
  checkOptions,
  checkRange,
  checkVec3,
  mustBe,
} from '../../math/check.ts';
import { axisAngle, Quat } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

/** One joint of a chain, and the link that follows it. With every joint at 0, their axes are those of the base. */
export interface ChainJoint {
  /** What it turns about, or slides along. Z unless given. */
  readonly axis?: Vec3;
  /** From this joint to the next, or to the tip. None unless given: three hinges in one place make a ball joint. */
  readonly link?: Vec3;
  /** `'hinge'` unless given. */
  readonly kind?: 'hinge' | 'slide';
  /** The least and the most that it turns, in radians, or slides. */
  readonly limits?: readonly [number, number];
  /** Where it would like to be when it reaches, which decides the way that an elbow bends. */
  readonly rest?: number;
}

export interface Joint {
  readonly axis: Vec3;
  readonly link: Vec3;
  readonly slides: boolean;
  readonly least: number;
  readonly most: number;
  readonly rest: number;
}

/** A straight chain cannot tell which way to bend, so a hinge rests a little bent. */
const SLIGHT_BEND = 0.4;

export function checkJoint(what: string, options: ChainJoint): Joint {
  const {
    axis = vec.Z,
    link = vec.ZERO,
    kind = 'hinge',
    limits,
    rest,
  } = checkOptions(what, options, ['axis', 'link', 'kind', 'limits', 'rest']);
  const slides = checkChoice(`${what}: kind`, kind, ['hinge', 'slide']) === 'slide';
  const [least, most] = limits === undefined ? [-Infinity, Infinity] : checkRange(`${what}: limits`, limits);
  if (least > most) throw mustBe(`${what}: limits`, '[least, most]', limits);
  if (rest !== undefined && clamp(checkNumber(`${what}: rest`, rest), least, most) !== rest) {
    throw mustBe(`${what}: rest`, `within its limits, from ${least} to ${most}`, rest);
  }
  const middle = (least + most) / 2 || (slides ? 0 : Math.min(SLIGHT_BEND, most / 2));
  return {
    axis: vec.normalize(checkDirection(`${what}: axis`, axis)),
    link: checkVec3(`${what}: link`, link),
    slides,
    least,
    most,
    rest: rest ?? middle,
  };
}

export function withinLimits(joints: readonly Joint[], values: readonly number[]): number[] {
  return joints.map(({ least, most }, i) => clamp(values[i], least, most));
}

/** A chain's joints and tip, in the space of its base. */
export interface Arrangement {
  readonly origins: readonly Vec3[];
  readonly axes: readonly Vec3[];
  readonly tip: Vec3;
  readonly rotation: Quat;
}

export function arrange(joints: readonly Joint[], values: readonly number[]): Arrangement {
  const [origins, axes]: Vec3[][] = [[], []];
  let [tip, rotation] = [vec.ZERO, Quat.IDENTITY];
  for (const [i, { axis, link, slides }] of joints.entries()) {
    origins.push(tip);
    axes.push(rotation.rotate(axis));
    if (slides) tip = vec.addScaled(tip, axes[i], values[i]);
    else rotation = rotation.times(axisAngle(axis, values[i]));
    tip = vec.add(tip, rotation.rotate(link));
  }
  return { origins, axes, tip, rotation };
}
