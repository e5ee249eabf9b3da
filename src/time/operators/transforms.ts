// Rotations and transforms, put together and taken apart. `mul` composes them.
import { checkDirection, checkNumber, checkOptions, checkVec3 } from '../../math/check.ts';
import type { Pose } from '../../math/mat4.ts';
import { axisAngle, checkQuat, Quat, type QuatLike } from '../../math/quat.ts';
import { checkTransform, Transform } from '../../math/transform.ts';
import { matrixRate, spinOfTurn, type Twist, twistOf } from '../../math/twist.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Operator, operate, plainOperator, rateFromValues, type Term } from '../operation.ts';
import { checked, type Signal, type Varying } from '../signal.ts';
import { mul } from './arithmetic.ts';
import { inverseRate, invert } from './products.ts';
import { normalize, partOperator } from './vectors.ts';

/** The parts of a transform. Scale applies first, then shear, rotation and position. */
export interface PoseOptions {
  readonly position?: Varying<Vec3>;
  readonly rotation?: Varying<QuatLike>;
  readonly scale?: Varying<number | Vec3>;
  /** How far X moves with Y, X with Z, and Y with Z. */
  readonly shear?: Varying<Vec3>;
}

const RATE_FIELDS = ['velocity', 'angularVelocity', 'scaleRate', 'shearRate'] as const;

const PARTS = (['position', 'rotation', 'scale', 'shear'] satisfies (keyof Pose)[]).map(
  (part, i): Operator => ({
    name: `${part}Of`,
    evaluate: (transform) => checkTransform(`${part}Of: its argument`, transform).pose[part],
    rate: ({ rates }) => operate(partOperator(RATE_FIELDS[i]), rates),
  }),
);

const forEachAxis = (scale: unknown): unknown => (typeof scale === 'number' ? [scale, scale, scale] : scale);

const TWIST: Operator = {
  name: 'twist',
  evaluate: (velocity, angularVelocity, scaleRate, shearRate) =>
    ({ velocity, angularVelocity, scaleRate: forEachAxis(scaleRate), shearRate }) as Twist,
  rate: ({ rates }) => operate(TWIST, rates),
};

const POSE: Operator = {
  name: 'pose',
  evaluate: (position, rotation, scale, shear) =>
    Transform.fromPose({
      position: checkVec3('The position', position),
      rotation: rotation as Quat,
      scale: checkVec3('The scale', forEachAxis(scale)),
      shear: checkVec3('The shear', shear),
    }),
  // A mirror is taken apart as a negative X, whichever axis it was written on, so its rate must be read that way too.
  rate: (application) =>
    application.inputs[2].isConstant && [application.sample(application.inputs[2])].flat().every((k) => Number(k) > 0)
      ? operate(TWIST, application.rates)
      : rateFromValues(application, poseRate),
  parts: PARTS,
};

function poseRate(...[position, rotation, factors, shear, ...rates]: [Vec3, Quat, unknown, Vec3, ...unknown[]]): Twist {
  const given = { position, rotation, scale: forEachAxis(factors) as Vec3, shear };
  const twist = TWIST.evaluate(...rates) as Twist;
  if (given.scale.every((factor) => factor >= 0)) return twist;
  return twistOf(Transform.fromPose(given).pose, matrixRate(given, twist));
}

const INVERSE: Operator = {
  name: 'inverse',
  evaluate: invert,
  rate: (application) => rateFromValues(application, inverseRate),
  inverse: () => INVERSE,
};

const ANGLE_ABOUT = plainOperator('rotation', (axis: Vec3, turn: Quat) =>
  vec.dot(turn.toRotationVector(), vec.normalize(axis)),
);

function spinAbout(axis: Vec3, angle: number, axisRate: Vec3, angleRate: number): Vec3 {
  const unit = vec.normalize(axis);
  const unitRate = vec.scale(vec.reject(axisRate, unit), 1 / vec.length(axis));
  return spinOfTurn(vec.scale(unit, angle), vec.addScaled(vec.scale(unitRate, angle), unit, angleRate));
}

const ROTATION: Operator = {
  name: 'rotation',
  evaluate: (axis, angle) =>
    axisAngle(checkDirection('rotation: the axis', axis), checkNumber('rotation: the angle', angle)),
  rate(application): Term | undefined {
    const [axis] = application.inputs;
    return axis.isConstant
      ? mul(application.rates[1], normalize(axis as Signal<Vec3>))
      : rateFromValues(application, spinAbout);
  },
  inverse: (index) => (index === 1 ? ANGLE_ABOUT : undefined),
};

/** The transform that has these parts. */
export function pose(parts: PoseOptions): Signal<Transform> {
  checkOptions('pose', parts, ['position', 'rotation', 'scale', 'shear']);
  const { position = vec.ZERO, rotation = Quat.IDENTITY, scale = 1, shear = vec.ZERO } = parts;
  return operate(POSE, [position, checked('pose: rotation', rotation, checkQuat), scale, shear]);
}

/** An operator that makes a transform from one of its parts, and solves for that part. */
function purely(name: string, index: number): Operator {
  const among = <T>(others: T[], value: T): T[] => others.with(index, value);
  const rest: unknown[] = [vec.ZERO, Quat.IDENTITY, 1, vec.ZERO];
  return {
    name,
    evaluate: (value) => POSE.evaluate(...among(rest, value)),
    rate: (application) =>
      rateFromValues(application, (value, rate) =>
        poseRate(
          ...([...among(rest, value), ...among<unknown>([vec.ZERO, vec.ZERO, 0, vec.ZERO], rate)] as Parameters<
            typeof poseRate
          >),
        ),
      ),
    inverse: () => PARTS[index],
  };
}

const TRANSLATION = purely('translation', 0);
const SCALING = purely('scaling', 2);

/** The transform that moves by an offset. */
export function translation(offset: Varying<Vec3>): Signal<Transform> {
  return operate(TRANSLATION, [offset]);
}

/** The transform that scales by one factor, or by one for each axis. */
export function scaling(factor: Varying<number | Vec3>): Signal<Transform> {
  return operate(SCALING, [factor]);
}

/** The rotation about an axis by an angle in radians. `mul` takes it together with transforms. */
export function rotation(axis: Varying<Vec3>, angle: Varying<number>): Signal<Quat> {
  return operate(ROTATION, [axis, angle]);
}

/** The rotation or transform that undoes one. */
export function inverse<T extends Quat | Transform>(value: Varying<T>): Signal<T> {
  return operate(INVERSE, [value]);
}

/** Where a transform takes the origin. */
export function positionOf(transform: Varying<Transform>): Signal<Vec3> {
  return operate(PARTS[0], [transform]);
}

/** How a transform turns. */
export function rotationOf(transform: Varying<Transform>): Signal<Quat> {
  return operate(PARTS[1], [transform]);
}

/** How a transform scales each axis. A mirror shows as a negative X. */
export function scaleOf(transform: Varying<Transform>): Signal<Vec3> {
  return operate(PARTS[2], [transform]);
}

/** How far a transform moves X with Y, X with Z, and Y with Z. */
export function shearOf(transform: Varying<Transform>): Signal<Vec3> {
  return operate(PARTS[3], [transform]);
}
