// Where two faces pass through each other. Faces that only touch, or lie in one plane, have no such line.
import { nextCorner } from '../../../geometry/corners.ts';
import type { Positions } from '../../../geometry/geometry.ts';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { Curvature } from './curvature.ts';
import { apexOf, dotAt, type Topology, writeNormal } from './topology.ts';

/** A mesh with its vertices in the space where cuts are sought. */
export interface Placed {
  readonly topology: Topology;
  readonly curvature: Curvature;
  readonly positions: Positions;
  /** For normals: it takes them to that space, though not to unit length. */
  readonly normalMatrix: Mat4;
  /** A vertex this near to a plane lies in it. */
  readonly tolerance: number;
}

/** One of the two faces, as it meets the plane of the other. */
class Slice {
  placed!: Placed;
  face = 0;
  /** A unit normal, and the plane's distance from the origin along it. */
  readonly plane = new Float64Array(4);
  /** The two points where its sides pass through the other plane. */
  readonly ends = new Float64Array(6);
  /** The corners' heights above that plane. */
  private readonly heights = new Float64Array(3);

  /** Takes up a face. It is of no use if it has no area. */
  load(placed: Placed, face: number): boolean {
    this.placed = placed;
    this.face = face;
    const { positions, topology } = placed;
    const { plane } = this;
    const hasArea = writeNormal(positions, topology.corners, face, plane, 0);
    plane[3] = dotAt(plane, 0, positions, topology.corners[3 * face]);
    return hasArea;
  }

  /** Whether the surface passes through a plane in this face. If so, `ends` says where. */
  crosses(plane: Float64Array, tolerance: number): boolean {
    const { heights, ends, face } = this;
    const { positions, topology } = this.placed;
    let below = 0;
    let level = 0;
    for (let i = 0; i < 3; i++) {
      heights[i] = this.heightOf(3 * face + i, plane, tolerance);
      if (heights[i] < 0) below++;
      if (heights[i] === 0) level++;
    }
    if (below === 0 || below + level === 3) {
      // With a side in the plane, the face below has the cut, provided that its neighbour goes on above.
      if (below !== 1 || level !== 2) return false;
      const twin = topology.twins[nextCorner(3 * face + heights.findIndex((height) => height < 0))];
      if (twin < 0 || this.heightOf(apexOf(twin), plane, tolerance) <= 0) return false;
    }
    for (let i = 0, end = 0; i < 3; i++) {
      const j = i === 2 ? 0 : i + 1;
      if (heights[i] < 0 === heights[j] < 0) continue;
      const t = heights[i] / (heights[i] - heights[j]);
      const from = 3 * topology.corners[3 * face + i];
      const to = 3 * topology.corners[3 * face + j];
      for (let k = 0; k < 3; k++) ends[end++] = (1 - t) * positions[from + k] + t * positions[to + k];
    }
    return true;
  }

  /** The widest angle between the face and the surface that it stands for. */
  lean(): number {
    return Math.acos(this.placed.curvature.leans[this.face]);
  }

  /** The normal of that surface, at a point of the face. */
  normalAt(point: Vec3): Vec3 {
    const { positions, topology, curvature, normalMatrix } = this.placed;
    const { normals, indices } = topology.mesh;
    if (!normals || curvature.senses[this.face] === 0) return vec.read(this.plane, 0);
    const toward = (corner: number): Vec3 => vec.sub(vec.read(positions, topology.corners[corner]), point);
    let sum = vec.ZERO;
    for (let corner = 3 * this.face; corner < 3 * this.face + 3; corner++) {
      const weight = vec.length(vec.cross(toward(nextCorner(corner)), toward(apexOf(corner))));
      sum = vec.addScaled(sum, vec.read(normals, indices[corner]), weight);
    }
    return vec.normalize(mat.transformDirection(normalMatrix, sum));
  }

  private heightOf(corner: number, plane: Float64Array, tolerance: number): number {
    const height = dotAt(plane, 0, this.placed.positions, this.placed.topology.corners[corner]) - plane[3];
    return Math.abs(height) <= tolerance ? 0 : height;
  }
}

/** Works out the line shared by two faces, one pair after another. */
export class Crossing {
  readonly first: Slice = new Slice();
  readonly second: Slice = new Slice();
  /** The line that `find` found. */
  readonly ends: Float64Array = new Float64Array(6);
  private readonly direction = new Float64Array(3);
  /** Of the angle between the faces. */
  private sine = 0.5;

  /** Whether the faces loaded into `first` and `second` cut each other. */
  find(): boolean {
    const { first, second, direction, ends } = this;
    const tolerance = first.placed.tolerance + second.placed.tolerance;
    if (!second.crosses(first.plane, tolerance) || !first.crosses(second.plane, tolerance)) return false;
    for (let i = 0; i < 3; i++) {
      direction[i] =
        first.plane[(i + 1) % 3] * second.plane[(i + 2) % 3] - first.plane[(i + 2) % 3] * second.plane[(i + 1) % 3];
    }
    const sine = Math.sqrt(dotAt(direction, 0, direction, 0));
    // Both slices lie along the line where the planes meet; the cut is what they have in common.
    const a0 = dotAt(direction, 0, first.ends, 0);
    const a1 = dotAt(direction, 0, first.ends, 1);
    const b0 = dotAt(direction, 0, second.ends, 0);
    const b1 = dotAt(direction, 0, second.ends, 1);
    const from = Math.max(Math.min(a0, a1), Math.min(b0, b1));
    const to = Math.min(Math.max(a0, a1), Math.max(b0, b1));
    if (!(to - from > tolerance * sine) || sine < 1e-6) return false;
    for (let i = 0; i < 3; i++) {
      const rate = (first.ends[3 + i] - first.ends[i]) / (a1 - a0);
      ends[i] = first.ends[i] + (from - a0) * rate;
      ends[3 + i] = first.ends[i] + (to - a0) * rate;
    }
    this.sine = sine;
    return true;
  }

  /** Whether the surfaces are tangent there, as far as their facets can tell. */
  isGrazing(): boolean {
    const doubt = this.first.lean() + this.second.lean();
    if (this.sine > 2 * doubt) return false;
    const middle = vec.mix(vec.read(this.ends, 0), vec.read(this.ends, 1), 0.5);
    return vec.length(vec.cross(this.first.normalAt(middle), this.second.normalAt(middle))) < Math.sin(doubt / 2);
  }
}
