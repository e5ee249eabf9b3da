import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import * as vec from '../math/vec3.ts';
import { type Geometry, INSTANCE_STRIDE, type Instances, type Outline } from './geometry.ts';
import { byIdentity } from './memo.ts';
import { flattenOutline } from './outline.ts';
import { boundsOfSolid } from './solid.ts';

const pointsOfOutline = byIdentity((outline: Outline): Float64Array => {
  const reach = outline.points.reduce((most, value) => Math.max(most, Math.abs(value - outline.points[0])), 0);
  const flat = flattenOutline(outline, reach * 1e-4).flat();
  const positions = new Float64Array(flat.length * 1.5);
  for (let i = 0; i < flat.length / 2; i++) vec.write(positions, i, [flat[2 * i], flat[2 * i + 1], 0]);
  return positions;
});

/** The tightest box around transformed geometry. It visits every vertex. */
export function exactBounds(geometry: Geometry, matrix: Mat4): Bounds {
  if (geometry.kind === 'solid') return boundsOfSolid(geometry, matrix);
  return box.ofPoints(geometry.kind === 'outline' ? pointsOfOutline(geometry) : geometry.positions, matrix);
}

/** The box around geometry in its own coordinates, worked out once. */
export const localBounds: (geometry: Geometry) => Bounds = byIdentity((geometry) =>
  exactBounds(geometry, mat.IDENTITY),
);

export function matrixOfInstance({ matrices }: Instances, index: number): Mat4 {
  const first = (index * INSTANCE_STRIDE) / 3;
  const column = (i: number): vec.Vec3 => vec.read(matrices, first + i);
  return mat.fromAxes(column(0), column(1), column(2), column(3));
}

export function writeInstance(matrices: Float64Array, index: number, matrix: Mat4): void {
  for (let i = 0; i < 4; i++) vec.write(matrices, (index * INSTANCE_STRIDE) / 3 + i, mat.column(matrix, i));
}

/** A box around all the copies of a box, without allocating for each. */
export function boundsOfCopies(bounds: Bounds, { count, matrices }: Instances): Bounds {
  if (box.isEmpty(bounds)) return box.EMPTY;
  const [cx, cy, cz] = box.centre(bounds);
  const [hx, hy, hz] = vec.scale(box.size(bounds), 0.5);
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < count * INSTANCE_STRIDE; at += INSTANCE_STRIDE) {
    for (let row = 0; row < 3; row++) {
      const x = matrices[at + row];
      const y = matrices[at + 3 + row];
      const z = matrices[at + 6 + row];
      const middle = x * cx + y * cy + z * cz + matrices[at + 9 + row];
      const reach = Math.abs(x) * hx + Math.abs(y) * hy + Math.abs(z) * hz;
      if (middle - reach < min[row]) min[row] = middle - reach;
      if (middle + reach > max[row]) max[row] = middle + reach;
    }
  }
  return [min, max];
}
