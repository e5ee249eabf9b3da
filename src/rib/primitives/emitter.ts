// The point light that stands in for an area light.
import { summedNormals } from '../../geometry/normals.ts';
import { meshOfPatches } from '../../geometry/patches/tessellate.ts';
import * as box from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Shape } from './shape.ts';

/** The middle of a primitive, and the way that it faces if it is nearly flat. */
export function emitterOf(shape: Shape): { middle: Vec3; facing?: Vec3 } {
  const ready = shape.kind === 'ready' ? shape.geometry : undefined;
  const mesh = shape.kind === 'patches' ? meshOfPatches(shape.patches, Infinity) : ready;
  if (mesh?.kind !== 'mesh' || mesh.indices.length === 0) return { middle: vec.ZERO };
  const normals = summedNormals(mesh.positions, mesh.indices);
  let [sum, total] = [vec.ZERO, 0];
  for (let i = 0; i < normals.length / 3; i++)
    [sum, total] = [vec.add(sum, vec.read(normals, i)), total + vec.length(vec.read(normals, i))];
  const facing = vec.length(sum) > 0.9 * total ? vec.normalize(sum) : undefined;
  return { middle: box.centre(box.ofPoints(mesh.positions)), facing };
}
