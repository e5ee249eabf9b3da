// Meshes whose vertices form rows: vertex (i, j) is number j * (across + 1) + i.
import * as box from '../math/bounds.ts';
import * as vec from '../math/vec3.ts';
import { hasGaps, withoutGaps } from './gaps.ts';
import type { Mesh } from './geometry.ts';
import { summedNormals, unitVectors } from './normals.ts';

/** What all grids of one size share. */
export interface Grid {
  readonly across: number;
  readonly along: number;
  readonly indices: Uint32Array;
  readonly edges: Uint32Array;
  readonly uvs: Float32Array;
}

/** `across` by `along` cells. A triangle's normal is the first direction crossed with the second. */
export function gridOf(across: number, along: number): Grid {
  const row = across + 1;
  const indices = new Uint32Array(6 * across * along);
  const edges = new Uint32Array(2 * (across * (along + 1) + along * row));
  const uvs = new Float32Array(2 * row * (along + 1));
  let [corner, end] = [0, 0];
  for (let j = 0, here = 0; j <= along; j++) {
    for (let i = 0; i <= across; i++, here++) {
      uvs[2 * here] = i / across;
      uvs[2 * here + 1] = j / along;
      if (i < across) {
        edges[end++] = here;
        edges[end++] = here + 1;
      }
      if (j === along) continue;
      edges[end++] = here;
      edges[end++] = here + row;
      if (i === across) continue;
      indices[corner] = here;
      indices[corner + 1] = indices[corner + 4] = here + 1;
      indices[corner + 2] = indices[corner + 3] = here + row;
      indices[corner + 5] = here + row + 1;
      corner += 6;
    }
  }
  return { across, along, indices, edges, uvs };
}

/** Sets of border vertices that stand for one point: the two sides of a seam, and a side drawn together at a pole. */
function coincidentVertices({ across, along }: Grid, positions: Float64Array): number[][] {
  const row = across + 1;
  const side = (first: number, count: number, stride: number): number[] =>
    Array.from({ length: count + 1 }, (_, i) => first + i * stride);
  const sides = [side(0, across, 1), side(along * row, across, 1), side(0, along, row), side(across, along, row)];
  const tolerance = 1e-9 * box.diagonal(box.ofPoints(positions));
  const meet = (a: number, b: number): boolean =>
    !(vec.distance(vec.read(positions, a), vec.read(positions, b)) > tolerance);
  const isThere = (vertex: number): boolean => !Number.isNaN(positions[3 * vertex]);
  const seams = [0, 2].flatMap((k) => {
    const [near, far] = [sides[k], sides[k + 1]];
    return near.every((vertex, i) => meet(vertex, far[i])) ? near.map((vertex, i) => [vertex, far[i]]) : [];
  });
  const poles = sides
    .map((vertices) => vertices.filter(isThere))
    .filter((vertices) => vertices.every((vertex) => meet(vertex, vertices[0])));
  return [...seams.filter((pair) => pair.every(isThere)), ...poles];
}

/** A smooth mesh through a grid's points. It has holes at gaps, and neither a crack nor a crease where it closes up. */
export function gridMesh(grid: Grid, points: Float64Array): Mesh {
  const joints = coincidentVertices(grid, points);
  const positions = joints.length > 0 ? points.slice() : points;
  for (const joint of joints) for (const vertex of joint) vec.write(positions, vertex, vec.read(positions, joint[0]));
  const isWhole = !hasGaps(positions);
  const indices = isWhole ? grid.indices : withoutGaps(grid.indices, 3, positions);
  const sums = summedNormals(positions, indices);
  for (const joint of joints) {
    const sum = joint.map((vertex) => vec.read(sums, vertex)).reduce(vec.add, vec.ZERO);
    for (const vertex of joint) vec.write(sums, vertex, sum);
  }
  const edges = isWhole ? grid.edges : withoutGaps(grid.edges, 2, positions);
  return { kind: 'mesh', positions, indices, normals: unitVectors(sums), uvs: grid.uvs, edges };
}
