// Where each lane is in its mesh, and what the vertices around it have.
import { BATCH, type Batch, PointPlane } from '../../scene/shaders.ts';
import type { Job } from './job.ts';

/** Notes each lane's triangle, and where it is in that. */
export function locateLanes({ points, corners, weights, laneCount }: Job, batch: Batch): void {
  for (let lane = 0; lane < laneCount; lane++) {
    corners[lane] = 3 * batch.points[PointPlane.triangle * BATCH + points[lane]];
    weights[2 * lane] = batch.points[PointPlane.weights * BATCH + points[lane]];
    weights[2 * lane + 1] = batch.points[(PointPlane.weights + 1) * BATCH + points[lane]];
  }
}

/** One of the `width` numbers that each vertex has, at a lane. */
export function blendAt(
  { batch, corners, weights }: Job,
  values: ArrayLike<number>,
  width: number,
  k: number,
  lane: number,
): number {
  const { indices } = (batch as Batch).mesh;
  const first = values[width * indices[corners[lane]] + k];
  const toSecond = values[width * indices[corners[lane] + 1] + k] - first;
  const toThird = values[width * indices[corners[lane] + 2] + k] - first;
  return first + weights[2 * lane] * toSecond + weights[2 * lane + 1] * toThird;
}
