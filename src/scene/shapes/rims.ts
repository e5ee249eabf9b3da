// Where a surface ends in NaN, its grid would end in steps. This carries it on to the true edge.
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

const BISECTIONS = 14;
/** An edge further than this many cells' lengths away is a pole, which is better left a hole. */
const LONGEST_REACH = 4;
/** The nearer ones come first. */
const NEIGHBOURS: readonly Vec2[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];

/** The surface's point at a place in its grid, which need not be a vertex. */
type PointAt = (i: number, j: number) => Vec3;

const isThere = (point: Vec3): boolean => point.every(Number.isFinite);

/** The last point on the way from a vertex that is there, by `step`, to one that is not. */
function edgeFrom(pointAt: PointAt, [i, j]: Vec2, step: Vec2): Vec3 {
  const along = (share: number): Vec3 => pointAt(i + share * step[0], j + share * step[1]);
  let share = 0;
  for (let k = 1; k <= BISECTIONS; k++) if (isThere(along(share + 2 ** -k))) share += 2 ** -k;
  return along(share);
}

/** A grid's points, with the gaps that border on it moved to its edge. Every hole stays open, however narrow. */
export function withRims(points: Float64Array, [across, along]: Vec2, pointAt: PointAt): Float64Array {
  const isInGrid = (i: number, j: number): boolean => i >= 0 && i <= across && j >= 0 && j <= along;
  const indexOf = (i: number, j: number): number => j * (across + 1) + i;
  const isKnown = (i: number, j: number): boolean => isInGrid(i, j) && !Number.isNaN(points[3 * indexOf(i, j)]);
  const wayIn = (i: number, j: number): Vec2 | undefined =>
    NEIGHBOURS.find((step) => isKnown(i + step[0], j + step[1]) && isKnown(i + 2 * step[0], j + 2 * step[1]));
  const rimmed = points.slice();
  for (let j = 0; j <= along; j++) {
    for (let i = 0; i <= across; i++) {
      const step = isKnown(i, j) ? undefined : wayIn(i, j);
      if (!step) continue;
      const [di, dj] = step;
      const isNarrow = isKnown(i - di, j - dj) || isKnown(i - 2 * di, j - 2 * dj);
      if (isNarrow) continue;
      const [near, far] = [1, 2].map((k) => vec.read(points, indexOf(i + k * di, j + k * dj)));
      const edge = edgeFrom(pointAt, [i + di, j + dj], [-di, -dj]);
      if (vec.distance(edge, near) <= LONGEST_REACH * vec.distance(near, far)) vec.write(rimmed, indexOf(i, j), edge);
    }
  }
  return rimmed;
}
