// The signed distance to any triangles at all. Inside is what cannot be reached from afar, so it does not matter which
// way they face, whether they cross, or whether they have small holes.
import { clamp } from '../../math/scalar.ts';
import { boxesOf } from '../surfaces/bins.ts';
import { pushMiddle, refined } from '../surfaces/refine.ts';
import { type Triangles, transformPoints } from '../surfaces/surface.ts';
import { squaredDistance } from '../surfaces/topology.ts';
import type { Lattice } from './lattice.ts';
import { Nearest } from './nearest.ts';

/** In cells. A surface that is thickened by this much holds a connected run of samples, even if it is a wire. */
export const THICKNESS = 0.9;
/** In cells: distances are exact this near a triangle, and no edge is longer than this. */
const BAND = 1.5;
const LONGEST_EDGE = 4;
/** Vertices take over a texture's colours, and must be about as close as the lattice's samples. */
const LONGEST_TEXTURED_EDGE = 2;
const MOST_TRIANGLES = 150_000;
const [UNKNOWN, OUTSIDE, WALL] = [0, 1, 2];

/** The same surface in triangles that are small enough for a lattice. */
export function diced(mesh: Triangles, { cell }: Lattice): ReturnType<typeof refined> {
  const positions = [...mesh.positions];
  const longest = cell * (mesh.uvs ? LONGEST_TEXTURED_EDGE : LONGEST_EDGE);
  const isTooLong = (a: number, b: number): boolean => squaredDistance(positions, a, b) > longest ** 2;
  return refined(mesh, { isTooLong, added: (a, b) => pushMiddle(positions, a, b) }, MOST_TRIANGLES);
}

export class DistanceField {
  /** Negative inside. */
  readonly values: Float32Array;
  /** For each sample, the triangle nearest to it. */
  readonly triangles: Int32Array;
  /** In the lattice's own coordinates. */
  readonly nearest: Nearest;
  readonly #lattice: Lattice;
  readonly #squares: Float32Array;

  /** `mayOverlap` has it disregard triangles that lie inside others. */
  constructor(mesh: Triangles, lattice: Lattice, mayOverlap: boolean) {
    const points = transformPoints(mesh.positions, lattice.toOwn);
    this.nearest = new Nearest(points, mesh.indices);
    this.triangles = new Int32Array(lattice.count).fill(-1);
    this.#lattice = lattice;
    this.#squares = new Float32Array(lattice.count).fill(Infinity);
    this.#measureNear(boxesOf(points, mesh.indices, () => BAND));
    const isOutside = this.#findOutside();
    if (mayOverlap) this.#forgetBuried(isOutside, mesh.owners.length);
    for (let round = 0; round < 2; round++) for (let axis = 0; axis < 3; axis++) this.#spread(axis);
    this.values = this.#squares;
    for (let at = 0; at < lattice.count; at++)
      this.values[at] = (isOutside[at] ? 1 : -1) * lattice.cell * Math.sqrt(this.#squares[at]);
  }

  #offer(at: number, triangle: number, i: number, j: number, k: number): void {
    const square = this.nearest.to(triangle, i, j, k);
    if (!(square < this.#squares[at])) return;
    this.#squares[at] = square;
    this.triangles[at] = triangle;
  }

  #measureNear(boxes: Float64Array): void {
    const { across } = this.#lattice;
    const within = (x: number): number => clamp(x, 0, across - 1);
    for (let at = 0; at < boxes.length; at += 6) {
      const [left, right] = [within(Math.ceil(boxes[at])), within(boxes[at + 3])];
      const [low, high] = [within(Math.ceil(boxes[at + 1])), within(boxes[at + 4])];
      for (let k = within(Math.ceil(boxes[at + 2])), last = within(boxes[at + 5]); k <= last; k++) {
        for (let j = low; j <= high; j++)
          for (let i = left; i <= right; i++) this.#offer((k * across + j) * across + i, at / 6, i, j, k);
      }
    }
  }

  /** Floods in from a corner as far as the surface. A sample on the surface is judged by what lies beyond it. */
  #findOutside(): Uint8Array {
    const { across, count, strides } = this.#lattice;
    const states = new Uint8Array(count);
    for (let at = 0; at < count; at++) if (this.#squares[at] < THICKNESS ** 2) states[at] = WALL;
    const [steps, queue] = [strides.flatMap((stride) => [stride, -stride]), new Uint32Array(count)];
    states[0] = OUTSIDE;
    // A step off the end of a row lands on the lattice's border, all of which is outside.
    for (let head = 0, tail = 1; head < tail; head++) {
      for (let k = 0; k < 6; k++) {
        const next = queue[head] + steps[k];
        if (next < 0 || next >= count || states[next] !== UNKNOWN) continue;
        states[next] = OUTSIDE;
        queue[tail++] = next;
      }
    }
    const { nearest } = this;
    return states.map((state, at) => {
      if (state !== WALL) return state;
      const [i, j, k] = [at % across, Math.floor(at / across) % across, Math.floor(at / strides[2])];
      const further = 1.9 / (Math.sqrt(nearest.to(this.triangles[at], i, j, k)) || 1) - 1;
      const [x, y, z] = [nearest.x, nearest.y, nearest.z].map((way) => Math.round(way * further));
      const beyond = states[at + x + across * (y + across * z)];
      return +(beyond === WALL ? steps.some((step) => states[at + step] === OUTSIDE) : beyond === OUTSIDE);
    });
  }

  /** Otherwise a buried triangle would open as a crack when the solid wears down to it. */
  #forgetBuried(isOutside: Uint8Array, count: number): void {
    const [{ triangles }, isExposed] = [this, new Uint8Array(count)];
    for (let at = 0; at < triangles.length; at++) if (isOutside[at] && triangles[at] >= 0) isExposed[triangles[at]] = 1;
    for (let at = 0; at < triangles.length; at++) {
      if (isOutside[at] || isExposed[triangles[at]]) continue;
      triangles[at] = -1;
      this.#squares[at] = Infinity;
    }
  }

  /** Offers each sample the triangle of the one before it along an axis, and then of the one after. */
  #spread(axis: number): void {
    const { across, strides } = this.#lattice;
    const { triangles } = this;
    for (const way of [1, -1]) {
      const [first, back] = [way > 0 ? 0 : across - 1, way * strides[axis]];
      const [startI, startJ, startK] = [0, 1, 2].map((each) => first + (each === axis ? way : 0));
      for (let k = startK; k >= 0 && k < across; k += way) {
        for (let j = startJ; j >= 0 && j < across; j += way) {
          for (let i = startI, at = (k * across + j) * across + i; i >= 0 && i < across; i += way, at += way) {
            const triangle = triangles[at - back];
            if (triangle >= 0 && triangle !== triangles[at]) this.#offer(at, triangle, i, j, k);
          }
        }
      }
    }
  }
}
