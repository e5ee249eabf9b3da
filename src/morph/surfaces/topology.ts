// How triangles join up. Corners here are welded: a place has one index.

import { nextCorner, previousCorner } from '../../geometry/corners.ts';
import { Groups } from '../../geometry/groups.ts';

/** Lists of numbers packed together: list `i` is `entries` from `starts[i]` up to `starts[i + 1]`. */
export interface Lists {
  readonly starts: Uint32Array;
  readonly entries: Uint32Array;
}

/** `fill` is called twice, and must add the same each time. */
export function packLists(count: number, fill: (add: (list: number, entry: number) => void) => void): Lists {
  const starts = new Uint32Array(count + 1);
  fill((list) => starts[list + 1]++);
  for (let i = 0; i < count; i++) starts[i + 1] += starts[i];
  const [entries, ends] = [new Uint32Array(starts[count]), starts.slice()];
  fill((list, entry) => {
    entries[ends[list]++] = entry;
  });
  return { starts, entries };
}

/** For each vertex, the corners that it is. */
export function cornersByVertex(corners: Uint32Array, vertexCount: number): Lists {
  return packLists(vertexCount, (add) => {
    for (let at = 0; at < corners.length; at++) add(corners[at], at);
  });
}

export interface Topology {
  /** No edge lies on an odd number of triangles. */
  readonly isClosed: boolean;
  /** No edge has more than two triangles, and no two fans of them meet at a vertex. */
  readonly isManifold: boolean;
  readonly pieces: number;
  /** Of a closed manifold. */
  readonly handles: number;
}

export function topologyOf(corners: Uint32Array, vertexCount: number): Topology {
  const { starts, entries } = cornersByVertex(corners, vertexCount);
  const [pieces, fans] = [new Groups(vertexCount), new Groups(corners.length)];
  const [uses, firstUser] = [new Uint32Array(vertexCount), new Uint32Array(vertexCount)];
  let [isClosed, isManifold, vertices, pieceCount] = [corners.length > 0, true, 0, 0];
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const own = entries.subarray(starts[vertex], starts[vertex + 1]);
    for (let k = 0; k < 2 * own.length; k++) {
      const at = own[k >> 1];
      const other = corners[k & 1 ? nextCorner(at) : previousCorner(at)];
      pieces.join(other, vertex);
      if (uses[other]++ === 0) firstUser[other] = at;
      else fans.join(at, firstUser[other]);
    }
    for (let k = 0; k < 2 * own.length; k++) {
      const at = own[k >> 1];
      const other = corners[k & 1 ? nextCorner(at) : previousCorner(at)];
      if (uses[other] % 2 === 1) isClosed = false;
      if (uses[other] > 2 || fans.of(at) !== fans.of(own[0])) isManifold = false;
      uses[other] = 0;
    }
    if (own.length > 0) vertices++;
  }
  for (let vertex = 0; vertex < vertexCount; vertex++)
    if (starts[vertex + 1] > starts[vertex] && pieces.of(vertex) === vertex) pieceCount++;
  // Euler's formula, with three half edges to each triangle.
  return { isClosed, isManifold, pieces: pieceCount, handles: pieceCount - (vertices - corners.length / 6) / 2 };
}

/** a · (b × c), of three packed points. */
export function tripleProduct(points: ArrayLike<number>, a: number, b: number, c: number): number {
  const [i, j, k] = [3 * a, 3 * b, 3 * c];
  return (
    points[i] * (points[j + 1] * points[k + 2] - points[j + 2] * points[k + 1]) +
    points[i + 1] * (points[j + 2] * points[k] - points[j] * points[k + 2]) +
    points[i + 2] * (points[j] * points[k + 1] - points[j + 1] * points[k])
  );
}

/** What closed triangles enclose: negative if they are inside out. */
export function volumeOf(positions: ArrayLike<number>, indices: Uint32Array): number {
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3)
    sum += tripleProduct(positions, indices[at], indices[at + 1], indices[at + 2]);
  return sum / 6;
}

export function squaredDistance(points: ArrayLike<number>, a: number, b: number): number {
  const x = points[3 * a] - points[3 * b];
  const y = points[3 * a + 1] - points[3 * b + 1];
  const z = points[3 * a + 2] - points[3 * b + 2];
  return x * x + y * y + z * z;
}
