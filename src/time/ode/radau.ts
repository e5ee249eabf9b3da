// Radau IIA of order 5, after Hairer and Wanner: the cubic whose slope matches the rate at three nodes, found by
// Newton's method. It damps whatever decays faster than the step, however fast.
import { LuSolver } from '../../math/lu.ts';
import type { Method, Trial } from './system.ts';

const ROOT_6 = Math.sqrt(6);
const NODES = [(4 - ROOT_6) / 10, (4 + ROOT_6) / 10, 1];
const WEIGHTS = [
  [(88 - 7 * ROOT_6) / 360, (296 - 169 * ROOT_6) / 1800, (-2 + 3 * ROOT_6) / 225],
  [(296 + 169 * ROOT_6) / 1800, (88 + 7 * ROOT_6) / 360, (-2 - 3 * ROOT_6) / 225],
  [(16 - ROOT_6) / 36, (16 + ROOT_6) / 36, 1 / 9],
];
const ERROR_WEIGHTS = [(-13 - 7 * ROOT_6) / 3, (-13 + 7 * ROOT_6) / 3, -1 / 3];
/** The real eigenvalue of the inverse of the weights. */
const EIGENVALUE = 3 + 3 ** (2 / 3) - 3 ** (1 / 3);
const MOST_ITERATIONS = 10;

/** Its matrices take memory by the square of this. */
export const MOST_STIFF_NUMBERS = 600;

/** The method for stiff systems. */
export class Radau implements Method {
  readonly order = 4;
  readonly slack = 30;
  readonly #jacobian: Float64Array;
  readonly #newton: LuSolver;
  readonly #filter: LuSolver;
  /** The change by each node. A number's three lie together, so that a banded system stays banded. */
  readonly #changes: Float64Array;
  readonly #correction: Float64Array;
  readonly #state: Float64Array;
  readonly #rates: Float64Array[];

  constructor(size: number) {
    this.#jacobian = new Float64Array(size * size);
    this.#newton = new LuSolver(3 * size);
    this.#filter = new LuSolver(size);
    this.#changes = new Float64Array(3 * size);
    this.#correction = new Float64Array(3 * size);
    this.#state = new Float64Array(size);
    this.#rates = NODES.map(() => new Float64Array(size));
  }

  attempt(trial: Trial): void {
    const { h, y, rate, end, error } = trial;
    this.#measureJacobian(trial);
    const isSolved = this.#factor(h, y.length) && this.#iterate(trial);
    for (let i = 0; i < y.length; i++) {
      const sum = ERROR_WEIGHTS.reduce((total, weight, node) => total + weight * this.#changes[3 * i + node], 0);
      end[i] = y[i] + this.#changes[3 * i + 2];
      error[i] = isSolved ? rate[i] + sum / h : Number.NaN;
    }
    this.#filter.solve(error);
  }

  writeTerms({ y: { length: size } }: Trial, terms: Float64Array): void {
    for (let i = 0; i < size; i++) {
      const whole = this.#changes[3 * i + 2];
      const [early, late] = [0, 1].map(
        (node) => (this.#changes[3 * i + node] / NODES[node] - whole) / (1 - NODES[node]),
      );
      const slope = (late - early) / (NODES[1] - NODES[0]);
      terms[i] = whole;
      terms[size + i] = early - slope * NODES[0];
      terms[2 * size + i] = slope;
    }
  }

  stiffness({ h, y }: Trial): number {
    let most = 0;
    for (let row = 0; row < this.#jacobian.length; row += y.length) {
      most = Math.max(
        most,
        this.#jacobian.subarray(row, row + y.length).reduce((sum, item) => sum + Math.abs(item), 0),
      );
    }
    return h * most;
  }

  #measureJacobian(trial: Trial): void {
    const { t, h, y, rate, sizes } = trial;
    const [state, nudged] = [this.#state, this.#rates[0]];
    const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
    state.set(y);
    for (let j = 0; j < y.length; j++) {
      state[j] = y[j] + 1e-8 * (Math.max(Math.abs(y[j]), 1e-3 * sizes[j]) || Math.abs(h * rate[j]) || largest || 1);
      trial.rateAt(t, state, nudged);
      for (let i = 0; i < y.length; i++)
        this.#jacobian[i * y.length + j] = (nudged[i] - rate[i]) / (state[j] - y[j]) || 0;
      state[j] = y[j];
    }
  }

  #factor(h: number, size: number): boolean {
    const [newton, filter] = [this.#newton.matrix.fill(0), this.#filter.matrix];
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) {
        const slope = this.#jacobian[i * size + j];
        filter[i * size + j] = (i === j ? EIGENVALUE / h : 0) - slope;
        if (slope === 0 && i !== j) continue;
        for (let a = 0; a < 3; a++) {
          const row = (3 * i + a) * 3 * size + 3 * j;
          for (let b = 0; b < 3; b++) newton[row + b] = Number(i === j && a === b) - h * WEIGHTS[a][b] * slope;
        }
      }
    }
    return this.#newton.factor() && this.#filter.factor();
  }

  /** Whether Newton's method converged. */
  #iterate(trial: Trial): boolean {
    const { sizes, tolerance } = trial;
    const [changes, correction] = [this.#changes.fill(0), this.#correction];
    for (let iteration = 0, before = Infinity; iteration < MOST_ITERATIONS; iteration++) {
      this.#measureResidual(trial);
      this.#newton.solve(correction);
      let largest = 0;
      for (let k = 0; k < changes.length; k++) changes[k] += correction[k];
      for (let k = 0; k < changes.length; k++) {
        const i = Math.floor(k / 3);
        const size = Math.max(sizes[i], Math.abs(changes[k]), Math.abs(changes[3 * i + 2]));
        if (correction[k] !== 0) largest = Math.max(largest, Math.abs(correction[k]) / size);
      }
      if (largest <= Math.max(0.1 * tolerance, 1e-14)) return true;
      if (!(largest < before || iteration < 3)) return false;
      before = largest;
    }
    return false;
  }

  #measureResidual(trial: Trial): void {
    const { t, h, y } = trial;
    const [first, second, third] = this.#rates;
    for (let node = 0; node < 3; node++) {
      for (let i = 0; i < y.length; i++) this.#state[i] = y[i] + this.#changes[3 * i + node];
      trial.rateAt(t + NODES[node] * h, this.#state, this.#rates[node]);
    }
    for (let k = 0; k < this.#changes.length; k++) {
      const [i, weights] = [Math.floor(k / 3), WEIGHTS[k % 3]];
      this.#correction[k] =
        h * (weights[0] * first[i] + weights[1] * second[i] + weights[2] * third[i]) - this.#changes[k];
    }
  }
}
