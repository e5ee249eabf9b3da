// The lines of one body: creases, borders and silhouettes.
//
// A silhouette is where facing, n · (eye - p), changes sign. On a curved face it is interpolated from the normals
// at the corners (Hertzmann and Zorin), which gives a smooth curve where the mesh's own edges would zigzag.
// That curve lies on the facets, a little under those that truly bound the picture of the mesh. So whether its own
// body hides it is asked of a proxy, lifted off the mesh by as much as the mesh strays from its surface.
import { nextCorner } from '../../../geometry/corners.ts';
import type { Body } from './body.ts';
import { creasesOf } from './creases.ts';
import { curvatureOf } from './curvature.ts';
import type { Source } from './segments.ts';
import { apexOf, faceOf, type Topology, topologyOf, windingAcross } from './topology.ts';

/** Takes a segment in the body's own coordinates: two points, and if it is `lifted`, two for its proxy. */
export type Emit = (ends: Float64Array, known: Source['known'] | 'lifted') => void;

/** How many sags a proxy is lifted by. */
const LIFT = 1.5;

class Tracer {
  private readonly body: Body;
  private readonly emit: Emit;
  private readonly topology: Topology;
  private readonly senses: Int8Array;
  private readonly sags: Float32Array;
  /** For each vertex, by its normal. */
  private readonly facings: Float64Array;
  private readonly ends = new Float64Array(12);

  constructor(body: Body, emit: Emit, facings: Float64Array) {
    this.body = body;
    this.emit = emit;
    this.topology = topologyOf(body.mesh);
    this.senses = curvatureOf(body.mesh).senses;
    this.sags = curvatureOf(body.mesh).sags;
    this.facings = facings;
    const { normals } = body.mesh;
    if (!normals) return;
    for (let vertex = 0; vertex < normals.length / 3; vertex++) facings[vertex] = this.facing(normals, vertex, vertex);
  }

  /** Creases and borders. One that has the body's front on either side is clear of a convex body. */
  sharpEdges(sides: readonly number[]): void {
    const { solidity } = this.body;
    for (const side of sides) {
      const twin = this.topology.twins[side];
      let known: Source['known'];
      if (solidity !== 'general' && twin >= 0) {
        const [face, other] = [faceOf(side), faceOf(twin)];
        if (this.faceFacing(face) > 0 || this.faceFacing(other) > 0) known = this.front();
        else if (this.isWhollyBack(side) && this.isWhollyBack(twin)) known = 'buried';
      }
      this.emitAlong(side, 0, 1, known);
    }
  }

  /** Silhouettes along edges: the stretches where the faces on the two sides disagree. */
  seams(sides: readonly number[]): void {
    for (const side of sides) {
      const twin = this.topology.twins[side];
      const winding = windingAcross(this.topology, side);
      const a0 = this.cornerFacing(side);
      const a1 = this.cornerFacing(nextCorner(side));
      const b0 = winding * this.cornerFacing(winding > 0 ? nextCorner(twin) : twin);
      const b1 = winding * this.cornerFacing(winding > 0 ? twin : nextCorner(twin));
      let differ = a0 > 0 !== b0 > 0;
      if (!differ && a1 > 0 === a0 > 0 && b1 > 0 === b0 > 0) continue;
      const changes = [a0 > 0 !== a1 > 0 ? a0 / (a0 - a1) : 2, b0 > 0 !== b1 > 0 ? b0 / (b0 - b1) : 2];
      let from = 0;
      for (const change of [Math.min(...changes), Math.max(...changes), 1]) {
        const to = Math.min(change, 1);
        if (differ && to > from) this.emitAlong(side, from, to, this.front());
        differ = !differ;
        from = to;
      }
    }
  }

  /** Silhouettes across curved faces. */
  contours(normals: Float32Array): void {
    const { senses, facings } = this;
    const { indices } = this.body.mesh;
    for (let face = 0; face < senses.length; face++) {
      const sense = senses[face];
      const first = sense * facings[indices[3 * face]] > 0;
      const second = sense * facings[indices[3 * face + 1]] > 0;
      const third = sense * facings[indices[3 * face + 2]] > 0;
      if (first === second && second === third) continue;
      this.contour(face, normals);
    }
  }

