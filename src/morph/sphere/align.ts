// Turns and warps a mesh's place on the sphere, so that points which should meet have the same direction.

import { LuSolver } from '../../math/lu.ts';
import * as mat from '../../math/mat4.ts';
import { quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { cheapest } from '../matching/assignment.ts';
import { pushMiddle, refined } from '../surfaces/refine.ts';
import { type Triangles, transformPoints } from '../surfaces/surface.ts';
import { squaredDistance } from '../surfaces/topology.ts';

/** The rotation that best takes some packed points to others: Horn's quaternion, by power iteration. */
export function bestRotation(from: ArrayLike<number>, to: ArrayLike<number>, weights: ArrayLike<number>): mat.Mat4 {
  const sums = new Float64Array(9);
  for (let i = 0; i < weights.length; i++)
    for (let k = 0; k < 9; k++) sums[k] += weights[i] * from[3 * i + Math.floor(k / 3)] * to[3 * i + (k % 3)];
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = sums;
  const shift = 2 * Math.hypot(...sums) || 1;
  let rows = [
    [shift + xx + yy + zz, yz - zy, zx - xz, xy - yx],
    [yz - zy, shift + xx - yy - zz, xy + yx, zx + xz],
    [zx - xz, xy + yx, shift - xx + yy - zz, yz + zy],
    [xy - yx, zx + xz, yz + zy, shift - xx - yy + zz],
  ];
  // Squaring it again and again leaves only the leading eigenvector.
  for (let round = 0; round < 20; round++) {
    const [last, trace] = [rows, rows.reduce((sum, row, i) => sum + row[i], 0)];
    rows = last.map((row) =>
      last.map((column) => row.reduce((sum, value, k) => sum + value * column[k], 0) / trace ** 2),
    );
  }
  const leading = cheapest(rows, (row) => -Math.hypot(...row)) ?? [1, 0, 0, 0];
  const [w, x, y, z] = leading.map((value) => value / Math.hypot(...leading));
  return mat.rotation(quat(x, y, z, w));
}

const WARP_STEPS = 24;
/** The furthest, in radians, that a landmark moves in one step. Small steps cannot fold the sphere. */
const LONGEST_STEP = 0.15;

/** Directions after a smooth flow that takes the vertices `marked` to their goals. */
function warped(given: Float64Array, marked: readonly number[], goals: readonly Vec3[]): Float64Array {
  const starts = marked.flatMap((vertex) => vec.read(given, vertex));
  // The axes count a little, to settle the turn about a single landmark.
  const axes = [...vec.X, ...vec.Y, ...vec.Z];
  const weights = [...marked.map(() => 1), 0.05, 0.05, 0.05];
  const points = transformPoints(given, bestRotation([...starts, ...axes], [...goals.flat(), ...axes], weights));
  const influence = (a: Vec3, b: Vec3): number => Math.exp(-3 * vec.distance(a, b)) * (1 + 3 * vec.distance(a, b));
  for (let step = 0; step < WARP_STEPS; step++) {
    const places = marked.map((vertex) => vec.read(points, vertex));
    const moves = places.map((place, i) => vec.sub(goals[i], place));
    const longest = Math.max(...moves.map(vec.length));
    if (longest < 1e-6) break;
    const pulls = solve(
      places.map((a, i) => places.map((b, j) => influence(a, b) + (i === j ? 1e-6 : 0))),
      moves.map((move) => vec.scale(move, Math.min(1, LONGEST_STEP / longest))),
    );
    for (let vertex = 0; vertex < points.length / 3; vertex++) {
      const point = vec.read(points, vertex);
      const moved = places.reduce((sum, place, i) => vec.addScaled(sum, pulls[i], influence(point, place)), point);
      vec.write(points, vertex, vec.normalize(moved));
    }
  }
  return points;
}

function solve(rows: readonly (readonly number[])[], values: readonly Vec3[]): Vec3[] {
  const solver = new LuSolver(rows.length);
  solver.matrix.set(rows.flat());
  solver.factor();
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    const column = Float64Array.from(values, (value) => value[axis]);
    solver.solve(column);
    return column;
  });
  return values.map((_, i) => [xs[i], ys[i], zs[i]]);
}

/** A mesh, and the direction of each of its vertices. */
export interface Laid {
  readonly mesh: Triangles;
  readonly directions: Float64Array;
}

/** In the cube's units. Large triangles could neither follow a warp, nor have a vertex near a landmark. */
const LONGEST_EDGE = 0.1;
const MOST_TRIANGLES = 60_000;

function fine({ mesh, directions: given }: Laid): Laid {
  const [directions, positions] = [[...given], [...mesh.positions]];
  const judge = {
    isTooLong: (a: number, b: number): boolean => squaredDistance(positions, a, b) > LONGEST_EDGE ** 2,
    added(a: number, b: number): void {
      pushMiddle(directions, a, b);
      pushMiddle(positions, a, b);
    },
  };
  const finer = refined(mesh, judge, MOST_TRIANGLES);
  for (let i = 0; i < directions.length / 3; i++) vec.write(directions, i, vec.normalize(vec.read(directions, i)));
  return { mesh: finer, directions: Float64Array.from(directions) };
}

/** Warps each target so that its vertex nearest each landmark has the direction of the source's. */
export function pinned(sides: readonly Laid[], landmarks: readonly (readonly Vec3[])[]): Laid[] {
  const laid = sides.map(fine);
  const marked = laid.map(({ mesh }, side) => {
    const used = [...new Set(mesh.indices)];
    return landmarks.map(
      (points) => cheapest(used, (it) => vec.distance(vec.read(mesh.positions, it), points[side])) ?? 0,
    );
  });
  const goals = marked[0].map((vertex) => vec.read(laid[0].directions, vertex));
  return laid.map((it, side) => (side === 0 ? it : { ...it, directions: warped(it.directions, marked[side], goals) }));
}
