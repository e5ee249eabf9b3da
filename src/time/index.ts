// The public part of time/.

export type { Twist } from '../math/twist.ts';
export { type Animation, pause, sequence, stagger, type Timing, together } from './animation.ts';
export { derivative } from './derivative.ts';
export type { Ease } from './ease.ts';
export type { Curve, Key, KeyOptions, KeysOptions } from './keys/key.ts';
export { type Keyframes, keys } from './keys/keys.ts';
export { type IntegralOptions, integral, type OdeEvent, type OdeOptions, ode } from './ode/ode.ts';
export { add, div, mul, neg, sub } from './operators/arithmetic.ts';
export {
  abs,
  acos,
  asin,
  atan,
  atan2,
  cos,
  exp,
  log,
  max,
  min,
  pow,
  sign,
  sin,
  sqrt,
  tan,
} from './operators/functions.ts';
export { lerp } from './operators/lerp.ts';
export {
  inverse,
  type PoseOptions,
  pose,
  positionOf,
  rotation,
  rotationOf,
  scaleOf,
  scaling,
  shearOf,
  translation,
} from './operators/transforms.ts';
export { component, cross, distance, dot, length, normalize, vector } from './operators/vectors.ts';
export { type PredictOptions, predict } from './predict.ts';
export { lift, type Signal, signal, time, type Varying } from './signal.ts';
export { defineType, type Rate, type ValueType } from './value-types.ts';
export { type Variable, type VariableOptions, variable } from './variable.ts';
