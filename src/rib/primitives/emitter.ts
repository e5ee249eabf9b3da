// The lamp that stands in for an area light.
import { summedNormals } from '../../geometry/normals.ts';
import { meshOfPatches } from '../../geometry/patches/tessellate.ts';
import * as box from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Shape } from './shape.ts';

/** The middle of a primitive, the diameter of a ball that looks as large, and the way that it faces if it is nearly flat. */
export function emitterOf(shape: Shape): { middle: Vec3; facing?: Vec3; size?: number } {
  const ready = shape.kind === 'ready' ? shape.geometry : undefined;
  const mesh = shape.kind === 'patches' ? meshOfPatches(shape.patches, Infinity) : ready;
  if (mesh?.kind !== 'mesh' || mesh.indices.length === 0) return { middle: vec.ZERO };
  const normals = summedNormals(mesh.positions, mesh.indices);
  let [sum, total] = [vec.ZERO, 0];
  for (let i = 0; i < normals.length / 3; i++)
    [sum, total] = [vec.add(sum, vec.read(normals, i)), total + vec.length(vec.read(normals, i))];
  const facing = vec.length(sum) > 0.9 * total ? vec.normalize(sum) : undefined;
  // Each triangle has added twice its area to each of its three corners.
  const area = total / 6;
  const size = Math.sqrt(((facing ? 4 : 1) * area) / Math.PI);
  return { middle: box.centre(box.ofPoints(mesh.positions)), facing, size };
}