  private contour(face: number, normals: Float32Array): void {
    const { ends, body } = this;
    const { indices } = body.mesh;
    const isLifted = body.solidity !== 'convex';
    const lift = isLifted ? LIFT * this.senses[face] * this.sags[face] * this.openSide(face) : 0;
    for (let side = 3 * face, end = 0; side < 3 * face + 3; side++) {
      const a = this.cornerFacing(side);
      const b = this.cornerFacing(nextCorner(side));
      if (a > 0 === b > 0) continue;
      const t = a / (a - b);
      this.place(end, side, t);
      for (let i = 0; i < 3; i++) {
        const normal = (1 - t) * normals[3 * indices[side] + i] + t * normals[3 * indices[nextCorner(side)] + i];
        ends[6 + 3 * end + i] = ends[3 * end + i] + lift * normal;
      }
      end++;
    }
    this.emit(ends, isLifted ? 'lifted' : 'clear');
  }

  /** 1 if the line of sight grazes a face on its front, and -1 if on its back: whether facing grows towards the eye. */
  private openSide(face: number): number {
    const { eye, eyeWeight, mesh } = this.body;
    const { corners, faceNormals } = this.topology;
    let growth = 0;
    for (let i = 0; i < 3; i++) {
      const j = (i + 1) % 3;
      const k = (i + 2) % 3;
      const first = 3 * corners[3 * face];
      // A component of the line of sight crossed with the normal, along which the sides are measured.
      const across =
        (eye[j] - eyeWeight * mesh.positions[first + j]) * faceNormals[3 * face + k] -
        (eye[k] - eyeWeight * mesh.positions[first + k]) * faceNormals[3 * face + j];
      for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
        const side =
          mesh.positions[3 * corners[apexOf(corner)] + i] - mesh.positions[3 * corners[nextCorner(corner)] + i];
        growth += this.cornerFacing(corner) * across * side;
      }
    }
    return growth < 0 ? -1 : 1;
  }

  private front(): Source['known'] {
    return this.body.solidity === 'convex' ? 'clear' : undefined;
  }

  private facing(normals: ArrayLike<number>, index: number, vertex: number): number {
    const { eye, eyeWeight, mesh } = this.body;
    const { positions } = mesh;
    return (
      normals[3 * index] * (eye[0] - eyeWeight * positions[3 * vertex]) +
      normals[3 * index + 1] * (eye[1] - eyeWeight * positions[3 * vertex + 1]) +
      normals[3 * index + 2] * (eye[2] - eyeWeight * positions[3 * vertex + 2])
    );
  }

  private faceFacing(face: number): number {
    return this.facing(this.topology.faceNormals, face, this.topology.corners[3 * face]);
  }

  private cornerFacing(corner: number): number {
    const face = faceOf(corner);
    const sense = this.senses[face];
    return sense === 0 ? this.faceFacing(face) : sense * this.facings[this.body.mesh.indices[corner]];
  }

  private isWhollyBack(side: number): boolean {
    return this.cornerFacing(side) < 0 && this.cornerFacing(nextCorner(side)) < 0;
  }

  private place(end: number, side: number, t: number): void {
    const { positions } = this.body.mesh;
    const from = 3 * this.topology.corners[side];
    const to = 3 * this.topology.corners[nextCorner(side)];
    for (let i = 0; i < 3; i++) this.ends[3 * end + i] = (1 - t) * positions[from + i] + t * positions[to + i];
  }

  private emitAlong(side: number, from: number, to: number, known: Source['known']): void {
    this.place(0, side, from);
    this.place(1, side, to);
    this.emit(this.ends, known);
  }
}

/** Traces a body's lines. `scratch` has room for a number for each of its vertices. */
export function traceFeatures(body: Body, emit: Emit, scratch: Float64Array): void {
  const { sharp, seams } = creasesOf(body.mesh);
  const tracer = new Tracer(body, emit, scratch);
  tracer.sharpEdges(sharp);
  tracer.seams(seams);
  if (body.mesh.normals) tracer.contours(body.mesh.normals);
}
