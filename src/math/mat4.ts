// Affine 4x4 matrices. Import as a namespace: `import * as mat from './mat4.ts'`.
import { Quat } from './quat.ts';
import type { Vec3 } from './vec3.ts';
import * as vec from './vec3.ts';

/** Sixteen numbers, column by column, as in glTF. The last row is always 0, 0, 0, 1. */
export type Mat4 = readonly number[];

/** A matrix taken apart. Scale applies first, then shear, rotation and position. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
  /** A mirror shows as a negative X. */
  readonly scale: Vec3;
  /** How far X moves with Y, X with Z, and Y with Z. */
  readonly shear: Vec3;
}

export function fromAxes(x: Vec3, y: Vec3, z: Vec3, origin: Vec3 = vec.ZERO): Mat4 {
  return [x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, origin[0], origin[1], origin[2], 1];
}

export const IDENTITY: Mat4 = fromAxes(vec.X, vec.Y, vec.Z);

/** The image of the X (0), Y (1) or Z (2) axis, or of the origin (3). */
export function column(m: Mat4, index: number): Vec3 {
  return [m[4 * index], m[4 * index + 1], m[4 * index + 2]];
}

export function origin(m: Mat4): Vec3 {
  return column(m, 3);
}

export function withOrigin(m: Mat4, position: Vec3): Mat4 {
  return fromAxes(column(m, 0), column(m, 1), column(m, 2), position);
}

export function translation(offset: Vec3): Mat4 {
  return fromAxes(vec.X, vec.Y, vec.Z, offset);
}

export function scaling(factors: Vec3): Mat4 {
  return fromAxes([factors[0], 0, 0], [0, factors[1], 0], [0, 0, factors[2]]);
}

export function rotation(turn: Quat): Mat4 {
  const { x, y, z, w } = turn;
  return fromAxes(
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  );
}

/** `b` first, then `a`. */
export function multiply(a: Mat4, b: Mat4): Mat4 {
  if (a === IDENTITY) return b;
  if (b === IDENTITY) return a;
  const product = a.slice();
  for (let at = 0; at < 16; at += 4) {
    for (let row = 0; row < 3; row++) {
      product[at + row] = a[row] * b[at] + a[4 + row] * b[at + 1] + a[8 + row] * b[at + 2] + a[12 + row] * b[at + 3];
    }
  }
  return product;
}

export function transformDirection(m: Mat4, v: Vec3): Vec3 {
  return [
    m[0] * v[0] + m[4] * v[1] + m[8] * v[2],
    m[1] * v[0] + m[5] * v[1] + m[9] * v[2],
    m[2] * v[0] + m[6] * v[1] + m[10] * v[2],
  ];
}

export function transformPoint(m: Mat4, p: Vec3): Vec3 {
  return vec.add(transformDirection(m, p), origin(m));
}

export function determinant(m: Mat4): number {
  return vec.dot(column(m, 0), vec.cross(column(m, 1), column(m, 2)));
}

/** The inverse, or nothing for a matrix that flattens space. */
export function invert(m: Mat4): Mat4 | undefined {
  const [x, y, z] = [column(m, 0), column(m, 1), column(m, 2)];
  const factor = 1 / determinant(m);
  if (!Number.isFinite(factor)) return undefined;
  const [a, b, c] = [vec.cross(y, z), vec.cross(z, x), vec.cross(x, y)].map((row) => vec.scale(row, factor));
  const linear = fromAxes([a[0], b[0], c[0]], [a[1], b[1], c[1]], [a[2], b[2], c[2]]);
  return withOrigin(linear, vec.scale(transformDirection(linear, origin(m)), -1));
}

/** The matrix that takes a surface's normals where `m` takes the surface, but for their lengths. */
export function forNormals(m: Mat4): Mat4 {
  const [x, y, z] = [column(m, 0), column(m, 1), column(m, 2)];
  const sign = determinant(m) < 0 ? -1 : 1;
  return fromAxes(vec.scale(vec.cross(y, z), sign), vec.scale(vec.cross(z, x), sign), vec.scale(vec.cross(x, y), sign));
}

/** The length of the longest axis. */
export function largestScale(m: Mat4): number {
  return Math.max(vec.length(column(m, 0)), vec.length(column(m, 1)), vec.length(column(m, 2)));
}

export function compose(pose: Partial<Pose>): Mat4 {
  const { position = vec.ZERO, scale = vec.ONE, shear = vec.ZERO } = pose;
  const stretch = fromAxes(
    [scale[0], 0, 0],
    vec.scale([shear[0], 1, 0], scale[1]),
    vec.scale([shear[1], shear[2], 1], scale[2]),
  );
  return withOrigin(multiply(rotation(pose.rotation ?? Quat.IDENTITY), stretch), position);
}

/** Orthogonal unit axes that follow the matrix's own, even where it has flattened some of them. */
function orthonormalAxes(x: Vec3, y: Vec3, z: Vec3): [Vec3, Vec3, Vec3] {
  const firstUsable = (...choices: Vec3[]): Vec3 => vec.normalize(choices.find((v) => vec.length(v) > 0) ?? vec.X);
  const other = firstUsable(y, z, vec.Y);
  const unitX = firstUsable(x, vec.cross(y, z), vec.reject(vec.X, other), vec.perpendicular(other));
  const unitY = firstUsable(
    vec.reject(y, unitX),
    vec.cross(z, unitX),
    vec.reject(vec.Y, unitX),
    vec.perpendicular(unitX),
  );
  return [unitX, unitY, vec.cross(unitX, unitY)];
}

export function decompose(m: Mat4): Pose {
  const [x, y, z] = [column(m, 0), column(m, 1), column(m, 2)];
  const [unitX, unitY, unitZ] = orthonormalAxes(determinant(m) < 0 ? vec.scale(x, -1) : x, y, z);
  const scale: Vec3 = [vec.dot(x, unitX), vec.dot(y, unitY), vec.dot(z, unitZ)];
  const ratio = (a: number, b: number): number => (b === 0 ? 0 : a / b);
  return {
    position: origin(m),
    rotation: Quat.fromAxes(unitX, unitY, unitZ),
    scale,
    shear: [ratio(vec.dot(y, unitX), scale[1]), ratio(vec.dot(z, unitX), scale[2]), ratio(vec.dot(z, unitY), scale[2])],
  };
}

/** The frame at `eye` whose -Z axis points at `target`, with its Y axis as near to `up` as can be. */
export function lookAt(eye: Vec3, target: Vec3, up: Vec3): Mat4 {
  const back = vec.normalize(vec.sub(eye, target));
  let side = vec.cross(vec.normalize(up), back);
  // Looking straight along `up`, X stays on the right, as on a map.
  if (vec.length(side) < 1e-9) side = Math.abs(back[0]) < 0.9 ? vec.reject(vec.X, back) : vec.perpendicular(back);
  const right = vec.normalize(side);
  return fromAxes(right, vec.cross(back, right), back, eye);
}
