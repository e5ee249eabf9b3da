// A part as one list of triangles, with all that a blend needs at each vertex.
import { meshOfOutline } from '../../formats/export/parts.ts';
import { properTriangles, withCornerColors, withOwnCorners } from '../../geometry/corners.ts';
import { localBounds } from '../../geometry/extent.ts';
import type { Geometry, Mesh } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { summedNormals, unitVectors } from '../../geometry/normals.ts';
import { orientOutward } from '../../geometry/orient.ts';
import { meshOfPatches } from '../../geometry/patches/tessellate.ts';
import { meshOfSolid } from '../../geometry/solid.ts';
import { weld } from '../../geometry/weld.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Part } from '../method.ts';
import { type Topology, topologyOf } from './topology.ts';

/** What one side has at each vertex. */
export interface Vertices {
  readonly positions: Float64Array;
  readonly normals: Float32Array;
  /** Linear. They multiply the material's colour. */
  readonly colors?: Float32Array;
  readonly uvs?: Float32Array;
}

export interface Triangles extends Vertices {
  readonly indices: Uint32Array;
  /** For each triangle, which of the part's items it came from. */
  readonly owners: Uint32Array;
}

/** A closed one faces outward. */
export interface Surface extends Triangles, Topology {
  /** For each vertex, the first that is at the same place. */
  readonly welded: Uint32Array;
}

/** Solids are divided as if their radius covered this many pixels. */
const SOLID_PIXELS = 350;
/** Of a part's size. */
const WELD_SHARE = 2e-6;

/** Of a part's size. Distances show facets that smooth normals hid, so a coarse mesh of patches is made again. */
const PATCH_SHARE = 1 / 5000;
const MOST_COARSE_TRIANGLES = 5000;

function finer(mesh: Mesh): Mesh {
  if (!mesh.patches || mesh.indices.length > 3 * MOST_COARSE_TRIANGLES) return mesh;
  const fine = meshOfPatches(mesh.patches, PATCH_SHARE * box.diagonal(localBounds(mesh)));
  return { ...fine, colors: mesh.colors && fine.colors };
}

/** Its triangles, each with its own flat normals unless it has smooth ones. */
export const shadedMeshOf: (geometry: Geometry) => Mesh & { normals: Float32Array } = byIdentity((geometry) => {
  const given = geometry.kind === 'solid' ? meshOfSolid(geometry, SOLID_PIXELS) : geometry;
  const mesh = given.kind === 'outline' ? meshOfOutline(given) : finer(given as Mesh);
  if (mesh.normals) return { normals: mesh.normals, ...withCornerColors(mesh) };
  const flat = withOwnCorners(mesh);
  return { ...flat, normals: unitVectors(summedNormals(flat.positions, flat.indices)) };
});

export function transformPoints(points: ArrayLike<number>, m: Mat4): Float64Array {
  const moved = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let k = 0; k < 3; k++)
      moved[at + k] = m[k] * points[at] + m[4 + k] * points[at + 1] + m[8 + k] * points[at + 2] + m[12 + k];
  }
  return moved;
}

function reversedTriangles(indices: Uint32Array): Uint32Array {
  return indices.map((_, at) => indices[at % 3 === 0 ? at : at % 3 === 1 ? at + 1 : at - 1]);
}

/** In other coordinates. A mirror leaves the outside outside. */
export function transformed<T extends Pick<Triangles, 'normals' | 'indices'> & Pick<Mesh, 'positions'>>(
  mesh: T,
  matrix: Mat4,
): T {
  return {
    ...mesh,
    positions: transformPoints(mesh.positions, matrix),
    normals: unitVectors(transformPoints(mesh.normals, mat.forNormals(matrix))),
    indices: mat.determinant(matrix) < 0 ? reversedTriangles(mesh.indices) : mesh.indices,
  };
}

/** One item's colour is applied when it is blended, and so may vary. The colours of several go to their vertices. */
function joined({ items }: Part): Omit<Triangles, 'owners'> & { ownerOfVertex: Uint32Array } {
  const back = mat.invert(items[0].matrix) ?? mat.IDENTITY;
  const meshes = items.map(({ geometry, matrix }, i) =>
    i === 0 ? shadedMeshOf(geometry) : transformed(shadedMeshOf(geometry), mat.multiply(back, matrix)),
  );
  const count = meshes.reduce((sum, { positions }) => sum + positions.length / 3, 0);
  const whole = {
    positions: new Float64Array(3 * count),
    normals: new Float32Array(3 * count),
    colors: items.length > 1 || meshes[0].colors ? new Float32Array(3 * count) : undefined,
    uvs: items.some(({ material }) => material.texture ?? material.programs) ? new Float32Array(2 * count) : undefined,
    indices: new Uint32Array(meshes.reduce((sum, { indices }) => sum + indices.length, 0)),
    ownerOfVertex: new Uint32Array(count),
  };
  let [first, corner] = [0, 0];
  for (const [owner, { positions, normals, colors, uvs, indices }] of meshes.entries()) {
    const tint = items.length > 1 ? items[owner].material.color : vec.ONE;
    whole.positions.set(positions, 3 * first);
    whole.normals.set(normals, 3 * first);
    if (uvs) whole.uvs?.set(uvs, 2 * first);
    for (let i = 0; whole.colors && i < positions.length; i++)
      whole.colors[3 * first + i] = tint[i % 3] * (colors?.[i] ?? 1);
    for (const vertex of indices) whole.indices[corner++] = first + vertex;
    whole.ownerOfVertex.fill(owner, first, first + positions.length / 3);
    first += positions.length / 3;
  }
  return whole;
}

/** For each point, the first that is at the same place, to within rounding. */
export function weldedOf(positions: Mesh['positions']): Uint32Array {
  const tolerance = WELD_SHARE * box.diagonal(box.ofPoints(positions)) || 1;
  return weld(positions, [tolerance, tolerance, tolerance]);
}

/** Moves welded points to exactly the same place, so that nothing done to both can open a crack. */
export function snap(positions: Float64Array, welded: Uint32Array): void {
  for (let at = 0; at < positions.length; at++) positions[at] = positions[3 * welded[(at / 3) | 0] + (at % 3)] || 0;
}

/** In the coordinates of the part's first item. */
export const surfaceOf: (part: Part) => Surface = byIdentity((part) => {
  const { ownerOfVertex, ...mesh } = joined(part);
  const { positions, normals } = mesh;
  const welded = weldedOf(positions);
  snap(positions, welded);
  const proper = properTriangles(mesh.indices, welded);
  const topology = topologyOf(
    proper.map((vertex) => welded[vertex]),
    welded.length,
  );
  const indices = (topology.isClosed && topology.isManifold && orientOutward(proper, welded, positions)) || proper;
  const facing = summedNormals(positions, indices);
  for (let at = 0; at < normals.length; at += 3) {
    if (normals[at] * facing[at] + normals[at + 1] * facing[at + 1] + normals[at + 2] * facing[at + 2] >= 0) continue;
    for (let k = at; k < at + 3; k++) normals[k] = -normals[k];
  }
  const owners = new Uint32Array(indices.length / 3).map((_, triangle) => ownerOfVertex[indices[3 * triangle]]);
  return { ...mesh, ...topology, indices, owners, welded };
});
