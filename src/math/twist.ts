// Rates of rotations and transforms.
import type { Mat4, Pose } from './mat4.ts';
import * as mat from './mat4.ts';
import { Quat } from './quat.ts';
import type { Vec3 } from './vec3.ts';
import * as vec from './vec3.ts';

/** How fast a transform changes. The first two are in the space that it maps into. */
export interface Twist {
  /** Of its origin. */
  readonly velocity: Vec3;
  /** The axis times radians a second. */
  readonly angularVelocity: Vec3;
  readonly scaleRate: Vec3;
  readonly shearRate: Vec3;
}

/** Below this angle, the closed forms of the two Jacobians cancel, and their series are exact to rounding. */
const SMALL_ANGLE = 0.02;

/** `v + once * turn × v + twice * turn × turn × v`. */
function crossSeries(turn: Vec3, v: Vec3, once: number, twice: number): Vec3 {
  const crossed = vec.cross(turn, v);
  return vec.addScaled(vec.addScaled(v, crossed, once), vec.cross(turn, crossed), twice);
}

/** The angular velocity of a rotation whose rotation vector `turn` changes at `turnRate`. */
export function spinOfTurn(turn: Vec3, turnRate: Vec3): Vec3 {
  const angle = vec.length(turn);
  const square = angle * angle;
  if (angle < SMALL_ANGLE) {
    return crossSeries(turn, turnRate, 1 / 2 - square / 24 + square ** 2 / 720, 1 / 6 - square / 120);
  }
  return crossSeries(turn, turnRate, (1 - Math.cos(angle)) / square, (angle - Math.sin(angle)) / (square * angle));
}

/** The inverse of `spinOfTurn`. */
export function turnRateOfSpin(turn: Vec3, spin: Vec3): Vec3 {
  const angle = vec.length(turn);
  const square = angle * angle;
  const twice = angle < SMALL_ANGLE ? 1 / 12 + square / 720 : (1 - angle / 2 / Math.tan(angle / 2)) / square;
  return crossSeries(turn, spin, -1 / 2, twice);
}

/** How fast a quaternion's four components change at an angular velocity. */
export function quaternionRate(rotation: Quat, spin: Vec3): number[] {
  return new Quat(...vec.scale(spin, 0.5), 0).times(rotation).toJSON();
}

/** How fast each entry of a pose's matrix changes. */
export function matrixRate(pose: Pose, { velocity, angularVelocity, scaleRate, shearRate }: Twist): Mat4 {
  const { rotation, scale, shear } = pose;
  const matrix = mat.compose(pose);
  const stretchRates: Vec3[] = [
    [scaleRate[0], 0, 0],
    [shearRate[0] * scale[1] + shear[0] * scaleRate[1], scaleRate[1], 0],
    [
      shearRate[1] * scale[2] + shear[1] * scaleRate[2],
      shearRate[2] * scale[2] + shear[2] * scaleRate[2],
      scaleRate[2],
    ],
  ];
  const axes = stretchRates.map((rate, i) =>
    vec.add(vec.cross(angularVelocity, mat.column(matrix, i)), rotation.rotate(rate)),
  );
  return [...axes, velocity].flatMap((column) => [...column, 0]);
}

/** The inverse of `matrixRate`. In the pose's own axes the stretch is triangular, so what lies below it is spin. */
export function twistOf({ rotation, scale, shear }: Pose, rate: Mat4): Twist {
  const over = (a: number, b: number): number => (b === 0 ? 0 : a / b);
  const [x, y, z] = [0, 1, 2].map((i) => rotation.inverse().rotate(mat.column(rate, i)));
  const aboutY = -over(x[2], scale[0]);
  const spin: Vec3 = [over(y[2], scale[1]) + aboutY * shear[0], aboutY, over(x[1], scale[0])];
  const yRate = vec.addScaled(y, vec.cross(spin, [shear[0], 1, 0]), -scale[1]);
  const zRate = vec.addScaled(z, vec.cross(spin, [shear[1], shear[2], 1]), -scale[2]);
  return {
    velocity: mat.origin(rate),
    angularVelocity: rotation.rotate(spin),
    scaleRate: [x[0], yRate[1], zRate[2]],
    shearRate: [
      over(yRate[0] - shear[0] * yRate[1], scale[1]),
      over(zRate[0] - shear[1] * zRate[2], scale[2]),
      over(zRate[1] - shear[2] * zRate[2], scale[2]),
    ],
  };
}
