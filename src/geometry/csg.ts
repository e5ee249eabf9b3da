// Unions, intersections and differences of closed meshes, by the Manifold library.
import type { Manifold, ManifoldToplevel, Mesh as PackedMesh } from 'manifold-3d';
import * as box from '../math/bounds.ts';
import { KinoraError } from '../math/error.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { withCornerColors } from './corners.ts';
import { exactBounds } from './extent.ts';
import type { Mesh } from './geometry.ts';
import { unitVectors } from './normals.ts';
import { orientOutward } from './orient.ts';
import { weld } from './weld.ts';

export type BooleanOperation = 'union' | 'intersection' | 'difference';

export interface PlacedMesh {
  readonly mesh: Mesh;
  readonly matrix: Mat4;
}

export interface BooleanResult {
  /** What is left of each surface, in the order given, with the matrices applied. */
  readonly meshes: readonly Mesh[];
  /** Operands with surfaces that enclose nothing. Those surfaces took no part, and are left whole. */
  readonly open: readonly number[];
}

let library: ManifoldToplevel | undefined;

export async function loadBooleans(): Promise<void> {
  if (library) return;
  const loaded = await (await import('manifold-3d')).default();
  loaded.setup();
  library = loaded;
}

/** Where each vertex keeps its numbers. The last is the index of its surface, which cutting leaves as it is. */
const SLOT = { normal: 3, uv: 6, color: 8, surface: 11, count: 12 } as const;
/** Of the size of all the operands. */
const WELD_TOLERANCE = 1e-6;

interface Surface extends PlacedMesh {
  readonly index: number;
}

function packVertices({ mesh, matrix, index }: Surface, properties: number[]): void {
  const turn = mat.forNormals(matrix);
  for (let i = 0; i < mesh.positions.length / 3; i++) {
    const normal = mesh.normals ? vec.normalize(mat.transformDirection(turn, vec.read(mesh.normals, i))) : vec.ZERO;
    const color = mesh.colors ? vec.read(mesh.colors, i) : vec.ONE;
    const position = mat.transformPoint(matrix, vec.read(mesh.positions, i)).map((x) => x || 0);
    properties.push(...position, ...normal, mesh.uvs?.[2 * i] ?? 0, mesh.uvs?.[2 * i + 1] ?? 0, ...color, index);
  }
}

/** The solid that some surfaces enclose between them, whichever way each faces; nothing if they leave a gap. */
function solidOf({ Manifold, Mesh }: ManifoldToplevel, surfaces: readonly Surface[]): Manifold | undefined {
  const properties: number[] = [];
  const corners: number[] = [];
  for (const surface of surfaces) {
    const first = properties.length / SLOT.count;
    for (const vertex of surface.mesh.indices) corners.push(first + vertex);
    packVertices(surface, properties);
  }
  const positions = Float64Array.from(properties.filter((_, at) => at % SLOT.count < 3));
  const welded = weld(positions, [WELD_TOLERANCE, WELD_TOLERANCE, WELD_TOLERANCE]);
  const triVerts = orientOutward(Uint32Array.from(corners), welded, positions);
  if (!triVerts) return undefined;
  const mergeFromVert = Uint32Array.from(welded.keys()).filter((vertex) => welded[vertex] !== vertex);
  const mergeToVert = mergeFromVert.map((vertex) => welded[vertex]);
  try {
    return new Manifold(
      new Mesh({
        numProp: SLOT.count,
        vertProperties: Float32Array.from(properties),
        triVerts,
        mergeFromVert,
        mergeToVert,
      }),
    );
  } catch {
    return undefined;
  }
}

