// Small, nearly flat pieces of a mesh. They bound the search for cuts, and rule most of it out: a connected piece
// whose normals all lie in one half of space has no fold by which to come back through itself.
import type { Mesh } from '../../../geometry/geometry.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import { degrees } from '../../../math/scalar.ts';
import { dotAt, faceOf, type Topology, topologyOf } from './topology.ts';

export const PATCH_SIZE = 64;
/** How far a face may turn from the first of its patch. */
const SPREAD = Math.cos(degrees(35));
/** Neighbours whose first faces turn less than this still fit in one half of space, with room to spare. */
const GENTLE = Math.cos(degrees(90));

/** Patches that are remembered at each vertex. Neighbours that are forgotten are merely searched. */
const REMEMBERED = 2;

export interface Patches {
  /** The faces, patch by patch. */
  readonly faces: Uint32Array;
  /** Where each patch starts in `faces`, and where the last ends. */
  readonly starts: readonly number[];
  /** For each patch, the earlier ones that it continues too gently to cut. */
  readonly gentle: readonly (readonly number[])[];
}

/** Gathers the faces round a seed into `faces`, from `start` on, and says where they end. */
function grow(
  { twins, corners, faceNormals }: Topology,
  faces: Uint32Array,
  isTaken: Uint8Array,
  start: number,
): number {
  const seed = faces[start];
  const x = faceNormals[3 * seed];
  const y = faceNormals[3 * seed + 1];
  const z = faceNormals[3 * seed + 2];
  let end = start + 1;
  isTaken[seed] = 1;
  for (let at = start; at < end; at++) {
    for (let side = 3 * faces[at]; side < 3 * faces[at] + 3 && end - start < PATCH_SIZE; side++) {
      const twin = twins[side];
      if (twin < 0 || corners[twin] === corners[side]) continue;
      const face = faceOf(twin);
      if (isTaken[face]) continue;
      if (x * faceNormals[3 * face] + y * faceNormals[3 * face + 1] + z * faceNormals[3 * face + 2] < SPREAD) continue;
      isTaken[face] = 1;
      faces[end++] = face;
    }
  }
  return end;
}

/** The earlier patches that share a corner with one. `latest` holds the last patches that reached each vertex. */
function touching({ corners }: Topology, faces: Uint32Array, patch: number, latest: Int32Array): number[] {
  const others: number[] = [];
  for (const face of faces) {
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      const at = REMEMBERED * corners[corner];
      if (latest[at] === patch) continue;
      for (let i = REMEMBERED - 1; i >= 0; i--) {
        if (latest[at + i] >= 0 && !others.includes(latest[at + i])) others.push(latest[at + i]);
        latest[at + i] = i > 0 ? latest[at + i - 1] : patch;
      }
    }
  }
  return others;
}

export const patchesOf: (mesh: Mesh) => Patches = byIdentity((mesh) => {
  const topology = topologyOf(mesh);
  const { faceNormals, welded } = topology;
  const faces = new Uint32Array(mesh.indices.length / 3);
  const isTaken = new Uint8Array(faces.length);
  const latest = new Int32Array(REMEMBERED * welded.length).fill(-1);
  const starts = [0];
  const gentle: number[][] = [];
  for (let seed = isTaken.indexOf(0); seed >= 0; seed = isTaken.indexOf(0, seed)) {
    const start = starts[gentle.length];
    faces[start] = seed;
    const end = grow(topology, faces, isTaken, start);
    const neighbours = touching(topology, faces.subarray(start, end), gentle.length, latest);
    gentle.push(neighbours.filter((other) => dotAt(faceNormals, seed, faceNormals, faces[starts[other]]) > GENTLE));
    starts.push(end);
  }
  return { faces, starts, gentle };
});
