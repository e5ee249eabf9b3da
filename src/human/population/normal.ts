import { TAU } from '../../math/scalar.ts';

/** The share of a standard normal distribution that lies below `z`, from its Taylor series. */
export function normalShare(z: number): number {
  if (Math.abs(z) > 8) return z > 0 ? 1 : 0;
  let [sum, term] = [z, z];
  for (let n = 3; Math.abs(term) > 1e-17 * Math.abs(sum); n += 2) {
    term *= (z * z) / n;
    sum += term;
  }
  return 0.5 + (sum * Math.exp((-z * z) / 2)) / Math.sqrt(TAU);
}

/** Where a rising function has a value, between two bounds. */
export function invert(rising: (x: number) => number, value: number, least: number, most: number): number {
  let [low, high] = [least, most];
  for (let step = 0; step < 48; step++) {
    const middle = (low + high) / 2;
    if (rising(middle) < value) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The `z` below which a share of a standard normal distribution lies. Newton's method from 0 never overshoots it. */
export function normalQuantile(share: number): number {
  let z = 0;
  for (let step = 0; step < 40; step++) {
    const change = (share - normalShare(z)) * Math.sqrt(TAU) * Math.exp((z * z) / 2);
    z += change;
    if (Math.abs(change) < 1e-7) break;
  }
  return z;
}

/** The lower triangle whose product with its transpose is a covariance matrix. A dependent row gets no spread of its own. */
export function cholesky(matrix: readonly (readonly number[])[]): Float64Array[] {
  const rows = matrix.map((_, i) => new Float64Array(i + 1));
  for (const [i, row] of rows.entries()) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i][j];
      for (let k = 0; k < j; k++) rest -= row[k] * rows[j][k];
      if (j < i) row[j] = rows[j][j] > 0 ? rest / rows[j][j] : 0;
      else row[j] = rest > 1e-10 * matrix[i][i] ? Math.sqrt(rest) : 0;
    }
  }
  return rows;
}
