// Cuts a patch's parameter plane by its trim loops. A loop here is a polygon, packed as u, v.
import { mix } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import type { TrimCurve } from './patch.ts';
import { Basis, spansOf } from './spline.ts';

export type Loop = readonly number[];

const LEAST_HALVINGS = 1;
const MOST_HALVINGS = 7;

/** A loop of curves as a polygon. `isFlat` says whether a chord is close enough to the curve's point between. */
export function flattenLoop(curves: readonly TrimCurve[], isFlat: (a: Vec2, middle: Vec2, b: Vec2) => boolean): Loop {
  const loop: number[] = [];
  for (const curve of curves) {
    const basis = new Basis(curve);
    for (const span of spansOf(curve)) {
      const pointAt = (share: number): Vec2 => {
        const first = basis.evaluate(span, mix(span.range[0], span.range[1], share));
        const sum = (k: number): number =>
          basis.weights.reduce((total, weight, i) => total + weight * curve.points[3 * (first + i) + k], 0);
        return [sum(0) / sum(2), sum(1) / sum(2)];
      };
      const follow = (from: number, to: number, depth: number): void => {
        const middle = (from + to) / 2;
        const mayStop =
          curve.order === 2 || (depth >= LEAST_HALVINGS && isFlat(pointAt(from), pointAt(middle), pointAt(to)));
        if (mayStop || depth === MOST_HALVINGS) loop.push(...pointAt(to));
        else
          for (const [start, end] of [
            [from, middle],
            [middle, to],
          ])
            follow(start, end, depth + 1);
      };
      const start = pointAt(0);
      if (start[0] !== loop.at(-2) || start[1] !== loop.at(-1)) loop.push(...start);
      follow(0, 1, 0);
    }
  }
  return loop;
}

/** The part of a loop on one side of a line. It may run to and fro along that line, which encloses nothing. */
function clipLoop(loop: Loop, axis: number, limit: number, side: number): Loop {
  const kept: number[] = [];
  for (let at = 0, before = loop.length - 2; at < loop.length; before = at, at += 2) {
    const [earlier, later] = [side * (loop[before + axis] - limit), side * (loop[at + axis] - limit)];
    if (earlier * later < 0) {
      const other = mix(loop[before + 1 - axis], loop[at + 1 - axis], earlier / (earlier - later));
      kept.push(axis === 0 ? limit : other, axis === 0 ? other : limit);
    }
    if (later >= 0) kept.push(loop[at], loop[at + 1]);
  }
  return kept;
}

/** The parts of loops within a range of u (axis 0) or v (axis 1). */
export function clipLoops(loops: readonly Loop[], axis: 0 | 1, [least, most]: Vec2): Loop[] {
  return loops
    .map((loop) => clipLoop(clipLoop(loop, axis, least, 1), axis, most, -1))
    .filter((loop) => loop.length >= 6);
}
