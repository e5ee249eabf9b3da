import type { Mesh } from '../../../geometry/geometry.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import type { Bounds } from '../../../math/bounds.ts';
import * as mat from '../../../math/mat4.ts';
import type { Body } from './body.ts';
import { boxesMeet, sweep } from './boxes.ts';
import { type Boxed, Cutter, place } from './cutter.ts';
import { solidityOf } from './solidity.ts';
import { topologyOf } from './topology.ts';

/** A mesh with no more faces may be coarse enough to cut itself inside one patch, and is searched in full. */
const COARSE = 2000;

/** The packed ends of the segments where a mesh passes through itself, in its own coordinates. */
export const selfCutsOf: (mesh: Mesh) => readonly number[] = byIdentity((mesh) => {
  if (solidityOf(mesh) === 'convex') return [];
  const placed = place(mesh, mat.IDENTITY, topologyOf(mesh).grain);
  const { gentle, faces } = placed.patches;
  const isCoarse = faces.length <= COARSE;
  const cutter = new Cutter();
  sweep(
    placed.patchBoxes,
    (i, j) => {
      if (isCoarse || !gentle[Math.max(i, j)].includes(Math.min(i, j))) cutter.cut(placed, i, placed, j);
    },
    (i) => {
      if (isCoarse) cutter.cut(placed, i, placed, i);
    },
  );
  return cutter.take();
});

function common([minA, maxA]: Bounds, [minB, maxB]: Bounds): Bounds {
  return [
    [Math.max(minA[0], minB[0]), Math.max(minA[1], minB[1]), Math.max(minA[2], minB[2])],
    [Math.min(maxA[0], maxB[0]), Math.min(maxA[1], maxB[1]), Math.min(maxA[2], maxB[2])],
  ];
}

/**
 * Visits each two bodies that pass through each other, with the packed ends of their cuts, in the world. It may leave
 * out what lies in a box that `isUnwanted`.
 */
export function traceCuts(
  bodies: readonly Body[],
  isUnwanted: (bounds: Bounds) => boolean,
  visit: (a: Body, b: Body, cuts: readonly number[]) => void,
): void {
  const boxes = Float64Array.from(bodies.flatMap(({ bounds }) => bounds.flat()));
  // Bodies whose boxes only touch, as a stack of cubes' do, have no cut.
  const insides = boxes.map((value, i) => value + (i % 6 < 3 ? 1 : -1) * bodies[Math.floor(i / 6)].grain);
  const placed = new Map<number, Boxed>();
  const placedAt = (index: number): Boxed => {
    const { mesh, matrix, grain } = bodies[index];
    const boxed = placed.get(index) ?? place(mesh, matrix, grain);
    placed.set(index, boxed);
    return boxed;
  };
  const patchesWithin = ({ patchBoxes }: Boxed, body: number): number[] => {
    const within: number[] = [];
    for (let patch = 0; patch < patchBoxes.length / 6; patch++) {
      if (boxesMeet(patchBoxes, patch, boxes, body)) within.push(patch);
    }
    return within;
  };
  const cutter = new Cutter();
  const cutBodies = (i: number, j: number): void => {
    if (isUnwanted(common(bodies[i].bounds, bodies[j].bounds))) return;
    const [a, b] = [placedAt(i), placedAt(j)];
    const theirs = patchesWithin(b, i);
    for (const mine of theirs.length > 0 ? patchesWithin(a, j) : []) {
      for (const other of theirs) {
        if (boxesMeet(a.patchBoxes, mine, b.patchBoxes, other)) cutter.cut(a, mine, b, other);
      }
    }
    const cuts = cutter.take();
    if (cuts.length > 0) visit(bodies[i], bodies[j], cuts);
  };
  sweep(insides, cutBodies, (index) => placed.delete(index));
}
