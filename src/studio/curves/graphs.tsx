// The graphs of a curve: its path in a plane, and values against time.
import type { JSX } from 'preact';
import type { CurveFile } from '../../formats/curves/curve-file.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { spell } from '../../story/editing/words.ts';
import type { Key } from '../../time/keys/key.ts';
import type { Keyframes } from '../../time/keys/keys.ts';
import { time } from '../state/film.ts';
import { chosenKey, coupling, moveKey, reshape, type Shape, shapeOf } from './curves.ts';
import { Graph, type Knot } from './graph.tsx';

const SAMPLES = 160;
/** Keys stay this many seconds apart. */
const LEAST_GAP = 0.01;

/** Times from the first of some keys to the last. */
export const timesOf = ({ start, end }: Pick<Keyframes<unknown>, 'start' | 'end'>): number[] =>
  Array.from({ length: SAMPLES + 1 }, (_, i) => start + ((end - start) * i) / SAMPLES);

const tidy = <Value,>(value: Value): Value =>
  JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'number' ? Number(part.toPrecision(4)) : part)));
const inserted = <Value,>(keys: readonly Key<Value>[], key: Key<Value>): Key<Value>[] =>
  [...keys, key].sort((a, b) => a[0] - b[0]);

function choose(index: number): void {
  chosenKey.value = index;
}

/** Adds a key on the path: at a time, or else after the chosen key. */
export function addKey(curve: CurveFile<unknown>, at?: number, value?: unknown): void {
  const shape = shapeOf(curve);
  const before = Math.max(0, Math.min(chosenKey.value, shape.keys.length - 2));
  const t = Number(
    (at ?? (shape.keys[before][0] + (shape.keys[before + 1]?.[0] ?? shape.keys[before][0] + 2)) / 2).toFixed(3),
  );
  const keys = inserted(shape.keys, [t, value ?? tidy(curve.path.at(t))]);
  choose(keys.findIndex(([each]) => each === t));
  reshape({ ...shape, keys }, `a new key ${chosenKey.value + 1}`);
}

export function removeKey(shape: Shape, index: number): void {
  if (shape.keys.length > 2) reshape({ ...shape, keys: shape.keys.toSpliced(index, 1) }, `key ${index + 1} no longer`);
}

/** Where the playhead has the curve. */
function Runner({ pixelAt }: { pixelAt(t: number): Vec2 }): JSX.Element {
  const [cx, cy] = pixelAt(time.value - (coupling.value?.time ?? 0));
  return <circle class="runner" {...{ cx, cy }} r={4} />;
}

export function PathGraph({
  curve,
  axes,
}: {
  curve: CurveFile<unknown>;
  axes: readonly [number, number];
}): JSX.Element {
  const shape = shapeOf(curve);
  // Seen from the top, z runs down the page.
  const flip = axes[1] === 2 ? -1 : 1;
  const flat = (point: unknown): Vec2 => [(point as Vec3)[axes[0]], flip * (point as Vec3)[axes[1]]];
  const raised = (point: unknown, [a, b]: Vec2): Vec3 =>
    (point as Vec3).with(axes[0], a).with(axes[1], flip * b + 0) as unknown as Vec3;
  const times = timesOf(curve.path);
  const line = times.map((t) => flat(curve.path.at(t)));
  const knots = shape.keys.map(
    ([, value], i): Knot => ({
      name: `Key ${i + 1}`,
      at: flat(value),
      isChosen: i === chosenKey.value,
      choose: () => choose(i),
      move: (to, isFinal) => moveKey(shape, i, raised(value, to), isFinal),
      remove: () => removeKey(shape, i),
    }),
  );
  const add = (at: Vec2): void => {
    const distances = line.map(([x, y]) => Math.hypot(x - at[0], y - at[1]));
    const nearest = distances.indexOf(Math.min(...distances));
    const isTaken = shape.keys.some(([each]) => Math.abs(each - times[nearest]) < LEAST_GAP);
    const t = nearest === SAMPLES ? times[nearest] + 1 : times[nearest] + (isTaken ? 2 * LEAST_GAP : 0);
    addKey(curve, t, raised(tidy(curve.path.at(t)), at));
  };
  return (
    <Graph label="Path" isSquare lines={[line]} knots={knots} onAdd={add}>
      {(pixelOf) => <Runner pixelAt={(t) => pixelOf(flat(curve.at(t)))} />}
    </Graph>
  );
}

