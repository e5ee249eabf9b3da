import { checkInteger, mustBe } from '../../math/check.ts';

/** Numbers on a regular grid of any dimensions, such as a height field or a density. */
export class Grid {
  /** The length along each index: rows, then columns, for a flat grid. */
  readonly shape: readonly number[];
  /** The last index runs fastest, as in NumPy. NaN is a gap. */
  readonly values: Float64Array;
  /** The coordinates along each index, where the file has them. */
  readonly axes: readonly Float64Array[] | undefined;
  #range: readonly [number, number] | undefined;

  /** @internal */
  constructor(shape: readonly number[], values: Float64Array, axes?: readonly Float64Array[]) {
    this.shape = shape;
    this.values = values;
    this.axes = axes;
  }

  /** The least and the greatest of its finite values. */
  get range(): readonly [min: number, max: number] {
    if (!this.#range) {
      let [min, max] = [Infinity, -Infinity];
      for (const value of this.values) {
        if (value < min && value > -Infinity) min = value;
        if (value > max && value < Infinity) max = value;
      }
      this.#range = min <= max ? [min, max] : [Number.NaN, Number.NaN];
    }
    return this.#range;
  }

  /** The value at whole indices, counted from 0. */
  at(...indices: number[]): number {
    const { shape } = this;
    if (indices.length !== shape.length)
      throw mustBe('at: the number of indices', String(shape.length), indices.length);
    let offset = 0;
    for (const [axis, length] of shape.entries()) {
      offset = offset * length + checkInteger('at: each index', indices[axis], 0, length - 1);
    }
    return this.values[offset];
  }

  /** One layer along the first index, such as one time of an array of times, rows and columns. */
  layer(index: number): Grid {
    const [count, ...shape] = this.shape;
    const size = this.values.length / count;
    const start = size * checkInteger('layer: the index', index, 0, count - 1);
    return new Grid(shape, this.values.subarray(start, start + size), this.axes?.slice(1));
  }
}
