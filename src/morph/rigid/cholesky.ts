// Sparse Cholesky factors of a mesh's Laplacian, by the up-looking method of Davis, in an order from nested dissection.
import type { Lists } from '../surfaces/topology.ts';

/** Each half of the mesh comes before the vertices that part it from the other, which keeps the factor sparse. */
function dissect(vertices: number[], { starts, entries }: Lists, points: ArrayLike<number>): number[] {
  const order: number[] = [];
  const marks = new Uint32Array(starts.length);
  let mark = 0;
  const cut = (some: number[], axis: number): { inner: number[]; border: number[]; high: number[] } => {
    const sorted = some.toSorted((a, b) => points[3 * a + axis] - points[3 * b + axis]);
    const [inner, border, high]: number[][] = [[], [], sorted.splice(some.length >> 1)];
    mark++;
    for (const vertex of high) marks[vertex] = mark;
    for (const vertex of sorted) {
      let at = starts[vertex];
      while (at < starts[vertex + 1] && marks[entries[at]] !== mark) at++;
      (at < starts[vertex + 1] ? border : inner).push(vertex);
    }
    return { inner, border, high };
  };
  const place = (some: number[]): void => {
    if (some.length <= 8) return void order.push(...some);
    const cuts = [0, 1, 2].map((axis) => cut(some, axis));
    const { inner, border, high } = cuts.reduce((best, it) => (it.border.length < best.border.length ? it : best));
    place(inner);
    place(high);
    for (const vertex of border) order.push(vertex);
  };
  place(vertices);
  return order;
}

/** Solves (L + D) x = b, where L has -1 for each listing of a neighbour and their count on its diagonal. */
export class LaplaceSolver {
  readonly #order: Uint32Array;
  /** The factor column by column, each with its diagonal first. */
  readonly #starts: Uint32Array;
  readonly #rows: Uint32Array;
  readonly #values: Float64Array;

  /** `extra` is D, and must be positive. */
  constructor(neighbours: Lists, extra: Float64Array, points: ArrayLike<number>) {
    const size = extra.length;
    const order = Uint32Array.from(dissect([...extra.keys()], neighbours, points));
    const rank = new Uint32Array(size);
    for (const [index, vertex] of order.entries()) rank[vertex] = index;
    const [parent, visited, pattern] = [new Int32Array(size).fill(-1), new Int32Array(size), new Uint32Array(size)];
    const beside = (k: number): Uint32Array =>
      neighbours.entries.subarray(neighbours.starts[order[k]], neighbours.starts[order[k] + 1]);
    /** The columns in which a row of the factor has entries, found by climbing the elimination tree. */
    const reach = (k: number): Uint32Array => {
      let length = 0;
      visited[k] = k;
      for (const other of beside(k)) {
        for (let i = rank[other]; i < k && visited[i] !== k; i = parent[i]) {
          if (parent[i] < 0) parent[i] = k;
          visited[i] = k;
          pattern[length++] = i;
        }
      }
      return pattern.subarray(0, length);
    };
    const starts = new Uint32Array(size + 1);
    for (let k = 0; k < size; k++) for (const i of reach(k)) starts[i + 1]++;
    for (let k = 0; k < size; k++) starts[k + 1] += starts[k] + 1;
    const [rows, values] = [new Uint32Array(starts[size]), new Float64Array(starts[size])];
    const [ends, row] = [starts.map((start) => start + 1), new Float64Array(size)];
    for (let k = 0; k < size; k++) {
      let diagonal = beside(k).length + extra[order[k]];
      for (const other of beside(k)) if (rank[other] < k) row[rank[other]] -= 1;
      for (const i of reach(k).sort()) {
        const entry = row[i] / values[starts[i]];
        row[i] = 0;
        for (let at = starts[i] + 1; at < ends[i]; at++) row[rows[at]] -= values[at] * entry;
        diagonal -= entry * entry;
        rows[ends[i]] = k;
        values[ends[i]++] = entry;
      }
      values[starts[k]] = Math.sqrt(diagonal);
    }
    [this.#order, this.#starts, this.#rows, this.#values] = [order, starts, rows, values];
  }

  /** For three packed right-hand sides at once, which it overwrites. */
  solve(sides: Float64Array): void {
    const order = this.#order;
    const x = new Float64Array(sides.length);
    for (let k = 0; k < order.length; k++)
      for (let axis = 0; axis < 3; axis++) x[3 * k + axis] = sides[3 * order[k] + axis];
    const firsts: number[] = [];
    for (let k = 0; k < order.length; k += this.#isPaired(k) ? 2 : 1) {
      firsts.push(k);
      this.#forward(x, k);
    }
    for (let i = firsts.length - 1; i >= 0; i--) this.#backward(x, firsts[i]);
    for (let k = 0; k < order.length; k++)
      for (let axis = 0; axis < 3; axis++) sides[3 * order[k] + axis] = x[3 * k + axis];
  }

  /** Whether the next column has the same rows, as most have. One pass over those then serves both. */
  #isPaired(k: number): boolean {
    const starts = this.#starts;
    return (
      k + 2 < starts.length &&
      starts[k + 1] - starts[k] === starts[k + 2] - starts[k + 1] + 1 &&
      this.#rows[starts[k] + 1] === k + 1
    );
  }

  #forward(x: Float64Array, k: number): void {
    const starts = this.#starts;
    const rows = this.#rows;
    const values = this.#values;
    const pair = +this.#isPaired(k);
    const last = k + pair;
    for (let i = 3 * k; i < 3 * k + 3; i++) {
      x[i] /= values[starts[k]];
      if (pair) x[i + 3] = (x[i + 3] - values[starts[k] + 1] * x[i]) / values[starts[last]];
    }
    const a = pair * x[3 * k];
    const b = pair * x[3 * k + 1];
    const c = pair * x[3 * k + 2];
    const d = x[3 * last];
    const e = x[3 * last + 1];
    const f = x[3 * last + 2];
    const back = (starts[last] - starts[k] - pair) | 0;
    for (let at = (starts[last] + 1) | 0, end = starts[last + 1] | 0; at < end; at++) {
      const i = (3 * rows[at]) | 0;
      const first = values[at - back];
      const second = values[at];
      x[i] -= first * a + second * d;
      x[i + 1] -= first * b + second * e;
      x[i + 2] -= first * c + second * f;
    }
  }

  #backward(x: Float64Array, k: number): void {
    const starts = this.#starts;
    const rows = this.#rows;
    const values = this.#values;
    const pair = +this.#isPaired(k);
    const last = k + pair;
    const back = (starts[last] - starts[k] - pair) | 0;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    let e = 0;
    let f = 0;
    for (let at = (starts[last] + 1) | 0, end = starts[last + 1] | 0; at < end; at++) {
      const i = (3 * rows[at]) | 0;
      const first = values[at - back];
      const second = values[at];
      a += first * x[i];
      b += first * x[i + 1];
      c += first * x[i + 2];
      d += second * x[i];
      e += second * x[i + 1];
      f += second * x[i + 2];
    }
    for (let axis = 0; axis < 3; axis++) {
      const known = (x[3 * last + axis] - (axis === 0 ? d : axis === 1 ? e : f)) / values[starts[last]];
      x[3 * last + axis] = known;
      if (pair)
        x[3 * k + axis] =
          (x[3 * k + axis] - (axis === 0 ? a : axis === 1 ? b : c) - values[starts[k] + 1] * known) / values[starts[k]];
    }
  }
}
