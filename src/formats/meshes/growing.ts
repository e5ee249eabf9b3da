/** A typed array that grows as numbers are added. */
export class Growing<T extends Float32Array | Float64Array | Uint32Array | Int32Array> {
  values: T;
  length = 0;
  readonly #type: new (
    length: number,
  ) => T;

  constructor(type: new (length: number) => T) {
    this.#type = type;
    this.values = new type(96);
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const longer = new this.#type(2 * this.length);
      longer.set(this.values);
      this.values = longer;
    }
    this.values[this.length++] = value;
  }

  finish(): T {
    return this.values.slice(0, this.length) as T;
  }
}
