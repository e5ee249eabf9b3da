import type { Mesh } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';

/** u and v for each vertex: the texture coordinates, unless the mesh keeps them apart. */
export const parametersOf = ({ variables, uvs }: Mesh): Float32Array | undefined => variables?.['u v'] ?? uvs;

/**
 * For each vertex of a mesh that has parameters, how its position changes with u and with v: six floats. They
 * are means over the triangles around it, so that what is shaded by them shows no facets.
 */
export const tangentsOf: (mesh: Mesh) => Float32Array = byIdentity((mesh: Mesh) => {
  const { positions, indices } = mesh;
  const uvs = parametersOf(mesh) ?? [];
  const tangents = new Float32Array(2 * positions.length);
  const weights = new Float32Array(positions.length / 3);
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    const u1 = uvs[2 * b] - uvs[2 * a];
    const v1 = uvs[2 * b + 1] - uvs[2 * a + 1];
    const u2 = uvs[2 * c] - uvs[2 * a];
    const v2 = uvs[2 * c + 1] - uvs[2 * a + 1];
    const area = u1 * v2 - u2 * v1;
    const sign = Math.sign(area);
    for (let corner = 0; corner < 3; corner++) {
      const vertex = indices[at + corner];
      weights[vertex] += sign * area;
      for (let k = 0; k < 3; k++) {
        const first = positions[3 * b + k] - positions[3 * a + k];
        const second = positions[3 * c + k] - positions[3 * a + k];
        tangents[6 * vertex + k] += sign * (first * v2 - second * v1);
        tangents[6 * vertex + 3 + k] += sign * (second * u1 - first * u2);
      }
    }
  }
  for (let i = 0; i < tangents.length; i++) tangents[i] /= weights[Math.floor(i / 6)] || 1;
  return tangents;
});
