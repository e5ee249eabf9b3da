// The box in which marks are drawn, and how data finds its place in it. In a solid chart, Z is up.
import type { Bounds } from '../math/bounds.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import { ascending, fractionAlong, type Scale, valueAlong } from './scale.ts';

export const AXES = [0, 1, 2] as const;
export const AXIS_NAMES = ['x', 'y', 'z'] as const;
export type Axis = (typeof AXES)[number];

export function perAxis<T>(make: (axis: Axis) => T): readonly [T, T, T] {
  return [make(0), make(1), make(2)];
}

/** Plain data, so that geometry is reused for as long as its chart has the same values. */
export interface Chart {
  readonly scales: readonly [Scale, Scale, Scale];
  /** Each scale starts on one side of it and ends on the other. A flat chart's has no depth. */
  readonly box: Bounds;
  /** What marks are cut off to. */
  readonly clip: Bounds;
  readonly isSolid: boolean;
}

/** Gives a value's place along one axis. It is not finite for one that has no place. */
export function placing({ scales, box: [min, max] }: Chart, axis: number): (value: number) => number {
  const [start, length] = [min[axis], max[axis] - min[axis]];
  if (length === 0) return () => start;
  const fractionOf = fractionAlong(scales[axis]);
  return (value) => start + length * fractionOf(value);
}

/** The value at a place along one axis. */
export function valueAt({ scales, box: [min, max] }: Chart, axis: number, place: number): number {
  return max[axis] === min[axis] ? 0 : valueAlong(scales[axis], (place - min[axis]) / (max[axis] - min[axis]));
}

export function pointPlacing(chart: Chart): (point: Vec3) => Vec3 {
  const [x, y, z] = perAxis((axis) => placing(chart, axis));
  return (point) => [x(point[0]), y(point[1]), z(point[2])];
}

/** Packed points of data, in the box. One that has no place is a gap. */
export function placePoints(chart: Chart, data: Float64Array): Float64Array {
  const [placeX, placeY, placeZ] = perAxis((axis) => placing(chart, axis));
  const positions = new Float64Array(data.length);
  for (let at = 0; at < data.length; at += 3) {
    const x = placeX(data[at]);
    const y = placeY(data[at + 1]);
    const z = placeZ(data[at + 2]);
    // This is 0 if all are finite, and otherwise NaN.
    const gap = 0 * (x + y + z);
    positions[at] = x + gap;
    positions[at + 1] = y + gap;
    positions[at + 2] = z + gap;
  }
  return positions;
}

/** The part of a scale that lies in a range, if any does. */
export function narrowed(scale: Scale, range: Vec2 | undefined): Scale | undefined {
  const [[low, high], [from, to]] = [ascending(scale.range), ascending(range ?? scale.range)];
  const part: Vec2 = [Math.max(low, from), Math.min(high, to)];
  return part[0] < part[1] ? { range: part, log: scale.log } : undefined;
}
