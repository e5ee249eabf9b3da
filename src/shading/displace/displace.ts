// Replaces each displaced item's geometry with a fine mesh that its shader has moved, so that every output shows it.
import { localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import type { Item } from '../../scene/frame.ts';
import { Projection } from '../../scene/projection.ts';
import type { CameraSpaces } from '../run/spaces.ts';
import type { Shading } from '../run/view-shading.ts';
import { coarseMeshOf } from './coarse-mesh.ts';
import { type Diced, dice } from './dice.ts';
import { gaugeFor, NO_GAUGE } from './gauge.ts';
import { moveVertices, restingMeshOf } from './move.ts';

/** An item as it is diced: where it has copies, as the nearest of them. */
interface Subject {
  readonly given: Item;
  readonly item: Item;
  readonly coarse: Mesh;
}

interface Dicing {
  readonly diced: Diced;
  readonly resting: Mesh;
  /** The last result, and all that it came from. */
  moved?: { readonly by: readonly unknown[]; readonly mesh: Mesh };
}

/** The count at this many times the area tells how many triangles there would be. */
const TRIAL_COARSENING = 64;

/** The last dicing, which serves again while only the shaders' parameters change. */
let last:
  | { readonly of: unknown; readonly meshes: Mesh[]; readonly dicings: Dicing[]; readonly coarsening: number }
  | undefined;

function subjectOf(given: Item, projection: Projection): Subject {
  const { instances, geometry } = given;
  const toWorld = projection.worldMatrixOf(given);
  const middle = box.centre(localBounds(geometry));
  const sizeOf = (matrix: mat.Mat4): number => {
    const reach = (mat.largestScale(matrix) * box.diagonal(localBounds(geometry))) / 4;
    const depth = Math.abs(projection.depthOf(mat.transformPoint(matrix, middle)));
    return projection.pixelsPerUnit(Math.max(depth - reach, reach / 4)) * mat.largestScale(matrix);
  };
  let matrix = instances ? mat.multiply(toWorld, matrixOfInstance(instances, 0)) : toWorld;
  for (let i = 1; instances && i < instances.count; i++) {
    const other = mat.multiply(toWorld, matrixOfInstance(instances, i));
    if (sizeOf(other) > sizeOf(matrix)) matrix = other;
  }
  return {
    given,
    item: { ...given, matrix, instances: undefined },
    coarse: coarseMeshOf(geometry as Mesh | Solid, 2 * sizeOf(matrix)),
  };
}

/** Dices them all, unless that adds more than `most` triangles. */
function diceAll(
  subjects: readonly Subject[],
  camera: CameraSpaces,
  coarsening: number,
  most: number,
  trial?: readonly Diced[],
): Diced[] | undefined {
  const all: Diced[] = [];
  let left = most;
  for (const [i, { given, item, coarse }] of subjects.entries()) {
    const gauge = gaugeFor(camera, coarsening * (item.material.programs?.shadingRate ?? 1), !!given.instances);
    const added = trial ? Math.max(0, trial[i].indices.length - coarse.indices.length) / 3 : 0;
    const expected = Math.min(left, (1.2 * added * TRIAL_COARSENING) / coarsening);
    const diced = dice(
      coarse,
      mat.multiply(camera.fromWorld, item.matrix),
      gauge,
      left + coarse.indices.length / 3,
      expected,
    );
    if (!diced) return undefined;
    left -= (diced.indices.length - coarse.indices.length) / 3;
    all.push(diced);
  }
  return all;
}

function diceWithin(
  subjects: readonly Subject[],
  camera: CameraSpaces,
  most: number,
): { all: Diced[]; coarsening: number } {
  const trial = diceAll(subjects, camera, TRIAL_COARSENING, most);
  const added = trial?.reduce(
    (sum, { indices }, i) => sum + (indices.length - subjects[i].coarse.indices.length) / 3,
    0,
  );
  for (
    let coarsening = Math.max(1, (TRIAL_COARSENING * (added ?? most)) / most);
    coarsening < 1e12;
    coarsening *= 1.5
  ) {
    const all = diceAll(subjects, camera, coarsening, most, trial);
    if (all) return { all, coarsening };
  }
  const whole = subjects.map(({ item, coarse }) =>
    dice(coarse, mat.multiply(camera.fromWorld, item.matrix), NO_GAUGE, Infinity),
  );
  return { all: whole as Diced[], coarsening: Infinity };
}

const isDisplaced = ({ material, geometry, instances, matrix }: Item): boolean =>
  !!material.programs?.displacement &&
  (geometry.kind === 'solid' || (geometry.kind === 'mesh' && geometry.indices.length > 0)) &&
  instances?.count !== 0 &&
  Math.abs(mat.determinant(matrix)) > 0;

/** It adds `most` triangles at most, and tells `warn` if that made them larger than was asked for. */
export function displace(items: readonly Item[], shading: Shading, most: number, warn: () => void): readonly Item[] {
  const { camera } = shading;
  const projection = new Projection(camera.camera, camera.size);
  const subjects = items.filter(isDisplaced).map((item) => subjectOf(item, projection));
  if (subjects.length === 0) return items;
  const meshes = subjects.map(({ coarse }) => coarse);
  const of = JSON.stringify([
    camera.camera,
    camera.size,
    most,
    subjects.map(({ item, given }) => [item.matrix, item.material.programs?.shadingRate, !given.instances]),
  ]);
  if (last?.of !== of || meshes.some((mesh, i) => mesh !== last?.meshes[i])) {
    last = undefined;
    const { all, coarsening } = diceWithin(subjects, camera, most);
    last = {
      of,
      meshes,
      coarsening,
      dicings: all.map((diced, i) => ({ diced, resting: restingMeshOf(meshes[i], diced) })),
    };
  }
  if (last.coarsening > 1) warn();
  const moved = new Map<Item, Item>();
  for (const [i, dicing] of last.dicings.entries()) {
    const { given, item, coarse } = subjects[i];
    const { displacement, surface, opacity } = item.material.programs ?? {};
    const by = [
      displacement?.program,
      displacement?.textures,
      JSON.stringify([displacement, surface?.values, opacity, item.material.color]),
    ];
    if (by.some((it, k) => it !== dicing.moved?.by[k]))
      dicing.moved = { by, mesh: moveVertices(shading, item, coarse, dicing.diced, dicing.resting) };
    moved.set(given, { ...given, geometry: dicing.moved?.mesh as Mesh, undisplaced: given.geometry });
  }
  return items.map((item) => moved.get(item) ?? item);
}
