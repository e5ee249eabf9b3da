import { type Outline, Verb } from './geometry.ts';

const MOST_PIECES = 64;

/** A point of a Bézier curve on one axis, from its control values. */
function bezier(controls: readonly number[], s: number): number {
  const [a, b, c, d] = controls;
  const r = 1 - s;
  return d === undefined
    ? r * r * a + 2 * r * s * b + s * s * c
    : r * r * (r * a + 3 * s * b) + s * s * (3 * r * c + s * d);
}

/** Wang's bound on the straight pieces that keep a Bézier curve within `tolerance`. */
function piecesFor(xs: readonly number[], ys: readonly number[], tolerance: number): number {
  const degree = xs.length - 1;
  let bend = 0;
  for (let i = 0; i + 2 <= degree; i++) {
    bend = Math.max(bend, Math.hypot(xs[i] - 2 * xs[i + 1] + xs[i + 2], ys[i] - 2 * ys[i + 1] + ys[i + 2]));
  }
  return Math.min(MOST_PIECES, Math.ceil(Math.sqrt((degree * (degree - 1) * bend) / (8 * tolerance))));
}

/** The contours as polygons (packed x, y; the first point is not repeated), no further than `tolerance` off. */
export function flattenOutline({ verbs, points }: Outline, tolerance: number): number[][] {
  const contours: number[][] = [];
  let contour: number[] = [];
  let at = 0;
  for (const verb of verbs) {
    if (verb === Verb.move) {
      contour = [];
      contours.push(contour);
    } else if (verb !== Verb.line) {
      const controls = (axis: number): number[] =>
        Array.from({ length: verb + 1 }, (_, i) => points[at - 2 + 2 * i + axis]);
      const [xs, ys] = [controls(0), controls(1)];
      const pieces = piecesFor(xs, ys, tolerance);
      for (let i = 1; i < pieces; i++) contour.push(bezier(xs, i / pieces), bezier(ys, i / pieces));
    }
    at += 2 * Math.max(1, verb);
    contour.push(points[at - 2], points[at - 1]);
  }
  for (const polygon of contours) {
    if (polygon[0] === polygon.at(-2) && polygon[1] === polygon.at(-1)) polygon.length -= 2;
  }
  return contours.filter((polygon) => polygon.length >= 6);
}
