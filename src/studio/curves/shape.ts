// A curve as plain lists, and the notes that change it. A note is the fill words of the sentence that couples it.
import { type CurveFile, writeCurve } from '../../formats/curves/curve-file.ts';
import { checkChoice } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { CURVES, type Key, type KeysOptions } from '../../time/keys/key.ts';
import { type Keyframes, keys } from '../../time/keys/keys.ts';

interface Course {
  readonly keys: readonly Key<unknown>[];
  readonly options: KeysOptions;
}

export interface Shape {
  readonly path: Course;
  readonly timing?: Course;
}

const SAMPLES = 160;

export const isPoint = (value: unknown): value is Vec3 => Array.isArray(value) && value.length === 3;

/** Times from the first of some keys to the last. */
export const timesOf = ({ start, end }: Pick<Keyframes<unknown>, 'start' | 'end'>): number[] =>
  Array.from({ length: SAMPLES + 1 }, (_, i) => start + ((end - start) * i) / SAMPLES);

/** The share of a path's length that lies before each of its own times. */
export function sharesOf(path: Keyframes<unknown>): (t: number) => number {
  const points = timesOf(path).map((t) => path.at(t) as Vec3);
  const lengths = [0];
  for (let i = 1; i < points.length; i++) lengths.push(lengths[i - 1] + vec.distance(points[i - 1], points[i]));
  const indexOf = (t: number): number =>
    Math.round(SAMPLES * clamp((t - path.start) / (path.end - path.start || 1), 0, 1));
  return (t) => lengths[indexOf(t)] / (lengths[SAMPLES] || 1);
}

/** The text of its file. */
export function fileText({ path, timing }: Shape): string {
  const keyframes = (course: Course): Keyframes<number> => keys(course.keys as Key<number>[], course.options);
  return writeCurve(keyframes(path), timing && keyframes(timing));
}

/** The timings that can be chosen outright, as the tension at either end. */
const PACES: Readonly<Record<string, readonly [number, number]>> = {
  'even speed': [0, 0],
  'ease in and out': [1, 1],
  'speeding up': [1, -1],
  'slowing down': [-1, 1],
};

export const TIMINGS = ['its own keys', 'the keys of the path', ...Object.keys(PACES)];

function timingOf({ path, start, end }: CurveFile<unknown>, name: string): Course | undefined {
  if (checkChoice('A timing', name, TIMINGS) === TIMINGS[1]) return undefined;
  const shareAt = sharesOf(path);
  const paced = PACES[name]?.map((tension, i): Key<number> => [i ? end : start, i, { tension }]);
  return {
    keys: paced ?? path.keys.map(([t]) => [t, Number(shareAt(t).toFixed(3))]),
    options: { curve: 'catmull-rom' },
  };
}

/** A key takes its handles along. */
function moved([, from, own = {}]: Key<unknown>, time: number, to: unknown): Key<unknown> {
  const carried = (value: unknown): unknown =>
    isPoint(value) && isPoint(to) ? vec.add(value, vec.sub(to, from as Vec3)) : value;
  return [time, to, Object.fromEntries(Object.entries(own).map(([name, value]) => [name, carried(value)]))];
}

const NOTE =
  /^(?:joined as (?<join>.+)|timed by (?<pace>.+)|(?<part>timing )?key (?<key>new|\d+)(?: at (?<time>\S+))?(?: is (?<value>.+))?(?<gone> no longer)?)$/;

/** Whether fill words ask for a change to a curve. */
export const isCurveNote = (note: string): boolean => NOTE.test(note);

/** The shape after a note such as `key 2 at 1.5 is [0, 1, 0]`, `timing key new at 1` or `joined as linear`. */
export function noted(curve: CurveFile<unknown>, note: string): Shape {
  const { join, pace, part, key, time, value, gone } = NOTE.exec(note)?.groups ?? {};
  const { path, timing } = curve;
  if (pace) return { path, timing: timingOf(curve, pace) };
  if (join)
    return {
      path: { keys: path.keys.map(([t, at]) => [t, at]), options: { curve: checkChoice('A join', join, CURVES) } },
      timing,
    };
  const course = part ? timing : path;
  const index = Number(key) - 1;
  const old = course?.keys[index];
  if (!course || (key !== 'new' && !old)) throw new KinoraError(`The curve has no ${part ?? ''}key ${key}.`);
  const t = Number(time ?? old?.[0]);
  const given = value === undefined ? (old?.[1] ?? course.at(t)) : JSON.parse(value);
  const others = (course.keys as readonly Key<unknown>[]).filter((each) => each !== old);
  const all = gone ? others : [...others, moved(old ?? [t, given], t, given)].sort((a, b) => a[0] - b[0]);
  return { path, timing, [part ? 'timing' : 'path']: { keys: all, options: course.options } };
}
