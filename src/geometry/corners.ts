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

/** The corner after one of a triangle's, among the indices of a mesh. */
export const nextCorner = (at: number): number => (at % 3 === 2 ? at - 2 : at + 1);
export const previousCorner = (at: number): number => (at % 3 === 0 ? at + 2 : at - 1);

/** The triangles that have area, judged by which corners are welded together. */
export function properTriangles(indices: Uint32Array, welded: Uint32Array): Uint32Array {
  const kept = new Uint32Array(indices.length);
  let length = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [welded[indices[at]], welded[indices[at + 1]], welded[indices[at + 2]]];
    if (a !== b && b !== c && c !== a) for (let k = 0; k < 3; k++) kept[length++] = indices[at + k];
  }
  return kept.slice(0, length);
}
