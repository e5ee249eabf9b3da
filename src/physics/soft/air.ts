import type { Grid } from '../../geometry/grid.ts';
import * as vec from '../../math/vec3.ts';
import type { Law } from '../world/law.ts';
import type { Network } from './network.ts';

/** Air slows cloth as if it weighed this much for its area, in kg/m², so that a cloth of any mass hangs and flies alike. */
const CLOTH_DENSITY = 0.25;
const AIR_DENSITY = 1.2;
/** Pressure on its face and friction along it, for each kilogram and each (m/s)². */
const PRESSURE = (0.6 * AIR_DENSITY) / CLOTH_DENSITY;
const SKIN_FRICTION = 0.03 * PRESSURE;
/** A speed, in m/s, added to the air's, so that the last small motions die away too. */
const DRAUGHT = 0.3;

/** The push of the air on a cloth, mostly along the normal at each point. */
export function airOn(network: Network, { across, along }: Grid): Law {
  const { first, count } = network;
  const row = across + 1;
  const flow = new Float64Array(3);
  const flowAt = (v: Float64Array, k: number, wind: vec.Vec3): number => {
    for (let axis = 0; axis < 3; axis++) flow[axis] = wind[axis] - v[k + axis];
    return DRAUGHT + Math.sqrt(flow[0] * flow[0] + flow[1] * flow[1] + flow[2] * flow[2]);
  };
  return {
    points: Int32Array.from({ length: count }, (_, i) => first + i),
    usesVelocity: true,
    hasSteadyPace: false,
    push({ x, v, mass }, force, t): void {
      const { wind = vec.ZERO } = network.values(t);
      for (let j = 0, k = 3 * first; j <= along; j++) {
        for (let i = 0; i <= across; i++, k += 3) {
          const left = i > 0 ? k - 3 : k;
          const right = i < across ? k + 3 : k;
          const below = j > 0 ? k - 3 * row : k;
          const above = j < along ? k + 3 * row : k;
          const ux = x[right] - x[left];
          const uy = x[right + 1] - x[left + 1];
          const uz = x[right + 2] - x[left + 2];
          const vx = x[above] - x[below];
          const vy = x[above + 1] - x[below + 1];
          const vz = x[above + 2] - x[below + 2];
          const nx = uy * vz - uz * vy;
          const ny = uz * vx - ux * vz;
          const nz = ux * vy - uy * vx;
          const weight = mass[k / 3] * flowAt(v, k, wind);
          const facing = (PRESSURE * (nx * flow[0] + ny * flow[1] + nz * flow[2])) / (nx * nx + ny * ny + nz * nz) || 0;
          force[k] += weight * (facing * nx + SKIN_FRICTION * flow[0]);
          force[k + 1] += weight * (facing * ny + SKIN_FRICTION * flow[1]);
          force[k + 2] += weight * (facing * nz + SKIN_FRICTION * flow[2]);
        }
      }
    },
    pace({ v, mass }, { damping }, t): void {
      const { wind = vec.ZERO } = network.values(t);
      for (let point = first; point < first + count; point++)
        damping[point] += PRESSURE * mass[point] * flowAt(v, 3 * point, wind);
    },
  };
}