function unpack({ vertProperties, triVerts }: PackedMesh, { mesh, index }: Surface, toWorld: Mat4): Mesh {
  const read = (vertex: number, slot: number): Vec3 => vec.read(vertProperties, (SLOT.count * vertex + slot) / 3);
  const [positions, normals, uvs, colors, indices]: number[][] = [[], [], [], [], []];
  const kept = new Map<number, number>();
  for (let at = 0; at < triVerts.length; at += 3) {
    if (Math.round(vertProperties[SLOT.count * triVerts[at] + SLOT.surface]) !== index) continue;
    const triangle = [...triVerts.subarray(at, at + 3)];
    const [a, b, c] = triangle.map((vertex) => read(vertex, 0));
    const facing = vec.cross(vec.sub(b, a), vec.sub(c, a));
    for (const vertex of triangle) {
      // A surface that was taken away faces the other way in what is left.
      const side = vec.dot(read(vertex, SLOT.normal), facing) < 0 ? -1 : 1;
      const key = side * (vertex + 1);
      if (!kept.has(key)) {
        kept.set(key, kept.size);
        const first = SLOT.count * vertex;
        positions.push(...mat.transformPoint(toWorld, read(vertex, 0)));
        normals.push(...vec.scale(read(vertex, SLOT.normal), side));
        uvs.push(...vertProperties.subarray(first + SLOT.uv, first + SLOT.color));
        colors.push(...vertProperties.subarray(first + SLOT.color, first + SLOT.surface));
      }
      indices.push(kept.get(key) as number);
    }
  }
  return {
    kind: 'mesh',
    positions: Float64Array.from(positions),
    indices: Uint32Array.from(indices),
    normals: mesh.normals && unitVectors(normals),
    uvs: mesh.uvs && Float32Array.from(uvs),
    colors: mesh.colors && Float32Array.from(colors),
  };
}

/** An operand is all that its surfaces enclose: each closed one by itself, and the others together. */
function partsOf(manifold: ManifoldToplevel, surfaces: readonly Surface[]): { solids: Manifold[]; open: Surface[] } {
  const alone = surfaces.map((surface) => solidOf(manifold, [surface]));
  const rest = surfaces.filter((_, i) => !alone[i]);
  const together = rest.length > 1 ? solidOf(manifold, rest) : undefined;
  return { solids: [...alone, together].filter((solid) => solid !== undefined), open: together ? [] : rest };
}

/** Combines operands, each of which is a list of surfaces. A difference takes the others from the first. */
export function combineSolids(
  operation: BooleanOperation,
  operands: readonly (readonly PlacedMesh[])[],
): BooleanResult {
  const manifold = library;
  if (!manifold)
    throw new KinoraError(`A ${operation} cannot be measured while its film is being built.`, {
      remedy: 'Use its bounds as a signal.',
    });
  const bounds = operands
    .flat()
    .reduce((all, { mesh, matrix }) => box.union(all, exactBounds(mesh, matrix)), box.EMPTY);
  const size = box.diagonal(bounds) || 1;
  // The library takes single precision, which suits only things of about unit size near the origin.
  const toWorld = mat.withOrigin(mat.scaling([size, size, size]), box.isEmpty(bounds) ? vec.ZERO : box.centre(bounds));
  const toUnit = mat.invert(toWorld) ?? mat.IDENTITY;
  let count = 0;
  const surfaces = operands.map((operand) =>
    operand.map(({ mesh, matrix }) => ({
      mesh: withCornerColors(mesh),
      matrix: mat.multiply(toUnit, matrix),
      index: count++,
    })),
  );
  const parts = surfaces.map((operand) => partsOf(manifold, operand));
  const wholes = parts.map(({ solids }) => manifold.Manifold.union(solids));
  const result = manifold.Manifold[operation](wholes);
  const packed = result.getMesh();
  for (const solid of [result, ...wholes, ...parts.flatMap(({ solids }) => solids)]) solid.delete();
  const open = new Set(parts.flatMap((part) => part.open));
  const leftOf = (surface: Surface): Mesh => {
    if (!open.has(surface)) return unpack(packed, surface, toWorld);
    const properties: number[] = [];
    packVertices(surface, properties);
    return unpack(
      { vertProperties: Float32Array.from(properties), triVerts: surface.mesh.indices } as PackedMesh,
      surface,
      toWorld,
    );
  };
  return { meshes: surfaces.flat().map(leftOf), open: [...parts.keys()].filter((i) => parts[i].open.length > 0) };
}
