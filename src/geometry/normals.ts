import type { Positions } from './geometry.ts';

/** For each vertex, the sum of its triangles' normals, each as long as twice the triangle's area. */
export function summedNormals(positions: Positions, indices: Uint32Array): Float64Array {
  const sums = new Float64Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    for (let corner = i; corner < i + 3; corner++) {
      const at = 3 * indices[corner];
      sums[at] += x;
      sums[at + 1] += y;
      sums[at + 2] += z;
    }
  }
  return sums;
}

/** Unit vectors along packed ones. One of no length, or with NaN in it, points up. */
export function unitVectors(vectors: ArrayLike<number>): Float32Array {
  const units = new Float32Array(vectors.length);
  for (let at = 0; at < vectors.length; at += 3) {
    const length = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2);
    if (length > 0) for (let i = at; i < at + 3; i++) units[i] = vectors[i] / length;
    else units[at + 1] = 1;
  }
  return units;
}

/** Smooth normals, weighted by area. */
export function smoothNormals(positions: Positions, indices: Uint32Array): Float32Array {
  return unitVectors(summedNormals(positions, indices));
}
