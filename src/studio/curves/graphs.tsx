// The graphs of a curve: its path in a plane, and values against time.
import type { JSX } from 'preact';
import type { CurveFile } from '../../formats/curves/curve-file.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import { spell } from '../../story/editing/words.ts';
import type { Key } from '../../time/keys/key.ts';
import { time } from '../state/film.ts';
import { chosenKey, coupling, moveKey, reshape } from './curves.ts';
import { Graph, type Knot } from './graph.tsx';
import { isPoint, sharesOf, timesOf } from './shape.ts';

/** Keys stay this many seconds apart. */
const LEAST_GAP = 0.01;

interface Props {
  readonly curve: CurveFile<unknown>;
}

/** Adds a key to the path: at a time, or else after the chosen key. */
export function addKey({ path }: CurveFile<unknown>, at?: number, value?: number | readonly number[]): void {
  const before = Math.max(0, Math.min(chosenKey.value, path.keys.length - 2));
  const [first, next = first + 2] = path.keys.slice(before).map(([t]) => t);
  const t = Number((at ?? (first + next) / 2).toFixed(3));
  const there = value ?? path.at(t);
  chosenKey.value = path.keys.filter(([each]) => each < t).length;
  reshape(`key new at ${t}${typeof there === 'number' || isPoint(there) ? ` is ${spell(there, 4)}` : ''}`);
}

/** What all keys of the path have in common, in whichever graph. */
function knotOf(keys: readonly Key<unknown>[], index: number): Omit<Knot, 'at' | 'move'> {
  return {
    name: `Key ${index + 1}`,
    isChosen: index === chosenKey.value,
    choose(): void {
      chosenKey.value = index;
    },
    remove: () => keys.length > 2 && reshape(`key ${index + 1} no longer`),
  };
}

/** A time for a key that keeps it between its neighbours. */
function between(keys: readonly Key<unknown>[], index: number, t: number): number {
  const [first, last] = [
    (keys[index - 1]?.[0] ?? -LEAST_GAP) + LEAST_GAP,
    (keys[index + 1]?.[0] ?? Infinity) - LEAST_GAP,
  ];
  return Number(clamp(t, first, last).toFixed(3));
}

/** Where the playhead has the curve. */
function Runner({ pixelAt }: { pixelAt(t: number): Vec2 }): JSX.Element {
  const [cx, cy] = pixelAt(time.value - (coupling.value?.time ?? 0));
  return <circle class="runner" {...{ cx, cy }} r={4} />;
}

export function PathGraph({ curve, axes }: Props & { axes: readonly [number, number] }): JSX.Element {
  const { path } = curve;
  // Seen from the top, z runs down the page.
  const flip = axes[1] === 2 ? -1 : 1;
  const flat = (point: unknown): Vec2 => [(point as Vec3)[axes[0]], flip * (point as Vec3)[axes[1]]];
  const raised = (point: unknown, [a, b]: Vec2): number[] => (point as Vec3).with(axes[0], a).with(axes[1], flip * b);
  const times = timesOf(path);
  const line = times.map((t) => flat(path.at(t)));
  const knots = path.keys.map(([, value], i): Knot => {
    return { ...knotOf(path.keys, i), at: flat(value), move: (to, isFinal) => moveKey(i, raised(value, to), isFinal) };
  });
  const add = (at: Vec2): void => {
    const distances = line.map(([x, y]) => Math.hypot(x - at[0], y - at[1]));
    const nearest = times[distances.indexOf(Math.min(...distances))];
    const isTaken = path.keys.some(([each]) => Math.abs(each - nearest) < LEAST_GAP);
    const t = nearest > path.end - LEAST_GAP ? path.end + 1 : nearest + (isTaken ? 2 * LEAST_GAP : 0);
    addKey(curve, t, raised(path.at(t), at));
  };
  return (
    <Graph label="Path" isSquare flipsY={flip < 0} lines={[line]} knots={knots} onAdd={add}>
      {(pixelOf) => <Runner pixelAt={(t) => pixelOf(flat(curve.at(t)))} />}
    </Graph>
  );
}

/** How much of the path is covered at each time: by the timing, or else by the times of the path's own keys. */
export function TimingGraph({ curve }: Props): JSX.Element {
  const { path, timing } = curve;
  const { keys } = timing ?? path;
  const shareAt = timing ? (t: number): number => timing.at(t) : sharesOf(path);
  const note = (key: number | 'new', t: number, share: number): string =>
    timing ? `timing key ${key} at ${t} is ${clamp(share, 0, 1)}` : `key ${key} at ${t}`;
  const knots = keys.map(
    ([t, value], i): Knot => ({
      name: `Timing key ${i + 1}`,
      at: [t, timing ? (value as number) : shareAt(t)],
      move: ([x, y], isFinal) => reshape(note(i + 1, between(keys, i, x), y), isFinal),
      remove: () => keys.length > 2 && reshape(`${timing ? 'timing ' : ''}key ${i + 1} no longer`),
    }),
  );
  const line = timesOf(curve).map((t): Vec2 => [t, shareAt(t)]);
  return (
    <Graph label="Timing" lines={[line]} knots={knots} onAdd={([x, y]) => reshape(note('new', Math.max(0, x), y))}>
      {(pixelOf) => <Runner pixelAt={(t) => pixelOf([clamp(t, curve.start, curve.end), shareAt(t)])} />}
    </Graph>
  );
}

/** A curve of anything but points: numbers can be dragged both ways, and other values only in time. */
export function ValueGraph({ curve }: Props): JSX.Element {
  const { keys } = curve.path;
  const isNumber = typeof keys[0][1] === 'number';
  const knots = keys.map(
    ([t, value], i): Knot => ({
      ...knotOf(keys, i),
      at: [t, isNumber ? (value as number) : i + 1],
      move: ([x, y], isFinal) =>
        reshape(`key ${i + 1} at ${between(keys, i, x)}${isNumber ? ` is ${y}` : ''}`, isFinal),
    }),
  );
  const line = isNumber ? timesOf(curve).map((t): Vec2 => [t, curve.at(t) as number]) : knots.map(({ at }) => at);
  return (
    <Graph
      label="Values"
      lines={[line]}
      knots={knots}
      onAdd={([x, y]) => addKey(curve, Math.max(0, x), isNumber ? y : undefined)}
    />
  );
}
