import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { transformItem } from '../../scene/pen.ts';
import { meanVector } from '../blend/weights.ts';
import type { Method, Part } from '../method.ts';
import { boundsOfPart } from '../parts.ts';

/** A part at a share of its size, with its middle at `place`. What has its size in pixels thins or fades instead. */
export function shrunk(part: Part, share: number, place: Vec3): Item[] {
  if (share === 0) return [];
  const origin = vec.addScaled(place, box.centre(boundsOfPart(part)), -share);
  const matrix = mat.withOrigin(mat.scaling([share, share, share]), origin);
  return part.items.map((item) => {
    const { material, billboard } = item;
    const opacity = material.opacity * (billboard?.units === 'pixels' ? share : 1);
    const width = material.width * Math.min(1, 4 * share);
    return transformItem({ ...item, material: { ...material, opacity, width } }, matrix);
  });
}

/** For things with no surface in common, such as a line and a ball: one shrinks away as the other grows out of it. */
export const SCALE: Method = {
  name: 'scale',
  prepare: () => (parts, weights) => {
    const middles = parts.map((part) => box.centre(boundsOfPart(part)));
    return parts.flatMap((part, side) => shrunk(part, weights[side], meanVector(middles, weights)));
  },
};
