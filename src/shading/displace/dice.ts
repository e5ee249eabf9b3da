// Divides triangles by halving their longest edge until none is too long. Whether an edge is halved depends only on its
// two ends, so the triangles on both sides of it agree, and no crack can open.
import { localBounds } from '../../geometry/extent.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { weld } from '../../geometry/weld.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import { EdgeTable } from './edge-table.ts';
import type { Gauge } from './gauge.ts';

/** For each vertex: x, y and z in the current space, its gauge, and two weights in its triangle of the coarse mesh. */
export const VERTEX_FLOATS = 6;

export interface Diced {
  readonly vertexCount: number;
  readonly vertices: Float64Array;
  /** For each vertex: its triangle of the coarse mesh, or -1 if it is in none. */
  readonly sources: Int32Array;
  /** For each vertex on a crease or a seam: one of those in the same place, the same for them all. For others, -1. */
  readonly twins: Int32Array;
  readonly indices: Uint32Array;
}

const WELDING_SHARE = 1e-6;
const DEEPEST = 96;

/** As at a pole. Such a triangle is left out, and its two sides become a seam. */
function isCollapsed(indices: Uint32Array, twins: Int32Array, at: number): boolean {
  const [a, b, c] = [twins[indices[at]], twins[indices[at + 1]], twins[indices[at + 2]]];
  return (a >= 0 && (a === b || a === c)) || (b >= 0 && b === c);
}

const twinsOf = byIdentity((mesh: Mesh): Int32Array => {
  const tolerance = WELDING_SHARE * box.diagonal(localBounds(mesh));
  const groups = weld(mesh.positions, [tolerance, tolerance, tolerance]);
  const firsts = new Int32Array(groups.length).fill(-1);
  const twins = new Int32Array(groups.length).fill(-1);
  for (const [vertex, group] of groups.entries()) {
    if (firsts[group] < 0) firsts[group] = vertex;
    else twins[vertex] = twins[firsts[group]] = firsts[group];
  }
  return twins;
});

function doubled<T extends Float64Array | Int32Array | Uint32Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length);
  larger.set(array);
  return larger;
}

class Dicer {
  vertexCount: number;
  vertices: Float64Array;
  sources: Int32Array;
  twins: Int32Array;
  indices: Uint32Array;
  indexCount = 0;
  source = 0;
  readonly #middles: EdgeTable;
  readonly #seams = new EdgeTable();
  readonly #gauge: Gauge;
  readonly #mostIndices: number;

  constructor(mesh: Mesh, m: Mat4, gauge: Gauge, mostTriangles: number, expected: number) {
    const { positions } = mesh;
    this.vertexCount = positions.length / 3;
    const room = this.vertexCount + Math.ceil(expected / 2);
    this.vertices = new Float64Array(VERTEX_FLOATS * room);
    this.sources = new Int32Array(room).fill(-1);
    this.twins = new Int32Array(room);
    this.twins.set(twinsOf(mesh));
    this.indices = new Uint32Array(mesh.indices.length + 3 * Math.ceil(expected));
    this.#middles = new EdgeTable(expected / 2);
    this.#gauge = gauge;
    this.#mostIndices = 3 * mostTriangles;
    for (let vertex = 0; vertex < this.vertexCount; vertex++) {
      const from = 3 * (this.twins[vertex] < 0 ? vertex : this.twins[vertex]);
      const along = (k: number): number =>
        m[k] * positions[from] + m[4 + k] * positions[from + 1] + m[8 + k] * positions[from + 2] + m[12 + k];
      this.#place(vertex, along(0), along(1), along(2));
    }
  }

  get isFull(): boolean {
    return this.indexCount > this.#mostIndices;
  }

