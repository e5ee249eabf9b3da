// The true border of a glyph. Fonts build glyphs from strokes that overlap, and from contours that cross themselves.
import { type Contour, windingOf } from '../../geometry/contour.ts';
import type { Outline } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { flattenOutline } from '../../geometry/outline.ts';

/** In ems: a letter that fills the picture is still round. */
const TOLERANCE = 5e-4;
/** Points are nudged this far, so that no two sides lie along each other and every meeting is a plain crossing. */
const NUDGE = 1e-7;
const BESIDE = 1e-12;

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Side {
  readonly from: Point;
  readonly to: Point;
  /** Where others cross it, and how far along that is. */
  readonly cuts: { readonly share: number; readonly point: Point }[];
}

function sidesOf(polygon: Contour): Side[] {
  const points = Array.from({ length: polygon.length / 2 }, (_, i) => ({ x: polygon[2 * i], y: polygon[2 * i + 1] }));
  return points.map((from, i) => ({ from, to: points[(i + 1) % points.length], cuts: [] }));
}

function cut(a: Side, b: Side): void {
  if (a.to === b.from || b.to === a.from) return;
  const [ax, ay, bx, by] = [a.to.x - a.from.x, a.to.y - a.from.y, b.to.x - b.from.x, b.to.y - b.from.y];
  const [dx, dy, turn] = [b.from.x - a.from.x, b.from.y - a.from.y, ax * by - ay * bx];
  const [alongA, alongB] = [(dx * by - dy * bx) / turn, (dx * ay - dy * ax) / turn];
  if (!(alongA > 0 && alongA < 1 && alongB > 0 && alongB < 1)) return;
  const point = { x: a.from.x + alongA * ax, y: a.from.y + alongA * ay };
  a.cuts.push({ share: alongA, point });
  b.cuts.push({ share: alongB, point });
}

/** For each point of the border, the next: the stretches that have ink on one side only, with that on their left. */
function stepsOf(polygons: readonly Contour[]): Map<Point, Point> {
  const sides = polygons.flatMap(sidesOf);
  for (const [i, side] of sides.entries()) for (let j = 0; j < i; j++) cut(side, sides[j]);
  const isInked = (x: number, y: number): boolean => polygons.reduce((sum, it) => sum + windingOf(it, x, y), 0) !== 0;
  const steps = new Map<Point, Point>();
  for (const { from, to, cuts } of sides) {
    const stops = [from, ...cuts.sort((a, b) => a.share - b.share).map(({ point }) => point), to];
    const scale = BESIDE / Math.hypot(to.x - from.x, to.y - from.y);
    const [leftX, leftY] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
    for (let i = 1; i < stops.length; i++) {
      const [x, y] = [(stops[i - 1].x + stops[i].x) / 2, (stops[i - 1].y + stops[i].y) / 2];
      const [left, right] = [isInked(x + leftX, y + leftY), isInked(x - leftX, y - leftY)];
      if (left !== right) steps.set(stops[left ? i - 1 : i], stops[left ? i : i - 1]);
    }
  }
  return steps;
}

/** Simple polygons that never cross: anticlockwise round the ink, and clockwise round its holes. */
export const bordersOf: (shape: Outline) => Contour[] = byIdentity((shape) => {
  let count = 0;
  const nudged = (value: number): number => value + NUDGE * Math.sin(++count * count);
  const steps = stepsOf(flattenOutline(shape, TOLERANCE).map((contour) => contour.map(nudged)));
  const polygons: number[][] = [];
  for (const start of steps.keys()) {
    const polygon: number[] = [];
    for (let point = start, next = steps.get(point); next; point = next, next = steps.get(point)) {
      steps.delete(point);
      if (Math.hypot(next.x - point.x, next.y - point.y) > 100 * NUDGE) polygon.push(point.x, point.y);
    }
    if (polygon.length >= 6) polygons.push(polygon);
  }
  return polygons;
});
