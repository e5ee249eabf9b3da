// Closed shapes without handles: each is laid on a sphere, and points with the same direction correspond.
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { isSame } from '../../time/reuse.ts';
import { heaviest } from '../blend/weights.ts';
import { type Blend, firstFault, type Method, type Part, roleOf } from '../method.ts';
import { bestRotation, pinned } from '../sphere/align.ts';
import { Chart } from '../sphere/chart.ts';
import { Embedding, massesOf } from '../sphere/embed.ts';
import { centreOfStar } from '../sphere/kernel.ts';
import { carried, overlay } from '../sphere/merge.ts';
import { type Cubed, cubed } from '../surfaces/frames.ts';
import { whyNoBall } from '../surfaces/health.ts';
import { materialOfPart, Skin } from '../surfaces/skin.ts';
import { type Surface, snap, transformPoints } from '../surfaces/surface.ts';
import { volumeOf } from '../surfaces/topology.ts';

/** Meshes with up to this many triangles between them are merged exactly. */
const MOST_OVERLAID = 24_000;
/** A blend has collapsed if half way it holds less than this share of the smaller side. */
export const LEAST_VOLUME = 0.5;

function whyNotOneBall(part: Part): string | undefined {
  const [first, ...others] = part.items.map(({ material }) => ({ ...material, color: 0, shaders: 0 }));
  return whyNoBall(part) ?? (others.every((other) => isSame(other, first)) ? undefined : 'is of several materials');
}

/** Each side's own mesh carries the blend while that side counts most, unless one merged mesh serves both. */
function blendOf(
  given: readonly Part[],
  { frames }: Cubed,
  charts: readonly Chart[],
  mustHold: boolean,
): Blend | string {
  const isSmall = charts.length === 2 && charts[0].mesh.owners.length + charts[1].mesh.owners.length <= MOST_OVERLAID;
  const exact = isSmall && overlay(charts[0], charts[1]);
  const merged = exact ? [exact] : charts.map((_, side) => carried(charts, side));
  const textures = given.map(({ items }) => items[0].material.texture);
  const skins = merged.map(({ indices, sides }) => new Skin(indices, sides, textures));
  const smallest = Math.min(...charts.map(({ mesh }) => volumeOf(mesh.positions, mesh.indices)));
  const halfWay = volumeOf(skins[0].positionsAt(charts.map(() => 1 / charts.length)), merged[0].indices);
  if (mustHold && !(halfWay >= LEAST_VOLUME * smallest))
    return 'the shapes are so unlike that they would collapse half way';
  return (parts, weights) => {
    const lead = heaviest(weights);
    const materials = parts.map((part) => materialOfPart(part));
    const { geometry, material } = (skins[lead] ?? skins[0]).at(materials, weights);
    return frames.placed(parts, weights, [{ geometry, material }]);
  };
}

const about = ({ positions }: Surface, centre: Vec3): Float64Array =>
  transformPoints(positions, mat.translation(vec.scale(centre, -1)));

/** With these lengths, the mean of normals is the true normal of the mean of surfaces that are seen from a centre. */
function withRadialNormals(surface: Surface, directions: Float64Array): Surface {
  const normals = new Float32Array(surface.normals.length);
  for (let vertex = 0; vertex < normals.length / 3; vertex++) {
    const [normal, ray] = [vec.read(surface.normals, vertex), vec.read(directions, vertex)];
    vec.write(normals, vertex, vec.scale(normal, vec.length(ray) / Math.max(0.2, vec.dot(normal, vec.normalize(ray)))));
  }
  return { ...surface, normals };
}

/** Kent, Carlson and Parent's method: each point moves along its ray from the centre, so nothing can fold. */
export const STAR: Method = {
  name: 'star',
  prepare(parts, wishes): Blend | string {
    const fault = firstFault(parts, whyNotOneBall);
    if (fault || wishes.landmarks.length > 0) return fault ?? 'it takes no landmarks';
    const cubes = cubed(parts, wishes);
    const centres = cubes.surfaces.map(centreOfStar);
    const unseen = firstFault(
      centres,
      (centre) => !centre && 'is not star-shaped: no point inside sees all of its surface',
    );
    if (unseen) return unseen;
    const charts = cubes.surfaces.map((surface, side) => {
      const directions = about(surface, centres[side] as Vec3);
      return new Chart(withRadialNormals(surface, directions), directions);
    });
    return blendOf(parts, cubes, charts, false);
  },
};

/** Directions that spread a surface evenly over the sphere, turned to lie as near as they can to its own. */
function directionsOf(surface: Surface): Float64Array | undefined {
  const centre = centreOfStar(surface);
  if (centre) return about(surface, centre);
  const embedding = new Embedding(surface);
  if (!embedding.isSound) return undefined;
  const { points } = embedding;
  snap(points, surface.welded);
  return transformPoints(points, bestRotation(points, surface.positions, massesOf(surface.positions, surface.indices)));
}

export const SPHERE: Method = {
  name: 'sphere',
  prepare(parts, wishes): Blend | string {
    const fault = firstFault(parts, whyNotOneBall);
    if (fault) return fault;
    const cubes = cubed(parts, wishes);
    const { surfaces, landmarks } = cubes;
    const found = surfaces.map(directionsOf);
    if (found.includes(undefined))
      return `${roleOf(found.indexOf(undefined), parts.length)} is too thin in places to lay on a sphere`;
    const laid = surfaces.map((mesh, side) => ({ mesh, directions: found[side] as Float64Array }));
    const charts = (landmarks.length > 0 ? pinned(laid, landmarks) : laid).map(
      (it) => new Chart(it.mesh, it.directions),
    );
    return blendOf(parts, cubes, charts, wishes.method !== 'sphere' && landmarks.length === 0);
  },
};
