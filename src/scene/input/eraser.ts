import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

export type Stroke = readonly Vec3[];

/** The shares of the way from `a` to `b` between which it is within a ball. */
function within(a: Vec3, b: Vec3, centre: Vec3, radius: number): readonly [number, number] | undefined {
  const [way, from] = [vec.sub(b, a), vec.sub(a, centre)];
  const square = vec.dot(way, way);
  const middle = -vec.dot(from, way) / square;
  const half = Math.sqrt(middle * middle - (vec.dot(from, from) - radius * radius) / square);
  const [enters, leaves] = [Math.max(0, middle - half), Math.min(1, middle + half)];
  return leaves - enters > 1e-9 ? [enters, leaves] : undefined;
}

/** What is left of a stroke outside a ball. One that it does not touch is kept as it is. */
function cut(stroke: Stroke, centre: Vec3, radius: number): Stroke[] {
  if (stroke.length === 1) return vec.distance(stroke[0], centre) < radius ? [] : [stroke];
  const pieces: Vec3[][] = [[stroke[0]]];
  for (let i = 1; i < stroke.length; i++) {
    const [a, b, piece] = [stroke[i - 1], stroke[i], pieces[pieces.length - 1]];
    const gap = within(a, b, centre, radius);
    if (!gap) piece.push(b);
    else {
      if (gap[0] > 0) piece.push(vec.mix(a, b, gap[0]));
      pieces.push(gap[1] < 1 ? [vec.mix(a, b, gap[1]), b] : [b]);
    }
  }
  return pieces.length === 1 ? [stroke] : pieces.filter(({ length }) => length > 1);
}

const MOST_DABS = 400;

/** What is left of some strokes after a round eraser has gone from one point to another. */
export function erased(strokes: readonly Stroke[], from: Vec3, to: Vec3, radius: number): readonly Stroke[] {
  const dabs = Math.min(MOST_DABS, Math.max(1, Math.ceil((4 * vec.distance(from, to)) / radius)));
  let left = strokes;
  for (let i = 1; i <= dabs; i++) left = left.flatMap((stroke) => cut(stroke, vec.mix(from, to, i / dabs), radius));
  return left;
}
