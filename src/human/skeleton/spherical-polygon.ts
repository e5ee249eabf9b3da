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
    const { corners, normals } = this;
    let best = corners[0];
    let bestCosine = -2;
    for (let i = 0; i < corners.length; i++) {
      const from = corners[i];
      const cosine = vec.dot(direction, from);
      if (cosine > bestCosine) {
        best = from;
        bestCosine = cosine;
      }
      const normal = normals[i];
      const height = vec.dot(direction, normal);
      const footCosine = Math.sqrt(1 - height * height);
      if (!(footCosine > bestCosine && footCosine > SLACK)) continue;
      const to = corners[(i + 1) % corners.length];
      if (volume(from, direction, normal) > 0 && volume(direction, to, normal) > 0) {
        best = vec.normalize(vec.addScaled(direction, normal, -height));
        bestCosine = footCosine;
      }
    }
    return best;
  }
}

function volume(a: Vec3, b: Vec3, c: Vec3): number {
  return (a[1] * b[2] - a[2] * b[1]) * c[0] + (a[2] * b[0] - a[0] * b[2]) * c[1] + (a[0] * b[1] - a[1] * b[0]) * c[2];
}
