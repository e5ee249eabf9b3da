import type { Positions } from '../../geometry/geometry.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import { away, type Distance } from './distances.ts';
import type { Piece } from './pieces.ts';

/** Cells along the diagonal of the box around a mesh. A point deeper behind its surface than one is not stopped. */
const CELLS = 32;

/** Writes the offset to a point from the nearest point of a triangle. */
function offsetFromTriangle(p: Float64Array, corners: Float64Array, at: number, offset: Float64Array): void {
  let [uu, uv, vv, pu, pv] = [0, 0, 0, 0, 0];
  for (let k = 0; k < 3; k++) {
    const u = corners[at + 3 + k];
    const v = corners[at + 6 + k];
    offset[k] = p[k] - corners[at + k];
    uu += u * u;
    uv += u * v;
    vv += v * v;
    pu += offset[k] * u;
    pv += offset[k] * v;
  }
  const area = uu * vv - uv * uv;
  let s = (vv * pu - uv * pv) / area;
  let t = (uu * pv - uv * pu) / area;
  if (!(s >= 0 && t >= 0 && s + t <= 1)) {
    const onU = clamp(pu / uu, 0, 1);
    const onV = clamp(pv / vv, 0, 1);
    const w = clamp((pv - pu + uu - uv) / (uu - 2 * uv + vv), 0, 1);
    // Squared distances to the three sides, less what they have in common.
    const toU = onU * (onU * uu - 2 * pu);
    const toV = onV * (onV * vv - 2 * pv);
    const toW = (1 - w) * ((1 - w) * uu + 2 * w * uv - 2 * pu) + w * (w * vv - 2 * pv);
    const least = Math.min(toU, toV, toW);
    s = least === toU ? onU : least === toV ? 0 : 1 - w;
    t = least === toU ? 0 : least === toV ? onV : w;
  }
  for (let k = 0; k < 3; k++) offset[k] -= s * corners[at + 3 + k] + t * corners[at + 6 + k];
}

/** For each triangle with an area: a corner, its two sides from there, and its unit normal. */
function packTriangles(positions: Positions, indices: Uint32Array): Float64Array {
  const packed: number[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vec.read(positions, indices[i + corner]));
    const normal = vec.normalize(vec.cross(vec.sub(b, a), vec.sub(c, a)));
    if (vec.length(normal) > 0) packed.push(...a, ...vec.sub(b, a), ...vec.sub(c, a), ...normal);
  }
  return Float64Array.from(packed);
}

/**
 * The distance to a mesh, negative behind its faces, or Infinity where that is more than a cell and `reach`. Each
 * cell lists its triangles when a point first comes into it.
 */
export function distanceToMesh({ mesh, half }: Piece, reach: number): Distance {
  const triangles = mesh ? packTriangles(mesh.positions, mesh.indices) : new Float64Array();
  const cell = (2 * vec.length(half)) / CELLS + reach;
  const cells = new Map<number, number[]>();
  const [point, offset] = [new Float64Array(3), new Float64Array(3)];
  const distanceTo = (at: number): number => {
    offsetFromTriangle(point, triangles, at, offset);
    return Math.sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
  };
  const listAround = (key: number, centre: vec.Vec3): number[] => {
    const near: number[] = [];
    point.set(vec.scale(centre, cell));
    for (let at = 0; at < triangles.length; at += 12) if (distanceTo(at) < (1 + Math.sqrt(0.75)) * cell) near.push(at);
    cells.set(key, near);
    return near;
  };
  return (x, y, z, normal) => {
    const [i, j, k] = [Math.round(x / cell), Math.round(y / cell), Math.round(z / cell)];
    const key = (i * 4 * CELLS + j) * 4 * CELLS + k;
    const near = cells.get(key) ?? listAround(key, [i, j, k]);
    point[0] = x;
    point[1] = y;
    point[2] = z;
    let [best, height, result] = [cell, 0, Infinity];
    for (const at of near) {
      const distance = distanceTo(at);
      const above = offset[0] * triangles[at + 9] + offset[1] * triangles[at + 10] + offset[2] * triangles[at + 11];
      // At an edge, the face that the point is most squarely over tells inside from outside.
      if (distance > best + 1e-9 * cell || (distance > best - 1e-9 * cell && Math.abs(above) <= height)) continue;
      const side = above < 0 ? -1 : 1;
      best = distance;
      height = Math.abs(above);
      // Beyond the rim of an open mesh there is no inside.
      result = side < 0 && height < distance / 2 ? distance : side * distance;
      const sign = result < 0 ? -1 : 1;
      if (distance > 1e-9 * cell) away(sign * offset[0], sign * offset[1], sign * offset[2], normal);
      else away(triangles[at + 9], triangles[at + 10], triangles[at + 11], normal);
    }
    return result;
  };
}