/** A time for a key that keeps it between its neighbours. */
function between(keys: readonly Key<unknown>[], index: number, t: number): number {
  return Number(
    clamp(t, index > 0 ? keys[index - 1][0] + LEAST_GAP : 0, (keys[index + 1]?.[0] ?? Infinity) - LEAST_GAP).toFixed(3),
  );
}

/** The share of a path's length that lies before each of its sampled times. */
export function sharesOf(path: Keyframes<unknown>): (t: number) => number {
  const points = timesOf(path).map((t) => path.at(t) as Vec3);
  const lengths = [0];
  for (let i = 1; i < points.length; i++) lengths.push(lengths[i - 1] + vec.distance(points[i - 1], points[i]));
  return (t) =>
    lengths[Math.round(SAMPLES * clamp((t - path.start) / (path.end - path.start || 1), 0, 1))] /
    (lengths[SAMPLES] || 1);
}

/** How much of the path is covered at each time: by the timing, or else by the times of the path's own keys. */
export function TimingGraph({ curve }: { curve: CurveFile<unknown> }): JSX.Element {
  const shape = shapeOf(curve);
  const { timing } = shape;
  const shareAt = curve.timing ? (t: number): number => curve.timing?.at(t) as number : sharesOf(curve.path);
  const retime = (keys: readonly Key<number>[], what: string, isFinal = true): void =>
    reshape({ ...shape, timing: timing && { ...timing, keys } }, what, isFinal);
  const knots = (timing ?? shape).keys.map(
    ([t, value, own], i): Knot => ({
      name: `Timing key ${i + 1}`,
      at: [t, timing ? (value as number) : shareAt(t)],
      move([x, y], isFinal): void {
        const [when, share] = [between((timing ?? shape).keys, i, x), clamp(y, 0, 1)];
        if (timing)
          retime(
            timing.keys.with(i, [when, share, own as Key<number>[2]]),
            `${spell(100 * share, 4)}% of the way at ${when} s`,
            isFinal,
          );
        else reshape({ ...shape, keys: shape.keys.with(i, [when, value, own]) }, `key ${i + 1} at ${when} s`, isFinal);
      },
      remove: () =>
        timing && timing.keys.length > 2
          ? retime(timing.keys.toSpliced(i, 1), `timing key ${i + 1} no longer`)
          : undefined,
    }),
  );
  const add = ([x, y]: Vec2): void =>
    timing
      ? retime(inserted(timing.keys, [Math.max(0, x), clamp(y, 0, 1)]), `a timing key at ${x} s`)
      : addKey(curve, Math.max(0, x));
  return (
    <Graph label="Timing" lines={[timesOf(curve).map((t) => [t, shareAt(t)])]} knots={knots} onAdd={add}>
      {(pixelOf) => <Runner pixelAt={(t) => pixelOf([clamp(t, curve.start, curve.end), shareAt(t)])} />}
    </Graph>
  );
}

/** A curve of anything but points: numbers can be dragged both ways, and other values only in time. */
export function ValueGraph({ curve }: { curve: CurveFile<unknown> }): JSX.Element {
  const shape = shapeOf(curve);
  const isNumber = typeof shape.keys[0][1] === 'number';
  const knots = shape.keys.map(
    ([t, value, own], i): Knot => ({
      name: `Key ${i + 1}`,
      at: [t, isNumber ? (value as number) : i + 1],
      isChosen: i === chosenKey.value,
      choose: () => choose(i),
      move([x, y], isFinal): void {
        const when = between(shape.keys, i, x);
        reshape(
          { ...shape, keys: shape.keys.with(i, [when, isNumber ? y : value, own]) },
          `key ${i + 1}${isNumber ? ` to ${y}` : ''} at ${when} s`,
          isFinal,
        );
      },
      remove: () => removeKey(shape, i),
    }),
  );
  const line = isNumber ? timesOf(curve).map((t): Vec2 => [t, curve.at(t) as number]) : knots.map(({ at }) => at);
  return (
    <Graph
      label="Values"
      lines={[line]}
      knots={knots}
      onAdd={([x, y]) => addKey(curve, Math.max(0, x), isNumber ? y : curve.path.at(x))}
    />
  );
}
