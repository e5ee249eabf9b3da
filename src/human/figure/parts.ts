// The parts that a figure is drawn in, and that collisions name.
import type { Vec3 } from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import type { Joint, Side } from '../skeleton/joints.ts';

/** A part of a limb, on either side. */
export type LimbPart = 'UpperArm' | 'Forearm' | 'Hand' | 'Thigh' | 'Shin' | 'Foot';

/** A part of the body. `handle.part` finds each by this name. */
export type BodyPart = 'pelvis' | 'abdomen' | 'chest' | 'neck' | 'head' | `${Side}${LimbPart}`;

/** The joint that each part starts at and turns with. */
export const JOINT_OF: Readonly<Record<BodyPart, Joint>> = {
  pelvis: 'pelvis',
  abdomen: 'waist',
  chest: 'chest',
  neck: 'neck',
  head: 'head',
  leftUpperArm: 'leftShoulder',
  leftForearm: 'leftElbow',
  leftHand: 'leftWrist',
  rightUpperArm: 'rightShoulder',
  rightForearm: 'rightElbow',
  rightHand: 'rightWrist',
  leftThigh: 'leftHip',
  leftShin: 'leftKnee',
  leftFoot: 'leftAnkle',
  rightThigh: 'rightHip',
  rightShin: 'rightKnee',
  rightFoot: 'rightAnkle',
};

export const BODY_PARTS = Object.keys(JOINT_OF) as readonly BodyPart[];

/** The same part or joint on the right. */
export function onRight<T extends string>(name: T): T {
  return name.replace('left', 'right') as T;
}

/** The length of the bone that ends at a joint. */
export function boneTo({ offsets }: Body, joint: Joint): number {
  return Math.hypot(...(offsets[joint] as Vec3));
}
