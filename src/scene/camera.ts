import {
  checkDirection,
  checkNonNegative,
  checkNumber,
  checkOptions,
  checkPositive,
  checkVec3,
  mustBe,
} from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import type { Vec3 } from '../math/vec3.ts';
import { lift, Signal, type Varying } from '../time/signal.ts';
import type { Camera } from './frame.ts';
import { readSettings, type SettingRules, type Settings } from './settings.ts';

type Coordinate = Varying<number>;

/** A point that may move, as a whole or coordinate by coordinate; or a handle, which stands for its position. */
export type Place = Varying<Vec3> | readonly [Coordinate, Coordinate, Coordinate] | { readonly position: Signal<Vec3> };

export function isMoving(value: unknown): boolean {
  return typeof value === 'function' || value instanceof Signal;
}

export function pointOf(place: Place): Varying<Vec3>;
export function pointOf(place: Place | undefined): Varying<Vec3> | undefined;
export function pointOf(place: Place | undefined): Varying<Vec3> | undefined {
  if (Array.isArray(place) && place.length === 3 && place.some(isMoving)) {
    return lift((x: number, y: number, z: number): Vec3 => [x, y, z])(place[0], place[1], place[2]);
  }
  const position = (place as { position?: unknown } | undefined)?.position;
  return position instanceof Signal ? position : (place as Varying<Vec3>);
}

/** The options of `orbit`. */
export interface OrbitOptions {
  /** Seconds for one turn: 10 unless given. A negative one turns the other way. */
  readonly period?: number;
  /** Radians above the level. Unless given, it suits the scene. */
  readonly elevation?: number;
  /** Unless given, all of the scene stays in the picture. */
  readonly distance?: number;
}

/** The options of `stage.camera`. */
export interface CameraOptions {
  /** Where it stands. Unless given, it stands where it sees the whole film. */
  readonly at?: Place;
  /** The origin unless given; with no `at` either, the middle of the scene. */
  readonly lookAt?: Place;
  readonly up?: Varying<Vec3>;
  /** Radians about the line of sight; the picture turns clockwise. */
  readonly roll?: Varying<number>;
  /** The vertical field of view in degrees: 35 unless given. */
  readonly fov?: Varying<number>;
  /** Makes it orthographic, showing this much of the world from bottom to top. */
  readonly height?: Varying<number>;
  /** In place of `fov`, the window that it looks through: how far ahead, and how high. Stereo is flat there. */
  readonly screen?: Varying<{ readonly distance: number; readonly size: number }>;
  /** The distance between the eyes, for `--stereo`. */
  readonly eyes?: Varying<number>;
  /** The diameter of its lens, which blurs what is out of focus in final quality: 0 unless given. */
  readonly aperture?: Varying<number>;
  /** The distance that is sharp, or a place that is: `lookAt` unless given. */
  readonly focus?: Varying<number> | Place;
  /** Set by `orbit`. */
  readonly orbit?: OrbitOptions;
  /** @internal All that a Frame says of the camera at each time, in place of the options above. */
  readonly exact?: (t: number) => Camera;
}

export interface CameraValues {
  readonly at?: Vec3;
  readonly lookAt?: Vec3;
  readonly up?: Vec3;
  readonly roll: number;
  readonly fov: number;
  readonly height?: number;
  readonly screen?: { readonly distance: number; readonly size: number };
  readonly eyes?: number;
  readonly aperture: number;
  readonly focus?: number | Vec3;
}

function checkFov(what: string, value: unknown): number {
  if (checkPositive(what, value) < 180) return value as number;
  throw mustBe(what, 'less than 180 degrees', value);
}

function checkScreen(what: string, value: unknown): CameraValues['screen'] {
  const { distance, size } = checkOptions(what, value as Record<string, unknown>, ['distance', 'size']);
  return { distance: checkPositive(`${what}.distance`, distance), size: checkPositive(`${what}.size`, size) };
}

function checkFocus(what: string, value: unknown): number | Vec3 {
  return typeof value === 'number' ? checkPositive(what, value) : checkVec3(what, value);
}

const CAMERA_RULES: SettingRules<CameraValues> = {
  at: [checkVec3],
  lookAt: [checkVec3],
  up: [checkDirection],
  roll: [checkNumber, 0],
  fov: [checkFov, 35],
  height: [checkPositive],
  screen: [checkScreen],
  eyes: [checkNonNegative],
  aperture: [checkNonNegative, 0],
  focus: [checkFocus],
};

function refuseTogether(options: CameraOptions, names: readonly (keyof CameraOptions)[]): void {
  const given = names.filter((name) => options[name] !== undefined);
  if (given.length > 1) {
    throw new KinoraError(`camera: ${given.join(' and ')} cannot both be given.`, { remedy: 'Keep one of them.' });
  }
}

export function readCameraOptions(given: CameraOptions): Settings<CameraValues> {
  const options: CameraOptions = given?.exact ? {} : given;
  checkOptions('camera', options, [...(Object.keys(CAMERA_RULES) as (keyof CameraValues)[]), 'orbit']);
  refuseTogether(options, ['fov', 'height', 'screen']);
  refuseTogether(options, ['at', 'orbit']);
  const points = { at: pointOf(options.at), lookAt: pointOf(options.lookAt), focus: pointOf(options.focus as Place) };
  return readSettings('camera', { ...options, ...points }, CAMERA_RULES, ['orbit']);
}

function checkElevation(what: string, value: unknown): number {
  if (Math.abs(checkNumber(what, value)) <= Math.PI / 2) return value as number;
  throw new KinoraError(`${what} is in radians, from -π / 2 to π / 2, but is ${value}.`, {
    remedy: `Write degrees(${value}).`,
  });
}

export function checkOrbit(options: OrbitOptions): OrbitOptions & { readonly period: number } {
  const { period = 10, elevation, distance } = checkOptions('orbit', options, ['period', 'elevation', 'distance']);
  if (checkNumber('orbit: period', period) === 0) throw mustBe('orbit: period', 'other than 0', period);
  return {
    period,
    elevation: elevation === undefined ? undefined : checkElevation('orbit: elevation', elevation),
    distance: distance === undefined ? undefined : checkPositive('orbit: distance', distance),
  };
}

/** A camera that circles whatever is there: `stage.camera(orbit({ period: 8 }))`. It takes a camera's options too. */
export function orbit(options: OrbitOptions & Omit<CameraOptions, 'at' | 'orbit'> = {}): CameraOptions {
  const cameraNames = Object.keys(CAMERA_RULES).filter((name) => name !== 'at') as (keyof typeof options)[];
  const { period, elevation, distance, ...camera } = checkOptions('orbit', options, [
    'period',
    'elevation',
    'distance',
    ...cameraNames,
  ]);
  return { ...camera, orbit: checkOrbit({ period, elevation, distance }) };
}
