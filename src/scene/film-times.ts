const EVEN_TIMES = 32;
const MOST_CUE_TIMES = 16;
const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

/**
 * Fixed times that stand for a stretch of film, in order. They are unevenly spaced, so that no periodic motion hides
 * between them, and take in some of the `moments` at which things start and stop.
 */
export function timesAcross(from: number, to: number, moments: readonly number[] = []): number[] {
  if (!(to > from)) return [from];
  const spread = Array.from(
    { length: EVEN_TIMES },
    (_, i) => from + ((to - from) * (i + ((i * GOLDEN_FRACTION) % 1))) / EVEN_TIMES,
  );
  const inside = [...new Set(moments)].filter((t) => t > from && t < to).sort((a, b) => a - b);
  const stride = Math.ceil(inside.length / MOST_CUE_TIMES);
  return [...new Set([...spread, ...inside.filter((_, i) => i % stride === 0), to])].sort((a, b) => a - b);
}
