/** Means and covariances of all the measures, in the order of `MEASURES`. */
export interface Moments {
  readonly count: number;
  readonly mean: readonly number[];
  /** Square and symmetric. */
  readonly covariance: readonly (readonly number[])[];
}

/** The sample means and covariances of two or more rows. */
export function momentsOf(rows: readonly ArrayLike<number>[]): Moments {
  const size = rows[0].length;
  const mean = Array.from({ length: size }, (_, i) => rows.reduce((sum, row) => sum + row[i], 0) / rows.length);
  const sums = mean.map(() => new Float64Array(size));
  const centred = new Float64Array(size);
  for (const row of rows) {
    for (let i = 0; i < size; i++) {
      centred[i] = row[i] - mean[i];
      const sum = sums[i];
      for (let j = 0; j <= i; j++) sum[j] += centred[i] * centred[j];
    }
  }
  const covariance = mean.map((_, i) => mean.map((_, j) => (j <= i ? sums[i][j] : sums[j][i]) / (rows.length - 1)));
  return { count: rows.length, mean, covariance };
}
