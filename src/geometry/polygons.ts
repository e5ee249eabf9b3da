import earcut from 'earcut';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Positions } from './geometry.ts';

/** The vertices round a face, which may be concave. */
export type Polygon = readonly number[];

/** Twice the area times the normal, also for a face that is not quite flat. */
function areaVector(corners: readonly Vec3[]): Vec3 {
  const fromFirst = corners.map((corner) => vec.sub(corner, corners[0]));
  return fromFirst.reduce(
    (sum, corner, i) => vec.add(sum, vec.cross(corner, fromFirst[(i + 1) % corners.length])),
    vec.ZERO,
  );
}

/** Triangles that cover a polygon, and turn the way that it does. */
export function triangulate(polygon: Polygon, positions: Positions): readonly number[] {
  if (polygon.length === 3) return polygon;
  const corners = polygon.map((vertex) => vec.read(positions, vertex));
  const normal = vec.normalize(areaVector(corners));
  const across = vec.perpendicular(normal);
  const along = vec.cross(normal, across);
  const flat = corners
    .map((corner) => vec.sub(corner, corners[0]))
    .flatMap((corner) => [vec.dot(corner, across), vec.dot(corner, along)]);
  const triangles = earcut(flat);
  for (let at = 0; at < triangles.length; at += 3) {
    const turn = areaVector(triangles.slice(at, at + 3).map((corner) => corners[corner]));
    if (vec.dot(turn, normal) < 0) [triangles[at], triangles[at + 1]] = [triangles[at + 1], triangles[at]];
  }
  return triangles.map((corner) => polygon[corner]);
}

export interface Triangulation {
  readonly indices: Uint32Array;
  /** For each triangle, the polygon that it is part of. */
  readonly owners: Uint32Array;
}

/** Polygons as triangles. One that touches a gap is left out. */
export function triangulateAll(polygons: readonly Polygon[], positions: Positions): Triangulation {
  const indices: number[] = [];
  const owners: number[] = [];
  for (const [owner, polygon] of polygons.entries()) {
    if (polygon.some((vertex) => Number.isNaN(positions[3 * vertex]))) continue;
    for (const vertex of triangulate(polygon, positions)) indices.push(vertex);
    while (3 * owners.length < indices.length) owners.push(owner);
  }
  return { indices: Uint32Array.from(indices), owners: Uint32Array.from(owners) };
}
