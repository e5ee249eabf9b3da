// Lines, wires and dots as one row of points, of which each four in turn are the attributes of a quad.
import {
  BufferAttribute,
  type BufferGeometry,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
} from 'three';
import { matrixOfInstance } from '../../geometry/extent.ts';
import type { Instances, Lines, Points } from '../../geometry/geometry.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Linked } from '../../render/raster/pieces.ts';

export type MarkShape = Lines | Points | Linked;

/** A place, a size and a tint. */
const STRIDE = 8;
const GAP = -1;
/** Further copies are left out, which keeps a wireframe of a great swarm within memory. */
const MOST_POINTS = 8_000_000;

/** Gives a geometry the corners of a square, from -1 to 1. */
export function withSquare<T extends BufferGeometry>(geometry: T): T {
  geometry.setAttribute('position', new BufferAttribute(new Float32Array([-1, -1, 1, -1, 1, 1, -1, 1]), 2));
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  return geometry;
}

export class Marks {
  readonly geometry = withSquare(new InstancedBufferGeometry());
  /** From the points as they are kept to the piece's own coordinates. */
  readonly unpacking: Mat4;
  readonly count: number;
  readonly #points: Float32Array;

  /** `bounds` are around all the copies. */
  constructor(shape: MarkShape, instances: Instances | undefined, bounds: Bounds) {
    const { positions, colors } = shape;
    const links = 'links' in shape ? shape.links : undefined;
    const opacities = 'opacities' in shape ? shape.opacities : undefined;
    const sizes = 'sizes' in shape ? shape.sizes : undefined;
    const each = 1 + (links ? 1.5 * links.length : positions.length / 3);
    const copies = Math.min(instances?.count ?? 1, Math.ceil(MOST_POINTS / each));
    const scale = box.diagonal(bounds) || 1;
    this.count = each * copies;
    this.unpacking = mat.withOrigin(mat.scaling([scale, scale, scale]), box.centre(bounds));
    const packing = mat.multiply(
      mat.scaling([1 / scale, 1 / scale, 1 / scale]),
      mat.translation(vec.scale(box.centre(bounds), -1)),
    );
    const points = new Float32Array(STRIDE * (this.count + 3)).fill(GAP);
    for (let copy = 0; copy < copies; copy++) {
      const m = instances ? mat.multiply(packing, matrixOfInstance(instances, copy)) : packing;
      for (let place = 0; place < each - 1; place++) {
        if (links && place % 3 === 2) continue;
        const index = links ? links[place - Math.floor(place / 3)] : place;
        const [x, y, z] = [positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]];
        if (!Number.isFinite(x + y + z + m[12])) continue;
        const to = STRIDE * (1 + copy * each + place);
        for (let i = 0; i < 3; i++) {
          points[to + i] = m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i];
          points[to + 4 + i] = (colors?.[3 * index + i] ?? 1) * (instances?.colors?.[3 * copy + i] ?? 1);
        }
        points[to + 3] = sizes?.[index] ?? 1;
        points[to + 7] = (opacities?.[index] ?? 1) * (instances?.opacities?.[copy] ?? 1);
      }
    }
    this.#points = points;
    const buffer = new InstancedInterleavedBuffer(points, STRIDE);
    const offsets = {
      before: 0,
      start: STRIDE,
      startTint: STRIDE + 4,
      end: 2 * STRIDE,
      endTint: 2 * STRIDE + 4,
      after: 3 * STRIDE,
    };
    for (const [name, offset] of Object.entries(offsets)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, offset));
    }
    this.geometry.instanceCount = this.count;
  }

  /** Works out how far along its line each point is on screen, for dashes. `m` leads to pixels, before division. */
  measure(m: Mat4): void {
    if (!this.geometry.hasAttribute('travelled')) {
      this.geometry.setAttribute('travelled', new InstancedBufferAttribute(new Float32Array(this.count + 3), 1));
    }
    const attribute = this.geometry.getAttribute('travelled');
    const points = this.#points;
    let [lastX, lastY, travelled] = [Number.NaN, 0, 0];
    for (let index = 0, at = STRIDE; index < this.count; index++, at += STRIDE) {
      const row = (i: number): number =>
        m[i] * points[at] + m[4 + i] * points[at + 1] + m[8 + i] * points[at + 2] + m[12 + i];
      const w = points[at + 3] === GAP || row(3) <= 0 ? Number.NaN : row(3);
      const [x, y] = [row(0) / w, row(1) / w];
      travelled = travelled + Math.hypot(x - lastX, y - lastY) || 0;
      attribute.array[index] = travelled;
      [lastX, lastY] = [x, y];
    }
    attribute.needsUpdate = true;
  }

  dispose(): void {
    this.geometry.dispose();
  }
}
