// The table of tagged values. Numbers, and arrays and records of anything, need no entry: see values.ts.
import { checkFunction, checkOptions } from '../math/check.ts';
import { Color } from '../math/color.ts';
import { KinoraError } from '../math/error.ts';
import { Quat } from '../math/quat.ts';
import { Transform } from '../math/transform.ts';
import { quaternionRate, spinOfTurn, type Twist, turnRateOfSpin } from '../math/twist.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';

/**
 * How the values of a class blend, differentiate and integrate. With only its numbers given, it adds and scales number
 * by number, and is its own rate. Otherwise its rate is what `difference` gives.
 */
export interface ValueType<T, R = T> {
  toNumbers(value: T): ArrayLike<number>;
  fromNumbers(numbers: number[]): T;
  /** The change that takes `from` to `to`, as a value that adds and scales. */
  difference?(from: T, to: T): R;
  /** The inverse of `difference`. */
  advance?(value: T, change: R): T;
  /** Unless given, it advances by a share of the difference. */
  blend?(from: T, to: T, amount: number): T;
}

/** What is found numerically for a user's type, and in closed form for ours. */
export interface ExactType<T = unknown, R = unknown> extends ValueType<T, R> {
  /** How fast its numbers change at a rate. */
  flow?(numbers: number[], rate: R): ArrayLike<number>;
  /** The rate of `advance(value, change)`, from the rates of its arguments. */
  rateOfAdvance?(change: R, valueRate: R, changeRate: R): R;
  /** The rate of `change = difference(from, to)`, from the rates of its arguments. */
  rateOfDifference?(change: R, fromRate: R, toRate: R): R;
}

/** How fast a colour changes: in Oklab's lightness, a and b, and in opacity. */
export type ColorRate = readonly [number, number, number, number];

/** The type of a value's derivative. */
export type Rate<T> = T extends Quat
  ? Vec3
  : T extends Transform
    ? Twist
    : T extends Color | string
      ? ColorRate
      : T extends number | boolean
        ? number
        : T extends readonly unknown[] | Record<string, unknown>
          ? { [K in keyof T]: Rate<T[K]> }
          : T;

const ROTATION: Required<ExactType<Quat, Vec3>> = {
  toNumbers: (rotation) => rotation.toJSON(),
  fromNumbers: ([x, y, z, w]) => new Quat(x, y, z, w).normalized(),
  difference: (from, to) => to.times(from.inverse()).toRotationVector(),
  advance: (rotation, turn) => Quat.fromRotationVector(turn).times(rotation),
  blend: (from, to, amount) => from.slerp(to, amount),
  flow: ([x, y, z, w], spin) => quaternionRate(new Quat(x, y, z, w), spin),
  rateOfAdvance: (turn, spin, turnRate) =>
    vec.add(Quat.fromRotationVector(turn).rotate(spin), spinOfTurn(turn, turnRate)),
  rateOfDifference: (turn, from, to) => turnRateOfSpin(turn, vec.sub(to, Quat.fromRotationVector(turn).rotate(from))),
};

function combineTwists(a: Twist, b: Twist, sign: number, angularVelocity: Vec3): Twist {
  return {
    velocity: vec.addScaled(a.velocity, b.velocity, sign),
    angularVelocity,
    scaleRate: vec.addScaled(a.scaleRate, b.scaleRate, sign),
    shearRate: vec.addScaled(a.shearRate, b.shearRate, sign),
  };
}

