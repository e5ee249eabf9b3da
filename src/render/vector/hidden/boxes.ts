// Axis-aligned boxes packed six numbers each: the least x, y and z, then the greatest.

export function boxesMeet(first: Float64Array, i: number, second: Float64Array, j: number): boolean {
  const a = 6 * i;
  const b = 6 * j;
  return (
    first[a] <= second[b + 3] &&
    second[b] <= first[a + 3] &&
    first[a + 1] <= second[b + 4] &&
    second[b + 1] <= first[a + 4] &&
    first[a + 2] <= second[b + 5] &&
    second[b + 2] <= first[a + 5]
  );
}

/** Among boxes sorted by their least x, the first after `from` that meets box `i`, or -1. */
function nextMeeting(sorted: Float64Array, i: number, from: number): number {
  for (let j = from + 1; 6 * j < sorted.length && sorted[6 * j] <= sorted[6 * i + 3]; j++) {
    if (boxesMeet(sorted, i, sorted, j)) return j;
  }
  return -1;
}

/**
 * Visits each pair of boxes that meet, by a sweep along X. Every pair of a box has been visited by the time that
 * `passed` is told of it.
 */
export function sweep(boxes: Float64Array, visit: (i: number, j: number) => void, passed?: (i: number) => void): void {
  const order = Array.from({ length: boxes.length / 6 }, (_, i) => i).sort((i, j) => boxes[6 * i] - boxes[6 * j]);
  const sorted = new Float64Array(boxes.length);
  for (let i = 0; i < sorted.length; i++) sorted[i] = boxes[6 * order[(i / 6) | 0] + (i % 6)];
  for (let i = 0; i < order.length; i++) {
    for (let j = nextMeeting(sorted, i, i); j >= 0; j = nextMeeting(sorted, i, j)) visit(order[i], order[j]);
    passed?.(order[i]);
  }
}
