import { randomAt } from '../../math/random.ts';
import { clamp, TAU } from '../../math/scalar.ts';
import { INDEX, MEASURES, type Measures, measuresFrom } from './measures.ts';
import type { Moments } from './moments.ts';
import { cholesky, normalQuantile } from './normal.ts';

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
/** Stature first, so that one random number decides it alone. */
const ORDER = [INDEX.stature, ...MEASURES.map((_, i) => i).filter((i) => i !== INDEX.stature)];
/** A normal distribution has no end; no measure is let fall below this share of its mean. */
const LEAST_SHARE = 0.2;

/**
 * A function that gives the `index`th person drawn from a normal distribution. Statures are spread evenly through their
 * percentiles rather than left to chance, so that a share of a few thousand people has little noise.
 */
export function drawer({ mean, covariance }: Moments, seed: number): (index: number) => Measures {
  const factor = cholesky(ORDER.map((i) => ORDER.map((j) => covariance[i][j])));
  const scores = new Float64Array(ORDER.length + 1);
  const values = new Float64Array(ORDER.length);
  return (index) => {
    const stream = randomAt(seed, index) * 2 ** 32;
    const share = (randomAt(seed, -1) + index * GOLDEN_RATIO) % 1;
    scores[0] = normalQuantile(clamp(share, 1e-7, 1 - 1e-7));
    for (let i = 1; i < ORDER.length; i += 2) {
      const radius = Math.sqrt(-2 * Math.log(1 - randomAt(stream, i)));
      const angle = TAU * randomAt(stream, i + 1);
      scores[i] = radius * Math.cos(angle);
      scores[i + 1] = radius * Math.sin(angle);
    }
    for (let i = 0; i < ORDER.length; i++) {
      const row = factor[i];
      let value = mean[ORDER[i]];
      for (let j = 0; j <= i; j++) value += row[j] * scores[j];
      values[ORDER[i]] = Math.max(value, LEAST_SHARE * mean[ORDER[i]]);
    }
    return measuresFrom(values);
  };
}
