import type { Color } from '../../math/color.ts';
import type { ColorLike } from '../../math/css-color.ts';
import { countWhile } from '../../math/scalar.ts';
import { callSite, type SourceLocation } from '../../math/site.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import { noteBreak } from '../evaluation.ts';
import { reuseLast } from '../reuse.ts';
import { Signal, signal, type Varying } from '../signal.ts';
import { INSTANT } from '../timeline.ts';
import { bezierLeg } from './bezier.ts';
import { type Curve, checkKeys, checkKeysOptions, HANDLES, type Key, type KeysOptions } from './key.ts';
import { CubicLeg, type Leg, standingLeg, straightLeg } from './legs.ts';
import { bSplineKnots, catmullRomKnots, handleKnots, type Knot, naturalKnots } from './splines.ts';

type Keys = readonly Key<unknown>[];

/** The times at which a curve's legs meet, and the leg that starts at each. */
interface Course {
  readonly times: readonly number[];
  legFrom(index: number): Leg;
}

function courseOf(keys: Keys, options: KeysOptions & { readonly curve: Curve }): Course {
  const times = keys.map(([time]) => time);
  const gap = (i: number): number => times[i + 1] - times[i];
  const through = (knots: Knot[]): Course => ({ times, legFrom: (i) => new CubicLeg(knots[i], knots[i + 1], gap(i)) });
  switch (keys.length > 1 ? options.curve : 'step') {
    case 'step':
      return { times, legFrom: (i) => standingLeg(keys[i][1]) };
    case 'linear':
      return { times, legFrom: (i) => straightLeg(keys[i][1], keys[i + 1][1], gap(i)) };
    case 'cubic':
      return through(naturalKnots(keys));
    case 'catmull-rom':
      return through(catmullRomKnots(keys, options));
    case 'b-spline':
      return through(bSplineKnots(keys));
    case 'bezier': {
      if (keys.some(([, , own]) => HANDLES.some((side) => own?.[side] !== undefined)))
        return through(handleKnots(keys));
      const leg = bezierLeg(keys);
      return { times: [times[0], times[times.length - 1]], legFrom: () => leg };
    }
  }
}

/** A signal that passes through, or near, given values at given times. Before and after them it stands still. */
export class Keyframes<T> extends Signal<T> {
  readonly keys: readonly Key<T>[];
  readonly options: KeysOptions & { readonly curve: Curve };
  /** The time of its first key. */
  readonly start: number;
  /** The time of its last key. */
  readonly end: number;
  readonly #course: Course;
  /** Made when first needed. The first is the standing still before the keys. */
  readonly #legs: Leg[] = [];

  /** @internal `locate` gives the place in a file of each key. */
  constructor(
    caller: string,
    keys: unknown,
    options: KeysOptions,
    locate?: (index: number) => SourceLocation | undefined,
  ) {
    super();
    this.options = checkKeysOptions(caller, options);
    this.keys = checkKeys(caller, keys, this.options.curve, locate) as Key<T>[];
    this.start = this.keys[0][0];
    this.end = this.keys[this.keys.length - 1][0];
    this.#course = courseOf(this.keys, this.options);
  }

  /** @internal */
  protected compute(t: number): T {
    const passed = this.#passedBy(t);
    return this.#legAfter(passed).valueAt(this.#share(passed, t)) as T;
  }

  /** @internal */
  override derivativeAt(t: number, order: number): unknown {
    const passed = this.#passedBy(t);
    return this.#legAfter(passed).derivativeAt(this.#share(passed, t), order);
  }

  /** How many of its times `t` has reached. Like a cue, a key is not missed by a rounding. */
  #passedBy(t: number): number {
    const { times } = this.#course;
    const passed = countWhile(times.length, (i) => t >= times[i] - Math.min(INSTANT, 1e-12 * Math.abs(times[i])));
    noteBreak(times[passed] ?? Infinity);
    return passed;
  }

  #share(passed: number, t: number): number {
    const { times } = this.#course;
    return Math.max(0, (t - times[passed - 1]) / (times[passed] - times[passed - 1])) || 0;
  }

  #legAfter(passed: number): Leg {
    const isOutside = passed === 0 || passed === this.#course.times.length;
    this.#legs[passed] ??= isOutside
      ? standingLeg(this.keys[passed === 0 ? 0 : this.keys.length - 1][1])
      : this.#course.legFrom(passed - 1);
    return this.#legs[passed];
  }
}

/** Keys of which some values vary: at each time, the curve through what they then are. */
function movingKeys(list: Keys, options: KeysOptions): Signal<unknown> {
  const [given, site] = [list.map((key) => (Array.isArray(key) ? [...key] : [])), callSite()];
  const values = given.map(([, value]) => signal(value));
  const through = reuseLast((...now: unknown[]) => {
    const fixed = given.map((key, i) => (key.length > 1 ? key.with(1, now[i]) : key));
    return new Keyframes('keys', fixed, options, () => site.location);
  });
  checkKeysOptions('keys', options);
  return signal((t) => through(...values.map((value) => value.at(t))).at(t));
}

function varies(key: unknown): boolean {
  return Array.isArray(key) && (key[1] instanceof Signal || typeof key[1] === 'function');
}

/** The signal through values at times: `keys([[0, 0], [1, 3], [2, 0]], { curve: 'cubic' })`. */
export function keys(list: readonly Key<number>[], options?: KeysOptions): Keyframes<number>;
export function keys(list: readonly Key<Vec3>[], options?: KeysOptions): Keyframes<Vec3>;
export function keys(list: readonly Key<Vec2>[], options?: KeysOptions): Keyframes<Vec2>;
export function keys<T>(list: readonly Key<T>[], options: { readonly curve: 'step' }): Keyframes<T>;
export function keys(list: readonly Key<ColorLike>[], options?: KeysOptions): Keyframes<Color>;
export function keys(list: readonly Key<Varying<number>>[], options?: KeysOptions): Signal<number>;
export function keys(list: readonly Key<Varying<Vec3>>[], options?: KeysOptions): Signal<Vec3>;
export function keys<T>(list: readonly Key<T>[], options?: KeysOptions): Keyframes<T>;
export function keys(list: unknown, options: KeysOptions = {}): Signal<unknown> {
  return Array.isArray(list) && list.some(varies) ? movingKeys(list, options) : new Keyframes('keys', list, options);
}
