// How a mesh's triangles join. Side 3f + i of face f runs from the corner of that number to the next one.
import { nextCorner } from '../../../geometry/corners.ts';
import { localBounds } from '../../../geometry/extent.ts';
import type { Mesh, Positions } from '../../../geometry/geometry.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import { weld } from '../../../geometry/weld.ts';
import type { Vec3 } from '../../../math/vec3.ts';

/** In place of a twin: the side is a border, or more than two faces meet there. */
export const ALONE = -1;
/** In place of a twin: another side stands for this one, or its face has collapsed. */
const IGNORED = -2;

export interface Topology {
  readonly mesh: Mesh;
  /** For each vertex, the one that stands for all at its place. Meshes repeat vertices at seams and creases. */
  readonly welded: Uint32Array;
  /** The welded vertex at each corner. */
  readonly corners: Uint32Array;
  /** For each side, the same edge in the neighbouring face. */
  readonly twins: Int32Array;
  /** A unit vector for each face, or zero for one that has collapsed. */
  readonly faceNormals: Float64Array;
  /** How far rounding may have moved a vertex. */
  readonly grain: number;
}

export const faceOf = (corner: number): number => (corner / 3) | 0;
/** The corner that a side does not touch. */
export const apexOf = (side: number): number => (side % 3 === 0 ? side + 2 : side - 1);

/** The dot product of two vectors in packed arrays. */
export function dotAt(first: ArrayLike<number>, i: number, second: ArrayLike<number>, j: number): number {
  return first[3 * i] * second[3 * j] + first[3 * i + 1] * second[3 * j + 1] + first[3 * i + 2] * second[3 * j + 2];
}

/** 1 if the faces at a side are wound the same way round, and -1 if not. */
export function windingAcross({ corners, twins }: Topology, side: number): number {
  return corners[side] === corners[twins[side]] ? -1 : 1;
}

/** Writes a face's unit normal at an offset, or zero if it has no area to speak of, and says which. */
export function writeNormal(
  positions: Positions,
  corners: Uint32Array,
  face: number,
  target: Float64Array,
  at: number,
): boolean {
  const a = 3 * corners[3 * face];
  const b = 3 * corners[3 * face + 1];
  const c = 3 * corners[3 * face + 2];
  let squared = 0;
  let first = 0;
  let second = 0;
  for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
    target[at + i] =
      (positions[b + j] - positions[a + j]) * (positions[c + k] - positions[a + k]) -
      (positions[b + k] - positions[a + k]) * (positions[c + j] - positions[a + j]);
    squared += target[at + i] ** 2;
    first += (positions[b + i] - positions[a + i]) ** 2;
    second += (positions[c + i] - positions[a + i]) ** 2;
  }
  const scale = squared > 1e-20 * first * second ? 1 / Math.sqrt(squared) : 0;
  for (let i = 0; i < 3; i++) target[at + i] *= scale;
  return scale > 0;
}

function normalsOfFaces(positions: Positions, corners: Uint32Array): Float64Array {
  const normals = new Float64Array(corners.length);
  for (let face = 0; 3 * face < corners.length; face++) writeNormal(positions, corners, face, normals, 3 * face);
  return normals;
}

/** Lists of the sides, one for each vertex, of which it is the lower end. */
function sidesByVertex(corners: Uint32Array, vertexCount: number): { heads: Int32Array; next: Int32Array } {
  const heads = new Int32Array(vertexCount).fill(-1);
  const next = new Int32Array(corners.length);
  for (let at = 0; at < corners.length; at += 3) {
    if (corners[at] === corners[at + 1] || corners[at + 1] === corners[at + 2] || corners[at + 2] === corners[at]) {
      continue;
    }
    for (let side = at; side < at + 3; side++) {
      const low = Math.min(corners[side], corners[side === at + 2 ? at : side + 1]);
      next[side] = heads[low];
      heads[low] = side;
    }
  }
  return { heads, next };
}

function pairSides(corners: Uint32Array, vertexCount: number): Int32Array {
  const { heads, next } = sidesByVertex(corners, vertexCount);
  const twins = new Int32Array(corners.length).fill(IGNORED);
  const reachedFrom = new Int32Array(vertexCount).fill(-1);
  const firstSide = new Int32Array(vertexCount);
  for (let low = 0; low < vertexCount; low++) {
    for (let side = heads[low]; side >= 0; side = next[side]) {
      const high = corners[side] + corners[nextCorner(side)] - low;
      if (reachedFrom[high] !== low) {
        reachedFrom[high] = low;
        firstSide[high] = side;
        twins[side] = ALONE;
        continue;
      }
      const first = firstSide[high];
      if (first < 0) continue;
      const second = twins[first];
      // A face given twice, as for a two-sided sheet, counts once.
      const apex = corners[apexOf(side)];
      if (apex === corners[apexOf(first)] || (second >= 0 && apex === corners[apexOf(second)])) continue;
      if (second === ALONE) {
        twins[first] = side;
        twins[side] = first;
      } else {
        twins[first] = ALONE;
        twins[second] = IGNORED;
        firstSide[high] = -1;
      }
    }
  }
  return twins;
}

/** A face of three points in a row mends a T-junction. It takes the normal of the face along its longest side. */
function mendSlivers({ mesh: { positions }, corners, twins, faceNormals }: Topology): void {
  const lengthOf = (side: number): number => {
    const [a, b] = [3 * corners[side], 3 * corners[nextCorner(side)]];
    return Math.hypot(...[0, 1, 2].map((axis) => positions[a + axis] - positions[b + axis]));
  };
  for (let at = 0; at < corners.length; at += 3) {
    if (faceNormals[at] !== 0 || faceNormals[at + 1] !== 0 || faceNormals[at + 2] !== 0) continue;
    const longest = [at, at + 1, at + 2].reduce((best, side) => (lengthOf(side) > lengthOf(best) ? side : best));
    const from = 3 * faceOf(twins[longest]);
    if (twins[longest] >= 0) faceNormals.copyWithin(at, from, from + 3);
  }
}

export const topologyOf: (mesh: Mesh) => Topology = byIdentity((mesh) => {
  const { positions, indices } = mesh;
  const [min, max] = localBounds(mesh);
  const largest = Math.max(...min.map(Math.abs), ...max.map(Math.abs), 1e-100);
  const grain = largest * (positions instanceof Float32Array ? 2e-7 : 1e-13);
  const along = (axis: number): number => Math.max(3e-7 * (max[axis] - min[axis]), grain);
  const tolerance: Vec3 = [along(0), along(1), along(2)];
  const welded = weld(positions, tolerance);
  const corners = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) corners[i] = welded[indices[i]];
  const twins = pairSides(corners, welded.length);
  const topology = { mesh, welded, corners, twins, faceNormals: normalsOfFaces(positions, corners), grain };
  mendSlivers(topology);
  return topology;
});
