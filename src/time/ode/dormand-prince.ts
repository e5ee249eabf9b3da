import { DENSE, FIFTH_ORDER_ERROR, NODES, THIRD_ORDER_ERROR, WEIGHTS } from './dormand-prince-tableau.ts';
import type { Method, Trial } from './system.ts';

const RESULT = 12;

/** The explicit method, of order 8. */
export class DormandPrince implements Method {
  readonly order = 8;
  readonly slack = 1;
  readonly #rates: Float64Array[];
  readonly #stage: Float64Array;
  /** The last stage before the result, which is at the same time. */
  readonly #nearEnd: Float64Array;

  constructor(size: number) {
    this.#rates = NODES.map(() => new Float64Array(size));
    this.#stage = new Float64Array(size);
    this.#nearEnd = new Float64Array(size);
  }

  attempt(trial: Trial): void {
    const { h, error } = trial;
    this.#rates[0].set(trial.rate);
    for (let stage = 1; stage < RESULT - 1; stage++) this.#evaluate(trial, stage, this.#stage);
    this.#evaluate(trial, RESULT - 1, this.#nearEnd);
    this.#evaluate(trial, RESULT, trial.end);
    const third = this.#stage;
    this.#weigh(FIFTH_ORDER_ERROR, h, error);
    this.#weigh(THIRD_ORDER_ERROR, h, third);
    for (let i = 0; i < error.length; i++) {
      const ratio = error[i] === 0 ? 0 : third[i] / error[i];
      error[i] = Number.isFinite(this.#rates[RESULT][i]) ? error[i] / Math.sqrt(1 + 0.01 * ratio * ratio) : Number.NaN;
    }
  }

  writeTerms(trial: Trial, terms: Float64Array): void {
    const { h, y, end, rate } = trial;
    const size = y.length;
    for (let stage = RESULT + 1; stage < NODES.length; stage++) this.#evaluate(trial, stage, this.#stage);
    for (let i = 0; i < size; i++) {
      const change = end[i] - y[i];
      terms[i] = change;
      terms[size + i] = h * rate[i] - change;
      terms[2 * size + i] = 2 * change - h * (rate[i] + this.#rates[RESULT][i]);
    }
    for (let row = 0; row < DENSE.length; row++) {
      this.#weigh(DENSE[row], h, this.#stage);
      terms.set(this.#stage, (3 + row) * size);
    }
  }

  stiffness({ h, end, sizes }: Trial): number {
    let [rateGap, stateGap] = [0, 0];
    for (let i = 0; i < end.length; i++) {
      if (sizes[i] === 0) continue;
      rateGap += ((this.#rates[RESULT][i] - this.#rates[RESULT - 1][i]) / sizes[i]) ** 2;
      stateGap += ((end[i] - this.#nearEnd[i]) / sizes[i]) ** 2;
    }
    return stateGap > 0 ? h * Math.sqrt(rateGap / stateGap) : 0;
  }

  /** The greatest rate of one number in the last attempt. */
  fastestRate(index: number): number {
    return this.#rates.slice(0, RESULT + 1).reduce((most, rates) => Math.max(most, Math.abs(rates[index])), 0);
  }

  #evaluate(trial: Trial, stage: number, state: Float64Array): void {
    const { t, h, y } = trial;
    this.#weigh(WEIGHTS[stage], h, state);
    for (let i = 0; i < y.length; i++) state[i] += y[i];
    trial.rateAt(t + NODES[stage] * h, state, this.#rates[stage]);
  }

  #weigh(weights: readonly number[], h: number, out: Float64Array): void {
    const size = out.length;
    for (let i = 0; i < size; i++) out[i] = 0;
    for (let stage = 0; stage < weights.length; stage++) {
      const weight = h * weights[stage];
      const rates = this.#rates[stage];
      if (weight !== 0) for (let i = 0; i < size; i++) out[i] += weight * rates[i];
    }
  }
}
