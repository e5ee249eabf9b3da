// Sorts a mesh's edges, once, into those that are always drawn and those that may become silhouettes.
import { nextCorner } from '../../../geometry/corners.ts';
import type { Mesh } from '../../../geometry/geometry.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import { wireOf } from '../../../geometry/wire.ts';
import { degrees } from '../../../math/scalar.ts';
import { curvatureOf } from './curvature.ts';
import { ALONE, dotAt, faceOf, type Topology, topologyOf, windingAcross } from './topology.ts';

/** Faces that meet at less than this lie in one plane. */
const COPLANAR = Math.cos(degrees(0.1));
/** A sharper turn is a crease; a gentler one is a step of a curved surface. */
const CREASE = Math.cos(degrees(25));
/** Faces that meet more sharply have a crease between them even if they share their normals. */
const CORNER = Math.cos(degrees(61));

export interface Creases {
  /** Sides that are creases or borders, one for each edge. */
  readonly sharp: readonly number[];
  /** The other edges across which the normal jumps. A silhouette may run along them. */
  readonly seams: readonly number[];
}

const edgeKey = (a: number, b: number): number => Math.min(a, b) * 2 ** 26 + Math.max(a, b);

/** Whether a side is one of a polygon's, and not a diagonal, for a mesh that says which are. */
function polygonSides({ welded, corners }: Topology, edges: Uint32Array): (side: number) => boolean {
  let listed: Set<number> | undefined;
  return (side) => {
    if (!listed) {
      listed = new Set();
      for (let at = 0; at < edges.length; at += 2) listed.add(edgeKey(welded[edges[at]], welded[edges[at + 1]]));
    }
    return listed.has(edgeKey(corners[side], corners[nextCorner(side)]));
  };
}

export const creasesOf: (mesh: Mesh) => Creases = byIdentity((mesh) => {
  const topology = topologyOf(mesh);
  const { twins, faceNormals } = topology;
  const { senses } = curvatureOf(mesh);
  const { indices, normals, edges } = mesh;
  const isPolygonSide = edges && polygonSides(topology, edges);
  const sharp: number[] = [];
  const seams: number[] = [];
  for (let side = 0; side < twins.length; side++) {
    const twin = twins[side];
    if (twin === ALONE) sharp.push(side);
    if (twin < side) continue;
    const face = faceOf(side);
    const other = faceOf(twin);
    const winding = windingAcross(topology, side);
    const from = indices[side];
    const to = indices[nextCorner(side)];
    const twinFrom = indices[winding > 0 ? nextCorner(twin) : twin];
    const twinTo = indices[winding > 0 ? twin : nextCorner(twin)];
    if (from === twinFrom && to === twinTo && senses[face] * senses[other] === winding) continue;

    const turn = winding * dotAt(faceNormals, face, faceNormals, other);
    const isFlat = senses[face] === 0 && senses[other] === 0;
    if (isFlat && (turn > COPLANAR || dotAt(faceNormals, face, faceNormals, face) === 0)) continue;
    // The end that agrees better decides, since normals fan out at a cone's tip.
    const kink = normals
      ? Math.max(Math.abs(dotAt(normals, from, normals, twinFrom)), Math.abs(dotAt(normals, to, normals, twinTo)))
      : turn;
    let isSharp: boolean;
    if (!isFlat) isSharp = (kink < CREASE && turn < CREASE) || turn < -CREASE;
    else if (normals && kink > COPLANAR) isSharp = turn < CORNER;
    else isSharp = isPolygonSide ? isPolygonSide(side) : turn < CREASE;
    (isSharp ? sharp : seams).push(side);
  }
  return { sharp, seams };
});

/** A mesh's wireframe, each edge once, without those that a line drawing has anyway. */
export const softWireOf: (mesh: Mesh) => Uint32Array = byIdentity((mesh) => {
  const { welded, corners } = topologyOf(mesh);
  const drawn = new Set(creasesOf(mesh).sharp.map((side) => edgeKey(corners[side], corners[nextCorner(side)])));
  const wire = wireOf(mesh);
  const pairs: number[] = [];
  for (let at = 0; at < wire.length; at += 2) {
    const key = edgeKey(welded[wire[at]], welded[wire[at + 1]]);
    if (!drawn.has(key)) pairs.push(wire[at], wire[at + 1]);
    drawn.add(key);
  }
  return Uint32Array.from(pairs);
});
