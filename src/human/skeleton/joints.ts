// The figure faces +Z with Y up, so its left is +X. In the zero pose it is upright, with its arms hanging, palms to the
// thighs, and every joint's axes are the world's.

/** A person's own left or right. */
export type Side = 'left' | 'right';
export const SIDES: readonly Side[] = ['left', 'right'];

/** The sign of X on each side of the body. */
export const SIGN: Readonly<Record<Side, number>> = { left: 1, right: -1 };

export type SpineJoint = 'waist' | 'chest' | 'neck' | 'head';
export type BallJoint = SpineJoint | `${Side}${'Clavicle' | 'Shoulder' | 'Wrist' | 'Hip' | 'Ankle'}`;
export type HingeJoint = `${Side}${'Elbow' | 'Knee' | 'Toe'}`;

/** The pelvis, midway between the hips, is the root: it has no limits, and its rotation is the world's. */
export type Joint = 'pelvis' | BallJoint | HingeJoint;

/** Points that ride on a joint. `back` is between the shoulder blades, and `seat` is under the buttocks. */
export type Landmark =
  | 'crown'
  | 'eyes'
  | 'back'
  | 'seat'
  | `${Side}${'Eye' | 'Acromion' | 'Fingertip' | 'Thumbtip' | 'Grip' | 'Heel' | 'Toetip'}`;

/** The joint that carries each joint. Parents come first. */
export const PARENT: Readonly<Record<Exclude<Joint, 'pelvis'>, Joint>> = {
  waist: 'pelvis',
  chest: 'waist',
  neck: 'chest',
  head: 'neck',
  leftClavicle: 'chest',
  leftShoulder: 'leftClavicle',
  leftElbow: 'leftShoulder',
  leftWrist: 'leftElbow',
  rightClavicle: 'chest',
  rightShoulder: 'rightClavicle',
  rightElbow: 'rightShoulder',
  rightWrist: 'rightElbow',
  leftHip: 'pelvis',
  leftKnee: 'leftHip',
  leftAnkle: 'leftKnee',
  leftToe: 'leftAnkle',
  rightHip: 'pelvis',
  rightKnee: 'rightHip',
  rightAnkle: 'rightKnee',
  rightToe: 'rightAnkle',
};

/**
 * The joint whose axes each rotation is measured in. Published shoulder ranges are those of the arm against the chest,
 * so a clavicle moves its shoulder without turning it.
 */
export const TURNS_WITH: typeof PARENT = { ...PARENT, leftShoulder: 'chest', rightShoulder: 'chest' };

/** Every joint but the pelvis, parents first. */
export const LIMITED_JOINTS = Object.keys(PARENT) as readonly (BallJoint | HingeJoint)[];

/** Every joint, parents first. */
export const JOINTS: readonly Joint[] = ['pelvis', ...LIMITED_JOINTS];

/** The joint that carries each landmark. */
export const CARRIER: Readonly<Record<Landmark, Joint>> = {
  crown: 'head',
  eyes: 'head',
  back: 'chest',
  seat: 'pelvis',
  leftEye: 'head',
  leftAcromion: 'leftClavicle',
  leftFingertip: 'leftWrist',
  leftThumbtip: 'leftWrist',
  leftGrip: 'leftWrist',
  leftHeel: 'leftAnkle',
  leftToetip: 'leftToe',
  rightEye: 'head',
  rightAcromion: 'rightClavicle',
  rightFingertip: 'rightWrist',
  rightThumbtip: 'rightWrist',
  rightGrip: 'rightWrist',
  rightHeel: 'rightAnkle',
  rightToetip: 'rightToe',
};

export const LANDMARKS = Object.keys(CARRIER) as readonly Landmark[];
