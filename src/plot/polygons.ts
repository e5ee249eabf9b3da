import { type Outline, Verb } from '../geometry/geometry.ts';
import type { Vec3 } from '../math/vec3.ts';

/** Corners, of which x and y count. */
export type Polygon = readonly (readonly number[])[];

/** The region that polygons enclose, by the non-zero rule. */
export function regionOf(polygons: readonly Polygon[]): Outline {
  const whole = polygons.filter((polygon) => polygon.length > 2);
  return {
    kind: 'outline',
    verbs: new Uint8Array(whole.flatMap((polygon) => polygon.map((_, i) => (i === 0 ? Verb.move : Verb.line)))),
    points: new Float64Array(whole.flatMap((polygon) => polygon.flatMap((corner) => corner.slice(0, 2)))),
  };
}

/** Anticlockwise, whichever two opposite corners are given. */
export function rectangle([x0, y0]: readonly number[], [x1, y1]: readonly number[]): Vec3[] {
  const [left, right, bottom, top] = [Math.min(x0, x1), Math.max(x0, x1), Math.min(y0, y1), Math.max(y0, y1)];
  return [
    [left, bottom, 0],
    [right, bottom, 0],
    [right, top, 0],
    [left, top, 0],
  ];
}

/** A barbed head, whose tip is at `tip`. `along` is as long as the head. */
export function arrowhead([x, y]: Vec3, [dx, dy]: Vec3): Vec3[] {
  const corner = (back: number, aside: number): Vec3 => [x - back * dx - aside * dy, y - back * dy + aside * dx, 0];
  return [corner(0, 0), corner(1, 0.38), corner(0.78, 0), corner(1, -0.38)];
}
