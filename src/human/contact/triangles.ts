// A tree of boxes over triangles, for the nearest one to a point and for those that a segment crosses.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

const LEAF_SIZE = 8;

/** A branch is divided when a query first comes into it, so most of a large model never is. */
interface Branch {
  readonly bounds: Bounds;
  readonly triangles: Uint32Array;
  halves?: readonly [Branch, Branch];
}

/** How far a point is outside a box. */
export function distanceToBox([min, max]: Bounds, point: Vec3): number {
  const x = Math.max(min[0] - point[0], 0, point[0] - max[0]);
  const y = Math.max(min[1] - point[1], 0, point[1] - max[1]);
  const z = Math.max(min[2] - point[2], 0, point[2] - max[2]);
  return Math.sqrt(x * x + y * y + z * z);
}

/** Whether the segment from `from` to `from + along` meets a box. */
export function meetsBox([min, max]: Bounds, from: Vec3, along: Vec3): boolean {
  let [enters, leaves] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const a = (min[axis] - 1e-9 - from[axis]) / along[axis];
    const b = (max[axis] + 1e-9 - from[axis]) / along[axis];
    enters = Math.max(enters, Math.min(a, b));
    leaves = Math.min(leaves, Math.max(a, b));
  }
  return enters <= leaves;
}

function nearestOnSide(point: Vec3, a: Vec3, b: Vec3): Vec3 {
  const side = vec.sub(b, a);
  return vec.addScaled(a, side, clamp(vec.dot(vec.sub(point, a), side) / vec.dot(side, side) || 0, 0, 1));
}

function nearestOnTriangle(point: Vec3, corners: readonly Vec3[]): Vec3 {
  const normal = vec.normalize(vec.cross(vec.sub(corners[1], corners[0]), vec.sub(corners[2], corners[0])));
  let nearest: Vec3 | undefined;
  for (let i = 0; i < 3; i++) {
    const a = corners[i];
    const b = corners[(i + 1) % 3];
    if (vec.dot(vec.cross(vec.sub(b, a), vec.sub(point, a)), normal) > 0) continue;
    const onSide = nearestOnSide(point, a, b);
    if (!nearest || vec.distance(point, onSide) < vec.distance(point, nearest)) nearest = onSide;
  }
  return nearest ?? vec.addScaled(point, normal, -vec.dot(vec.sub(point, corners[0]), normal));
}

export class TriangleTree {
  readonly #positions: Float64Array;
  readonly #indices: Uint32Array;
  readonly #root: Branch;

  constructor(positions: Float64Array, indices: Uint32Array) {
    this.#positions = positions;
    this.#indices = indices;
    this.#root = this.#branchOf(new Uint32Array(indices.length / 3).map((_, i) => i));
  }

  /** The nearest point of any triangle, if one is less than `within` away. */
  nearest(point: Vec3, within: number): Vec3 | undefined {
    let [best, least]: [Vec3 | undefined, number] = [undefined, within];
    const search = (branch: Branch): void => {
      if (distanceToBox(branch.bounds, point) >= least) return;
      const halves = this.#halvesOf(branch);
      if (halves) {
        const first = Number(distanceToBox(halves[1].bounds, point) < distanceToBox(halves[0].bounds, point));
        search(halves[first]);
        search(halves[1 - first]);
        return;
      }
      for (const triangle of branch.triangles) {
        const candidate = nearestOnTriangle(point, this.#cornersOf(triangle));
        if (vec.distance(point, candidate) < least) [best, least] = [candidate, vec.distance(point, candidate)];
      }
    };
    search(this.#root);
    return best;
  }

  /** Each crossing of a segment: how far along it is, from 0 to 1, and whether it comes from behind the triangle. */
  crossings(from: Vec3, along: Vec3): { readonly share: number; readonly isLeaving: boolean }[] {
    const found = [];
    const open = [this.#root];
    for (let branch = open.pop(); branch; branch = open.pop()) {
      if (!meetsBox(branch.bounds, from, along)) continue;
      const halves = this.#halvesOf(branch);
      if (halves) open.push(...halves);
      for (const triangle of halves ? [] : branch.triangles) {
        const [a, b, c] = this.#cornersOf(triangle);
        const [first, second, offset] = [vec.sub(b, a), vec.sub(c, a), vec.sub(from, a)];
        const [p, q] = [vec.cross(along, second), vec.cross(offset, first)];
        const volume = vec.dot(first, p);
        const [u, v, share] = [vec.dot(offset, p) / volume, vec.dot(along, q) / volume, vec.dot(second, q) / volume];
        const isWithin = u >= -1e-12 && v >= -1e-12 && u + v <= 1 + 1e-12;
        if (isWithin && share >= 0 && share <= 1) found.push({ share, isLeaving: volume < 0 });
      }
    }
    return found;
  }

  #cornersOf(triangle: number): Vec3[] {
    const [positions, indices] = [this.#positions, this.#indices];
    const at = 3 * triangle;
    return [
      vec.read(positions, indices[at]),
      vec.read(positions, indices[at + 1]),
      vec.read(positions, indices[at + 2]),
    ];
  }

  #branchOf(triangles: Uint32Array): Branch {
    const min: [number, number, number] = [Infinity, Infinity, Infinity];
    const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
    for (const triangle of triangles) {
      for (let k = 0; k < 9; k++) {
        const axis = k % 3;
        const value = this.#positions[3 * this.#indices[3 * triangle + (k - axis) / 3] + axis];
        if (value < min[axis]) min[axis] = value;
        if (value > max[axis]) max[axis] = value;
      }
    }
    return { bounds: [min, max], triangles };
  }

  #halvesOf(branch: Branch): Branch['halves'] {
    const { triangles, bounds } = branch;
    if (branch.halves || triangles.length <= LEAF_SIZE) return branch.halves;
    const size = box.size(bounds);
    const axis = size.indexOf(Math.max(...size));
    const middle = 3 * box.centre(bounds)[axis];
    const corner = (at: number): number => this.#positions[3 * this.#indices[at] + axis];
    let below = 0;
    for (let i = 0; i < triangles.length; i++) {
      const triangle = triangles[i];
      if (corner(3 * triangle) + corner(3 * triangle + 1) + corner(3 * triangle + 2) >= middle) continue;
      triangles[i] = triangles[below];
      triangles[below++] = triangle;
    }
    const cut = below === 0 || below === triangles.length ? triangles.length >> 1 : below;
    branch.halves = [this.#branchOf(triangles.subarray(0, cut)), this.#branchOf(triangles.subarray(cut))];
    return branch.halves;
  }
}
