import { nice } from 'd3-array';
import type { Vec2 } from '../math/vec3.ts';
import { type Scale, valueAlong } from './scale.ts';

/** The share of their span that is left clear beyond values. */
const MARGIN = 0.05;
/** Values that differ by less than this share of their size differ only by rounding. */
const ROUNDING = 1e-12;

/** The values seen along one scale, from which its range is found. */
export class Extent {
  readonly log: boolean;
  /** Whether it was given values that a log scale cannot show. */
  hasLostValues = false;
  #least = Infinity;
  #most = -Infinity;
  #firstEdge = Infinity;
  #lastEdge = -Infinity;

  constructor(log = false) {
    this.log = log;
  }

  get isEmpty(): boolean {
    return this.#least > this.#most;
  }

  /** Whether it has taken in two different values. */
  get hasLength(): boolean {
    return Math.min(this.#least, this.#firstEdge) < Math.max(this.#most, this.#lastEdge);
  }

  /** Takes in a value that wants some room around it. */
  add(value: number): void {
    if (!Number.isFinite(value)) return;
    if (this.log && value <= 0) {
      this.hasLostValues = true;
      return;
    }
    if (value < this.#least) this.#least = value;
    if (value > this.#most) this.#most = value;
  }

  addAll(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) this.add(values[i]);
  }

  merge(other: Extent): void {
    this.addAll([other.#least, other.#most]);
    this.hasLostValues ||= other.hasLostValues;
  }

  /** Takes in a value at which the scale may end, such as the foot of a bar or the side of a heat map. */
  addEdge(value: number): void {
    if (!Number.isFinite(value) || (this.log && value <= 0)) return;
    this.#firstEdge = Math.min(this.#firstEdge, value);
    this.#lastEdge = Math.max(this.#lastEdge, value);
  }

  /** From the least to the greatest. It has some length, even if all values were one. */
  exact(fallback: Vec2): Vec2 {
    const [low, high] = [Math.min(this.#least, this.#firstEdge), Math.max(this.#most, this.#lastEdge)];
    if (low > high) return fallback;
    if (high - low > ROUNDING * Math.abs(high)) return [low, high];
    const reach = Math.abs(high) / 2 || 1;
    return this.log ? [low / 3, high * 3] : [low - reach, high + reach];
  }

  /** The same, widened by a hair where that lets it end on round numbers. */
  tidy(fallback: Vec2): Vec2 {
    return this.log ? this.exact(fallback) : nice(...this.exact(fallback), 50);
  }

  /** The same with a margin, except at an edge that no value passes. `rounds` also ends it on round numbers. */
  roomy(fallback: Vec2, rounds: boolean): Vec2 {
    const range = this.exact(fallback);
    if (this.isEmpty) return range;
    const scale: Scale = { range, log: this.log };
    const margin = rounds ? MARGIN / 2 : MARGIN;
    const wide: Vec2 = [valueAlong(scale, -margin), valueAlong(scale, 1 + margin)];
    const [low, high] = rounds && !this.log ? nice(...wide, 20) : wide;
    return [this.#firstEdge === range[0] ? range[0] : low, this.#lastEdge === range[1] ? range[1] : high];
  }
}
