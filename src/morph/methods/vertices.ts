// Meshes with the same triangles: each vertex goes to the one with its number.
import { withOwnCorners } from '../../geometry/corners.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { summedNormals } from '../../geometry/normals.ts';
import * as mat from '../../math/mat4.ts';
import type { Item } from '../../scene/frame.ts';
import { isSame } from '../../time/reuse.ts';
import { meanItem } from '../blend/material.ts';
import type { Weights } from '../blend/weights.ts';
import { type Blend, firstFault, type Method, type Part, type Wishes } from '../method.ts';
import { rigidBlend } from '../rigid/rigid.ts';
import { whyNoSurface } from '../surfaces/health.ts';
import { Skin } from '../surfaces/skin.ts';
import { shadedMeshOf, surfaceOf, weldedOf } from '../surfaces/surface.ts';

/** A straight blend that has less than this share of its area left half way is made rigid unasked. */
const LEAST_AREA = 0.35;

export const isMirrored = ({ matrix }: Item): boolean => mat.determinant(matrix) < 0;

function areaOf(positions: Float64Array, indices: Uint32Array): number {
  const sums = summedNormals(positions, indices);
  let area = 0;
  for (let at = 0; at < sums.length; at += 3) area += Math.sqrt(sums[at] ** 2 + sums[at + 1] ** 2 + sums[at + 2] ** 2);
  return area;
}

type Step = (items: readonly Item[], weights: Weights) => Item;

function stepOf(given: readonly Item[], { rigid }: Wishes): Step {
  const [{ geometry: first, material }] = given;
  if (given.every((it) => isSame(it.geometry, first) && it.material.texture === material.texture)) return meanItem;
  let meshes = given.map(({ geometry }) => shadedMeshOf(geometry));
  if (!meshes.every(({ indices }) => isSame(indices, meshes[0].indices)))
    meshes = meshes.map(withOwnCorners) as typeof meshes;
  const { indices, edges } = meshes[0];
  const sides = meshes.map((mesh) => ({ ...mesh, positions: Float64Array.from(mesh.positions) }));
  const textures = given.map((it) => it.material.texture);
  const skin = new Skin(indices, sides, textures);
  const halfWay = areaOf(skin.positionsAt(sides.map(() => 1 / sides.length)), indices);
  const collapses = halfWay < LEAST_AREA * Math.min(...sides.map(({ positions }) => areaOf(positions, indices)));
  const shapeAt = rigid || collapses ? rigidBlend(indices, sides) : undefined;
  return (items, weights) => {
    const materials = items.map((it) => it.material);
    const blended = skin.at(materials, weights, undefined, shapeAt?.(weights));
    return { ...meanItem(items, weights), ...blended, geometry: { ...blended.geometry, edges } };
  };
}

/** Triangles that are numbered alike only by chance, as in any two STL files of one size, would tear apart. */
function wouldTear(parts: readonly Part[], meshes: readonly Mesh[]): boolean {
  const isLoose = meshes[0].indices.length === meshes[0].positions.length / 3;
  if (!isLoose && !parts.every((part) => surfaceOf(part).isClosed)) return false;
  return !meshes.every(({ positions }) => isSame(weldedOf(positions), weldedOf(meshes[0].positions)));
}

function whyUnlike(parts: readonly Part[], items: readonly Item[], wishes: Wishes): string | undefined {
  const geometries = items.map(({ geometry }) => geometry);
  if (geometries.every((geometry) => isSame(geometry, geometries[0]))) return undefined;
  const exact = firstFault(
    geometries,
    (it) => (it.kind !== 'mesh' || !!it.patches) && 'is an exact shape, and has no vertices of its own',
  );
  if (exact) return exact;
  const meshes = geometries as Mesh[];
  const counts = meshes.map(({ positions }) => positions.length / 3);
  if (counts.some((count) => count !== counts[0])) return `they have ${counts.join(' and ')} vertices`;
  if (!meshes.every(({ indices }) => isSame(indices, meshes[0].indices)))
    return 'their triangles join different vertices';
  return wishes.method !== 'vertices' && wouldTear(parts, meshes) ? 'their seams differ' : undefined;
}

export const VERTICES: Method = {
  name: 'vertices',
  prepare(given, wishes): Blend | string {
    const fault = firstFault(given, whyNoSurface);
    if (fault) return fault;
    if (given.some(({ items }) => items.length !== given[0].items.length))
      return 'they are in different numbers of pieces';
    if (wishes.landmarks.length > 0) return 'it takes no landmarks';
    const across = (parts: readonly Part[], index: number): Item[] => parts.map(({ items }) => items[index]);
    const sets = given[0].items.map((_, index) => across(given, index));
    if (sets.some((items) => items.some((it) => isMirrored(it) !== isMirrored(items[0]))))
      return 'one is a mirror image, and would turn inside out';
    const unlike = sets.map((items) => whyUnlike(given, items, wishes)).find(Boolean);
    if (unlike) return unlike;
    const steps = sets.map((items) => stepOf(items, wishes));
    return (parts, weights) => steps.map((step, index) => step(across(parts, index), weights));
  },
};
