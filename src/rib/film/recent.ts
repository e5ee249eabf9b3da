/** Keeps what the last few frames have used, so that a long film does not fill the memory with its triangles. */
export class Recent<K, V> {
  #frame: unknown;
  #current = new Map<K, V>();
  #earlier = new Map<K, V>();

  /** `frame` is anything that stands for the frame that is being drawn. */
  get(key: K, frame: unknown, make: (key: K) => V): V {
    if (frame !== this.#frame) [this.#frame, this.#earlier, this.#current] = [frame, this.#current, new Map()];
    const value = this.#current.get(key) ?? this.#earlier.get(key) ?? make(key);
    this.#current.set(key, value);
    return value;
  }
}
