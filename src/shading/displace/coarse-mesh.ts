// The mesh that dicing starts from. It has a normal at every vertex, and any colours are at the vertices too.
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { smoothNormals } from '../../geometry/normals.ts';
import { meshOfSolid } from '../../geometry/solid.ts';

/** Gives each triangle vertices of its own. */
const separated = byIdentity((mesh: Mesh): Mesh => {
  const count = mesh.positions.length / 3;
  const spread = <T extends Float32Array | Float64Array>(
    values: T,
    width = values.length / count,
    isByFace = false,
  ): T => {
    const made = new (values.constructor as new (length: number) => T)(width * mesh.indices.length);
    for (let i = 0; i < made.length; i++) {
      const corner = Math.floor(i / width);
      made[i] = values[width * (isByFace ? Math.floor(corner / 3) : mesh.indices[corner]) + (i % width)];
    }
    return made;
  };
  const positions = spread(mesh.positions);
  const indices = mesh.indices.map((_, i) => i);
  return {
    kind: 'mesh',
    positions,
    indices,
    normals: mesh.normals ? spread(mesh.normals) : smoothNormals(positions, indices),
    uvs: mesh.uvs && spread(mesh.uvs),
    colors: mesh.faceColors ? spread(mesh.faceColors, 3, true) : mesh.colors && spread(mesh.colors),
    variables:
      mesh.variables && Object.fromEntries(Object.entries(mesh.variables).map(([name, it]) => [name, spread(it)])),
  };
});

export function coarseMeshOf(geometry: Mesh | Solid, pixelsPerUnit: number): Mesh {
  if (geometry.kind === 'solid') return meshOfSolid(geometry, pixelsPerUnit);
  return geometry.normals && !geometry.faceColors ? geometry : separated(geometry);
}
