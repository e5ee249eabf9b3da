import type { Mesh } from './geometry.ts';
import { byIdentity } from './memo.ts';

/** Each side of some polygons once, as pairs of vertices. */
export function uniqueSides(polygons: Iterable<ArrayLike<number>>, vertexCount: number): Uint32Array {
  const keys: number[] = [];
  for (const polygon of polygons) {
    for (let i = 0; i < polygon.length; i++) {
      const [a, b] = [polygon[i], polygon[(i + 1) % polygon.length]];
      keys.push(Math.min(a, b) * vertexCount + Math.max(a, b));
    }
  }
  const sides = Float64Array.from(keys)
    .sort()
    .filter((key, i, sorted) => key !== sorted[i - 1]);
  const pairs = new Uint32Array(2 * sides.length);
  for (const [i, key] of sides.entries()) {
    pairs[2 * i] = Math.floor(key / vertexCount);
    pairs[2 * i + 1] = key % vertexCount;
  }
  return pairs;
}

export function* trianglesOf(indices: Uint32Array): Iterable<Uint32Array> {
  for (let at = 0; at < indices.length; at += 3) yield indices.subarray(at, at + 3);
}

const sidesOfTriangles = byIdentity((indices: Uint32Array) =>
  uniqueSides(trianglesOf(indices), indices.reduce((most, index) => Math.max(most, index), 0) + 1),
);

/** The pairs of vertices that a wireframe joins. */
export function wireOf(mesh: Mesh): Uint32Array {
  return mesh.edges ?? sidesOfTriangles(mesh.indices);
}
