// One mesh that can take the shape of each of several charts.
import { properTriangles } from '../../geometry/corners.ts';
import { weld } from '../../geometry/weld.ts';
import { pushMiddle, refined, type Spots, verticesAt } from '../surfaces/refine.ts';
import { snap, type Vertices } from '../surfaces/surface.ts';
import { squaredDistance, topologyOf } from '../surfaces/topology.ts';
import type { Chart } from './chart.ts';

export interface Merged {
  readonly indices: Uint32Array;
  readonly sides: readonly Vertices[];
}

/** In radians: nearer than this to a great circle is on it. */
const ON_EDGE = 1e-11;
const SAME_PLACE = 1e-7;

/** The part of a polygon of packed directions that is on the positive side of the plane at `at`. */
function clipped(polygon: number[], planes: Float64Array, at: number): number[] {
  const [x, y, z] = [planes[at], planes[at + 1], planes[at + 2]];
  const slack = ON_EDGE * Math.sqrt(x * x + y * y + z * z);
  const kept: number[] = [];
  for (let i = 0; i < polygon.length; i += 3) {
    const j = (i + 3) % polygon.length;
    const here = polygon[i] * x + polygon[i + 1] * y + polygon[i + 2] * z;
    const next = polygon[j] * x + polygon[j + 1] * y + polygon[j + 2] * z;
    if (here >= -slack) kept.push(polygon[i], polygon[i + 1], polygon[i + 2]);
    if (Math.min(here, next) >= -slack || Math.max(here, next) <= slack) continue;
    for (let k = 0; k < 3; k++) kept.push(polygon[i + k] + ((polygon[j + k] - polygon[i + k]) * here) / (here - next));
  }
  return kept;
}

/**
 * Every triangle of one cut by every triangle of the other, so that both shapes are kept exactly, creases and all.
 * There is none if a fold in a chart, or rounding, would leave a crack.
 */
export function overlay(from: Chart, to: Chart): Merged | undefined {
  const spots: Spots[] = [from, to].map(() => ({ triangles: [], weights: [] }));
  const [units, corners]: number[][] = [[], []];
  for (let triangle = 0; triangle < from.mesh.owners.length; triangle++) {
    const whole = [...from.mesh.indices.subarray(3 * triangle, 3 * triangle + 3)].flatMap((vertex) => [
      ...from.units.subarray(3 * vertex, 3 * vertex + 3),
    ]);
    to.bins.meeting(from.boxes, triangle, (other) => {
      let polygon = whole;
      for (let k = 0; k < 3 && polygon.length >= 9; k++) polygon = clipped(polygon, to.planes, 9 * other + 3 * k);
      if (polygon.length < 9) return;
      const first = units.length / 3;
      for (let at = 0; at < polygon.length; at += 3) {
        const [x, y, z] = [polygon[at], polygon[at + 1], polygon[at + 2]];
        const length = Math.sqrt(x * x + y * y + z * z);
        units.push(x / length, y / length, z / length);
        from.addSpot(spots[0], triangle, x, y, z);
        to.addSpot(spots[1], other, x, y, z);
        if (at >= 6) corners.push(first, first + at / 3 - 1, first + at / 3);
      }
    });
  }
  const welded = weld(Float64Array.from(units), [SAME_PLACE, SAME_PLACE, SAME_PLACE]);
  const sides = [from, to].map(({ mesh }, side) => verticesAt(mesh, spots[side]));
  for (const { positions } of sides) snap(positions, welded);
  const indices = properTriangles(Uint32Array.from(corners), welded);
  const { isClosed } = topologyOf(
    indices.map((vertex) => welded[vertex]),
    welded.length,
  );
  return isClosed ? { indices, sides } : undefined;
}

/** In the cube's units: how far a chord may stray from another side's surface, and how long it may be on the sphere. */
const MOST_STRAY = 0.008;
const LONGEST_ARC = 0.12;
const SHORTEST_ARC = 0.002;
const SPARE_TRIANGLES = 20_000;

/**
 * One side's own mesh, with more vertices only where another side needs them. It is exact for that side and close for
 * the others, and has far fewer triangles than an overlay of large meshes.
 */
export function carried(charts: readonly Chart[], carrier: number): Merged {
  const { mesh } = charts[carrier];
  const directions = [...charts[carrier].directions];
  const others = charts
    .filter((_, side) => side !== carrier)
    .map((chart) => ({ chart, spots: { triangles: [], weights: [] } as Spots }));
  const locate = (vertex: number): void => {
    for (const { chart, spots } of others)
      chart.locate(spots, directions[3 * vertex], directions[3 * vertex + 1], directions[3 * vertex + 2]);
  };
  const coordinate = ({ chart, spots }: (typeof others)[number], vertex: number, axis: number): number => {
    let sum = 0;
    for (let k = 0; k < 3; k++)
      sum +=
        spots.weights[3 * vertex + k] *
        chart.mesh.positions[3 * chart.mesh.indices[3 * spots.triangles[vertex] + k] + axis];
    return sum;
  };
  const added = (a: number, b: number): void => {
    pushMiddle(directions, a, b);
    locate(directions.length / 3 - 1);
  };
  const isTooLong = (a: number, b: number): boolean => {
    const arc = Math.sqrt(squaredDistance(directions, a, b));
    if (arc > LONGEST_ARC || arc < SHORTEST_ARC) return arc > LONGEST_ARC;
    const middle = directions.length / 3;
    added(a, b);
    const strays = others.some((other) => {
      const off = (axis: number): number =>
        coordinate(other, middle, axis) - (coordinate(other, a, axis) + coordinate(other, b, axis)) / 2;
      return off(0) ** 2 + off(1) ** 2 + off(2) ** 2 > MOST_STRAY ** 2;
    });
    directions.length = 3 * middle;
    for (const { spots } of others) [spots.triangles.length, spots.weights.length] = [middle, 3 * middle];
    return strays;
  };
  for (let vertex = 0; vertex < directions.length / 3; vertex++) locate(vertex);
  const largest = Math.max(...charts.map((chart) => chart.mesh.owners.length));
  const own = refined(mesh, { isTooLong, added }, largest + SPARE_TRIANGLES);
  const sides = others.map(({ chart, spots }) => verticesAt(chart.mesh, spots));
  return { indices: own.indices, sides: sides.toSpliced(carrier, 0, own) };
}
