// Meshes for solids.
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { meshOfSolid, stepsOfSolid } from '../../geometry/solid.ts';

/** Solids that are alike share their meshes, whichever nodes they came from. */
const commonSolids = new Map<string, Solid>();
const MOST_COMMON_SOLIDS = 64;

function commonSolid(solid: Solid): Solid {
  const key = `${solid.shape} ${solid.tube} ${solid.steps}`;
  if (!commonSolids.has(key) && commonSolids.size >= MOST_COMMON_SOLIDS) commonSolids.clear();
  if (!commonSolids.has(key)) commonSolids.set(key, solid);
  return commonSolids.get(key) as Solid;
}

const sharedSolid = byIdentity(commonSolid);

const roundnesses = new WeakMap<Mesh, number>();

export function meshFor(solid: Solid, pixelsPerUnit: number): Mesh {
  const mesh = meshOfSolid(sharedSolid(solid), pixelsPerUnit);
  if (solid.shape === 'sphere' && !roundnesses.has(mesh)) {
    const [around, along] = stepsOfSolid(solid, pixelsPerUnit);
    // With an odd number of steps around, the middle of its box is not its centre.
    roundnesses.set(mesh, around % 2 ? 0 : Math.cos(Math.PI / around) * Math.cos(Math.PI / (2 * along)));
  }
  return mesh;
}

/** For a sphere's mesh, the share of its radius within which there is no triangle; or else 0. */
export function roundnessOf(mesh: Mesh): number {
  return roundnesses.get(mesh) ?? 0;
}
