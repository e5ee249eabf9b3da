import { checkNonNegative, checkVec3 } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { readSettings } from '../../scene/settings.ts';
import type { Varying } from '../../time/signal.ts';
import type { Law } from '../world/law.ts';
import { type ForceOptions, influenceNode, type Scope } from './influence.ts';

/** The options of `drag`. */
export interface DragOptions extends ForceOptions {
  /** Newtons for each m/s: 0.1 unless this or `quadratic` is given. */
  readonly linear?: Varying<number>;
  /** Newtons for each (m/s)². */
  readonly quadratic?: Varying<number>;
  /** The velocity of the air. */
  readonly wind?: Varying<Vec3>;
}

interface DragValues {
  readonly linear: number;
  readonly quadratic: number;
  readonly wind: Vec3;
}

/** The share of a velocity that drag may take in one step, so that the decay is followed closely. */
const MOST_SLOWING = 0.25;

function speedOf(v: Float64Array, k: number, wind: Vec3): number {
  return Math.sqrt((v[k] - wind[0]) ** 2 + (v[k + 1] - wind[1]) ** 2 + (v[k + 2] - wind[2]) ** 2);
}

function dragLaw({ points, values }: Scope<DragValues>): Law {
  return {
    points,
    usesVelocity: true,
    hasSteadyPace: false,
    push({ v, share }, force, t): void {
      const { linear, quadratic, wind } = values(t);
      const [wx, wy, wz] = wind;
      for (let i = 0; i < points.length; i++) {
        const k = 3 * points[i];
        const resistance = share[points[i]] * (quadratic > 0 ? linear + quadratic * speedOf(v, k, wind) : linear);
        force[k] -= resistance * (v[k] - wx);
        force[k + 1] -= resistance * (v[k + 1] - wy);
        force[k + 2] -= resistance * (v[k + 2] - wz);
      }
    },
    pace({ v, share }, { damping }, t): void {
      const { linear, quadratic, wind } = values(t);
      for (let i = 0; i < points.length; i++) {
        const slope = quadratic > 0 ? linear + 2 * quadratic * speedOf(v, 3 * points[i], wind) : linear;
        damping[points[i]] += (share[points[i]] * slope) / MOST_SLOWING;
      }
    },
  };
}

/** Resistance to each body's motion through the air. */
export function drag(options: DragOptions = {}): Node {
  const rules = {
    linear: [checkNonNegative, options?.quadratic === undefined ? 0.1 : 0],
    quadratic: [checkNonNegative, 0],
    wind: [checkVec3, vec.ZERO],
  } as const;
  const settings = readSettings<DragValues>('drag', options, rules, ['on']);
  return influenceNode(
    'drag',
    { on: options.on, settings },
    {
      law: dragLaw,
      linear: ({ linear, quadratic, wind }) =>
        quadratic > 0 ? undefined : { force: vec.scale(wind, linear), resistance: linear },
    },
  );
}