const TRANSFORM: Required<ExactType<Transform, Twist>> = {
  toNumbers: ({ pose }) => [...pose.position, ...pose.scale, ...pose.shear, ...pose.rotation.toJSON()],
  fromNumbers: (numbers) =>
    Transform.fromPose({
      position: vec.read(numbers, 0),
      scale: vec.read(numbers, 1),
      shear: vec.read(numbers, 2),
      rotation: ROTATION.fromNumbers(numbers.slice(9)),
    }),
  difference: ({ pose: from }, { pose: to }) => ({
    velocity: vec.sub(to.position, from.position),
    angularVelocity: ROTATION.difference(from.rotation, to.rotation),
    scaleRate: vec.sub(to.scale, from.scale),
    shearRate: vec.sub(to.shear, from.shear),
  }),
  advance: ({ pose }, change) =>
    Transform.fromPose({
      position: vec.add(pose.position, change.velocity),
      rotation: ROTATION.advance(pose.rotation, change.angularVelocity),
      scale: vec.add(pose.scale, change.scaleRate),
      shear: vec.add(pose.shear, change.shearRate),
    }),
  blend: (from, to, amount) => from.mix(to, amount),
  flow: (numbers, { velocity, angularVelocity, scaleRate, shearRate }) => [
    ...velocity,
    ...scaleRate,
    ...shearRate,
    ...Array.from(ROTATION.flow(numbers.slice(9), angularVelocity)),
  ],
  rateOfAdvance: (change, a, b) =>
    combineTwists(a, b, 1, ROTATION.rateOfAdvance(change.angularVelocity, a.angularVelocity, b.angularVelocity)),
  rateOfDifference: (change, a, b) =>
    combineTwists(b, a, -1, ROTATION.rateOfDifference(change.angularVelocity, a.angularVelocity, b.angularVelocity)),
};

function shifted(a: ColorRate, b: ColorRate, sign: number): ColorRate {
  return [a[0] + sign * b[0], a[1] + sign * b[1], a[2] + sign * b[2], a[3] + sign * b[3]];
}

const inOklab = (color: Color): ColorRate => [...color.toOklab(), color.alpha];
const fromOklab = (numbers: readonly number[]): Color => Color.fromOklab(vec.read(numbers, 0), numbers[3]);

const COLOR: Required<ExactType<Color, ColorRate>> = {
  toNumbers: inOklab,
  fromNumbers: fromOklab,
  difference: (from, to) => shifted(inOklab(to), inOklab(from), -1),
  advance: (color, change) => fromOklab(shifted(inOklab(color), change, 1)),
  blend: (from, to, amount) => from.mix(to, amount),
  flow: (_, rate) => rate,
  rateOfAdvance: (_, a, b) => shifted(a, b, 1),
  rateOfDifference: (_, a, b) => shifted(b, a, -1),
};

const PACKED: ValueType<Float64Array> = { toNumbers: (list) => list, fromNumbers: (list) => Float64Array.from(list) };

/** By prototype. It describes classes, and so holds nothing of any scene. */
const TYPES = new WeakMap<object, ExactType>([
  [Quat.prototype, ROTATION],
  [Transform.prototype, TRANSFORM],
  [Color.prototype, COLOR],
  [Float64Array.prototype, PACKED],
] as [object, ExactType][]);

export function typeOf(value: unknown): ExactType | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  for (let prototype = Object.getPrototypeOf(value); prototype; prototype = Object.getPrototypeOf(prototype)) {
    const type = TYPES.get(prototype);
    if (type) return type;
  }
  return undefined;
}

/** Lets the instances of a class of your own be animated, keyed, differentiated and integrated. */
export function defineType<T extends object, R = T>(
  constructor_: abstract new (...values: never[]) => T,
  type: ValueType<T, R>,
): void {
  const { prototype, name } = checkFunction('defineType: its first argument, a class,', constructor_);
  checkOptions('defineType', type, ['toNumbers', 'fromNumbers', 'difference', 'advance', 'blend']);
  const required = ['toNumbers', 'fromNumbers', ...(type.difference || type.advance ? ['difference', 'advance'] : [])];
  for (const key of new Set([...required, ...Object.keys(type)])) {
    checkFunction(`defineType: ${key}`, type[key as keyof typeof type]);
  }
  if ([Object, Array, Quat, Transform, Color, Float64Array].some((own) => own.prototype === prototype)) {
    throw new KinoraError(`defineType: ${name} is built in, and cannot be defined again.`, {
      remedy: 'Write a class of your own.',
    });
  }
  TYPES.set(prototype, { ...type } as ExactType);
}
