/** Stretches of a segment, as ascending pairs of fractions of its length. No two touch. */
export type Spans = number[];

/** Adds a stretch, and merges those that it touches. */
export function addSpan(spans: Spans, from: number, to: number): void {
  let first = 0;
  while (first < spans.length && spans[first + 1] < from) first += 2;
  let end = first;
  while (end < spans.length && spans[end] <= to) end += 2;
  if (end === first) {
    spans.splice(first, 0, from, to);
    return;
  }
  spans[first] = Math.min(from, spans[first]);
  spans[first + 1] = Math.max(to, spans[end - 1]);
  if (end > first + 2) spans.splice(first + 2, end - first - 2);
}

/** The stretches of the whole segment that some spans leave out. */
export function gapsBetween(spans: Readonly<Spans>): Spans {
  const bounds = [0, ...spans, 1];
  return bounds.filter((_, i) => bounds[i | 1] > bounds[i & ~1]);
}

export function covers(spans: Readonly<Spans>, t: number): boolean {
  return spans.some((from, i) => i % 2 === 0 && from <= t && t <= spans[i + 1]);
}

export function isWhole(spans: Readonly<Spans>): boolean {
  return spans[0] === 0 && spans[1] === 1;
}
