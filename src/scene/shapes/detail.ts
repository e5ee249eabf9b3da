import { type BlobField, boundsOfBlobs, meshOfBlobs } from '../../geometry/blobs.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Patch } from '../../geometry/patches/patch.ts';
import { boundsOfPatches } from '../../geometry/patches/survey.ts';
import { meshOfPatches } from '../../geometry/patches/tessellate.ts';
import type { Cage } from '../../geometry/subdivision/cage.ts';
import { divisionsFor, meshOfCage } from '../../geometry/subdivision/mesh.ts';
import * as box from '../../math/bounds.ts';
import type { Pen, Stroke } from '../content.ts';

/** The furthest that triangles may stray from the shape that they stand for, in pixels. */
const STRAY = 0.25;
/** Of a shape's size: the tolerance for measuring it, and the coarsest and the finest for drawing it. */
const FIRST_SHARE = 1 / 1500;
const COARSEST_SHARE = 1 / 60;
const FINEST_SHARE = 1 / 30_000;
const MOST_KEPT = 4;
/** The tolerance for a model file, in which areas and volumes should hold, unless the first mesh is already large. */
const ACCURATE_SHARE = 1 / 12_000;
const MOST_TRIANGLES_REFINED = 25_000;

/** A curved shape's triangles at any tolerance. Tolerances come in steps, so that a few meshes serve every view. */
export class Detail<T = Mesh> {
  readonly #size: number;
  readonly #make: (tolerance: number) => T;
  readonly #made = new Map<number, T>();
  #accurate: T | undefined;

  constructor(size: number, make: (tolerance: number) => T) {
    this.#size = size || 1;
    this.#make = make;
  }

  /** Fine enough to measure, and to show at a fair size. */
  get first(): T {
    return this.#within(FIRST_SHARE);
  }

  get accurate(): T {
    this.#accurate ??= this.#make(this.#size * ACCURATE_SHARE);
    return this.#accurate;
  }

  forScale(pixelsPerUnit: number): T {
    return this.#within(Math.min(Math.max(STRAY / pixelsPerUnit / this.#size, FINEST_SHARE), COARSEST_SHARE));
  }

  #within(share: number): T {
    const step = Math.round(Math.log2(share / FIRST_SHARE));
    const made = this.#made.get(step) ?? this.#make(this.#size * FIRST_SHARE * 2 ** step);
    if (step !== 0 && this.#made.size >= MOST_KEPT && !this.#made.has(step)) {
      for (const other of this.#made.keys()) if (other !== 0) this.#made.delete(other);
    }
    this.#made.set(step, made);
    return made;
  }
}

/** What each mesh that was made for a view, known by its triangles, is in a model file. */
const accurateMeshes = new WeakMap<Uint32Array, () => Mesh>();

/** The same surface whatever the camera, and finer than a picture needs. Any other mesh stands as it is. */
export function accurateMeshOf(mesh: Mesh): Mesh {
  const accurate = accurateMeshes.get(mesh.indices)?.() ?? mesh;
  return accurate.colors && !mesh.colors ? uncolored(accurate) : accurate;
}

const uncolored = byIdentity((mesh: Mesh): Mesh => ({ ...mesh, colors: undefined }));

/**
 * Draws a mesh of a curved shape, which `pick` takes from what its detail makes, as finely as the screen needs.
 * If it is one of several, `triangles` counts those of them all, so that they stay equally fine and meet.
 */
export function drawPicked<T>(
  pen: Pen,
  detail: Detail<T>,
  pick: (made: T) => Mesh,
  stroke: Stroke,
  triangles?: number,
): void {
  const first = pick(detail.first);
  const refine = (pixelsPerUnit: number): Mesh => {
    const mesh = pick(detail.forScale(pixelsPerUnit));
    accurateMeshes.set(mesh.indices, () =>
      (triangles ?? first.indices.length / 3) > MOST_TRIANGLES_REFINED ? first : pick(detail.accurate),
    );
    return mesh;
  };
  pen.draw(first, { ...stroke, refine });
}

/** Draws a curved shape as finely as its size on screen needs. */
export function drawDetailed(pen: Pen, detail: Detail, stroke: Stroke = {}): void {
  drawPicked(pen, detail, (mesh) => mesh, stroke);
}

/** The detail of some patches, shared by all nodes that draw the same list. */
export const detailOfPatches: (patches: readonly Patch[]) => Detail = byIdentity(
  (patches) => new Detail(box.diagonal(boundsOfPatches(patches)), (tolerance) => meshOfPatches(patches, tolerance)),
);

export const detailOfCage: (cage: Cage) => Detail = byIdentity((cage) => {
  const meshes = new Map<number, Mesh>();
  return new Detail(box.diagonal(box.ofPoints(cage.positions)), (tolerance) => {
    const divisions = divisionsFor(cage, tolerance);
    const mesh = meshes.get(divisions) ?? meshOfCage(cage, divisions);
    meshes.set(divisions, mesh);
    return mesh;
  });
});

export const detailOfBlobs: (field: BlobField) => Detail = byIdentity(
  (field) => new Detail(box.diagonal(boundsOfBlobs(field)) / 2, (tolerance) => meshOfBlobs(field, tolerance)),
);
