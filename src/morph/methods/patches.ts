// Quadrics, patches and NURBS as rational patches with the same degrees and knots, whose control points then blend.
// Every in-between is itself an exact surface.
import type { Mesh } from '../../geometry/geometry.ts';
import type { Nurbs, Patch } from '../../geometry/patches/patch.ts';
import { meshOfPatches } from '../../geometry/patches/tessellate.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { isSame } from '../../time/reuse.ts';
import { meanMaterial } from '../blend/material.ts';
import { heaviest, sumInto, type Weights } from '../blend/weights.ts';
import { alignLists } from '../matching/assignment.ts';
import { type Blend, firstFault, type Method, type Part } from '../method.ts';
import { cornersOf } from '../patches/apart.ts';
import { aligned, compatible } from '../patches/compatible.ts';
import { netOfPatch, nurbsOfSolid } from '../patches/exact.ts';
import { type Net, nurbsOfNet, pointOn } from '../patches/net.ts';
import { Frames } from '../surfaces/frames.ts';
import { whyNoSurface } from '../surfaces/health.ts';
import { surfaceOf, weldedOf } from '../surfaces/surface.ts';
import { volumeOf } from '../surfaces/topology.ts';
import { LEAST_VOLUME } from './spherical.ts';

/** In the cube's units: for drawing, and for a quick look at the shape half way. */
const [TOLERANCE, ROUGH] = [0.0008, 0.01];
/** A sheet of more patches than this is not torn into them. */
const MOST_LOOSE = 12;

function whyNoPatches(part: Part): string | undefined {
  const [{ geometry, material }, ...others] = part.items;
  const isExact = geometry.kind === 'solid' ? !geometry.steps : geometry.kind === 'mesh' && geometry.patches;
  if (!isExact || others.length > 0) return whyNoSurface(part) ?? 'is not a quadric, a patch or a NURBS surface';
  const { patches = [], colors } = geometry as Mesh;
  if (patches.some((patch) => patch.kind === 'nurbs' && patch.trim)) return 'is trimmed';
  // New parameters would move a pattern that follows them.
  const { surface, sharpness, displacement } = material.programs ?? {};
  if (displacement || (surface && sharpness === undefined)) return 'has a shader with a pattern';
  return whyNoSurface(part) ?? (colors || material.texture ? 'has a texture, or colours that vary' : undefined);
}

const isBall = ({ items: [{ geometry }] }: Part): boolean => geometry.kind === 'solid' && geometry.shape === 'sphere';

function patchesOf({ items: [{ geometry }] }: Part): readonly Patch[] {
  return geometry.kind === 'solid' ? [nurbsOfSolid(geometry)] : ((geometry as Mesh).patches ?? []);
}

/** The axis that it is swept about, unless any would do. */
function axisOf(part: Part): Vec3 | undefined {
  if (part.items[0].geometry.kind === 'solid') return isBall(part) ? undefined : vec.Y;
  const [first, ...others] = patchesOf(part);
  return first.kind === 'quadric' && !first.matrix && others.length === 0 ? vec.Z : undefined;
}

function netsOf(parts: readonly Part[], { toCube }: Frames): Net[][] {
  const guide = parts.findIndex(axisOf);
  const axis = guide < 0 ? vec.Y : vec.normalize(mat.transformDirection(toCube[guide], axisOf(parts[guide]) as Vec3));
  // A ball fills its cube whichever way it lies, so its poles go where the others have their axis.
  const [across, third] = [[axis[1], axis[2], axis[0]] as const, [axis[2], axis[0], axis[1]] as const];
  const upright = mat.fromAxes(third, axis, vec.scale(across, vec.dot(vec.cross(third, axis), across)));
  return parts.map((part, side) =>
    patchesOf(part).map((patch) => netOfPatch(patch, isBall(part) ? upright : toCube[side])),
  );
}

/** For each patch of the in-between, its net on each side. */
function correspond(
  parts: readonly Part[],
  sides: readonly Net[][],
  isClosed: boolean,
): (Net | undefined)[][] | string {
  const seams = parts.map((part) => weldedOf(Float64Array.from(patchesOf(part).flatMap(cornersOf))));
  const most = Math.max(...sides.map(({ length }) => length));
  const isAlike = (nets: Net[], side: number): boolean => nets.length === most && isSame(seams[side], seams[0]);
  if (most > 1 && sides.every(isAlike)) return sides[0].map((_, index) => sides.map((nets) => nets[index]));
  if (most > (isClosed ? 1 : MOST_LOOSE)) return 'their patches are joined in different ways, and would come apart';
  const rows = alignLists(sides, (a, b) => vec.distance(pointOn(a, 0.5, 0.5), pointOn(b, 0.5, 0.5)) ** 2);
  return rows.map(([first, ...others]) => [first, ...others.map((net) => aligned(net, first, isClosed))]);
}

export const PATCHES: Method = {
  name: 'patches',
  prepare(given, wishes): Blend | string {
    const fault = firstFault(given, whyNoPatches);
    if (fault || wishes.landmarks.length > 0) return fault ?? 'it takes no landmarks';
    const frames = new Frames(given, wishes.first, given.map(axisOf));
    const isClosed = given.every((part) => surfaceOf(part).isClosed);
    const rows = correspond(given, netsOf(given, frames), isClosed);
    if (typeof rows === 'string') return rows;
    if (rows.flat().includes(undefined))
      return 'they close up in different ways, as a ball and a ring do, so the surface would have to open';
    const exact = (rows as Net[][]).map((nets) => compatible(nets).map(nurbsOfNet));
    const patchesAt = (weights: Weights): Nurbs[] =>
      exact.map((sides) => {
        const all = sides.map(({ points }) => points);
        return { ...sides[heaviest(weights)], points: sumInto(new Float64Array(all[0].length), all, weights) };
      });
    const volumeAt = (weights: Weights): number => {
      const { positions, indices } = meshOfPatches(patchesAt(weights), ROUGH);
      return Math.abs(volumeOf(positions, indices));
    };
    if (isClosed && wishes.method !== 'patches') {
      const smallest = Math.min(...given.map((_, side) => volumeAt(given.map((_, each) => +(each === side)))));
      if (volumeAt(given.map(() => 1 / given.length)) < LEAST_VOLUME * smallest) return 'it would collapse half way';
    }
    return (parts, weights) => {
      const materials = parts.map(({ items }) => items[0].material);
      const [geometry, material] = [meshOfPatches(patchesAt(weights), TOLERANCE), meanMaterial(materials, weights)];
      return frames.placed(parts, weights, [{ geometry, material }]);
    };
  },
};
