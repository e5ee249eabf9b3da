import type { Vec3 } from '../../math/vec3.ts';
import type { Measure, Measures, Sex } from '../population/measures.ts';
import type { Joint, Landmark } from './joints.ts';
import { LIMITS, type Limits } from './limits.ts';
import type { Suit } from './suit.ts';

/** The size of one figure: everything about it that no pose changes. */
export interface Body {
  readonly sex: Sex;
  /** The wearer's own, without the suit. */
  readonly measures: Measures;
  /** From each joint's parent to the joint, in the zero pose. The pelvis's is from the floor. */
  readonly offsets: Readonly<Record<Joint, Vec3>>;
  /** From each landmark's joint to the landmark, in the zero pose. They lie on the outside of a suit. */
  readonly landmarks: Readonly<Record<Landmark, Vec3>>;
  /** @internal */
  readonly limits: Limits;
  readonly suit?: Suit;
}

/** A length, as a weighted sum of measures. */
export type Weights = Readonly<Partial<Record<Measure, number>>>;

export type Segment = 'upperArm' | 'forearm' | 'hand' | 'thigh' | 'shank' | 'foot' | 'trunk' | 'shoulders';

/** How far the hip joints are above the seat, as a share of the thigh's thickness. */
const SEAT_DEPTH = 0.47;

/**
 * Lengths between joint centres, from measures taken on the skin. The shoulder's centre lies below and inside the
 * acromion, by the shares that bring out the survey's mean span and wrist height. The hips are placed from stature and
 * sitting height, so that the figure has both.
 */
export const SEGMENTS: Readonly<Record<Segment, Weights>> = {
  upperArm: { acromionradialelength: 0.81 },
  forearm: { radialestylionlength: 1 },
  hand: { handlength: 1 },
  thigh: { stature: 1, sittingheight: -1, thighclearance: SEAT_DEPTH, lateralfemoralepicondyleheight: -1 },
  shank: { lateralfemoralepicondyleheight: 1, lateralmalleolusheight: -1 },
  foot: { footlength: 1 },
  trunk: { cervicaleheight: 1, stature: -1, sittingheight: 1, thighclearance: -SEAT_DEPTH },
  shoulders: { biacromialbreadth: 0.85 },
};

/** The measures that decide where the joints are. */
export const SKELETAL_MEASURES: ReadonlySet<string> = new Set([
  ...Object.values(SEGMENTS).flatMap((weights) => Object.keys(weights)),
  'acromialheight',
  'hipbreadth',
]);

/** The value of a weighted sum for one person. */
export function weigh(weights: Weights, measures: Measures): number {
  let sum = 0;
  for (const name in weights) sum += (weights[name as Measure] as number) * measures[name as Measure];
  return sum;
}

/** The skeleton of a person with these measures. */
export function bodyOf(sex: Sex, m: Measures, suit?: Suit): Body {
  const { thickness = 0, glove = 0, sole = 0, helmet = 0 } = suit ?? {};
  const length = (segment: Segment): number => weigh(SEGMENTS[segment], m);
  const [upperArm, forearm, hand] = [length('upperArm'), length('forearm'), length('hand')];
  const [thigh, shank, foot, trunk] = [length('thigh'), length('shank'), length('foot'), length('trunk')];
  const ankle = m.lateralmalleolusheight;
  const hips = ankle + shank + thigh;
  const [waist, chest] = [hips + 0.16 * trunk, hips + 0.5 * trunk];
  const skull = Math.max(m.stature - m.tragiontopofhead - 0.02, m.cervicaleheight + 0.02);
  const shoulderDrop = 0.155 * m.acromionradialelength;
  const shoulder = m.acromialheight - shoulderDrop;
  const [girdle, sternum, hip] = [length('shoulders') / 2 - 0.01, 0.01, m.hipbreadth / 4];
  const [eye, eyeDepth] = [m.stature - m.sittingheight + m.eyeheightsitting - skull, 0.44 * m.headlength];
  const [heel, ball, toeHeight] = [0.23 * foot, m.balloffootlength, 0.3 * ankle];
  const acromion = m.biacromialbreadth / 2 - sternum;
  return {
    sex,
    measures: m,
    offsets: {
      pelvis: [0, hips + sole, 0],
      waist: [0, waist - hips, 0],
      chest: [0, chest - waist, 0],
      neck: [0, m.cervicaleheight - chest, 0],
      head: [0, skull - m.cervicaleheight, 0],
      leftClavicle: [sternum, shoulder - chest, 0],
      leftShoulder: [girdle, 0, 0],
      leftElbow: [0, -upperArm, 0],
      leftWrist: [0, -forearm, 0],
      rightClavicle: [-sternum, shoulder - chest, 0],
      rightShoulder: [-girdle, 0, 0],
      rightElbow: [0, -upperArm, 0],
      rightWrist: [0, -forearm, 0],
      leftHip: [hip, 0, 0],
      leftKnee: [0, -thigh, 0],
      leftAnkle: [0, -shank, 0],
      leftToe: [0, toeHeight - ankle, ball - heel],
      rightHip: [-hip, 0, 0],
      rightKnee: [0, -thigh, 0],
      rightAnkle: [0, -shank, 0],
      rightToe: [0, toeHeight - ankle, ball - heel],
    },
    landmarks: {
      crown: [0, m.stature - skull + helmet, 0],
      eyes: [0, eye, eyeDepth],
      back: [0, (shoulder - chest) / 2, -0.49 * m.chestdepth - thickness],
      seat: [0, -SEAT_DEPTH * m.thighclearance - thickness, 0],
      leftEye: [m.interpupillarybreadth / 2, eye, eyeDepth],
      leftAcromion: [acromion, shoulderDrop + thickness, 0],
      leftFingertip: [0, -hand - glove, 0],
      leftThumbtip: [-0.2 * hand, -0.74 * hand - glove, 0.15 * hand],
      leftGrip: [-0.15 * hand - glove, -0.42 * hand, 0],
      leftHeel: [0, -ankle - sole, -heel],
      leftToetip: [0, -toeHeight - sole, foot - ball],
      rightEye: [-m.interpupillarybreadth / 2, eye, eyeDepth],
      rightAcromion: [-acromion, shoulderDrop + thickness, 0],
      rightFingertip: [0, -hand - glove, 0],
      rightThumbtip: [0.2 * hand, -0.74 * hand - glove, 0.15 * hand],
      rightGrip: [0.15 * hand + glove, -0.42 * hand, 0],
      rightHeel: [0, -ankle - sole, -heel],
      rightToetip: [0, -toeHeight - sole, foot - ball],
    },
    limits: suit?.limits ?? LIMITS,
    suit,
  };
}
