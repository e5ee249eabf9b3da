// Spherical parameterisation from coarse to fine, after Praun and Hoppe: a tetrahedron is laid on the sphere, and each
// vertex is put back where no triangle turns over. Smoothing a whole mesh at once would crush its limbs to points.
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Surface } from '../surfaces/surface.ts';
import { squaredDistance, tripleProduct } from '../surfaces/topology.ts';
import { type Collapse, collapseAll, ringsOf, undo } from './collapse.ts';

const TETRAHEDRON: readonly Vec3[] = [
  [1, 1, 1],
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
];
/** How much keeping each triangle's area counts, against keeping its shape. */
const AREA_WEIGHT = 8;
/** Moves of single vertices that a round may spend on smoothing, and the fewest and most sweeps that those make. */
const ROUND_BUDGET = 15_000;
const SWEEPS = [1, 40] as const;

/** A mesh on the unit sphere, whose vertices move only so that no triangle turns over. */
export class Embedding {
  readonly points: Float64Array;
  readonly #positions: Float64Array;
  readonly #rings: number[][];
  /** The share of the sphere's area that each vertex stands for, with those that were merged into it. */
  readonly #masses: Float64Array;
  /** Ten numbers for each triangle about the vertex that is being moved. */
  #fan = new Float64Array(160);

