/** Solves square linear systems by Gaussian elimination with partial pivoting. Banded ones are quick: zeros are skipped. */
export class LuSolver {
  readonly size: number;
  /** Row by row. Fill it, then call `factor`, which overwrites it. */
  readonly matrix: Float64Array;
  readonly #pivots: Int32Array;

  constructor(size: number) {
    this.size = size;
    this.matrix = new Float64Array(size * size);
    this.#pivots = new Int32Array(size);
  }

  /** Whether the matrix has an inverse. */
  factor(): boolean {
    const { size, matrix } = this;
    for (let k = 0; k < size; k++) {
      const top = k * size;
      this.#pivot(k);
      if (!(Math.abs(matrix[top + k]) > 0)) return false;
      let end = size;
      while (matrix[top + end - 1] === 0) end--;
      for (let row = top + size; row < matrix.length; row += size) {
        if (matrix[row + k] === 0) continue;
        const factor = matrix[row + k] / matrix[top + k];
        matrix[row + k] = factor;
        for (let j = k + 1; j < end; j++) matrix[row + j] -= factor * matrix[top + j];
      }
    }
    return true;
  }

  /** Replaces a right-hand side by the solution. */
  solve(vector: Float64Array): void {
    const { size, matrix } = this;
    for (let i = 0; i < size; i++) {
      let sum = vector[this.#pivots[i]];
      vector[this.#pivots[i]] = vector[i];
      for (let j = 0; j < i; j++) sum -= matrix[i * size + j] * vector[j];
      vector[i] = sum;
    }
    for (let i = size - 1; i >= 0; i--) {
      let sum = vector[i];
      for (let j = i + 1; j < size; j++) sum -= matrix[i * size + j] * vector[j];
      vector[i] = sum / matrix[i * size + i];
    }
  }

  #pivot(k: number): void {
    const { size, matrix } = this;
    let best = k;
    for (let i = k + 1; i < size; i++) if (Math.abs(matrix[i * size + k]) > Math.abs(matrix[best * size + k])) best = i;
    this.#pivots[k] = best;
    if (best === k) return;
    const row = matrix.slice(k * size, (k + 1) * size);
    matrix.copyWithin(k * size, best * size, (best + 1) * size);
    matrix.set(row, best * size);
  }
}
