// The lines where surfaces pass through each other: bodies, then patches, then faces are paired by their boxes.
import { localBounds } from '../../../geometry/extent.ts';
import type { Mesh, Positions } from '../../../geometry/geometry.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import * as box from '../../../math/bounds.ts';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import * as vec from '../../../math/vec3.ts';
import type { Body } from './body.ts';
import { boxesMeet, sweep } from './boxes.ts';
import { Crossing, type Placed } from './crossing.ts';
import { curvatureOf } from './curvature.ts';
import { PATCH_SIZE, type Patches, patchesOf } from './patches.ts';
import { solidityOf } from './solidity.ts';
import { topologyOf } from './topology.ts';

/** A mesh with no more faces may be coarse enough to cut itself inside one patch, and is searched in full. */
const COARSE = 2000;

interface Boxed extends Placed {
  readonly patches: Patches;
  readonly patchBoxes: Float64Array;
}

function transformed(positions: Positions, m: Mat4): Positions {
  if (m === mat.IDENTITY) return positions;
  const moved = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      moved[at + i] = m[i] * positions[at] + m[4 + i] * positions[at + 1] + m[8 + i] * positions[at + 2] + m[12 + i];
    }
  }
  return moved;
}

/** Writes the box around a stretch of a mesh's patches' faces. */
function writeBox(mesh: Boxed, from: number, to: number, boxes: Float64Array, index: number): void {
  const { positions, tolerance } = mesh;
  const { faces } = mesh.patches;
  const { corners } = mesh.topology;
  let x0 = Infinity;
  let y0 = Infinity;
  let z0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  let z1 = -Infinity;
  for (let at = from; at < to; at++) {
    for (let corner = 3 * faces[at], i = 0; i < 3; i++) {
      const vertex = 3 * corners[corner + i];
      const x = positions[vertex];
      const y = positions[vertex + 1];
      const z = positions[vertex + 2];
      if (x < x0) x0 = x;
      if (x > x1) x1 = x;
      if (y < y0) y0 = y;
      if (y > y1) y1 = y;
      if (z < z0) z0 = z;
      if (z > z1) z1 = z;
    }
  }
  boxes[6 * index] = x0 - tolerance;
  boxes[6 * index + 1] = y0 - tolerance;
  boxes[6 * index + 2] = z0 - tolerance;
  boxes[6 * index + 3] = x1 + tolerance;
  boxes[6 * index + 4] = y1 + tolerance;
  boxes[6 * index + 5] = z1 + tolerance;
}

function place(mesh: Mesh, matrix: Mat4, grain: number): Boxed {
  const patches = patchesOf(mesh);
  const across = (i: number, j: number): vec.Vec3 => vec.cross(mat.column(matrix, i), mat.column(matrix, j));
  const boxed = {
    topology: topologyOf(mesh),
    curvature: curvatureOf(mesh),
    positions: transformed(mesh.positions, matrix),
    normalMatrix: mat.fromAxes(across(1, 2), across(2, 0), across(0, 1)),
    tolerance: 2 * grain + 1e-11 * box.diagonal(localBounds(mesh)) * mat.largestScale(matrix),
    patches,
    patchBoxes: new Float64Array(6 * patches.gentle.length),
  };
  for (let patch = 0; patch < patches.gentle.length; patch++) {
    writeBox(boxed, patches.starts[patch], patches.starts[patch + 1], boxed.patchBoxes, patch);
  }
  return boxed;
}

/** The faces of a patch that reach into a box, with their own boxes. */
class Shortlist {
  readonly faces = new Uint32Array(PATCH_SIZE);
  readonly boxes = new Float64Array(6 * PATCH_SIZE);

  fill(mesh: Boxed, patch: number, within: Float64Array, index: number): number {
    const { starts, faces } = mesh.patches;
    let count = 0;
    for (let at = starts[patch]; at < starts[patch + 1]; at++) {
      writeBox(mesh, at, at + 1, this.boxes, count);
      if (boxesMeet(this.boxes, count, within, index)) this.faces[count++] = faces[at];
    }
    return count;
  }
}

function shareAnEdge(corners: Uint32Array, face: number, other: number): boolean {
  let shared = 0;
  for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
    const vertex = corners[corner];
    if (vertex === corners[3 * other] || vertex === corners[3 * other + 1] || vertex === corners[3 * other + 2])
      shared++;
  }
  return shared > 1;
}

class Cutter {
  private readonly crossing = new Crossing();
  private readonly mine = new Shortlist();
  private readonly theirs = new Shortlist();
  private sure: number[] = [];
  private grazing: number[] = [];

  /**
   * The packed ends of the cuts found since the last call. Surfaces that mostly graze each other, as a capsule's
   * parts do, have facets that cut at random; but a true cut may pass through a point where they are tangent.
   */
  take(): number[] {
    const { sure, grazing } = this;
    [this.sure, this.grazing] = [[], []];
    return 3 * grazing.length < sure.length ? sure.concat(grazing) : sure;
  }

  /** Finds the cuts between two patches. */
  cut(a: Boxed, patchOfA: number, b: Boxed, patchOfB: number): void {
    const { crossing, mine, theirs } = this;
    const myCount = mine.fill(a, patchOfA, b.patchBoxes, patchOfB);
    const theirCount = myCount > 0 ? theirs.fill(b, patchOfB, a.patchBoxes, patchOfA) : 0;
    for (let i = 0; i < myCount; i++) {
      let isLoaded = false;
      for (let j = a === b && patchOfA === patchOfB ? i + 1 : 0; j < theirCount; j++) {
        if (!boxesMeet(mine.boxes, i, theirs.boxes, j)) continue;
        if (a === b && shareAnEdge(a.topology.corners, mine.faces[i], theirs.faces[j])) continue;
        isLoaded ||= crossing.first.load(a, mine.faces[i]);
        if (!isLoaded || !crossing.second.load(b, theirs.faces[j]) || !crossing.find()) continue;
        const cuts = crossing.isGrazing() ? this.grazing : this.sure;
        for (let k = 0; k < 6; k++) cuts.push(crossing.ends[k]);
      }
    }
  }
}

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

/** Visits each two bodies that pass through each other, with the packed ends of their cuts, in the world. */
export function traceCuts(bodies: readonly Body[], visit: (a: Body, b: Body, cuts: readonly number[]) => void): void {
  const boxes = Float64Array.from(bodies.flatMap(({ bounds }) => bounds.flat()));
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
  sweep(boxes, cutBodies, (index) => placed.delete(index));
}
