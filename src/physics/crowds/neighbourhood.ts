/** No more than these are looked at, which keeps a dense crowd's cost linear. */
const MOST_NEIGHBOURS = 32;
/** Its own cell comes first. */
const NEARBY = [0, -1, 1];

/** Finds the points within a distance of one, through a hashed grid. */
export class Neighbourhood {
  /** What `around` last found. */
  readonly found: Int32Array = new Int32Array(MOST_NEIGHBOURS);
  readonly distances: Float64Array = new Float64Array(MOST_NEIGHBOURS);
  /** The first point in each bucket, and the one after each point; -1 ends a list. */
  readonly #heads: Int32Array;
  readonly #next: Int32Array;
  #range = 1;

  constructor(count: number) {
    this.#heads = new Int32Array(2 ** Math.ceil(Math.log2(4 * count + 1024)));
    this.#next = new Int32Array(count);
  }

  #bucket(x: Float32Array, i: number, dx: number, dy: number, dz: number): number {
    const a = Math.imul(Math.floor(x[3 * i] / this.#range) + dx, 73856093);
    const b = Math.imul(Math.floor(x[3 * i + 1] / this.#range) + dy, 19349663);
    const c = Math.imul(Math.floor(x[3 * i + 2] / this.#range) + dz, 83492791);
    return (a + b + c) & (this.#heads.length - 1);
  }

  sort(x: Float32Array, range: number): void {
    this.#range = range;
    this.#heads.fill(-1);
    for (let i = 0; i < this.#next.length; i++) {
      const bucket = this.#bucket(x, i, 0, 0, 0);
      this.#next[i] = this.#heads[bucket];
      this.#heads[bucket] = i;
    }
  }

  /** Fills `found` and `distances`, and gives how many there are. */
  around(x: Float32Array, i: number): number {
    let count = 0;
    for (let cell = 0; cell < 27; cell++) {
      const bucket = this.#bucket(x, i, NEARBY[cell % 3], NEARBY[((cell / 3) | 0) % 3], NEARBY[(cell / 9) | 0]);
      for (let j = this.#heads[bucket]; j >= 0; j = this.#next[j]) {
        const squared =
          (x[3 * j] - x[3 * i]) ** 2 + (x[3 * j + 1] - x[3 * i + 1]) ** 2 + (x[3 * j + 2] - x[3 * i + 2]) ** 2;
        if (squared === 0 || squared > this.#range * this.#range) continue;
        this.found[count] = j;
        this.distances[count] = Math.sqrt(squared);
        if (++count === MOST_NEIGHBOURS) return count;
      }
    }
    return count;
  }
}
