// Small, nearly flat pieces of a mesh. They bound the search for cuts, and rule most of it out: a connected piece
// whose normals all lie in one half of space has no fold by which to come back through itself.
import type { Mesh } from '../../../geometry/geometry.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import { degrees } from '../../../math/scalar.ts';
import { dotAt, faceOf, topologyOf, windingAcross } from './topology.ts';

export const PATCH_SIZE = 64;
/** How far a face may turn from the first of its patch. */
const SPREAD = Math.cos(degrees(35));
/** Neighbours whose first faces turn less than this still fit in one half of space, with room to spare. */
const GENTLE = Math.cos(degrees(90));

export interface Patches {
  /** The faces, patch by patch. */
  readonly faces: Uint32Array;
  /** Where each patch starts in `faces`, and where the last ends. */
  readonly starts: readonly number[];
  /** For each patch, the earlier ones that it continues too gently to cut. */
  readonly gentle: readonly (readonly number[])[];
}

export const patchesOf: (mesh: Mesh) => Patches = byIdentity((mesh) => {
  const topology = topologyOf(mesh);
  const { twins, faceNormals } = topology;
  const faces = new Uint32Array(twins.length / 3);
  const patchOf = new Int32Array(faces.length).fill(-1);
  const starts = [0];
  const gentle: number[][] = [];
  let end = 0;

  const grow = (seed: number, patch: number): number[] => {
    const neighbours: number[] = [];
    patchOf[seed] = patch;
    faces[end++] = seed;
    for (let at = starts[patch]; at < end; at++) {
      for (let side = 3 * faces[at]; side < 3 * faces[at] + 3; side++) {
        if (twins[side] < 0 || windingAcross(topology, side) < 0) continue;
        const face = faceOf(twins[side]);
        const other = patchOf[face];
        if (other >= 0) {
          if (other !== patch && !neighbours.includes(other)) neighbours.push(other);
        } else if (end - starts[patch] < PATCH_SIZE && dotAt(faceNormals, face, faceNormals, seed) > SPREAD) {
          patchOf[face] = patch;
          faces[end++] = face;
        }
      }
    }
    return neighbours.filter((other) => dotAt(faceNormals, seed, faceNormals, faces[starts[other]]) > GENTLE);
  };

  for (let seed = 0; seed < faces.length; seed++) {
    if (patchOf[seed] >= 0) continue;
    gentle.push(grow(seed, gentle.length));
    starts.push(end);
  }
  return { faces, starts, gentle };
});