  /** `points` is left with NaN in it if the surface turns out to be no sphere. */
  constructor({ positions, indices, welded }: Surface) {
    const corners = indices.map((vertex) => welded[vertex]);
    this.points = new Float64Array(positions.length);
    this.#positions = positions;
    this.#rings = ringsOf(corners, welded.length);
    this.#masses = massesOf(positions, corners);
    const rounds = collapseAll(this.#rings, positions);
    for (const { vertex, into } of rounds.flat()) this.#masses[into] += this.#masses[vertex];
    const first = this.#rings.findIndex((ring) => ring.length > 0);
    const alive = [first, ...this.#rings[first]];
    for (const [i, vertex] of alive.entries()) vec.write(this.points, vertex, vec.normalize(TETRAHEDRON[i % 4]));
    for (const round of rounds.reverse()) {
      for (const collapse of round.reverse()) alive.push(this.#restore(collapse));
      const sweeps = clamp(Math.floor(ROUND_BUDGET / alive.length), SWEEPS[0], SWEEPS[1]);
      for (let sweep = 0; sweep < sweeps; sweep++) for (const vertex of alive) this.relax(vertex);
    }
  }

  /** Whether every triangle faces outward. */
  get isSound(): boolean {
    return this.#rings.every((_, vertex) => this.#fits(vertex));
  }

  #fits(vertex: number): boolean {
    const ring = this.#rings[vertex];
    return ring.every((other, i) => tripleProduct(this.points, vertex, other, ring[(i + 1) % ring.length]) > 0);
  }

  /** Close to the vertex that it was merged into there is always room, between the two edges that it parts. */
  #restore(collapse: Collapse): number {
    const { vertex, into, ring } = collapse;
    undo(this.#rings, collapse);
    this.#masses[into] -= this.#masses[vertex];
    const [from, left, right] = [into, ring[1], ring[ring.length - 1]].map((it) => vec.read(this.points, it));
    const away = vec.normalize(vec.add(vec.normalize(vec.cross(from, left)), vec.normalize(vec.cross(right, from))));
    for (let step = vec.distance(from, left) / 2, tries = 0; tries < 50; step /= 2, tries++) {
      vec.write(this.points, vertex, vec.normalize(vec.addScaled(from, away, step)));
      if (this.#fits(vertex)) break;
    }
    for (const each of [vertex, vertex, into, vertex]) this.relax(each);
    return vertex;
  }

  /** For each triangle: the normal of its far side, the weighted sum of its far corners, and the terms of its energy. */
  #survey(vertex: number): void {
    const [ring, p] = [this.#rings[vertex], this.points];
    if (this.#fan.length < 10 * ring.length) this.#fan = new Float64Array(20 * ring.length);
    const fan = this.#fan;
    for (let i = 0, at = 0; i < ring.length; i++, at += 10) {
      const b = ring[i];
      const c = ring[i + 1 === ring.length ? 0 : i + 1];
      const toB = squaredDistance(this.#positions, vertex, b);
      const toC = squaredDistance(this.#positions, vertex, c);
      const far = squaredDistance(this.#positions, b, c);
      const mean = (toB + toC + far) / 3 || 1;
      const area = this.#areaAt(vertex) + this.#areaAt(b) + this.#areaAt(c);
      // An edge that is long on the surface may be long on the sphere.
      const ofB = (area * mean) / (toB + mean / 4);
      const ofC = (area * mean) / (toC + mean / 4);
      for (let k = 0; k < 3; k++) {
        const next = k === 2 ? 0 : k + 1;
        const last = k === 0 ? 2 : k - 1;
        fan[at + k] = p[3 * b + next] * p[3 * c + last] - p[3 * b + last] * p[3 * c + next];
        fan[at + 3 + k] = (ofB * p[3 * b + k] + ofC * p[3 * c + k]) / (ofB + ofC);
      }
      const span = squaredDistance(p, b, c);
      fan[at + 6] = ofB + ofC;
      fan[at + 7] = span * ((ofB * ofC) / (ofB + ofC) + (area * mean) / (far + mean / 4)) + AREA_WEIGHT * area * area;
    }
  }

  #areaAt(vertex: number): number {
    return this.#masses[vertex] / this.#rings[vertex].length;
  }

  /** Each triangle's squared edges and due area, over its area: infinite if it has turned over. */
  #energy(count: number, x: number, y: number, z: number): number {
    const fan = this.#fan;
    let sum = 0;
    for (let at = 0; at < 10 * count; at += 10) {
      const area = fan[at] * x + fan[at + 1] * y + fan[at + 2] * z;
      if (!(area > 0)) return Infinity;
      const dx = x - fan[at + 3];
      const dy = y - fan[at + 4];
      const dz = z - fan[at + 5];
      fan[at + 8] = area;
      fan[at + 9] = (fan[at + 6] * (dx * dx + dy * dy + dz * dz) + fan[at + 7]) / area;
      sum += fan[at + 9];
    }
    return sum;
  }

  /** One step of Newton's method down the energy's slope. */
  relax(vertex: number): void {
    this.#survey(vertex);
    const fan = this.#fan;
    const count = this.#rings[vertex].length;
    const x = this.points[3 * vertex];
    const y = this.points[3 * vertex + 1];
    const z = this.points[3 * vertex + 2];
    const before = this.#energy(count, x, y, z);
    if (before === Infinity) return;
    let gx = 0;
    let gy = 0;
    let gz = 0;
    for (let at = 0; at < 10 * count; at += 10) {
      const pull = (2 * fan[at + 6]) / fan[at + 8];
      const push = fan[at + 9] / fan[at + 8];
      gx += pull * (x - fan[at + 3]) - push * fan[at];
      gy += pull * (y - fan[at + 4]) - push * fan[at + 1];
      gz += pull * (z - fan[at + 5]) - push * fan[at + 2];
    }
    const outward = gx * x + gy * y + gz * z;
    gx -= outward * x;
    gy -= outward * y;
    gz -= outward * z;
    const slope = gx * gx + gy * gy + gz * gz;
    let curvature = 0;
    for (let at = 0; at < 10 * count; at += 10) {
      const change = (fan[at] * gx + fan[at + 1] * gy + fan[at + 2] * gz) / fan[at + 8];
      curvature += (2 * fan[at + 6] * slope) / fan[at + 8] + 2 * fan[at + 9] * change * change;
    }
    for (let step = (1.5 * slope) / curvature, tries = 0; tries < 4; step /= 3, tries++) {
      const scale = 1 / Math.sqrt(1 + step * step * slope);
      const [nx, ny, nz] = [(x - step * gx) * scale, (y - step * gy) * scale, (z - step * gz) * scale];
      if (!(this.#energy(count, nx, ny, nz) < before)) continue;
      this.points[3 * vertex] = nx;
      this.points[3 * vertex + 1] = ny;
      this.points[3 * vertex + 2] = nz;
      return;
    }
  }
}

/** The area about each vertex, scaled to add up to the sphere's. */
export function massesOf(positions: Float64Array, corners: Uint32Array): Float64Array {
  const masses = new Float64Array(positions.length / 3);
  let total = 0;
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => vec.read(positions, corners[at + k]));
    const area = vec.length(vec.cross(vec.sub(b, a), vec.sub(c, a))) + 1e-9;
    for (let k = 0; k < 3; k++) masses[corners[at + k]] += area;
    total += 3 * area;
  }
  return masses.map((mass) => (4 * Math.PI * mass) / total);
}
