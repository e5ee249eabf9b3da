// Cubic bases, and what they are as Bézier control points.
import { byIdentity } from '../../geometry/memo.ts';
import type { SplineAxis } from '../../geometry/patches/patch.ts';
import type { Arguments } from '../syntax/arguments.ts';

export interface CubicBasis {
  /** Row by row, from the four control points to the coefficients of t³, t², t and 1. */
  readonly matrix: readonly number[];
  /** Control points from one segment to the next. */
  readonly step: number;
}

const MATRICES = {
  bezier: [-1, 3, -3, 1, 3, -6, 3, 0, -3, 3, 0, 0, 1, 0, 0, 0],
  'b-spline': [-1, 3, -3, 1, 3, -6, 3, 0, -3, 0, 3, 0, 1, 4, 1, 0].map((entry) => entry / 6),
  'catmull-rom': [-1, 3, -3, 1, 2, -5, 4, -1, -1, 0, 1, 0, 0, 2, 0, 0].map((entry) => entry / 2),
  hermite: [2, 1, -2, 1, -3, -2, 3, -1, 0, 1, 0, 0, 1, 0, 0, 0],
  power: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
} as const;

export const BEZIER: CubicBasis = { matrix: MATRICES.bezier, step: 3 };

export function readBasis(args: Arguments, axis: string): CubicBasis {
  const what = `the ${axis} basis`;
  const names = Object.keys(MATRICES) as (keyof typeof MATRICES)[];
  const matrix = typeof args.upcoming === 'string' ? MATRICES[args.choice(what, names)] : [...args.array(what, 16)];
  return { matrix, step: args.integer(`the ${axis} step`, 1) };
}

/** For each Bézier control point of a segment, the weights of the basis's four. */
function bezierWeights({ matrix }: CubicBasis): number[][] {
  const thirds = [
    [0, 0, 0, 3],
    [0, 0, 1, 3],
    [0, 1, 2, 3],
    [3, 3, 3, 3],
  ];
  return thirds.map((row) => [0, 1, 2, 3].map((k) => row.reduce((sum, it, i) => sum + it * matrix[4 * i + k], 0) / 3));
}

/** A row of control points, linear or in a cubic basis, as a chain of Bézier segments. */
export class Chain {
  /** The control points that it was given. */
  readonly count: number;
  readonly segments: number;
  /** The ends of its segments, where varying values lie. */
  readonly joints: number;
  /** Its knots count segments. */
  readonly axis: SplineAxis;
  /** For each Bézier control point, the first of those given that shapes it, and their weights. */
  readonly #recipes: { readonly first: number; readonly weights: readonly number[] }[] = [];

  /** A linear chain has no basis. */
  constructor(count: number, basis: CubicBasis | undefined, isPeriodic: boolean) {
    const step = basis?.step ?? 1;
    const weights = basis ? bezierWeights(basis) : [[1], [0, 1]];
    const order = weights.length;
    const isJoined = [0, 1, 2, 3, 4, 5, 6].every(
      (k) => Math.abs((weights[order - 1][k] ?? 0) - (weights[0][k - step] ?? 0)) < 1e-6,
    );
    this.count = count;
    this.segments = Chain.segmentsOf(count, basis, isPeriodic);
    this.joints = this.segments + (isPeriodic ? 0 : 1);
    const knots: number[] = [];
    for (let segment = 0; segment < this.segments; segment++) {
      for (const row of weights.slice(segment > 0 && isJoined ? 1 : 0)) {
        this.#recipes.push({ first: segment * step, weights: row });
        knots.push(segment);
      }
    }
    this.axis = { order, knots: [...knots, ...weights.map(() => this.segments)] };
  }

  /** It is a whole number of 1 or more if the count suits the basis. */
  static segmentsOf(count: number, basis: CubicBasis | undefined, isPeriodic: boolean): number {
    const step = basis?.step ?? 1;
    return isPeriodic ? count / step : (count - (basis ? 4 : 2)) / step + 1;
  }

  static check(args: Arguments, count: number, basis: CubicBasis | undefined, isPeriodic: boolean): number {
    const segments = Chain.segmentsOf(count, basis, isPeriodic);
    if (Number.isInteger(segments) && segments >= 1) return segments;
    const step = basis?.step ?? 1;
    const least = isPeriodic ? step : basis ? 4 : 2;
    const remedy = `Use ${least}, ${least + step}, ${least + 2 * step} and so on${basis ? ', or another Basis' : ''}.`;
    throw args.error(`a row of ${count} points does not make whole segments with a step of ${step}.`, remedy);
  }

  /** The Bézier control points of rows that follow each other, with `width` numbers for each point. */
  convert(values: Float64Array, width: number): Float64Array {
    const { count } = this;
    const converted = new Float64Array((values.length / count) * this.#recipes.length);
    for (let row = 0, to = 0; row < values.length; row += count * width) {
      for (const { first, weights } of this.#recipes) {
        for (let i = 0; i < weights.length; i++) {
          if (weights[i] === 0) continue;
          const from = row + width * ((first + i) % count);
          for (let k = 0; k < width; k++) converted[to + k] += weights[i] * values[from + k];
        }
        to += width;
      }
    }
    return converted;
  }
}

const LINEAR = {};
const chainsOf = byIdentity((_: object) => new Map<number, Chain>());
/** Longer chains are seldom asked for twice. */
const LONGEST_KEPT = 100;

export function chainOf(count: number, basis: CubicBasis | undefined, isPeriodic: boolean): Chain {
  const [chains, key] = [chainsOf(basis ?? LINEAR), isPeriodic ? -count : count];
  const chain = chains.get(key) ?? new Chain(count, basis, isPeriodic);
  if (count <= LONGEST_KEPT) chains.set(key, chain);
  return chain;
}
