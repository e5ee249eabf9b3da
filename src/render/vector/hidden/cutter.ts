// The cuts between two patches.
import { localBounds } from '../../../geometry/extent.ts';
import type { Mesh, Positions } from '../../../geometry/geometry.ts';
import * as box from '../../../math/bounds.ts';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import * as vec from '../../../math/vec3.ts';
import { boxesMeet } from './boxes.ts';
import { Crossing, type Placed } from './crossing.ts';
import { curvatureOf } from './curvature.ts';
import { PATCH_SIZE, type Patches, patchesOf } from './patches.ts';
import { topologyOf } from './topology.ts';

export interface Boxed extends Placed {
  readonly patches: Patches;
  readonly patchBoxes: Float64Array;
  /** For each patch that has been searched, the boxes of its faces. */
  readonly faceBoxes: (Float64Array | undefined)[];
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

export function place(mesh: Mesh, matrix: Mat4, grain: number): Boxed {
  const patches = patchesOf(mesh);
  const across = (i: number, j: number): vec.Vec3 => vec.cross(mat.column(matrix, i), mat.column(matrix, j));
  const boxed = {
    topology: topologyOf(mesh),
    curvature: curvatureOf(mesh),
    positions: transformed(mesh.positions, matrix),
    normalMatrix: mat.fromAxes(across(1, 2), across(2, 0), across(0, 1)),
    tolerance: 2 * grain + 1e-11 * box.diagonal(localBounds(mesh)) * mat.largestScale(matrix),
    patches,
    faceBoxes: new Array(patches.gentle.length),
    patchBoxes: new Float64Array(6 * patches.gentle.length),
  };
  for (let patch = 0; patch < patches.gentle.length; patch++) {
    writeBox(boxed, patches.starts[patch], patches.starts[patch + 1], boxed.patchBoxes, patch);
  }
  return boxed;
}

/** The faces of a patch that reach into a box. */
class Shortlist {
  /** Their places in the patch, and so in `boxes`. */
  readonly places = new Uint8Array(PATCH_SIZE);
  boxes: Float64Array = new Float64Array(0);

  fill(mesh: Boxed, patch: number, within: Float64Array, index: number): number {
    const start = mesh.patches.starts[patch];
    const size = mesh.patches.starts[patch + 1] - start;
    let boxes = mesh.faceBoxes[patch];
    if (!boxes) {
      boxes = new Float64Array(6 * size);
      for (let place = 0; place < size; place++) writeBox(mesh, start + place, start + place + 1, boxes, place);
      mesh.faceBoxes[patch] = boxes;
    }
    this.boxes = boxes;
    let count = 0;
    for (let place = 0; place < size; place++) if (boxesMeet(boxes, place, within, index)) this.places[count++] = place;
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

export class Cutter {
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
      const face = a.patches.faces[a.patches.starts[patchOfA] + mine.places[i]];
      let isLoaded = false;
      for (let j = a === b && patchOfA === patchOfB ? i + 1 : 0; j < theirCount; j++) {
        if (!boxesMeet(mine.boxes, mine.places[i], theirs.boxes, theirs.places[j])) continue;
        const other = b.patches.faces[b.patches.starts[patchOfB] + theirs.places[j]];
        if (a === b && shareAnEdge(a.topology.corners, face, other)) continue;
        isLoaded ||= crossing.first.load(a, face);
        if (!isLoaded || !crossing.second.load(b, other) || !crossing.find()) continue;
        const cuts = crossing.isGrazing() ? this.grazing : this.sure;
        for (let k = 0; k < 6; k++) cuts.push(crossing.ends[k]);
      }
    }
  }
}
