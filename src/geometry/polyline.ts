import type { Lines, Positions } from './geometry.ts';

/** The length of the segment that ends at a point; 0 beside a gap. */
function lengthBefore(positions: Positions, index: number): number {
  const at = 3 * index;
  return (
    Math.hypot(
      positions[at] - positions[at - 3],
      positions[at + 1] - positions[at - 2],
      positions[at + 2] - positions[at - 1],
    ) || 0
  );
}

/** The first `count` elements of packed values, the last of them moved back towards the one before. */
function cutAt<T extends Positions>(values: T, width: number, count: number, amount: number): T {
  const kept = values.slice(0, width * count) as T;
  for (let at = width * (count - 1); at < width * count; at++) {
    kept[at] = kept[at - width] + (kept[at] - kept[at - width]) * amount;
  }
  return kept;
}

/** The first part of some lines, by length. */
export function leadingPart(lines: Lines, fraction: number): Lines {
  const { positions, colors, opacities } = lines;
  const count = positions.length / 3;
  let total = 0;
  for (let i = 1; i < count; i++) total += lengthBefore(positions, i);
  let left = total * fraction;
  if (!(left > 0)) return { kind: 'lines', positions: new Float64Array() };
  for (let i = 1; i < count; i++) {
    const length = lengthBefore(positions, i);
    if (length >= left) {
      return {
        kind: 'lines',
        positions: cutAt(positions, 3, i + 1, left / length),
        colors: colors && cutAt(colors, 3, i + 1, left / length),
        opacities: opacities && cutAt(opacities, 1, i + 1, left / length),
      };
    }
    left -= length;
  }
  return lines;
}

/** How far each of a row of points, `stride` apart, lies off the chord between its neighbours, at most. */
export function largestBend(positions: Positions, first: number, count: number, stride: number): number {
  let most = 0;
  const step = 3 * stride;
  for (let i = 1, at = 3 * first + step; i < count - 1; i++, at += step) {
    const x = positions[at - step] + positions[at + step] - 2 * positions[at];
    const y = positions[at - step + 1] + positions[at + step + 1] - 2 * positions[at + 1];
    const z = positions[at - step + 2] + positions[at + step + 2] - 2 * positions[at + 2];
    const squared = x * x + y * y + z * z;
    if (squared > most) most = squared;
  }
  return Math.sqrt(most) / 2;
}
