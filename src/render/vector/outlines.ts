// Words and other flat shapes, with their curves kept as curves.
import { localBounds } from '../../geometry/extent.ts';
import { type Outline, Verb } from '../../geometry/geometry.ts';
import { flattenOutline } from '../../geometry/outline.ts';
import * as box from '../../math/bounds.ts';
import { mix } from '../../math/scalar.ts';
import type { Copy } from './copies.ts';
import { type Affine, type Fill, type Polyline, UNMOVED } from './drawing.ts';
import { type ClipMatrix, polygonOnScreen, type Walls } from './hidden/lens.ts';
import type { Pending, Sketch } from './sketch.ts';

/** How many pixels a curve in perspective may stray. */
const TOLERANCE = 0.01;
const MOST_HALVINGS = 6;

type Point = number[];

function toClip(m: ClipMatrix, [x, y]: Point): Point {
  return [0, 4, 8, 12].map((row) => m[row] * x + m[row + 1] * y + m[row + 3]);
}

function toScreen(m: ClipMatrix, point: Point): Point {
  const [x, y, , w] = toClip(m, point);
  return [x / w, y / w];
}

/** De Casteljau's two halves of a Bézier curve. */
function halves(controls: Point[]): [Point[], Point[]] {
  if (controls.length === 1) return [controls, controls];
  const [left, right] = halves(
    controls.slice(1).map(([x, y], i) => [mix(controls[i][0], x, 0.5), mix(controls[i][1], y, 0.5)]),
  );
  return [
    [controls[0], ...left],
    [...right, controls[controls.length - 1]],
  ];
}

/** A curve in perspective is no longer a Bézier curve, so it is halved until its pieces nearly are. */
function projectCurve(m: ClipMatrix, controls: Point[], halvings: number): Point[][] {
  const projected = controls.map((point) => toScreen(m, point));
  const parts = halves(controls);
  const [exact, drawn] = [toScreen(m, parts[1][0]), halves(projected)[1][0]];
  const isClose = controls.length < 3 || Math.hypot(exact[0] - drawn[0], exact[1] - drawn[1]) < TOLERANCE;
  return isClose || halvings === MOST_HALVINGS
    ? [projected]
    : parts.flatMap((part) => projectCurve(m, part, halvings + 1));
}

function inPerspective({ verbs, points }: Outline, m: ClipMatrix): Outline {
  const newVerbs: number[] = [];
  const newPoints: number[] = [];
  let at = 0;
  for (const verb of verbs) {
    const from = verb === Verb.move ? at : at - 2;
    at += 2 * Math.max(1, verb);
    const controls = Array.from({ length: (at - from) / 2 }, (_, i) => [
      points[from + 2 * i],
      points[from + 2 * i + 1],
    ]);
    for (const piece of projectCurve(m, controls, 0)) {
      newVerbs.push(verb);
      newPoints.push(...piece.slice(verb === Verb.move ? 0 : 1).flat());
    }
  }
  return { kind: 'outline', verbs: Uint8Array.from(newVerbs), points: Float64Array.from(newPoints) };
}

export function outlineOfPolygons(polygons: readonly Polyline[]): Outline {
  const kept = polygons.filter((polygon) => polygon.length >= 6);
  const verbs = kept.flatMap((polygon) =>
    Array.from({ length: polygon.length / 2 }, (_, i) => (i === 0 ? Verb.move : Verb.line)),
  );
  return { kind: 'outline', verbs: Uint8Array.from(verbs), points: Float64Array.from(kept.flat()) };
}

/** The corners of packed x, y. */
export function cornersOf(polygon: Polyline): Point[] {
  return Array.from({ length: polygon.length / 2 }, (_, i) => [polygon[2 * i], polygon[2 * i + 1]]);
}

/** What is in view of an outline that passes beside the eye. */
function cutOff(outline: Outline, m: ClipMatrix, walls: Walls): Outline {
  const contours = flattenOutline(outline, 1e-5 * box.diagonal(localBounds(outline)));
  const onScreen = (contour: Polyline): Point[] =>
    polygonOnScreen(
      cornersOf(contour).map((point) => toClip(m, point)),
      walls,
    );
  return outlineOfPolygons(contours.map((contour) => onScreen(contour).flatMap((p) => p.slice(0, 2))));
}

/** Where an outline goes, given the corners of its box in clip space. */
function placed(outline: Outline, m: ClipMatrix, corners: Point[], walls: Walls): Pick<Fill, 'outline' | 'matrix'> {
  const weights = corners.map((corner) => corner[3]);
  const [least, most] = [Math.min(...weights), Math.max(...weights)];
  if (most - least < 1e-7 * least) {
    return { outline, matrix: [m[0] / least, m[4] / least, m[1] / least, m[5] / least, m[3] / least, m[7] / least] };
  }
  return { outline: least > most / 100 ? inPerspective(outline, m) : cutOff(outline, m, walls), matrix: UNMOVED };
}

/** The map from the unit square to a box, of which the corners run clockwise from the top left, in clip space. */
function boxOf(corners: readonly Point[]): Affine | undefined {
  if (corners.some(([, , , w]) => w <= 0)) return undefined;
  const [[x, y], across, , down] = corners.map((corner) => [corner[0] / corner[3], corner[1] / corner[3]]);
  return [across[0] - x, across[1] - y, down[0] - x, down[1] - y, x, y];
}

/** Sketches one copy of an outline. */
export function sketchOutline(sketch: Sketch, outline: Outline, copy: Copy, layer: number): Pending {
  const { matrix: m, walls } = sketch.placing(copy.matrix, 2);
  const [min, max] = localBounds(outline);
  const pad = 0.01 * Math.min(max[0] - min[0], max[1] - min[1]);
  const [left, bottom, right, top] = [min[0] - pad, min[1] - pad, max[0] + pad, max[1] + pad];
  const corners = cornersOf([left, top, right, top, right, bottom, left, bottom]).map((corner) => toClip(m, corner));
  const sheet = sketch.addSheet(corners, layer);

  return () => {
    if (!sheet.isSeen) return [];
    const paint = sketch.ink.paint(copy.color, copy.opacity);
    const textBox = boxOf(corners);
    const label = outline.text && textBox ? { text: outline.text, box: textBox } : undefined;
    return [{ kind: 'fill', paint, ...placed(outline, m, corners, walls), windows: sheet.windows, label }];
  };
}
