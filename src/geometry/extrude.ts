// Solids with two flat faces.
import earcut from 'earcut';
import { type Contour, signedArea, windingOf } from './contour.ts';
import type { Mesh } from './geometry.ts';
import { withoutTJunctions } from './t-junctions.ts';

/** Sides that meet with a smaller cosine than this make a corner. */
const SMOOTH = Math.cos(Math.PI / 6);

/** Each outer contour, followed by its holes. */
function islandsOf(contours: readonly Contour[]): Contour[][] {
  const islands = contours
    .filter((contour) => signedArea(contour) > 0)
    .sort((a, b) => signedArea(a) - signedArea(b))
    .map((contour) => [contour]);
  for (const hole of contours.filter((contour) => signedArea(contour) < 0)) {
    islands.find(([outer]) => windingOf(outer, hole[0], hole[1]) !== 0)?.push(hole);
  }
  return islands;
}

class Builder {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly indices: number[] = [];
  readonly edges: number[] = [];

  #vertex(position: readonly number[], normal: readonly number[]): number {
    this.normals.push(...normal);
    return this.positions.push(...position) / 3 - 1;
  }

  /** The face of an island at the front, where `side` is 1, or at the back. */
  cap(island: readonly Contour[], side: 1 | -1): void {
    const [flat, first] = [island.flat(), this.positions.length / 3];
    const holes = island.slice(1).map((_, i) => island.slice(0, i + 1).flat().length / 2);
    for (let i = 0; i < flat.length; i += 2) this.#vertex([flat[i], flat[i + 1], side / 2], [0, 0, side]);
    const triangles = withoutTJunctions(flat, earcut(flat, holes));
    for (let at = 0; at < triangles.length; at += 3) {
      const corners = triangles.slice(at, at + 3);
      // Earcut's triangles all turn anticlockwise, which the area of a sliver would not tell.
      if (side < 0) corners.reverse();
      this.indices.push(...corners.map((corner) => first + corner));
    }
  }

  wall(contour: Contour): void {
    const count = contour.length / 2;
    const point = (i: number): number[] => contour.slice(2 * (i % count), 2 * (i % count) + 2);
    const outward = Array.from({ length: count }, (_, i) => {
      const [[x1, y1], [x2, y2]] = [point(i), point(i + 1)];
      const length = Math.hypot(x2 - x1, y2 - y1);
      return { x: (y2 - y1) / length, y: (x1 - x2) / length, length };
    });
    for (const [i, own] of outward.entries()) {
      const [a, b, c, d] = [0, 1].flatMap((end) => {
        const other = outward[(i + count + 2 * end - 1) % count];
        const isSmooth = own.x * other.x + own.y * other.y > SMOOTH;
        // The longer side has more say, so that a flat wall stays flat up to the curve that follows it.
        const weight = isSmooth ? other.length / own.length : 0;
        const [x, y] = [own.x + weight * other.x, own.y + weight * other.y];
        const normal = [x / Math.hypot(x, y), y / Math.hypot(x, y), 0];
        const pair = [-0.5, 0.5].map((z) => this.#vertex([...point(i + end), z], normal));
        if (!isSmooth && end === 0) this.edges.push(...pair);
        return pair;
      });
      this.indices.push(a, c, d, a, d, b);
      this.edges.push(a, c, b, d);
    }
  }

  toMesh(): Mesh {
    return {
      kind: 'mesh',
      positions: Float64Array.from(this.positions),
      normals: Float32Array.from(this.normals),
      indices: Uint32Array.from(this.indices),
      edges: Uint32Array.from(this.edges),
      closed: true,
    };
  }
}

/** From z = -0.5 to 0.5. The contours must not cross or repeat a point; outlines run anticlockwise, and holes clockwise. */
export function extrudePolygons(contours: readonly Contour[]): Mesh {
  const builder = new Builder();
  for (const island of islandsOf(contours)) {
    builder.cap(island, 1);
    builder.cap(island, -1);
    for (const contour of island) builder.wall(contour);
  }
  return builder.toMesh();
}
