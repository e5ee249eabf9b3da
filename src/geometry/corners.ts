import type { Mesh, Positions } from './geometry.ts';

function spread<T extends Positions>(
  values: ArrayLike<number>,
  into: T,
  sourceOf: (corner: number) => number,
  width = 3,
): T {
  for (let at = 0; at < into.length; at++) into[at] = values[width * sourceOf(Math.floor(at / width)) + (at % width)];
  return into;
}

/** The same mesh with no vertex shared between triangles. The colours of its faces go to their corners. */
export function withOwnCorners({ positions, indices, normals, uvs, colors, faceColors }: Mesh): Mesh {
  const vertexOf = (corner: number): number => indices[corner];
  const room = (width = 3): Float32Array => new Float32Array(width * indices.length);
  return {
    kind: 'mesh',
    positions: spread(positions, new Float64Array(3 * indices.length), vertexOf),
    indices: indices.map((_, corner) => corner),
    normals: normals && spread(normals, room(), vertexOf),
    uvs: uvs && spread(uvs, room(2), vertexOf, 2),
    colors: faceColors
      ? spread(faceColors, room(), (corner) => Math.floor(corner / 3))
      : colors && spread(colors, room(), vertexOf),
  };
}

/** A mesh whose faces have colours, as one whose vertices have them. */
export function withCornerColors(mesh: Mesh): Mesh {
  return mesh.faceColors ? withOwnCorners(mesh) : mesh;
}
