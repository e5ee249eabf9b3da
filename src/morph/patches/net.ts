// A rational patch as a grid of Bézier cells, in which form it is easy to cut, raise, turn over and compare.
import type { Nurbs, SplineAxis } from '../../geometry/patches/patch.ts';
import { controlCount, spansOf } from '../../geometry/patches/spline.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

/** x w, y w, z w and w. */
export type Point = readonly number[];

/** Neighbouring cells share a row of points. */
export interface Axis {
  readonly degree: number;
  /** The parameter at each cell's sides, from 0 to 1. */
  readonly breaks: readonly number[];
}

export interface Net {
  readonly u: Axis;
  readonly v: Axis;
  /** u goes along a row. */
  readonly rows: readonly (readonly Point[])[];
  readonly flipped: boolean;
}

const mixed = (a: Point, b: Point, amount: number): Point => a.map((value, k) => value + (b[k] - value) * amount);

export const placeOf = ([x, y, z, w]: Point): Vec3 => [x / w, y / w, z / w];

/** De Boor's algorithm with its own parameter at each level. `points` are those that shape the span at `knot`. */
function blossom(
  points: readonly Point[],
  knots: readonly number[],
  knot: number,
  at: (level: number) => number,
): Point {
  const [row, degree] = [[...points], points.length - 1];
  for (let level = 1; level <= degree; level++) {
    for (let i = degree; i >= level; i--) {
      const [low, high] = [knots[knot - degree + i], knots[knot + 1 + i - level]];
      row[i] = mixed(row[i - 1], row[i], (at(level) - low) / (high - low));
    }
  }
  return row[degree];
}

function elevated(cell: readonly Point[], degree: number): readonly Point[] {
  if (cell.length > degree) return cell;
  const inner = cell.slice(1).map((point, i) => mixed(point, cell[i], (i + 1) / cell.length));
  return elevated([cell[0], ...inner, cell[cell.length - 1]], degree);
}

/** The same curve as Bézier cells between some parameters, which include its knots: knot insertion, then degree elevation. */
function cellsOf(
  points: readonly Point[],
  { order, knots }: SplineAxis,
  breaks: readonly number[],
  degree: number,
): Point[] {
  return breaks.slice(1).flatMap((to, index) => {
    const from = breaks[index];
    const knot = Math.min(
      knots.findLastIndex((it) => it <= (from + to) / 2),
      points.length - 1,
    );
    const own = points.slice(knot + 1 - order, knot + 1);
    const cell = own.map((_, i) => blossom(own, knots, knot, (level) => (level <= i ? to : from)));
    return elevated(cell, degree).slice(index === 0 ? 0 : 1);
  });
}

function splineOf({ degree, breaks }: Axis): SplineAxis {
  return { order: degree + 1, knots: [0, ...breaks.flatMap((it) => new Array<number>(degree).fill(it)), 1] };
}

export function transposed({ u, v, rows, flipped }: Net): Net {
  return { u: v, v: u, rows: rows[0].map((_, i) => rows.map((row) => row[i])), flipped: !flipped };
}

/** With u running the other way. */
export function reversed({ u, v, rows, flipped }: Net): Net {
  const breaks = u.breaks.map((it) => 1 - it).reverse();
  return { u: { ...u, breaks }, v, rows: rows.map((row) => row.toReversed()), flipped: !flipped };
}

/** A net that closes on itself in u, with its seam moved on by some cells. */
export function shifted(net: Net, cells: number): Net {
  if (cells === 0) return net;
  const { degree, breaks } = net.u;
  const moved = [...breaks.slice(cells, -1), ...breaks.slice(0, cells).map((it) => it + 1)].map(
    (it) => it - breaks[cells],
  );
  const rows = net.rows.map((row) => [...row.slice(cells * degree, -1), ...row.slice(0, cells * degree + 1)]);
  return { ...net, u: { degree, breaks: [...moved, 1] }, rows };
}

/** The same surface with more cells along u, or a higher degree. */
export function refitted(net: Net, u: Axis): Net {
  const spline = splineOf(net.u);
  return { ...net, u, rows: net.rows.map((row) => cellsOf(row, spline, u.breaks, u.degree)) };
}

/** Gives each cell a share of u as large as its share of the length, so that like lengths correspond. */
function evened(net: Net): Net {
  const { degree, breaks } = net.u;
  const lengths = breaks.slice(1).map((_, cell) => {
    const chord = (row: readonly Point[]): number =>
      vec.distance(placeOf(row[cell * degree]), placeOf(row[(cell + 1) * degree]));
    return net.rows.reduce((sum, row) => sum + chord(row), 0);
  });
  const floor = Math.max(...lengths) / 20 || 1;
  const ends = [0];
  for (const length of lengths) ends.push(ends[ends.length - 1] + Math.max(length, floor));
  return { ...net, u: { degree, breaks: ends.map((end) => end / ends[lengths.length]) } };
}

/** The patch's own matrix is not applied. */
export function netOfNurbs({ u, v, points, flipped = false }: Nurbs, move: (point: Point) => Point): Net {
  const across = controlCount(u);
  const pointAt = (index: number): Point => move([0, 1, 2, 3].map((k) => points[4 * index + k]));
  const rows = Array.from({ length: controlCount(v) }, (_, j) =>
    Array.from({ length: across }, (_, i) => pointAt(j * across + i)),
  );
  const cut = (net: Net, axis: SplineAxis): Net => {
    const [spans, degree] = [spansOf(axis), axis.order - 1];
    const breaks = [spans[0].range[0], ...spans.map(({ range }) => range[1])];
    return transposed(
      evened({ ...net, u: { degree, breaks }, rows: net.rows.map((row) => cellsOf(row, axis, breaks, degree)) }),
    );
  };
  const unknown = { degree: 1, breaks: [0, 1] };
  return cut(cut({ u: unknown, v: unknown, rows, flipped }, u), v);
}

export function nurbsOfNet({ u, v, rows, flipped }: Net): Nurbs & { readonly points: Float64Array } {
  return { kind: 'nurbs', u: splineOf(u), v: splineOf(v), points: Float64Array.from(rows.flat(2)), flipped };
}

/** The point at some parameters. */
export function pointOn({ u, v, rows }: Net, s: number, r: number): Vec3 {
  const along = ({ degree, breaks }: Axis, x: number, pointAt: (index: number) => Point): Point => {
    const cell = Math.min(
      breaks.findLastIndex((it) => it <= x),
      breaks.length - 2,
    );
    let points = Array.from({ length: degree + 1 }, (_, i) => pointAt(cell * degree + i));
    const share = (x - breaks[cell]) / (breaks[cell + 1] - breaks[cell]);
    while (points.length > 1) points = points.slice(1).map((point, i) => mixed(points[i], point, share));
    return points[0];
  };
  return placeOf(along(v, r, (j) => along(u, s, (i) => rows[j][i])));
}
