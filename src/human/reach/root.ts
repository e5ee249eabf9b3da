const MOST_STEPS = 24;

/**
 * Where, between 0 and `end`, a gap that starts as `first` and falls closes to within `tolerance`; or `end`, if it is
 * still open there. The Illinois form of false position.
 */
export function whereClosed(gapAt: (x: number) => number, first: number, end: number, tolerance: number): number {
  let [low, high, above, below] = [0, end, first, gapAt(end)];
  if (below >= 0) return end;
  let lastSide = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    const x = low + ((high - low) * above) / (above - below);
    const gap = gapAt(x);
    if (Math.abs(gap) < tolerance) return x;
    if (gap > 0) {
      low = x;
      above = gap;
      if (lastSide > 0) below /= 2;
    } else {
      high = x;
      below = gap;
      if (lastSide < 0) above /= 2;
    }
    lastSide = Math.sign(gap);
  }
  return high;
}
