/** Seconds before its end at which a film that is followed by another is last seen. */
const LAST_GLIMPSE = 1e-6;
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

/** The same for several stretches, as if they were joined end to end. */
export function timesAcrossAll(
  stretches: readonly (readonly [number, number])[],
  moments: readonly number[],
): number[] {
  let total = 0;
  const parts = stretches.map(([from, to]) => {
    const [start, length] = [total, Math.max(0, to - from - LAST_GLIMPSE)];
    total += length + LAST_GLIMPSE;
    return { from, start, length };
  });
  const joined = moments.flatMap((t) => {
    const part = parts.find(({ from, length }) => t >= from && t <= from + length + 2 * LAST_GLIMPSE);
    return part ? part.start + Math.min(t - part.from, part.length) : [];
  });
  return timesAcross(0, total, joined).map((t) => {
    const { from, start, length } = parts.findLast((part) => part.start <= t) ?? parts[0];
    return from + Math.min(t - start, length);
  });
}
