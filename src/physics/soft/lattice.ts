// The cubic lattice of springs that fills a soft body, and carries its skin.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Touches } from '../contacts/contacts.ts';
import type { Blueprint } from './network.ts';

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
/** By how many axes two corners of a cell differ: an edge is shared by four cells, and a face's diagonal by two. */
const WEIGHTS = [0, 1 / 4, 1 / 2, 0];
/** Such a lattice has a Young's modulus of this many times a spring's stiffness over a cell's side. */
export const MODULUS = 2.5;

const offsetOf = (corner: number): Vec3 => [corner & 1, (corner >> 1) & 1, corner >> 2];

export class Lattice {
  /** The sides of a cell. */
  readonly cell: Vec3;
  readonly #origin: Vec3;
  readonly #counts: readonly number[];
  /** For each cell that is filled, its eight points. */
  readonly #cells = new Map<number, number[]>();
  readonly #pointAt = new Map<number, number>();
  readonly #points: Vec3[] = [];

  /** Fills the cells that hold a vertex of the skin, and those that the skin closes in. */
  constructor(bounds: Bounds, steps: number, vertices: readonly Vec3[]) {
    const size = box.size(bounds);
    const side = Math.max(...size) / steps;
    this.#counts = size.map((length) => Math.max(1, Math.round(length / side)));
    const [x, y, z] = size.map((length, k) => Math.max(length / this.#counts[k], side / 4));
    this.cell = [x, y, z];
    this.#origin = bounds[0];
    const walls = new Set(vertices.map((vertex) => this.#key(this.#cellOf(vertex))));
    const outside = this.#flood(walls);
    const [nx, ny, nz] = this.#counts;
    for (let i = 0; i < nx * ny * nz; i++) {
      const at: Vec3 = [i % nx, Math.floor(i / nx) % ny, Math.floor(i / (nx * ny))];
      if (!outside.has(this.#key(at))) this.#fill(at);
    }
  }

  #key([i, j, k]: Vec3): number {
    return ((k + 1) * (this.#counts[1] + 3) + j + 1) * (this.#counts[0] + 3) + i + 1;
  }

  #cellOf(place: Vec3): Vec3 {
    const along = (k: number): number =>
      clamp(Math.floor((place[k] - this.#origin[k]) / this.cell[k]), 0, this.#counts[k] - 1);
    return [along(0), along(1), along(2)];
  }

  #flood(walls: ReadonlySet<number>): Set<number> {
    const reached = new Set<number>();
    const waiting: Vec3[] = [[-1, -1, -1]];
    for (let at = waiting.pop(); at; at = waiting.pop()) {
      const key = this.#key(at);
      if (at.some((index, k) => index < -1 || index > this.#counts[k]) || walls.has(key) || reached.has(key)) continue;
      reached.add(key);
      for (const axis of [vec.X, vec.Y, vec.Z]) waiting.push(vec.add(at, axis), vec.sub(at, axis));
    }
    return reached;
  }

  #fill(at: Vec3): void {
    const points = CORNERS.map((corner) => {
      const node = vec.add(at, offsetOf(corner));
      const key = this.#key(node);
      const place = vec.add(this.#origin, [node[0] * this.cell[0], node[1] * this.cell[1], node[2] * this.cell[2]]);
      if (!this.#pointAt.has(key)) this.#pointAt.set(key, this.#points.push(place) - 1);
      return this.#pointAt.get(key) as number;
    });
    this.#cells.set(this.#key(at), points);
  }

  get volume(): number {
    return this.#cells.size * this.cell[0] * this.cell[1] * this.cell[2];
  }

  network(): Pick<Blueprint, 'points' | 'shares' | 'ends' | 'weights'> {
    const count = this.#points.length;
    const shares = new Float64Array(count);
    const springs = new Map<number, number>();
    for (const points of this.#cells.values()) {
      for (const a of CORNERS) {
        shares[points[a]] += 1 / (8 * this.#cells.size);
        for (const b of CORNERS.slice(a + 1)) {
          const weight = WEIGHTS[vec.dot(offsetOf(a ^ b), vec.ONE)];
          const key = points[a] * count + points[b];
          if (weight > 0) springs.set(key, (springs.get(key) ?? 0) + weight);
        }
      }
    }
    const ends = Int32Array.from([...springs.keys()].flatMap((key) => [Math.floor(key / count), key % count]));
    return {
      points: Float64Array.from(this.#points.flat()),
      shares,
      ends,
      weights: Float64Array.from(springs.values()),
    };
  }

  /** Each vertex as a trilinear mean of its cell's points. */
  embed(vertices: readonly Vec3[]): Touches {
    const [points, weights]: number[][] = [[], []];
    for (const vertex of vertices) {
      const at = this.#cellOf(vertex);
      const within = at.map((index, k) => (vertex[k] - this.#origin[k]) / this.cell[k] - index);
      points.push(...(this.#cells.get(this.#key(at)) as number[]));
      for (const corner of CORNERS)
        weights.push(offsetOf(corner).reduce((product, far, k) => product * (far ? within[k] : 1 - within[k]), 1));
    }
    return { width: 8, points: Int32Array.from(points), weights: Float64Array.from(weights), radius: 0 };
  }
}
