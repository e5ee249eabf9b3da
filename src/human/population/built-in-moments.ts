import { ANSUR } from './ansur-moments.ts';
import { ansurUnit, MEASURES, type Sex } from './measures.ts';
import type { Moments } from './moments.ts';

const unpacked: Partial<Record<Sex, Moments>> = {};

function unpack(sex: Sex): Moments {
  const { count, mean, covariance } = ANSUR[sex];
  const units = MEASURES.map(ansurUnit);
  const lower = covariance.map((row) => row.split(' ').map(Number));
  return {
    count,
    mean: mean.split(' ').map((text, i) => Number(text) * units[i]),
    covariance: units.map((a, i) => units.map((b, j) => (j <= i ? lower[i][j] : lower[j][i]) * a * b)),
  };
}

/** The moments of ANSUR II, in metres and kilograms. */
export function builtInMoments(sex: Sex): Moments {
  unpacked[sex] ??= unpack(sex);
  return unpacked[sex];
}
