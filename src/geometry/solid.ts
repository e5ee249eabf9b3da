import type { Bounds } from '../math/bounds.ts';
import type { Mat4 } from '../math/mat4.ts';
import { TAU } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Mesh, Solid } from './geometry.ts';
import { byIdentity } from './memo.ts';
import { type Profile, type ProfilePoint, revolve } from './revolve.ts';

/** The furthest that a chord may stray from its arc, in pixels. */
export const SOLID_SAG = 0.2;
/** Steps round a circle come from this ladder, so that a few meshes serve every size. */
const LADDER = [8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256];

export function stepsAround(radiusInPixels: number): number {
  const needed = Math.PI * Math.sqrt(radiusInPixels / (2 * SOLID_SAG));
  return LADDER.find((steps) => steps >= needed) ?? LADDER[LADDER.length - 1];
}

/** The steps around and along that make a solid look round where its unit radius covers `pixelsPerUnit`. */
export function stepsOfSolid(solid: Solid, pixelsPerUnit: number): readonly [number, number] {
  if (solid.steps) return solid.steps;
  const tube = solid.tube ?? 0;
  const around = stepsAround(pixelsPerUnit * (1 + tube));
  if (solid.shape === 'torus') return [around, stepsAround(pixelsPerUnit * tube)];
  return [around, solid.shape === 'sphere' ? around / 2 : 1];
}

function profilesOf({ shape, tube = 0 }: Solid, steps: number): Profile[] {
  const sampled = (at: (v: number) => Omit<ProfilePoint, 'v'>): Profile =>
    Array.from({ length: steps + 1 }, (_, i) => ({ ...at(i / steps), v: i / steps }));
  const cap = (y: number): Profile =>
    (y < 0 ? [0, 1] : [1, 0]).map((radius) => ({ radius, y, normal: [0, Math.sign(y)], v: y + 0.5 }));
  switch (shape) {
    case 'sphere':
      return [
        sampled((v) => {
          const [radius, y] = [v === 1 ? 0 : Math.sin(Math.PI * v), -Math.cos(Math.PI * v)];
          return { radius, y, normal: [radius, y] };
        }),
      ];
    case 'torus':
      return [
        sampled((v) => {
          const [out, up] = [-Math.cos(TAU * (v % 1)), -Math.sin(TAU * (v % 1))];
          return { radius: 1 + tube * out, y: tube * up, normal: [out, up] };
        }),
      ];
    case 'cylinder':
      return [cap(-0.5), sampled((v) => ({ radius: 1, y: v - 0.5, normal: [1, 0] })), cap(0.5)];
    case 'cone':
      return [cap(-0.5), sampled((v) => ({ radius: 1 - v, y: v - 0.5, normal: [Math.SQRT1_2, Math.SQRT1_2] }))];
  }
}

const meshesOf = byIdentity((_: Solid) => new Map<string, Mesh>());

/** Triangles for a solid at its size on screen. The same steps give the same object. */
export function meshOfSolid(solid: Solid, pixelsPerUnit: number): Mesh {
  const [around, along] = stepsOfSolid(solid, pixelsPerUnit);
  const meshes = meshesOf(solid);
  const key = `${around}x${along}`;
  const mesh = meshes.get(key) ?? { ...revolve(profilesOf(solid, along), around), closed: (solid.tube ?? 0) <= 1 };
  meshes.set(key, mesh);
  return mesh;
}

/** How far the solid reaches along a direction, times that direction's length. */
function reach({ shape, tube = 0 }: Solid, x: number, y: number, z: number): number {
  const radial = Math.sqrt(x * x + z * z);
  switch (shape) {
    case 'sphere':
      return Math.sqrt(x * x + y * y + z * z);
    case 'torus':
      return radial + tube * Math.sqrt(x * x + y * y + z * z);
    case 'cylinder':
      return radial + Math.abs(y) / 2;
    case 'cone':
      return Math.max(y / 2, radial - y / 2);
  }
}

/** The exact box around a transformed solid. */
export function boundsOfSolid(solid: Solid, m: Mat4): Bounds {
  const extreme = (sign: number): Vec3 => {
    const along = (row: number): number => sign * reach(solid, sign * m[row], sign * m[4 + row], sign * m[8 + row]);
    return [m[12] + along(0), m[13] + along(1), m[14] + along(2)];
  };
  return [extreme(-1), extreme(1)];
}
