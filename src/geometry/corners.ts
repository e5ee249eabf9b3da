import * as vec from '../math/vec3.ts';
import type { Mesh } from './geometry.ts';

/** A mesh whose faces have colours, as one whose corners have them. */
export function withCornerColors(mesh: Mesh): Mesh {
  const { indices, faceColors } = mesh;
  if (!faceColors) return mesh;
  const spread = (values: ArrayLike<number>, width: number): number[] =>
    [...indices].flatMap((vertex) => Array.from({ length: width }, (_, k) => values[width * vertex + k]));
  return {
    kind: 'mesh',
    positions: Float64Array.from(spread(mesh.positions, 3)),
    indices: Uint32Array.from(indices.keys()),
    normals: mesh.normals && Float32Array.from(spread(mesh.normals, 3)),
    uvs: mesh.uvs && Float32Array.from(spread(mesh.uvs, 2)),
    colors: Float32Array.from([...indices.keys()].flatMap((corner) => vec.read(faceColors, Math.floor(corner / 3)))),
  };
}
