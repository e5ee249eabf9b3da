import type { Positions } from './geometry.ts';

export function hasGaps(positions: Positions): boolean {
  for (let at = 0; at < positions.length; at += 3) if (Number.isNaN(positions[at])) return true;
  return false;
}

/** Groups of `size` vertices, without those that touch a gap. */
export function withoutGaps(groups: Uint32Array, size: number, positions: Positions): Uint32Array {
  const kept = new Uint32Array(groups.length);
  let length = 0;
  for (let at = 0; at < groups.length; at += size) {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      kept[length + i] = groups[at + i];
      sum += positions[3 * groups[at + i]];
    }
    if (!Number.isNaN(sum)) length += size;
  }
  return kept.slice(0, length);
}
