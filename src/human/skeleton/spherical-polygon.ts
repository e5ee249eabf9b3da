import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

/** Directions this far outside, in radians, count as on the edge: the rounding of a solution that lies on it. */
export const SLACK = 1e-9;

/** A region of directions bounded by great arcs. It may be concave, but all of it must be in sight of its centre. */
export class SphericalPolygon {
  /** Unit vectors, anticlockwise about the centre. */
  readonly corners: readonly Vec3[];
  /** For the edge from each corner to the next, the unit normal of its plane, pointing inward. */
  readonly normals: readonly Vec3[];
  private readonly centre: Vec3;
  /** For each edge, four vectors: its first corner, its normal, and the ways into the edge from its two ends. */
  private readonly edges: Float64Array;
  /** Normals of the planes through the centre and each corner, with the first again at the end. */
  private readonly spokes: readonly Vec3[];
  /** The cosine of the radius of a circle about the centre that is wholly inside. */
  private readonly core: number;

  constructor(centre: Vec3, corners: readonly Vec3[]) {
    const isAnticlockwise = vec.dot(vec.cross(corners[0], corners[1]), centre) > 0;
    const ordered = isAnticlockwise ? corners : corners.toReversed();
    this.centre = centre;
    this.corners = ordered;
    this.normals = ordered.map((corner, i) => vec.normalize(vec.cross(corner, ordered[(i + 1) % ordered.length])));
    this.edges = Float64Array.from(
      this.normals.flatMap((normal, i) => {
        const [from, to] = [ordered[i], ordered[(i + 1) % ordered.length]];
        return [from, normal, vec.cross(normal, from), vec.cross(to, normal)].flat();
      }),
    );
    this.spokes = [...ordered, ordered[0]].map((corner) => vec.cross(centre, corner));
    this.core = vec.dot(centre, this.nearestOnEdge(centre));
  }

  contains(direction: Vec3): boolean {
    if (vec.dot(direction, this.centre) >= this.core) return true;
    const { spokes, normals } = this;
    let before = vec.dot(direction, spokes[0]);
    for (let i = 0; i < normals.length; i++) {
      const after = vec.dot(direction, spokes[i + 1]);
      if (before >= 0 && after < 0) return vec.dot(direction, normals[i]) >= -SLACK;
      before = after;
    }
    return false;
  }

  /** The direction on the boundary that is nearest to a unit vector. */
  nearestOnEdge(direction: Vec3): Vec3 {
    const { edges } = this;
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    let nearest = 0;
    let nearestCosine = -2;
    // Above the plane of the nearest edge; NaN where a corner is nearer.
    let nearestHeight = Number.NaN;
    for (let at = 0; at < edges.length; at += 12) {
      const isBeside =
        x * edges[at + 6] + y * edges[at + 7] + z * edges[at + 8] > 0 &&
        x * edges[at + 9] + y * edges[at + 10] + z * edges[at + 11] > 0;
      const height = isBeside ? x * edges[at + 3] + y * edges[at + 4] + z * edges[at + 5] : Number.NaN;
      const cosine = isBeside ? Math.sqrt(1 - height * height) : x * edges[at] + y * edges[at + 1] + z * edges[at + 2];
      if (!(cosine > nearestCosine)) continue;
      nearest = at / 12;
      nearestCosine = cosine;
      nearestHeight = height;
    }
    if (Number.isNaN(nearestHeight)) return this.corners[nearest];
    return vec.normalize(vec.addScaled(direction, this.normals[nearest], -nearestHeight));
  }
}
