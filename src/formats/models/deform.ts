// Morph targets and linear blend skinning.
import type { Geometry, Positions } from '../../geometry/geometry.ts';
import { unitVectors } from '../../geometry/normals.ts';
import type { Influences, Surface } from './data.ts';

function morphed<T extends Positions>(
  base: T,
  offsets: readonly (Float32Array | undefined)[],
  weights: readonly number[],
): T {
  let sum = base;
  for (const [target, offset] of offsets.entries()) {
    const weight = weights[target];
    if (!offset || !weight) continue;
    if (sum === base) sum = base.slice() as T;
    for (let i = 0; i < sum.length; i++) sum[i] += weight * offset[i];
  }
  return sum;
}

/** `palette` holds a packed matrix for each joint. `reach` is 1 for points, and 0 for directions. */
function skinned(
  vectors: Positions,
  { count, joints, weights }: Influences,
  palette: Float64Array,
  reach: number,
): Float32Array {
  const moved = new Float32Array(vectors.length);
  for (let at = 0, slot = 0; at < vectors.length; at += 3) {
    const x = vectors[at];
    const y = vectors[at + 1];
    const z = vectors[at + 2];
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    let total = 0;
    for (const end = slot + count; slot < end; slot++) {
      const weight = weights[slot];
      if (weight === 0) continue;
      const m = 12 * joints[slot];
      sumX += weight * (palette[m] * x + palette[m + 3] * y + palette[m + 6] * z + palette[m + 9] * reach);
      sumY += weight * (palette[m + 1] * x + palette[m + 4] * y + palette[m + 7] * z + palette[m + 10] * reach);
      sumZ += weight * (palette[m + 2] * x + palette[m + 5] * y + palette[m + 8] * z + palette[m + 11] * reach);
      total += weight;
    }
    // Weights that were rounded to bytes do not add up to 1, and a vertex with none stays where it is.
    moved[at] = total > 0 ? sumX / total : x;
    moved[at + 1] = total > 0 ? sumY / total : y;
    moved[at + 2] = total > 0 ? sumZ / total : z;
  }
  return moved;
}

export function deformed(surface: Surface, weights: readonly number[], palette?: Float64Array): Geometry {
  const { geometry, influences, targets = [] } = surface;
  if (!('positions' in geometry)) return geometry;
  const shape = (name: 'positions' | 'normals', base: Positions): Positions => {
    const blended = morphed(
      base,
      targets.map((target) => target[name]),
      weights,
    );
    return influences && palette ? skinned(blended, influences, palette, name === 'positions' ? 1 : 0) : blended;
  };
  const positions = shape('positions', geometry.positions);
  if (positions === geometry.positions) return geometry;
  if (geometry.kind !== 'mesh' || !geometry.normals) return { ...geometry, positions };
  return { ...geometry, positions, normals: unitVectors(shape('normals', geometry.normals)) };
}
