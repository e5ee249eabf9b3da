/** A map from pairs of vertices, in either order, to a vertex. It holds millions, where a Map would be too slow. */
export class EdgeTable {
  /** Three integers for each entry: the two ends, and the value plus one. */
  #entries: Int32Array;
  #count = 0;

  /** It grows past what is expected, but that takes time. */
  constructor(expected = 0) {
    this.#entries = new Int32Array(3 * 2 ** Math.ceil(Math.log2(1024 + 3 * expected)));
  }

  /** The value for an edge. If it has none, it takes `fresh`. */
  claim(a: number, b: number, fresh: number): number {
    const entries = this.#entries;
    const mask = entries.length / 3 - 1;
    const low = Math.min(a, b);
    const high = Math.max(a, b);
    // Edges that were made at much the same time stay near each other in memory.
    let slot = (2 * high + (Math.imul(low, 0x9e3779b1) >>> 26)) & mask;
    for (let step = 1; entries[3 * slot + 2] !== 0; slot = (slot + step++) & mask) {
      if (entries[3 * slot] === low && entries[3 * slot + 1] === high) return entries[3 * slot + 2] - 1;
    }
    entries[3 * slot] = low;
    entries[3 * slot + 1] = high;
    entries[3 * slot + 2] = fresh + 1;
    if (2 * ++this.#count > mask) this.#grow();
    return fresh;
  }

  #grow(): void {
    const old = this.#entries;
    this.#entries = new Int32Array(2 * old.length);
    this.#count = 0;
    for (let at = 0; at < old.length; at += 3) if (old[at + 2] !== 0) this.claim(old[at], old[at + 1], old[at + 2] - 1);
  }
}
