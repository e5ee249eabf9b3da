// A tree of joints, made visible as balls and rods.
import type { Solid } from '../../../geometry/geometry.ts';
import * as box from '../../../math/bounds.ts';
import * as mat from '../../../math/mat4.ts';
import { Quat } from '../../../math/quat.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { Paint, Part, Surface } from '../data.ts';

export interface Joint {
  /** The tip of a limb has none. */
  readonly name?: string;
  /** The index of an earlier joint, or -1. */
  readonly parent: number;
  readonly offset: Vec3;
}

const BALL: Solid = { kind: 'solid', shape: 'sphere' };
const ROD: Solid = { kind: 'solid', shape: 'cylinder' };
const BALL_PAINT: Paint = { color: [0.9, 0.55, 0.2] };
/** A rod's radius, as a share of the skeleton's size and, so that fingers stay apart, of its own length. */
const [STOUTNESS, MOST_STOUTNESS] = [0.011, 0.22];
const BALL_OVER_ROD = 1.45;

function sizeOf(joints: readonly Joint[]): number {
  const places: Vec3[] = [];
  for (const { parent, offset } of joints) places.push(parent < 0 ? vec.ZERO : vec.add(places[parent], offset));
  return box.diagonal(box.ofPoints(places.flat())) || 1;
}

function rodTo(offset: Vec3, radius: number): Surface {
  const pose = { position: vec.scale(offset, 0.5), rotation: Quat.between(vec.Y, offset) };
  return { geometry: ROD, paint: {}, matrix: mat.compose({ ...pose, scale: [radius, vec.length(offset), radius] }) };
}

/** The whole, then a part for each joint, which draws the bones to its children. */
export function skeletonOf(joints: readonly Joint[]): Part[] {
  const stoutest = STOUTNESS * sizeOf(joints);
  const parts = [{ name: undefined, offset: undefined }, ...joints].map(({ name, offset }) => ({
    name,
    position: offset,
    children: [] as number[],
    surfaces: [] as Surface[],
  }));
  for (const [i, { parent, offset }] of joints.entries()) {
    parts[parent + 1].children.push(i + 1);
    const radius = parent < 0 ? stoutest : Math.min(stoutest, MOST_STOUTNESS * vec.length(offset));
    if (radius === 0) continue;
    if (parent >= 0) parts[parent + 1].surfaces.push(rodTo(offset, radius));
    parts[i + 1].surfaces.push({
      geometry: BALL,
      paint: BALL_PAINT,
      matrix: mat.scaling(vec.scale(vec.ONE, BALL_OVER_ROD * radius)),
    });
  }
  return parts;
}
