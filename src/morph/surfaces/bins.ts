import * as box from '../../math/bounds.ts';
import { clamp } from '../../math/scalar.ts';
import { type Lists, packLists } from './topology.ts';

const MOST_CELLS_ACROSS = 96;

/** The box around each triangle, as six numbers, grown by what `margin` says. */
export function boxesOf(
  points: ArrayLike<number>,
  indices: Uint32Array,
  margin: (triangle: number) => number = () => 0,
): Float64Array {
  const boxes = new Float64Array(2 * indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    const grown = margin(at / 3);
    for (let k = 0; k < 3; k++) {
      const [a, b, c] = [points[3 * indices[at] + k], points[3 * indices[at + 1] + k], points[3 * indices[at + 2] + k]];
      boxes[2 * at + k] = Math.min(a, b, c) - grown;
      boxes[2 * at + 3 + k] = Math.max(a, b, c) + grown;
    }
  }
  return boxes;
}

/** Boxes sorted into the cells of a grid, to find those near a place. */
export class Bins {
  readonly #boxes: Float64Array;
  readonly #across: number;
  readonly #origin: readonly number[];
  readonly #scale: readonly number[];
  readonly #lists: Lists;
  /** The last search that met each box. */
  readonly #seen: Uint32Array;
  #searches = 0;

  constructor(boxes: Float64Array) {
    const [count, bounds] = [boxes.length / 6, box.ofPoints(boxes)];
    let girth = 0;
    for (let at = 0; at < boxes.length; at += 6)
      for (let k = 0; k < 3; k++) girth += (boxes[at + 3 + k] - boxes[at + k]) / 3;
    // Cells are about as large as the boxes, so that each box lies in few of them.
    this.#across = clamp(Math.round((count * box.diagonal(bounds)) / (2 * girth)) || 1, 1, MOST_CELLS_ACROSS);
    this.#boxes = boxes;
    this.#origin = bounds[0];
    this.#scale = box.size(bounds).map((side) => this.#across / (side || 1));
    this.#seen = new Uint32Array(count);
    this.#lists = packLists(this.#across ** 3, (add) => {
      for (let i = 0; i < count; i++) this.#cells(boxes, 6 * i, (cell) => add(cell, i));
    });
  }

  #cellOf(x: number, axis: number): number {
    return clamp(Math.floor((x - this.#origin[axis]) * this.#scale[axis]), 0, this.#across - 1);
  }

  #cells(boxes: ArrayLike<number>, at: number, visit: (cell: number) => void): void {
    const [left, right] = [this.#cellOf(boxes[at], 0), this.#cellOf(boxes[at + 3], 0)];
    const [low, high] = [this.#cellOf(boxes[at + 1], 1), this.#cellOf(boxes[at + 4], 1)];
    for (let k = this.#cellOf(boxes[at + 2], 2), last = this.#cellOf(boxes[at + 5], 2); k <= last; k++) {
      for (let j = low; j <= high; j++)
        for (let i = left; i <= right; i++) visit((k * this.#across + j) * this.#across + i);
    }
  }

  /** Visits, once each, the boxes that meet the one at index `which` of `others`. */
  meeting(others: ArrayLike<number>, which: number, visit: (index: number) => void): void {
    const [boxes, { starts, entries }, search, at] = [this.#boxes, this.#lists, ++this.#searches, 6 * which];
    this.#cells(others, at, (cell) => {
      for (let entry = starts[cell]; entry < starts[cell + 1]; entry++) {
        const index = entries[entry];
        if (this.#seen[index] === search) continue;
        this.#seen[index] = search;
        let axis = 0;
        while (
          axis < 3 &&
          boxes[6 * index + axis] <= others[at + 3 + axis] &&
          boxes[6 * index + 3 + axis] >= others[at + axis]
        )
          axis++;
        if (axis === 3) visit(index);
      }
    });
  }
}
