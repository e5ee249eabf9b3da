import type { Weights } from '../skeleton/body.ts';
import { INDEX, type Measure } from './measures.ts';
import type { Moments } from './moments.ts';
import { cholesky } from './normal.ts';

/** A weighted sum of values that are in the order of `MEASURES`. */
export function sumOf(weights: Weights, values: ArrayLike<number>): number {
  let sum = 0;
  for (const [name, weight] of Object.entries(weights)) sum += weight * values[INDEX[name as Measure]];
  return sum;
}

/** The covariance of a weighted sum with each measure. */
export function covarianceWith(weights: Weights, { covariance }: Moments): number[] {
  return covariance.map((row) => sumOf(weights, row));
}

/** Multiple linear regression of every measure on some known lengths: the mean of the people who have just those. */
export class Regression {
  private readonly moments: Moments;
  private readonly expected: readonly number[];
  private readonly crossed: readonly (readonly number[])[];
  private readonly factor: readonly Float64Array[];

  constructor(moments: Moments, known: readonly Weights[]) {
    this.moments = moments;
    this.expected = known.map((weights) => sumOf(weights, moments.mean));
    this.crossed = known.map((weights) => covarianceWith(weights, moments));
    this.factor = cholesky(known.map((weights) => this.crossed.map((row) => sumOf(weights, row))));
  }

  /** Every measure, from the known values in their order. One that follows from those before it is ignored. */
  predict(values: readonly number[]): number[] {
    const { factor, crossed } = this;
    const pull = this.whitened(values);
    for (let i = pull.length - 1; i >= 0; i--) {
      for (let j = i + 1; j < pull.length; j++) pull[i] -= factor[j][i] * pull[j];
      pull[i] = factor[i][i] > 0 ? pull[i] / factor[i][i] : 0;
    }
    const measures = [...this.moments.mean];
    for (const [i, row] of crossed.entries()) {
      for (let j = 0; j < measures.length; j++) measures[j] += pull[i] * row[j];
    }
    return measures;
  }

  /** The logarithm of how likely these values are, but for a constant. */
  likelihood(values: readonly number[]): number {
    return this.whitened(values).reduce((sum, z, i) => sum - (z * z) / 2 - Math.log(this.factor[i][i] || 1), 0);
  }

  /** How far each value is from what those before it predict, in standard deviations. */
  private whitened(values: readonly number[]): number[] {
    const scores: number[] = [];
    for (const [i, row] of this.factor.entries()) {
      let rest = values[i] - this.expected[i];
      for (let j = 0; j < i; j++) rest -= row[j] * scores[j];
      scores.push(row[i] > 0 ? rest / row[i] : 0);
    }
    return scores;
  }
}
