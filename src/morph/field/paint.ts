import { clamp } from '../../math/scalar.ts';
import type { Part } from '../method.ts';
import { texelOf } from '../surfaces/skin.ts';
import type { Triangles } from '../surfaces/surface.ts';
import type { DistanceField } from './distance.ts';
import type { Lattice } from './lattice.ts';

/** For each sample, three bytes: the square root of the colour at the nearest point. A plain surface has none. */
export function paintOf(
  { items }: Part,
  mesh: Triangles,
  field: DistanceField,
  { across, count }: Lattice,
): Uint8Array | undefined {
  const { colors, uvs, indices, owners } = mesh;
  if (!colors && !items.some(({ material }) => material.texture)) return undefined;
  const [paint, { nearest, triangles }] = [new Uint8Array(3 * count), field];
  const between = (values: Float32Array, first: number, width: number, k: number): number =>
    (1 - nearest.u - nearest.v) * values[width * indices[first] + k] +
    nearest.u * values[width * indices[first + 1] + k] +
    nearest.v * values[width * indices[first + 2] + k];
  for (let at = 0; at < count; at++) {
    const triangle = Math.max(0, triangles[at]);
    const { texture } = items[owners[triangle]].material;
    nearest.to(triangle, at % across, Math.floor(at / across) % across, Math.floor(at / across / across));
    const u = uvs ? between(uvs, 3 * triangle, 2, 0) : 0;
    const v = uvs ? between(uvs, 3 * triangle, 2, 1) : 0;
    for (let k = 0; k < 3; k++) {
      const root = colors ? Math.sqrt(clamp(between(colors, 3 * triangle, 3, k), 0, 1)) : 1;
      paint[3 * at + k] = 255 * root * (texture ? texelOf(texture, u, v, k) : 1) + 0.5;
    }
  }
  return paint;
}
