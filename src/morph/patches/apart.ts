// The RIB reader joins patches that look alike into one item. Those that do not touch are things of their own.

import type { Mesh } from '../../geometry/geometry.ts';
import { Groups } from '../../geometry/groups.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Patch } from '../../geometry/patches/patch.ts';
import { surveyPatch } from '../../geometry/patches/survey.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { detailOfPatches } from '../../scene/shapes/detail.ts';
import { weldedOf } from '../surfaces/surface.ts';

const MOST_THINGS = 64;

/** The corners of each smooth piece of a patch, packed. */
export function cornersOf(patch: Patch): number[] {
  const out = new Float64Array(9);
  return surveyPatch(patch).flatMap(({ piece }) =>
    [0, 1, 2, 3].flatMap((corner) => {
      piece.evaluate(corner & 1, corner >> 1, out);
      return mat.transformPoint(patch.matrix ?? mat.IDENTITY, vec.read(out, 0));
    }),
  );
}

/** The colour of patches that are all of one. */
function commonColor(patches: readonly Patch[]): Vec3 | undefined {
  const first = patches[0].colors?.values;
  const isPlain = ({ colors }: Patch): boolean =>
    !!first && !!colors && Array.from(colors.values).every((value, i) => value === first[i % 3]);
  return first && patches.every(isPlain) ? vec.read(first, 0) : undefined;
}

interface Thing {
  readonly geometry: Mesh;
  readonly matrix: mat.Mat4;
  readonly color?: Vec3;
}

const thingsOf = byIdentity((patches: readonly Patch[]): Thing[] | undefined => {
  const corners = patches.map(cornersOf);
  const owners = corners.flatMap((own, index) => new Array<number>(own.length / 3).fill(index));
  const groups = new Groups(patches.length);
  for (const [point, first] of weldedOf(Float64Array.from(corners.flat())).entries())
    groups.join(owners[point], owners[first]);
  const roots = new Set(patches.map((_, index) => groups.of(index)));
  if (roots.size === 1 || roots.size > MOST_THINGS) return undefined;
  return [...roots].map((root) => {
    const own = patches.filter((_, index) => groups.of(index) === root);
    const [color, isAlone] = [commonColor(own), own.length === 1];
    const bare = own.map((patch) => ({
      ...patch,
      ...(color && { colors: undefined }),
      ...(isAlone && { matrix: undefined }),
    }));
    return { geometry: detailOfPatches(bare).first, matrix: (isAlone && own[0].matrix) || mat.IDENTITY, color };
  });
});

/** An item for each run of patches that touch. */
export function takenApart(item: Item): Item[] {
  const { geometry, material } = item;
  const patches = geometry.kind === 'mesh' && !item.instances ? geometry.patches : undefined;
  // A mesh that has been given one colour keeps its patches' own, unused.
  const isRecolored = !(geometry as Mesh).colors && patches?.some(({ colors }) => colors);
  const things = patches && patches.length > 1 && !isRecolored ? thingsOf(patches) : undefined;
  if (!things) return [item];
  return things.map(({ geometry: own, matrix, color }, index) => ({
    ...item,
    id: `${item.id}.${index}`,
    geometry: own,
    matrix: mat.multiply(item.matrix, matrix),
    material: color ? { ...material, color } : material,
  }));
}
