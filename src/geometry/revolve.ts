import { TAU } from '../math/scalar.ts';
import type { Vec2 } from '../math/vec3.ts';
import type { Mesh } from './geometry.ts';

export interface ProfilePoint {
  readonly radius: number;
  readonly y: number;
  /** Outward and upward parts of the unit normal. */
  readonly normal: Vec2;
  /** The texture's vertical coordinate. */
  readonly v: number;
}

/** A smooth stretch of an outline, with the outside on its right as it climbs. */
export type Profile = readonly ProfilePoint[];

/** Sweeps profiles about the Y axis. Vertices at the seam and on the axis repeat exactly, so nothing cracks. */
export function revolve(profiles: readonly Profile[], around: number): Mesh {
  const positions: number[] = [];
  const normals: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  const edges: number[] = [];
  const ring = around + 1;
  for (const profile of profiles) {
    for (const [row, { radius, y, normal, v }] of profile.entries()) {
      for (let step = 0; step <= around; step++) {
        const angle = (TAU * (step % around)) / around;
        const [x, z] = [-Math.cos(angle), Math.sin(angle)];
        const here = positions.length / 3;
        positions.push(radius * x + 0, y, radius * z + 0);
        normals.push(normal[0] * x, normal[1], normal[0] * z);
        uvs.push(step / around, v);
        if (step === around) continue;
        if (radius !== 0) edges.push(here, here + 1);
        if (row === 0) continue;
        const below = here - ring;
        edges.push(below, here);
        if (profile[row - 1].radius !== 0) indices.push(here, below, below + 1);
        if (radius !== 0) indices.push(here + 1, here, below + 1);
      }
    }
  }
  return {
    kind: 'mesh',
    positions: Float64Array.from(positions),
    normals: Float32Array.from(normals),
    uvs: Float32Array.from(uvs),
    indices: Uint32Array.from(indices),
    edges: Uint32Array.from(edges),
  };
}
