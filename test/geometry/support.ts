import * as vec from '../../src/math/vec3.ts';

function* trianglesOf({ positions, indices }) {
  for (let at = 0; at < indices.length; at += 3)
    yield [0, 1, 2].map((corner) => vec.read(positions, indices[at + corner]));
}
export const volumeOf = (shape) =>
  [...trianglesOf(shape)].reduce((sum, [a, b, c]) => sum + vec.dot(a, vec.cross(b, c)) / 6, 0);
export const areaOf = (shape) =>
  [...trianglesOf(shape)].reduce((sum, [a, b, c]) => sum + vec.length(vec.cross(vec.sub(b, a), vec.sub(c, a))) / 2, 0);

/** Each side is used as often one way as the other, judged by the exact places of its ends. */
export function isWatertight(shape, keyOf = String) {
  const balance = new Map();
  for (const corners of trianglesOf(shape)) {
    for (const [i, corner] of corners.entries()) {
      const [from, to] = [keyOf(corner), keyOf(corners[(i + 1) % 3])];
      const key = [from, to].sort().join(' ');
      if (from !== to) balance.set(key, (balance.get(key) ?? 0) + (from < to ? 1 : -1));
    }
  }
  return [...balance.values()].every((count) => count === 0);
}

/** A key under which points that differ only by rounding are the same. */
export const rounded = (point) => String(point.map((x) => Math.round(x * 1e7 + 0.318) + 0));