  #place(vertex: number, x: number, y: number, z: number): void {
    const at = VERTEX_FLOATS * vertex;
    this.vertices[at] = x;
    this.vertices[at + 1] = y;
    this.vertices[at + 2] = z;
    this.vertices[at + 3] = this.#gauge.longestAt(x, y, z);
  }

  adopt(vertex: number, s: number, t: number): void {
    this.sources[vertex] = this.source;
    this.vertices[VERTEX_FLOATS * vertex + 4] = s;
    this.vertices[VERTEX_FLOATS * vertex + 5] = t;
  }

  /** An edge's squared length if it is too long, or else 0. */
  excess(a: number, b: number): number {
    const v = this.vertices;
    const i = VERTEX_FLOATS * a;
    const j = VERTEX_FLOATS * b;
    const squared = this.#gauge.squaredLength(v, i, j);
    return squared > Math.min(v[i + 3], v[j + 3]) ** 2 && squared < Infinity ? squared : 0;
  }

  #middleOf(a: number, b: number, s: number, t: number): number {
    const middle = this.#middles.claim(a, b, this.vertexCount);
    if (middle < this.vertexCount) return middle;
    if (++this.vertexCount > this.sources.length)
      [this.vertices, this.sources, this.twins] = [doubled(this.vertices), doubled(this.sources), doubled(this.twins)];
    const { vertices: v, twins } = this;
    const i = VERTEX_FLOATS * a;
    const j = VERTEX_FLOATS * b;
    this.#place(middle, (v[i] + v[j]) / 2, (v[i + 1] + v[j + 1]) / 2, (v[i + 2] + v[j + 2]) / 2);
    this.adopt(middle, s, t);
    const isOnSeam = (twins[a] >= 0 || twins[b] >= 0) && (s === 0 || t === 0 || s + t === 1);
    twins[middle] = isOnSeam ? this.#seams.claim(twins[a] < 0 ? a : twins[a], twins[b] < 0 ? b : twins[b], middle) : -1;
    return middle;
  }

  /** Each corner comes with its weights, which are exact, being halves of halves. */
  divide(
    a: number,
    as: number,
    at: number,
    b: number,
    bs: number,
    bt: number,
    c: number,
    cs: number,
    ct: number,
    depth: number,
  ): void {
    if (this.isFull) return;
    const ab = this.excess(a, b);
    const bc = this.excess(b, c);
    const ca = this.excess(c, a);
    if (ab + bc + ca === 0 || depth > DEEPEST) {
      if (this.indexCount === this.indices.length) this.indices = doubled(this.indices);
      this.indices[this.indexCount++] = a;
      this.indices[this.indexCount++] = b;
      this.indices[this.indexCount++] = c;
    } else if (ab >= bc && ab >= ca) this.#halve(a, as, at, b, bs, bt, c, cs, ct, depth);
    else if (bc >= ca) this.#halve(b, bs, bt, c, cs, ct, a, as, at, depth);
    else this.#halve(c, cs, ct, a, as, at, b, bs, bt, depth);
  }

  #halve(
    a: number,
    as: number,
    at: number,
    b: number,
    bs: number,
    bt: number,
    c: number,
    cs: number,
    ct: number,
    depth: number,
  ): void {
    const s = (as + bs) / 2;
    const t = (at + bt) / 2;
    const middle = this.#middleOf(a, b, s, t);
    this.divide(a, as, at, middle, s, t, c, cs, ct, depth + 1);
    this.divide(middle, s, t, b, bs, bt, c, cs, ct, depth + 1);
  }
}

/** `matrix` leads to the current space. It gives up, with nothing, past `mostTriangles`. Room is made for `expected`. */
export function dice(mesh: Mesh, matrix: Mat4, gauge: Gauge, mostTriangles: number, expected = 0): Diced | undefined {
  const dicer = new Dicer(mesh, matrix, gauge, mostTriangles, expected);
  const { indices } = mesh;
  for (let at = 0; at < indices.length && !dicer.isFull; at += 3) {
    if (isCollapsed(indices, dicer.twins, at)) continue;
    dicer.source = at / 3;
    for (let corner = 0; corner < 3; corner++) dicer.adopt(indices[at + corner], corner & 1, corner >> 1);
    dicer.divide(indices[at], 0, 0, indices[at + 1], 1, 0, indices[at + 2], 0, 1, 0);
  }
  const { vertexCount, vertices, sources, twins, indexCount, isFull } = dicer;
  return isFull ? undefined : { vertexCount, vertices, sources, twins, indices: dicer.indices.slice(0, indexCount) };
}
