import { Bins, boxesOf } from '../surfaces/bins.ts';
import type { Spots } from '../surfaces/refine.ts';
import type { Triangles } from '../surfaces/surface.ts';
import { squaredDistance } from '../surfaces/topology.ts';

/** A closed mesh laid on the sphere: each direction from the centre passes through one of its triangles. */
export class Chart {
  readonly mesh: Triangles;
  /** For each vertex, of any length. A point between vertices has the direction that lies between theirs. */
  readonly directions: Float64Array;
  readonly units: Float64Array;
  /** For each corner, the normal of the plane through the centre and the two other corners. */
  readonly planes: Float64Array;
  /** Around each triangle as it bulges on the sphere. */
  readonly boxes: Float64Array;
  readonly bins: Bins;
  readonly #point = new Float64Array(6);

  constructor(mesh: Triangles, directions: Float64Array) {
    const { indices } = mesh;
    const units = directions.map((value, at) => {
      const first = at - (at % 3);
      return value / Math.sqrt(directions[first] ** 2 + directions[first + 1] ** 2 + directions[first + 2] ** 2);
    });
    this.planes = new Float64Array(3 * indices.length).map((_, at) => {
      const [corner, axis] = [Math.floor(at / 3), at % 3];
      const first = corner - (corner % 3);
      const [b, c] = [3 * indices[first + ((corner + 1) % 3)], 3 * indices[first + ((corner + 2) % 3)]];
      const [j, k] = [(axis + 1) % 3, (axis + 2) % 3];
      return directions[b + j] * directions[c + k] - directions[b + k] * directions[c + j];
    });
    this.boxes = boxesOf(units, indices, (triangle) => {
      const side = (k: number): number =>
        squaredDistance(units, indices[3 * triangle + k], indices[3 * triangle + ((k + 1) % 3)]);
      return 1e-9 + 1 - Math.sqrt(Math.max(0, 1 - Math.max(side(0), side(1), side(2)) / 3));
    });
    this.mesh = mesh;
    this.directions = directions;
    this.units = units;
    this.bins = new Bins(this.boxes);
  }

  /** Adds the place in one triangle that a direction passes through, or the nearest to it. */
  addSpot(spots: Spots, triangle: number, x: number, y: number, z: number): void {
    const { planes } = this;
    const at = 9 * triangle;
    const a = Math.max(0, planes[at] * x + planes[at + 1] * y + planes[at + 2] * z);
    const b = Math.max(0, planes[at + 3] * x + planes[at + 4] * y + planes[at + 5] * z);
    const c = Math.max(0, planes[at + 6] * x + planes[at + 7] * y + planes[at + 8] * z);
    const sum = a + b + c;
    spots.triangles.push(triangle);
    if (sum > 0) spots.weights.push(a / sum, b / sum, c / sum);
    else spots.weights.push(1, 0, 0);
  }

  /** Adds the place that a direction passes through. */
  locate(spots: Spots, x: number, y: number, z: number): void {
    const [{ planes }, point, length] = [this, this.#point, Math.sqrt(x * x + y * y + z * z)];
    point[0] = point[3] = x / length;
    point[1] = point[4] = y / length;
    point[2] = point[5] = z / length;
    let [best, deepest] = [0, -Infinity];
    this.bins.meeting(point, 0, (triangle) => {
      let [least, sum] = [Infinity, 0];
      for (let at = 9 * triangle; at < 9 * triangle + 9; at += 3) {
        const weight = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z;
        least = Math.min(least, weight);
        sum += weight;
      }
      if (sum > 0 && least / sum > deepest) [best, deepest] = [triangle, least / sum];
    });
    this.addSpot(spots, best, x, y, z);
  }
}
