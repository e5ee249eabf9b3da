// As an arm rises, its root flows down into the ribs and the corner of the shoulder sinks behind it. Left as they are,
// they would show as a ball beside a box.
import type { Mesh } from '../../geometry/geometry.ts';
import type { Quat } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import { SIDES, SIGN, type Side } from '../skeleton/joints.ts';
import type { Rotations } from '../skeleton/pose.ts';
import { bell, ramp } from './loft.ts';
import type { BodyPart } from './parts.ts';

/** A move of which each point of a part takes a share. */
export interface Pull {
  shareAt(point: Vec3): number;
  moveFor(rotations: Rotations): Vec3;
}

/** From 0 while an arm is low to 1 once it is overhead. */
const riseOf = (shoulder: Quat): number => ramp(shoulder.rotate([0, -1, 0])[1], -0.55, 0.9);

function rootPull({ measures, suit }: Body, side: Side): Pull {
  const upper = measures.acromionradialelength;
  const [from, top] = [-0.16 * upper, 0.15 * upper + (suit?.thickness ?? 0)];
  const ribs: Vec3 = [-0.27 * upper * SIGN[side], -0.52 * upper, -0.04 * upper];
  return {
    shareAt: ([, y]) => clamp((y - from) / (top - from), 0, 2) ** 2,
    moveFor(rotations): Vec3 {
      const shoulder = rotations[`${side}Shoulder`];
      const [x, y, z] = shoulder.inverse().rotate(ribs);
      return vec.scale([x, Math.max(0, y - top), z], riseOf(shoulder));
    },
  };
}

function cornerPull({ measures, offsets, suit }: Body, side: Side): Pull {
  const [x, y] = vec.add(offsets[`${side}Clavicle`], offsets[`${side}Shoulder`]);
  const upper = measures.acromionradialelength;
  const bulk = suit?.thickness ?? 0;
  const corner: Vec3 = [x + SIGN[side] * (0.02 + bulk), y + 0.16 * upper + bulk, -0.3 * measures.chestdepth - bulk];
  return {
    shareAt: (point) => bell(vec.distance(point, corner), 0, 0.22 * upper),
    moveFor: (rotations) =>
      vec.scale([-0.02 * SIGN[side], -0.055, 0.075], upper * riseOf(rotations[`${side}Shoulder`])),
  };
}

/** What the shoulders do to a part. */
export function pullsOf(body: Body, part: BodyPart): Pull[] {
  if (part === 'chest') return SIDES.map((side) => cornerPull(body, side));
  return SIDES.flatMap((side) => (part === `${side}UpperArm` ? rootPull(body, side) : []));
}

/** The vertices that a pull moves, each with its share and the gradient of that. */
export type Pulled = readonly { readonly vertex: number; readonly share: number; readonly slope: Vec3 }[];

const [LEAST_SHARE, NUDGE] = [1e-3, 1e-5];

export function pulledBy({ positions }: Mesh, { shareAt }: Pull): Pulled {
  return Array.from({ length: positions.length / 3 }, (_, vertex) => vertex).flatMap((vertex) => {
    const point = vec.read(positions, vertex);
    const share = shareAt(point);
    if (share < LEAST_SHARE) return [];
    const [x, y, z] = [vec.X, vec.Y, vec.Z].map((axis) => (shareAt(vec.addScaled(point, axis, NUDGE)) - share) / NUDGE);
    return { vertex, share, slope: [x, y, z] as const };
  });
}

export function pulled(mesh: Mesh, pulls: readonly Pulled[], moves: readonly Vec3[]): Mesh {
  if (pulls.every((pull, k) => pull.length === 0 || vec.length(moves[k]) === 0)) return mesh;
  const [positions, normals] = [mesh.positions.slice(), mesh.normals?.slice()];
  for (const [k, move] of moves.entries()) {
    for (const { vertex, share, slope } of pulls[k]) {
      vec.write(positions, vertex, vec.addScaled(vec.read(positions, vertex), move, share));
      if (!normals) continue;
      const normal = vec.read(normals, vertex);
      const tilted = vec.addScaled(vec.scale(normal, 1 + vec.dot(slope, move)), slope, -vec.dot(normal, move));
      vec.write(normals, vertex, vec.normalize(tilted));
    }
  }
  return { ...mesh, positions, normals };
}
