// Axis-aligned boxes. Import as a namespace: `import * as box from './bounds.ts'`.
import type { Mat4 } from './mat4.ts';
import * as mat from './mat4.ts';
import type { Vec3 } from './vec3.ts';
import * as vec from './vec3.ts';

/** A box along the axes, by its lowest and highest corners. */
export type Bounds = readonly [min: Vec3, max: Vec3];

export const EMPTY: Bounds = [
  [Infinity, Infinity, Infinity],
  [-Infinity, -Infinity, -Infinity],
];

export function isEmpty([min, max]: Bounds): boolean {
  return !(min[0] <= max[0]);
}

export function union([minA, maxA]: Bounds, [minB, maxB]: Bounds): Bounds {
  return [
    [Math.min(minA[0], minB[0]), Math.min(minA[1], minB[1]), Math.min(minA[2], minB[2])],
    [Math.max(maxA[0], maxB[0]), Math.max(maxA[1], maxB[1]), Math.max(maxA[2], maxB[2])],
  ];
}

export function centre([min, max]: Bounds): Vec3 {
  return vec.mix(min, max, 0.5);
}

export function size([min, max]: Bounds): Vec3 {
  return vec.sub(max, min);
}

export function diagonal(bounds: Bounds): number {
  return isEmpty(bounds) ? 0 : vec.length(size(bounds));
}

export function around(middle: Vec3, halfSize: Vec3): Bounds {
  return [vec.sub(middle, halfSize), vec.add(middle, halfSize)];
}

export function corners(bounds: Bounds): Vec3[] {
  if (isEmpty(bounds)) return [];
  return Array.from({ length: 8 }, (_, i) => [bounds[i & 1][0], bounds[(i >> 1) & 1][1], bounds[i >> 2][2]]);
}

/** The box around a transformed box. */
export function transform(bounds: Bounds, m: Mat4): Bounds {
  if (isEmpty(bounds)) return EMPTY;
  const half = vec.scale(size(bounds), 0.5);
  const reach = (row: number): number =>
    Math.abs(m[row]) * half[0] + Math.abs(m[4 + row]) * half[1] + Math.abs(m[8 + row]) * half[2];
  return around(mat.transformPoint(m, centre(bounds)), [reach(0), reach(1), reach(2)]);
}

/** The box around packed points after a transform. Points with NaN in them are gaps, and do not count. */
export function ofPoints(positions: ArrayLike<number>, m: Mat4 = mat.IDENTITY): Bounds {
  let [minX, minY, minZ, maxX, maxY, maxZ] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i += 3) {
    const x = m[0] * positions[i] + m[4] * positions[i + 1] + m[8] * positions[i + 2] + m[12];
    const y = m[1] * positions[i] + m[5] * positions[i + 1] + m[9] * positions[i + 2] + m[13];
    const z = m[2] * positions[i] + m[6] * positions[i + 1] + m[10] * positions[i + 2] + m[14];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
    if (z < minZ) minZ = z;
    if (z > maxZ) maxZ = z;
  }
  return [
    [minX, minY, minZ],
    [maxX, maxY, maxZ],
  ];
}
