import { localBounds } from '../../../geometry/extent.ts';
import type { Mesh } from '../../../geometry/geometry.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import * as box from '../../../math/bounds.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import { ALONE, apexOf, dotAt, faceOf, type Topology, topologyOf, windingAcross } from './topology.ts';

/**
 * What may be assumed of a mesh, after the three hidden-line cases of the SLAC animation generator. A `convex` body
 * hides nothing of its own front. A `solid` one hides with its front faces alone, and what lies between two of its
 * back faces is hidden. Of a `general` one nothing is known.
 */
export type Solidity = 'convex' | 'solid' | 'general';

function isWatertight(topology: Topology): boolean {
  return topology.twins.every((twin, side) => twin !== ALONE && (twin < 0 || windingAcross(topology, side) > 0));
}

function bendsOnlyOutward({ mesh, corners, twins, faceNormals, grain }: Topology): boolean {
  const tolerance = Math.max(4 * grain, 1e-9 * box.diagonal(localBounds(mesh)));
  const height = (side: number, corner: number): number =>
    dotAt(faceNormals, faceOf(side), mesh.positions, corners[corner]);
  return twins.every((twin, side) => twin < side || height(side, apexOf(twin)) - height(side, side) <= tolerance);
}

/** The largest ball about the middle of a convex mesh that stays inside it. */
export const innerBallOf: (mesh: Mesh) => { readonly centre: Vec3; readonly radius: number } = byIdentity((mesh) => {
  const { corners, faceNormals } = topologyOf(mesh);
  const centre: [number, number, number] = [0, 0, 0];
  for (const vertex of corners) {
    for (let axis = 0; axis < 3; axis++) centre[axis] += mesh.positions[3 * vertex + axis] / corners.length;
  }
  let radius = Infinity;
  for (let face = 0; face < corners.length / 3; face++) {
    if (dotAt(faceNormals, face, faceNormals, face) === 0) continue;
    radius = Math.min(
      radius,
      dotAt(faceNormals, face, mesh.positions, corners[3 * face]) - vec.dot(vec.read(faceNormals, face), centre),
    );
  }
  return { centre, radius };
});

/** Whether the faces go round their middle exactly once. Stars and sets of bodies also bend only outward. */
function wrapsOnce({ mesh, corners }: Topology): boolean {
  const at = (corner: number): Vec3 => vec.read(mesh.positions, corners[corner]);
  const { centre: middle, radius } = innerBallOf(mesh);
  if (!(radius > 0)) return false;
  let solidAngle = 0;
  for (let corner = 0; corner < corners.length; corner += 3) {
    const a = vec.normalize(vec.sub(at(corner), middle));
    const b = vec.normalize(vec.sub(at(corner + 1), middle));
    const c = vec.normalize(vec.sub(at(corner + 2), middle));
    const volume = vec.dot(a, vec.cross(b, c));
    solidAngle += 2 * Math.atan2(volume, 1 + vec.dot(a, b) + vec.dot(b, c) + vec.dot(c, a));
  }
  return Math.abs(solidAngle - 4 * Math.PI) < 1;
}

export const solidityOf: (mesh: Mesh) => Solidity = byIdentity((mesh) => {
  const topology = topologyOf(mesh);
  if (bendsOnlyOutward(topology) && isWatertight(topology) && wrapsOnce(topology)) return 'convex';
  return mesh.closed ? 'solid' : 'general';
});
