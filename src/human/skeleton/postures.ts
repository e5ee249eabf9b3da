import { Quat, turnAbout } from '../../math/quat.ts';
import { clamp, degrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { JointAngles } from './ball.ts';
import type { Body } from './body.ts';
import { type BallJoint, type HingeJoint, SIDES } from './joints.ts';
import { type Pose, zeroPose } from './pose.ts';

export type Posture = 'standing' | 'sitting';
export const POSTURES: readonly Posture[] = ['standing', 'sitting'];

/** Where a figure is put. */
export interface Station {
  /** The point of the floor under the pelvis. The origin by default. */
  readonly at?: Vec3;
  /** Radians about Y, from +Z toward +X. */
  readonly facing?: number;
  /** The height of the seat above the floor. By default it is set to the sitter, whose thighs are then level. */
  readonly seat?: number;
}

type Pair = 'Shoulder' | 'Elbow' | 'Wrist' | 'Hip' | 'Knee' | 'Ankle' | 'Toe';

const NAMES = new Map<string, readonly (BallJoint | HingeJoint)[]>(
  (['Shoulder', 'Elbow', 'Wrist', 'Hip', 'Knee', 'Ankle', 'Toe'] as const).map((pair) => [
    pair,
    SIDES.map((side) => `${side}${pair}` as const),
  ]),
);

/** A pose with the same angles on both sides, as far as the limits allow. */
function mirrored(body: Body, pose: Pose, angles: Partial<Record<Pair, JointAngles>>): Pose {
  const rotations = { ...pose.rotations };
  for (const [pair, given] of Object.entries(angles)) {
    const [left, right] = NAMES.get(pair) ?? [];
    const limit = body.limits[left];
    const turn = limit.limit(limit.rotationOf(given));
    rotations[left] = turn;
    rotations[right] = new Quat(turn.x, -turn.y, -turn.z, turn.w);
  }
  return { position: pose.position, rotations };
}

function stationed({ position, rotations }: Pose, { at = vec.ZERO, facing = 0 }: Station): Pose {
  const pelvis = turnAbout(vec.Y, facing).times(rotations.pelvis);
  return { position: vec.add(at, position), rotations: { ...rotations, pelvis } };
}

/** The abduction at which a hanging arm clears the waist and the hips. */
function armClearance({ measures: m, offsets, suit }: Body): number {
  const shoulder = offsets.leftClavicle[0] + offsets.leftShoulder[0];
  const bulk = 2 * (suit?.thickness ?? 0) + 0.012;
  const [upperArm, forearm] = [-offsets.leftElbow[1], -offsets.leftWrist[1]];
  const atElbow = (m.waistbreadth / 2 + m.forearmcircumferenceflexed / 6.5 + bulk - shoulder) / upperArm;
  const atWrist = (m.hipbreadth / 2 + 0.035 + bulk - shoulder) / (upperArm + forearm);
  return Math.asin(clamp(Math.max(atElbow, atWrist), 0.1, 0.6));
}

/** Standing at ease, at full height. */
export function standing(body: Body, station: Station = {}): Pose {
  const pose = mirrored(body, zeroPose(body), {
    Shoulder: { flexion: degrees(-2), abduction: armClearance(body), twist: degrees(10) },
    Elbow: { flexion: degrees(12) },
  });
  return stationed(pose, station);
}

const SEATED_SHOULDER = degrees(12);
/** From the middle of a resting hand to the thigh below it, in metres. */
const LAP_CLEARANCE = 0.035;

/** The flexion of the elbow that lays a sitter's hand just above a thigh that rises by an angle. */
function lapFlexion({ offsets, landmarks, measures, suit }: Body, rise: number): number {
  const upperArm = -offsets.leftElbow[1];
  const lower = -offsets.leftWrist[1] - landmarks.leftFingertip[1];
  const shoulder = offsets.waist[1] + offsets.chest[1] + offsets.leftClavicle[1];
  // Heights are taken from the hip, square to the thigh.
  const elbow = shoulder * Math.cos(rise) - upperArm * Math.cos(SEATED_SHOULDER - rise);
  const lap = landmarks.seat[1] + measures.thighclearance + 2 * (suit?.thickness ?? 0) + LAP_CLEARANCE;
  return Math.PI / 2 + rise - SEATED_SHOULDER - Math.asin(clamp((elbow - lap) / lower, -1, 1));
}

/** Sitting erect, with the hands over the thighs, and the feet on the floor if they reach it. */
export function sitting(body: Body, station: Station = {}): Pose {
  const { offsets, landmarks, limits } = body;
  const [thigh, shank] = [-offsets.leftKnee[1], -offsets.leftAnkle[1]];
  const knee = offsets.pelvis[1] - thigh;
  const hips = station.seat === undefined ? knee : station.seat - landmarks.seat[1];
  // On a low seat the thighs rise a little, then the feet slide forward. On a high one the feet hang.
  const rise = Math.asin(clamp((knee - hips) / thigh, -0.1, 0.25));
  const stretch = Math.acos(clamp((hips + thigh * Math.sin(rise) - (knee - shank)) / shank, 0, 1));
  // Where a suit stops the hips short, the pelvis rolls back and the waist makes up for it.
  const wanted = Math.PI / 2 + rise;
  const roll = Math.max(0, wanted - limits.leftHip.shape.outline[0][0]);
  const pose = mirrored(body, zeroPose(body), {
    Shoulder: { flexion: SEATED_SHOULDER, abduction: armClearance(body), twist: degrees(14) },
    Elbow: { flexion: lapFlexion(body, rise) },
    Wrist: { twist: degrees(65) },
    Hip: { flexion: wanted - roll },
    Knee: { flexion: wanted - stretch },
    Ankle: { flexion: -stretch },
  });
  const waist = limits.waist.limit(turnAbout(vec.X, roll));
  const rotations = { ...pose.rotations, pelvis: turnAbout(vec.X, -roll), waist };
  return stationed({ position: [0, hips, 0], rotations }, station);
}

/** The pose that a posture names. */
export function postured(body: Body, posture: Posture, station?: Station): Pose {
  return posture === 'sitting' ? sitting(body, station) : standing(body, station);
}
