// As-rigid-as-possible blending: each triangle turns and stretches by its share, and the vertices are then placed to
// suit all the triangles best.
import { nextCorner, previousCorner, properTriangles } from '../../geometry/corners.ts';
import * as box from '../../math/bounds.ts';
import * as vec from '../../math/vec3.ts';
import { sumInto, type Weights } from '../blend/weights.ts';
import { normalize } from '../surfaces/skin.ts';
import { snap, type Vertices, weldedOf } from '../surfaces/surface.ts';
import { cornersByVertex, packLists } from '../surfaces/topology.ts';
import { LaplaceSolver } from './cholesky.ts';
import { type ShapeAt, tabulated } from './tabulated.ts';
import { turn, turnsBetween } from './turns.ts';

/** How hard a vertex is held to the straight blend: enough to keep the whole from drifting, unless it stands still. */
const [LOOSE, HELD] = [1e-8, 1e3];

export function rigidBlend(indices: Uint32Array, sides: readonly Vertices[]): ShapeAt {
  const all = sides.map(({ positions }) => positions);
  const welds = all.map(weldedOf);
  const welded = welds[0].map((first, vertex) => (welds.every((it) => it[first] === it[vertex]) ? first : vertex));
  const corners = properTriangles(indices, welded).map((vertex) => welded[vertex]);
  const byVertex = cornersByVertex(corners, welded.length);
  const turns = all.map((positions, side) =>
    side ? turnsBetween(all[0], positions, corners, byVertex) : new Float64Array(corners.length),
  );
  /** A vertex's normal turns with one of its triangles. */
  const guides = welded.map((vertex) => Math.floor(byVertex.entries[byVertex.starts[vertex]] / 3) || 0);
  // With each side's turns undone, these can be blended as they are.
  const spokes = all.map((positions, side) => {
    const own = new Float64Array(3 * corners.length).map((_, at) => {
      const of = (corner: number): number => positions[3 * corners[corner] + (at % 3)];
      const corner = Math.floor(at / 3);
      return 2 * of(corner) - of(nextCorner(corner)) - of(previousCorner(corner));
    });
    for (let triangle = 0; triangle < corners.length / 3; triangle++)
      turn(own, 3 * triangle, 3, turns[side], triangle, -1);
    return own;
  });
  const unturned = sides.map(({ normals }, side) => {
    const own = Float64Array.from(normals);
    for (const [vertex, guide] of guides.entries()) turn(own, vertex, 1, turns[side], guide, -1);
    return own;
  });
  const still = 1e-6 * box.diagonal(box.ofPoints(all[0]));
  const holds = Float64Array.from(welded.keys(), (vertex) =>
    all.every((positions) => vec.distance(vec.read(positions, vertex), vec.read(all[0], vertex)) <= still)
      ? HELD
      : LOOSE,
  );
  const neighbours = packLists(welded.length, (add) => {
    for (let at = 0; at < corners.length; at++) {
      add(corners[at], corners[nextCorner(at)]);
      add(corners[at], corners[previousCorner(at)]);
    }
  });
  const solver = new LaplaceSolver(neighbours, holds, all[0]);
  const shapeAt: ShapeAt = (weights) => {
    const blend = (arrays: readonly Float64Array[]): Float64Array =>
      sumInto(new Float64Array(arrays[0].length), arrays, weights);
    const [positions, turning, normals] = [all, turns, unturned].map(blend);
    scaleEach(positions, holds);
    addPulls(positions, corners, spokes, turning, weights);
    solver.solve(positions);
    snap(positions, welded);
    turnEach(normals, turning, guides);
    return { positions, normals: normalize(new Float32Array(normals)) };
  };
  return sides.length === 2 ? tabulated(shapeAt, longestOf(turns[1])) : shapeAt;
}

function longestOf(vectors: Float64Array): number {
  let longest = 0;
  for (let i = 0; i < vectors.length / 3; i++) longest = Math.max(longest, vec.length(vec.read(vectors, i)));
  return longest;
}

/** Adds each triangle's spokes, blended and turned, to its vertices. The third is what the first two leave of zero. */
function addPulls(
  sums: Float64Array,
  corners: Uint32Array,
  spokes: readonly Float64Array[],
  turning: Float64Array,
  weights: Weights,
): void {
  const pair = new Float64Array(6);
  for (let at = 0; at < corners.length; at += 3) {
    for (let side = 0; side < spokes.length; side++) {
      const own = spokes[side];
      const weight = weights[side];
      for (let k = 0; k < 6; k++) pair[k] = (side === 0 ? 0 : pair[k]) + weight * own[3 * at + k];
    }
    turn(pair, 0, 2, turning, (at / 3) | 0, 1);
    for (let k = 0; k < 3; k++) {
      sums[3 * corners[at] + k] += pair[k];
      sums[3 * corners[at + 1] + k] += pair[3 + k];
      sums[3 * corners[at + 2] + k] -= pair[k] + pair[3 + k];
    }
  }
}

function scaleEach(vectors: Float64Array, factors: Float64Array): void {
  for (let i = 0; i < factors.length; i++) for (let k = 0; k < 3; k++) vectors[3 * i + k] *= factors[i];
}

function turnEach(vectors: Float64Array, turning: Float64Array, guides: Uint32Array): void {
  for (let i = 0; i < guides.length; i++) turn(vectors, i, 1, turning, guides[i], 1);
}
