// Where a surface ends in NaN, its grid would end in steps. This carries it on to the true edge.
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

const BISECTIONS = 16;
/** A point that as many bisections again move by more than this share of a cell is running off to a pole. */
const SETTLED = 0.05;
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

/** The last point on the way from a vertex that is there, by `step`, to one that is not. A pole has none. */
function edgeFrom(pointAt: PointAt, [i, j]: Vec2, step: Vec2): Vec3 | undefined {
  const along = (share: number): Vec3 => pointAt(i + share * step[0], j + share * step[1]);
  let [share, stride] = [0, 1];
  const approach = (): Vec3 => {
    for (let k = 0; k < BISECTIONS; k++) {
      stride /= 2;
      if (isThere(along(share + stride))) share += stride;
    }
    return along(share);
  };
  const [rough, fine] = [approach(), approach()];
  return vec.distance(rough, fine) <= SETTLED * vec.distance(along(0), along(-1)) ? fine : undefined;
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
      const edge = edgeFrom(pointAt, [i + di, j + dj], [-di, -dj]);
      if (edge) vec.write(rimmed, indexOf(i, j), edge);
    }
  }
  return rimmed;
}
