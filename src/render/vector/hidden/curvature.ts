// Which faces stand for a curved surface, and how closely.
import type { Mesh } from '../../../geometry/geometry.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import { degrees } from '../../../math/scalar.ts';
import { dotAt, topologyOf } from './topology.ts';

/** A face whose normals all lean less than this is flat. */
const FLAT = Math.cos(degrees(0.05));
/** Normals that lean further were averaged over a sharp corner, and say nothing of the face. */
const ASTRAY = Math.cos(degrees(36));

export interface Curvature {
  /** For each face: 0 if it is flat, and else 1 or -1 as its normals agree with its winding or not. */
  readonly senses: Int8Array;
  /** For each face, the cosine of the widest angle between it and one of its normals. */
  readonly leans: Float32Array;
  /** For each face, how far the mesh thereabouts strays from the surface that its normals describe. */
  readonly sags: Float32Array;
}

/** The height of the arc that has the normals of two vertices at its ends. */
function sagBetween({ positions }: Mesh, normals: Float32Array, a: number, b: number): number {
  let sum = 0;
  for (let i = 0; i < 3; i++) {
    sum += (normals[3 * a + i] - normals[3 * b + i]) * (positions[3 * a + i] - positions[3 * b + i]);
  }
  return Math.abs(sum) / 8;
}

/** Spreads each face's sag to those that it touches, so that a sliver answers for its wider neighbours. */
function spread({ senses, sags }: Curvature, corners: Uint32Array, vertexCount: number): void {
  const atVertex = new Float32Array(vertexCount);
  for (let corner = 0; corner < corners.length; corner++) {
    atVertex[corners[corner]] = Math.max(atVertex[corners[corner]], sags[(corner / 3) | 0]);
  }
  for (let face = 0; face < sags.length; face++) {
    if (senses[face] === 0) continue;
    const at = 3 * face;
    sags[face] = Math.max(atVertex[corners[at]], atVertex[corners[at + 1]], atVertex[corners[at + 2]]);
  }
}

export const curvatureOf: (mesh: Mesh) => Curvature = byIdentity((mesh) => {
  const { normals, indices } = mesh;
  const count = indices.length / 3;
  const curvature = {
    senses: new Int8Array(count),
    leans: new Float32Array(count).fill(1),
    sags: new Float32Array(count),
  };
  if (!normals) return curvature;
  const { faceNormals, corners, welded } = topologyOf(mesh);
  for (let face = 0; face < count; face++) {
    const a = indices[3 * face];
    const b = indices[3 * face + 1];
    const c = indices[3 * face + 2];
    const first = dotAt(faceNormals, face, normals, a);
    const sense = first < 0 ? -1 : 1;
    const lean = Math.min(
      sense * first,
      sense * dotAt(faceNormals, face, normals, b),
      sense * dotAt(faceNormals, face, normals, c),
    );
    if (!(lean > ASTRAY && lean < FLAT)) continue;
    curvature.senses[face] = sense;
    curvature.leans[face] = lean;
    curvature.sags[face] = Math.max(
      sagBetween(mesh, normals, a, b),
      sagBetween(mesh, normals, b, c),
      sagBetween(mesh, normals, c, a),
    );
  }
  spread(curvature, corners, welded.length);
  return curvature;
});
