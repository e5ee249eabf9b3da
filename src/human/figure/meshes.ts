// Small operations on the meshes that a figure is made of.
import type { Mesh } from '../../geometry/geometry.ts';
import { unitVectors } from '../../geometry/normals.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { anglesAround, heightsOf, type Loft, meshOfLoft } from './loft.ts';

/** The same mesh elsewhere. A mirror image still faces outward. */
export function moved(mesh: Mesh, matrix: Mat4): Mesh {
  const [positions, normals] = [mesh.positions.slice(), mesh.normals?.slice()];
  const forNormals = mat.forNormals(matrix);
  const isMirrored = mat.determinant(matrix) < 0;
  for (let i = 0; i < positions.length / 3; i++) {
    vec.write(positions, i, mat.transformPoint(matrix, vec.read(positions, i)));
    if (normals) vec.write(normals, i, vec.normalize(mat.transformDirection(forNormals, vec.read(normals, i))));
  }
  return { ...mesh, positions, normals, indices: isMirrored ? mesh.indices.slice().reverse() : mesh.indices };
}

/** Takes the left side to the right. */
export const MIRROR: Mat4 = mat.scaling([-1, 1, 1]);

/** Several meshes as one. */
export function merged(meshes: readonly Mesh[]): Mesh {
  if (meshes.length === 1) return meshes[0];
  const total = (size: (mesh: Mesh) => number): number => meshes.reduce((sum, mesh) => sum + size(mesh), 0);
  const positions = new Float32Array(total((mesh) => mesh.positions.length));
  const normals = meshes[0].normals && new Float32Array(positions.length);
  const indices = new Uint32Array(total((mesh) => mesh.indices.length));
  const edges = new Uint32Array(total((mesh) => mesh.edges?.length ?? 0));
  let [vertex, corner, end] = [0, 0, 0];
  for (const mesh of meshes) {
    positions.set(mesh.positions, 3 * vertex);
    normals?.set(mesh.normals ?? [], 3 * vertex);
    for (const index of mesh.indices) indices[corner++] = vertex + index;
    for (const index of mesh.edges ?? []) edges[end++] = vertex + index;
    vertex += mesh.positions.length / 3;
  }
  return { kind: 'mesh', positions, normals, indices, edges };
}

/** A ball, or with more `squareness` a rounded box, of these half sizes. */
export function blob(centre: Vec3, [x, y, z]: Vec3, steps = 16, squareness = 2): Mesh {
  const flat = y * (1 - 2 / squareness) ** 0.5;
  const section = (dy: number) => [centre[1] + dy, x, centre[2] + z, centre[2] - z, centre[0]] as const;
  const loft: Loft = { sections: [section(-flat), section(flat)], domes: [y - flat, y - flat], squareness };
  return meshOfLoft(loft, anglesAround(steps), heightsOf(loft, -Infinity, Infinity, Infinity, Math.ceil(steps / 4)));
}

/** Part of the way between two shapes of one mesh. */
export function between(a: Mesh, b: Mesh, amount: number): Mesh {
  const positions = a.positions.map((value, i) => value + (b.positions[i] - value) * amount);
  const normals = a.normals?.map((value, i) => value + ((b.normals as Float32Array)[i] - value) * amount);
  return { ...a, positions, normals: normals && unitVectors(normals) };
}

/** A turn about a point, of which each vertex takes a share. A share below 0 turns it back. */
export interface Bend {
  readonly pivot: Vec3;
  readonly shares: Float32Array;
}

/** A share of a bend for each vertex of a mesh. */
export function sharesOf({ positions }: Mesh, shareAt: (point: Vec3) => number): Float32Array {
  return Float32Array.from({ length: positions.length / 3 }, (_, i) => shareAt(vec.read(positions, i)));
}

/** Each vertex is turned, not blended between two places, so a bent limb keeps its girth. The first bend goes first. */
export function bent(mesh: Mesh, bends: readonly Bend[], turns: readonly Quat[]): Mesh {
  const [positions, normals] = [mesh.positions.slice(), mesh.normals?.slice()];
  for (const [k, { pivot, shares }] of bends.entries()) {
    const turn = turns[k].toRotationVector();
    const [angle, [x, y, z]] = [vec.length(turn), vec.normalize(turn)];
    let [share, sine, cosine] = [0, 0, 1];
    const rotate = (packed: { [index: number]: number }, at: number, origin: Vec3): void => {
      const a = packed[at] - origin[0];
      const b = packed[at + 1] - origin[1];
      const c = packed[at + 2] - origin[2];
      const along = (a * x + b * y + c * z) * (1 - cosine);
      packed[at] = origin[0] + a * cosine + (y * c - z * b) * sine + x * along;
      packed[at + 1] = origin[1] + b * cosine + (z * a - x * c) * sine + y * along;
      packed[at + 2] = origin[2] + c * cosine + (x * b - y * a) * sine + z * along;
    };
    for (let i = 0; angle > 0 && i < shares.length; i++) {
      if (shares[i] === 0) continue;
      if (shares[i] !== share) {
        share = shares[i];
        sine = Math.sin(share * angle);
        cosine = Math.cos(share * angle);
      }
      rotate(positions, 3 * i, pivot);
      if (normals) rotate(normals, 3 * i, vec.ZERO);
    }
  }
  return { ...mesh, positions, normals };
}
