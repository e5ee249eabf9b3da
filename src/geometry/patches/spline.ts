import { clamp } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import type { SplineAxis } from './patch.ts';

/** A stretch between two knots, on which a spline is one polynomial. */
export interface Span {
  /** The index of its first knot. */
  readonly knot: number;
  readonly range: Vec2;
}

export function controlCount({ order, knots }: SplineAxis): number {
  return knots.length - order;
}

export function spansOf(axis: SplineAxis): Span[] {
  const { order, knots, range: [least, most] = [-Infinity, Infinity] } = axis;
  const spans: Span[] = [];
  for (let knot = order - 1; knot < controlCount(axis); knot++) {
    const range = [Math.max(least, knots[knot]), Math.min(most, knots[knot + 1])] as const;
    if (range[0] < range[1]) spans.push({ knot, range });
  }
  return spans;
}

/** The weights of the `order` control points that shape a span, and their derivatives, by de Boor's recurrence. */
export class Basis {
  readonly weights: Float64Array;
  readonly slopes: Float64Array;
  readonly #axis: SplineAxis;
  #x = Number.NaN;
  #knot = -1;

  constructor(axis: SplineAxis) {
    this.#axis = axis;
    this.weights = new Float64Array(axis.order);
    this.slopes = new Float64Array(axis.order);
  }

  /** Fills in the weights at a parameter, and gives the index of the first control point. */
  evaluate({ knot }: Span, x: number): number {
    const { weights, slopes } = this;
    const { order, knots } = this.#axis;
    // Grids ask for one parameter all along a row.
    if (x === this.#x && knot === this.#knot) return knot + 1 - order;
    this.#x = x;
    this.#knot = knot;
    weights[0] = 1;
    for (let degree = 1; degree < order; degree++) {
      let carried = 0;
      let carriedSlope = 0;
      for (let i = 0; i < degree; i++) {
        const left = knots[knot + i + 1 - degree];
        const right = knots[knot + i + 1];
        const share = weights[i] / (right - left);
        weights[i] = carried + (right - x) * share;
        slopes[i] = carriedSlope - degree * share;
        carried = (x - left) * share;
        carriedSlope = degree * share;
      }
      weights[degree] = carried;
      slopes[degree] = carriedSlope;
    }
    return knot + 1 - order;
  }
}

/** Evenly spaced knots from 0 to 1 that take a spline through its first and last control points. */
export function clampedKnots(count: number, order: number): number[] {
  return Array.from({ length: count + order }, (_, i) => clamp((i - order + 1) / (count - order + 1), 0, 1));
}
