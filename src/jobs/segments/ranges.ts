/** Consecutive frames, or bands of one picture, counted from the output's first. */
export interface Range {
  readonly first: number;
  /** One past the last. */
  readonly end: number;
}

/** How many they hold together. */
export function countIn(ranges: readonly Range[]): number {
  return ranges.reduce((sum, { first, end }) => sum + end - first, 0);
}

/** One of the ranges of `length` into which `count` is cut. */
export function rangeAt(index: number, length: number, count: number): Range {
  return { first: index * length, end: Math.min(count, (index + 1) * length) };
}

/** All of those ranges. */
export function cut(count: number, length: number): Range[] {
  return Array.from({ length: Math.ceil(count / length) }, (_, index) => rangeAt(index, length, count));
}

/** What lies before `count` and in none of the ranges. */
export function gapsIn(ranges: readonly Range[], count: number): Range[] {
  const gaps: Range[] = [];
  let reached = 0;
  for (const { first, end } of [...ranges, { first: count, end: count }].sort((a, b) => a.first - b.first)) {
    if (first > reached) gaps.push({ first: reached, end: first });
    reached = Math.max(reached, end);
  }
  return gaps;
}

/** The member at a place, counting through the ranges in turn. */
export function memberAt(ranges: readonly Range[], place: number): number {
  let left = place;
  for (const { first, end } of ranges) {
    if (left < end - first) return first + left;
    left -= end - first;
  }
  throw new RangeError(`The ranges hold no member ${place}.`);
}
