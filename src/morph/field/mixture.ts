import { clamp } from '../../math/scalar.ts';
import type { Weights } from '../blend/weights.ts';
import type { Lattice } from './lattice.ts';
import { Pacing } from './pacing.ts';

/**
 * The blend of some distance fields. Their plain mean would lose a thin limb all at once, at the very start. So it is
 * swollen where the fields disagree, by just enough that the limb draws in from its tip.
 */
export class Mixture {
  readonly #lattice: Lattice;
  readonly #fields: readonly Float32Array[];
  readonly #swellings: readonly { readonly a: number; readonly b: number; readonly values: Float32Array }[];
  readonly #sum: Float32Array;
  /** Several targets have no one path to be paced along. */
  readonly #pacing: Pacing | undefined;

  constructor(lattice: Lattice, fields: readonly Float32Array[]) {
    this.#lattice = lattice;
    this.#fields = fields;
    this.#sum = new Float32Array(lattice.count);
    this.#swellings = fields.flatMap((_, b) =>
      fields.slice(0, b).map((_, a) => ({ a, b, values: swellingOf(fields[a], fields[b]) })),
    );
    this.#pacing =
      fields.length === 2 ? new Pacing(fields[0], fields[1], this.#swellings[0].values, lattice) : undefined;
  }

  /** The same array each time. */
  at(weights: Weights): Float32Array {
    if (!this.#pacing) return this.#blend(weights);
    const time = this.#pacing.timeOf(weights[1]);
    const amount = clamp(time, 0, 1);
    const values = this.#blend([1 - amount, amount]);
    this.#pacing.apply(values, time);
    return values;
  }

  #blend(weights: Weights): Float32Array {
    const sum = this.#sum.fill(0);
    const terms = [
      ...this.#fields.map((values, side) => ({ values, weight: weights[side] })),
      ...this.#swellings.map(({ a, b, values }) => ({ values, weight: -weights[a] * weights[b] })),
    ].filter(({ weight }) => weight !== 0);
    for (let i = 0; i < terms.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => terms[i + k] ?? { values: sum, weight: 0 });
      addThree(sum, a, b, c);
    }
    this.#closeBorder();
    return sum;
  }

  #closeBorder(): void {
    const { across, cell, strides } = this.#lattice;
    for (let axis = 0; axis < 3; axis++) {
      const [out, u, v] = [0, 1, 2].map((k) => strides[(axis + k) % 3]);
      for (let i = 0; i < 2 * across * across; i++) {
        const at = (i & 1) * (across - 1) * out + ((i >> 1) % across) * u + Math.floor((i >> 1) / across) * v;
        if (!(this.#sum[at] > cell)) this.#sum[at] = cell;
      }
    }
  }
}

interface Term {
  readonly values: Float32Array;
  readonly weight: number;
}

/** Two sides have three terms, and one pass over memory is quicker than three. */
function addThree(
  sum: Float32Array,
  { values: a, weight: u }: Term,
  { values: b, weight: v }: Term,
  { values: c, weight: w }: Term,
): void {
  for (let at = 0; at < sum.length; at++) sum[at] += u * a[at] + v * b[at] + w * c[at];
}

/** The share of the way over which a limb draws in. Shapes with little in common take all of it, and so never vanish. */
const LEAST_DELAY = 0.4;

function swellingOf(a: Float32Array, b: Float32Array): Float32Array {
  let [furthest, inA, inB, inBoth] = [1e-6, 0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    if (a[at] < 0) inA++;
    if (b[at] < 0) inB++;
    if (a[at] < 0 && b[at] < 0) inBoth++;
    if (a[at] < 0 || b[at] < 0) furthest = Math.max(furthest, a[at], b[at]);
  }
  const delay = 1 - (1 - LEAST_DELAY) * Math.min(1, (2 * inBoth) / Math.min(inA, inB));
  const soft = furthest / 8;
  const swelling = new Float32Array(a.length);
  for (let at = 0; at < a.length; at++) {
    const gap = Math.min(furthest, Math.sqrt((a[at] - b[at]) * (a[at] - b[at]) + soft * soft));
    swelling[at] = gap / (1 - delay * (1 - gap / furthest));
  }
  return swelling;
}
