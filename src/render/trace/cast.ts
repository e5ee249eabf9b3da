// Rays that are given, and not a camera's.
import * as mat from '../../math/mat4.ts';
import type { TraceKernel } from './kernel.ts';
import type { StagedView } from './scenes.ts';

/** Few enough that they stay in the cache. */
const RAYS_AT_ONCE = 1024;

/** How far some rays go, or Infinity. Each is six numbers: an origin and a unit direction, in the world. */
export function castRays(kernel: TraceKernel, { scenes, opening }: StagedView, rays: Float64Array): Float32Array {
  const { unit } = opening.space;
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz, ox, oy, oz] = opening.space.affine(mat.IDENTITY);
  const distances = new Float32Array(Math.floor(rays.length / 6));
  const address = kernel.block('rays', 28 * RAYS_AT_ONCE);
  const floats = kernel.floatsAt(address, 7 * RAYS_AT_ONCE);
  for (let done = 0; done < distances.length; done += RAYS_AT_ONCE) {
    const count = Math.min(RAYS_AT_ONCE, distances.length - done);
    for (let to = 0, at = 6 * done; to < 6 * count; to += 3, at += 3) {
      const x = rays[at];
      const y = rays[at + 1];
      const z = rays[at + 2];
      const isOrigin = (to & 1) === 0;
      floats[to] = isOrigin ? xx * x + yx * y + zx * z + ox : (xx * x + yx * y + zx * z) * unit;
      floats[to + 1] = isOrigin ? xy * x + yy * y + zy * z + oy : (xy * x + yy * y + zy * z) * unit;
      floats[to + 2] = isOrigin ? xz * x + yz * y + zz * z + oz : (xz * x + yz * y + zz * z) * unit;
    }
    kernel.exports.castRays(scenes, address, count, address + 24 * RAYS_AT_ONCE);
    for (let i = 0; i < count; i++) distances[done + i] = floats[6 * RAYS_AT_ONCE + i] * unit;
  }
  return distances;
}
