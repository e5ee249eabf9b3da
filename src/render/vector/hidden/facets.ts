// Streams the faces of bodies, on the screen, past whatever they may hide. No face is stored.
import * as box from '../../../math/bounds.ts';
import * as mat from '../../../math/mat4.ts';
import type { Size } from '../../../scene/frame.ts';
import type { Body } from './body.ts';
import { curvatureOf } from './curvature.ts';
import { type Lens, polygonOnScreen, toClip } from './lens.ts';
import { topologyOf } from './topology.ts';

/** What lies within this many pixels of a plane lies in it. */
const TOUCHING = 0.002;
/** Faces are cut off this many pixels outside the view: further than any line. */
const GUARD_BAND = 4096;

/** A face on the screen. One object serves for all in turn. */
export class Facet {
  readonly body: Body;
  /** How far the face is from the surface that it stands for, in the world. */
  stray = 0.5;
  /** Holds x, y and nearness for the corners at `a`, `b` and `c`, which run clockwise on the screen. */
  points: Float64Array = new Float64Array(0);
  a = 0;
  b = 0;
  c = 0;
  /** How nearness changes with x and with y. */
  slopeX = 0.5;
  slopeY = 0.5;
  /** The differences of nearness that rounding could explain, and that the surface's curving could. */
  rounding = 0.5;
  sag = 0.5;
  private readonly lens: Lens;

  constructor(body: Body, lens: Lens) {
    this.body = body;
    this.lens = lens;
  }

  nearnessAt(x: number, y: number): number {
    const { points, a } = this;
    return points[a + 2] + this.slopeX * (x - points[a]) + this.slopeY * (y - points[a + 1]);
  }

  /** Works out the slopes and the allowances, which most faces never need. */
  measure(): void {
    const { points, a, b, c, lens } = this;
    const area = signedArea(points, a, b, c);
    const toB = points[b + 2] - points[a + 2];
    const toC = points[c + 2] - points[a + 2];
    this.slopeX = (toB * (points[c + 1] - points[a + 1]) - toC * (points[b + 1] - points[a + 1])) / area;
    this.slopeY = (toC * (points[b] - points[a]) - toB * (points[c] - points[a])) / area;
    const nearness = Math.min(points[a + 2], points[b + 2], points[c + 2]);
    // The change of nearness that goes with one pixel at right angles to the face.
    const pixel = Math.sqrt(this.slopeX ** 2 + this.slopeY ** 2 + lens.pixelDepthAt(nearness) ** 2);
    this.rounding = pixel * (TOUCHING + 2 * this.body.grain * lens.scaleAt(nearness));
    this.sag = pixel * this.stray * lens.scaleAt(nearness);
  }
}

/** Twice the area; positive for corners that run clockwise on the screen. */
function signedArea(points: Float64Array, a: number, b: number, c: number): number {
  return (
    (points[b] - points[a]) * (points[c + 1] - points[a + 1]) -
    (points[c] - points[a]) * (points[b + 1] - points[a + 1])
  );
}

/** Something that faces may hide. */
export interface Hideable {
  /** Whether to look at a body's faces, given their box on the screen: left, top, right, bottom and nearest. */
  meets(body: Body, extent: Float64Array): boolean;
  hideBehind(facet: Facet): void;
}

/** Divides by W, in place, the points that need no clipping; the others become NaN. It gives the box of them all. */
function divide(clip: Float64Array, length: number, size: Size): Float64Array {
  const extent = Float64Array.of(Infinity, Infinity, -Infinity, -Infinity, -Infinity);
  const right = size[0] + GUARD_BAND;
  const bottom = size[1] + GUARD_BAND;
  for (let at = 0; at < length; at += 4) {
    const x = clip[at] / clip[at + 3];
    const y = clip[at + 1] / clip[at + 3];
    const isInside = clip[at + 3] > 0 && x > -GUARD_BAND && y > -GUARD_BAND && x < right && y < bottom;
    clip[at] = isInside ? x : Number.NaN;
    clip[at + 1] = y;
    clip[at + 2] /= clip[at + 3];
    extent[0] = Math.min(extent[0], isInside ? x : -Infinity);
    extent[1] = Math.min(extent[1], isInside ? y : -Infinity);
    extent[2] = Math.max(extent[2], isInside ? x : Infinity);
    extent[3] = Math.max(extent[3], isInside ? y : Infinity);
    extent[4] = Math.max(extent[4], isInside ? clip[at + 2] : Infinity);
  }
  return extent;
}

function streamBody(body: Body, lens: Lens, everything: readonly Hideable[], screen: Float64Array): void {
  const { mesh, matrix } = body;
  const clipMatrix = lens.clipMatrix(matrix);
  const extent = divide(toClip(mesh.positions, clipMatrix, screen), (mesh.positions.length / 3) * 4, lens.size);
  const targets = everything.filter((target) => target.meets(body, extent));
  if (targets.length === 0) return;
  const { corners } = topologyOf(mesh);
  const { sags } = curvatureOf(mesh);
  const scale = mat.largestScale(matrix);
  const backward =
    body.solidity === 'general' ? 0 : Math.sign(mat.determinant(matrix) * mat.determinant(lens.toCamera));
  const facet = new Facet(body, lens);

  const offer = (points: Float64Array, a: number, b: number, c: number, face: number): void => {
    const area = signedArea(points, a, b, c);
    if (!(Math.abs(area) > 1e-10) || area * backward > 0) return;
    facet.points = points;
    facet.a = a;
    facet.b = area > 0 ? b : c;
    facet.c = area > 0 ? c : b;
    facet.stray = sags[face] * scale;
    for (let i = 0; i < targets.length; i++) targets[i].hideBehind(facet);
  };

  const offerClipped = (face: number): void => {
    const polygon = Array.from(corners.subarray(3 * face, 3 * face + 3), (vertex) => [
      ...toClip(mesh.positions.subarray(3 * vertex, 3 * vertex + 3), clipMatrix),
    ]);
    const points = Float64Array.from(polygonOnScreen(polygon, lens.walls(GUARD_BAND)).flat());
    for (let at = 6; at < points.length; at += 3) offer(points, 0, at - 3, at, face);
  };

  for (let face = 0; face < sags.length; face++) {
    const a = 4 * corners[3 * face];
    const b = 4 * corners[3 * face + 1];
    const c = 4 * corners[3 * face + 2];
    if (!Number.isNaN(screen[a] + screen[b] + screen[c])) offer(screen, a, b, c, face);
    else if (screen[a + 3] > 0 || screen[b + 3] > 0 || screen[c + 3] > 0) offerClipped(face);
  }
}

/** Shows every face that can hide anything to the targets: the nearest bodies first, since they hide the most. */
export function streamFacets(bodies: readonly Body[], lens: Lens, targets: readonly Hideable[]): void {
  const longest = bodies.reduce((most, { mesh }) => Math.max(most, mesh.positions.length), 0);
  const screen = new Float64Array((longest / 3) * 4);
  const byDepth = bodies.map((body) => ({ body, depth: lens.depthOf(box.centre(body.bounds)) }));
  for (const { body } of byDepth.sort((a, b) => a.depth - b.depth)) streamBody(body, lens, targets, screen);
}
