import { checkNumber, checkVec3 } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { readSettings } from '../../scene/settings.ts';
import type { Varying } from '../../time/signal.ts';
import type { Law } from '../world/law.ts';
import { type ForceOptions, influenceNode, type Scope } from './influence.ts';

export const EARTHS_GRAVITY = 9.81;

/** The options of `gravity`. */
export interface GravityOptions extends ForceOptions {
  /** In m/s²: a number that pulls down, 9.81 unless given, or a vector. */
  readonly acceleration?: Varying<number> | Varying<Vec3>;
}

interface GravityValues {
  readonly acceleration: Vec3 | number;
}

function accelerationOf({ acceleration }: GravityValues, up: Vec3): Vec3 {
  return typeof acceleration === 'number' ? vec.scale(up, -acceleration) : acceleration;
}

function gravityLaw({ points, values, influence }: Scope<GravityValues>): Law {
  return {
    points,
    usesVelocity: false,
    hasSteadyPace: true,
    push({ mass }, force, t): void {
      const [gx, gy, gz] = accelerationOf(values(t), influence.world.up);
      for (let i = 0; i < points.length; i++) {
        const point = points[i];
        force[3 * point] += mass[point] * gx;
        force[3 * point + 1] += mass[point] * gy;
        force[3 * point + 2] += mass[point] * gz;
      }
    },
    potential({ x, mass }, t): number {
      const g = accelerationOf(values(t), influence.world.up);
      return points.reduce((energy, point) => energy - mass[point] * vec.dot(g, vec.read(x, point)), 0);
    },
  };
}

/** Uniform gravity. Its potential energy is 0 at the origin's height. */
export function gravity(options: GravityOptions = {}): Node {
  const check = (what: string, value: unknown): number | Vec3 =>
    Array.isArray(value) ? checkVec3(what, value) : checkNumber(what, value);
  const settings = readSettings<GravityValues>('gravity', options, { acceleration: [check, EARTHS_GRAVITY] }, ['on']);
  return influenceNode('gravity', { on: options.on, settings }, { law: gravityLaw, uniform: accelerationOf });
}
