// Follows a curve closely enough to look smooth, and breaks it at poles, jumps and the ends of its domain.
import type { Lines } from '../geometry/geometry.ts';
import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import { clamp } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { perAxis } from './chart.ts';

/** A prime, so that no whole number of waves hides between the first samples. */
export const FIRST_STEPS = 401;
const SMOOTHING_HALVINGS = 6;
const MOST_HALVINGS = 44;
/** As shares of the box's diagonal: how far a chord may stray, and the least step that counts as a jump. */
const [STRAY, JUMP] = [1e-4, 2e-3];
const GAP: Vec3 = [Number.NaN, Number.NaN, Number.NaN];

interface Visit {
  readonly s: number;
  readonly point: Vec3;
}

/** The path through `pointAt(s)`, for s from 0 to 1, in and near a box. */
export function tracePath(pointAt: (s: number) => Vec3, bounds: Bounds): Float64Array {
  const size = box.diagonal(bounds);
  const positions: number[] = [];
  // Far outside the box all is level, and so is not refined.
  const visit = (s: number): Visit => {
    const point = pointAt(s);
    const near = perAxis((axis) => clamp(point[axis], bounds[0][axis] - size, bounds[1][axis] + size));
    return { s, point: near.some(Number.isNaN) ? GAP : near };
  };
  const add = (point: Vec3): void => {
    if (point !== GAP || !Number.isNaN(positions.at(-1) ?? Number.NaN)) positions.push(...point);
  };
  const stepBetween = (a: Visit, b: Visit): number => {
    if (a.point === GAP || b.point === GAP) return a.point === b.point ? 0 : Infinity;
    return vec.distance(a.point, b.point);
  };
  /** Adds the points after `a`, up to `b`. */
  const join = (a: Visit, b: Visit, halvings: number): void => {
    const isFine = halvings >= SMOOTHING_HALVINGS;
    if (halvings === MOST_HALVINGS) add(GAP);
    if (halvings === MOST_HALVINGS || (isFine && stepBetween(a, b) < JUMP * size)) {
      add(b.point);
      return;
    }
    const middle = visit((a.s + b.s) / 2);
    const [first, second] = [stepBetween(a, middle), stepBetween(middle, b)];
    const isStraight =
      first + second === 0 || vec.distance(middle.point, vec.mix(a.point, b.point, 0.5)) < STRAY * size;
    // Once it is smooth, only a jump is still sought, and that lies in the longer half.
    if (isStraight || (isFine && first < second)) add(middle.point);
    else join(a, middle, halvings + 1);
    if (isStraight || (isFine && first >= second)) add(b.point);
    else join(middle, b, halvings + 1);
  };
  let last = visit(0);
  add(last.point);
  for (let i = 1; i <= FIRST_STEPS; i++) {
    const next = visit(i / FIRST_STEPS);
    join(last, next, 0);
    last = next;
  }
  return new Float64Array(positions);
}

/** Separate paths as one set of lines. */
export function linesThrough(paths: readonly (readonly Vec3[])[]): Lines {
  const positions = new Float64Array(3 * paths.reduce((sum, path) => sum + path.length + 1, 0)).fill(Number.NaN);
  let index = 0;
  for (const path of paths) {
    for (const point of path) vec.write(positions, index++, point);
    index++;
  }
  return { kind: 'lines', positions };
}

/** The stretches between gaps, each as its first point and the one after its last. */
export function stretchesOf(isGap: (index: number) => boolean, count: number): [from: number, to: number][] {
  const stretches: [number, number][] = [];
  for (let [from, i] = [0, 0]; i <= count; i++) {
    if (i < count && !isGap(i)) continue;
    if (i > from) stretches.push([from, i]);
    from = i + 1;
  }
  return stretches;
}
