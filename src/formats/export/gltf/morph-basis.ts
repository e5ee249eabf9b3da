// A limb that bends, or a wave that travels, goes through many shapes that are all sums of a few. Only those few are kept.

/** Morph targets, and what each of the original shapes takes of them. */
export interface MorphBasis {
  readonly targets: readonly Float32Array[];
  readonly weights: readonly (readonly number[])[];
}

const MOST_TARGETS = 48;

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function isNegligible(values: Float32Array): boolean {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) <= 1)) return false;
  return true;
}

/** Indices far apart first, so that what is found early spans the whole motion. */
function coarseToFine(count: number): number[] {
  const strideOf = (index: number): number => (index + 1) & -(index + 1);
  return Array.from({ length: count }, (_, i) => i).sort((a, b) => strideOf(b) - strideOf(a));
}

/** By Gram and Schmidt, in units of the tolerances. Nothing if it would take more than half as many vectors as there are. */
function spanOf(vectors: readonly Float32Array[], tolerances: Float32Array): MorphBasis | undefined {
  const targets: Float32Array[] = [];
  const squares: number[] = [];
  const weights: number[][] = vectors.map(() => []);
  for (const index of coarseToFine(vectors.length)) {
    const left = vectors[index].map((value, i) => value / tolerances[i]);
    for (const [k, target] of targets.entries()) {
      if (isNegligible(left)) break;
      const weight = dot(left, target) / squares[k];
      for (let i = 0; i < left.length; i++) left[i] -= weight * target[i];
      weights[index].push(weight);
    }
    if (isNegligible(left)) continue;
    if (targets.length >= Math.min(MOST_TARGETS, (vectors.length - 1) / 2)) return undefined;
    weights[index].push(1);
    targets.push(left);
    squares.push(dot(left, left));
  }
  return targets.length > 0 ? { targets, weights } : undefined;
}

/** Few targets whose sums give each of `offsets` to within `tolerances`, number by number; or else the offsets themselves. */
export function morphBasis(offsets: readonly Float32Array[], tolerances: Float32Array): MorphBasis {
  const span = spanOf(offsets, tolerances);
  if (!span) return { targets: offsets, weights: offsets.map((_, i) => offsets.map((_, k) => Number(i === k))) };
  // Weights are kept between -1 and 1, as editors expect.
  const scales = span.targets.map((_, k) => Math.max(...span.weights.map((own) => Math.abs(own[k] ?? 0))));
  return {
    targets: span.targets.map((target, k) => target.map((value, i) => value * tolerances[i] * scales[k])),
    weights: span.weights.map((own) => scales.map((scale, k) => (own[k] ?? 0) / scale)),
  };
}
