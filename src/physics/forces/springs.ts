import type { Crowd, Law, Pace } from '../world/law.ts';
import type { State } from '../world/state.ts';
import type { Link } from './link.ts';

export interface SpringTraits {
  readonly usesVelocity: boolean;
  /** Whether its fastest vibrations are no part of what is shown, so that steps need only keep them stable. */
  readonly isCoarse: boolean;
  /** Brings the arrays up to date, where they vary. */
  readonly refresh?: (t: number) => void;
}

/** How much longer a step may be for coarse springs: Runge-Kutta's whole stable range in place of its accurate one. */
const COARSENESS = { stiffness: 6 ** 2, damping: 2.4 };

/** Hooke's law and viscous damping between pairs of points. */
export class Springs implements Law {
  readonly usesVelocity: boolean;
  readonly hasSteadyPace: boolean;
  /** Two for each spring. */
  readonly points: Int32Array;
  readonly length: Float64Array;
  readonly stiffness: Float64Array;
  readonly damping: Float64Array;
  /** 1 for each that only pulls. */
  readonly slack: Uint8Array;
  readonly #traits: SpringTraits;

  constructor(points: Int32Array, traits: SpringTraits) {
    const count = points.length / 2;
    this.points = points;
    this.usesVelocity = traits.usesVelocity || traits.isCoarse;
    this.hasSteadyPace = !traits.refresh;
    this.length = new Float64Array(count);
    this.stiffness = new Float64Array(count);
    this.damping = new Float64Array(count);
    this.slack = new Uint8Array(count);
    this.#traits = traits;
  }

  push({ x, v }: Crowd, force: Float64Array, t: number): void {
    this.#traits.refresh?.(t);
    const { points, length, stiffness, damping, slack, usesVelocity } = this;
    for (let i = 0; i < length.length; i++) {
      const a = 3 * points[2 * i];
      const b = 3 * points[2 * i + 1];
      const dx = x[b] - x[a];
      const dy = x[b + 1] - x[a + 1];
      const dz = x[b + 2] - x[a + 2];
      const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
      if (distance === 0 || (slack[i] === 1 && distance < length[i])) continue;
      const inverse = 1 / distance;
      let pull = stiffness[i] * (distance - length[i]);
      if (usesVelocity) {
        pull += damping[i] * inverse * (dx * (v[b] - v[a]) + dy * (v[b + 1] - v[a + 1]) + dz * (v[b + 2] - v[a + 2]));
      }
      pull *= inverse;
      force[a] += pull * dx;
      force[a + 1] += pull * dy;
      force[a + 2] += pull * dz;
      force[b] -= pull * dx;
      force[b + 1] -= pull * dy;
      force[b + 2] -= pull * dz;
    }
  }

  pace(_: Crowd, pace: Pace, t: number): void {
    this.#traits.refresh?.(t);
    const leeway = this.#traits.isCoarse ? COARSENESS : { stiffness: 1, damping: 1 };
    for (let end = 0; end < this.points.length; end++) {
      pace.stiffness[this.points[end]] += (2 * this.stiffness[end >> 1]) / leeway.stiffness;
      pace.damping[this.points[end]] += (2 * this.damping[end >> 1]) / leeway.damping;
    }
  }

  potential({ x }: Crowd, t: number): number {
    this.#traits.refresh?.(t);
    const { points, length, stiffness, slack } = this;
    let energy = 0;
    for (let i = 0; i < length.length; i++) {
      const a = 3 * points[2 * i];
      const b = 3 * points[2 * i + 1];
      const stretch = Math.hypot(x[b] - x[a], x[b + 1] - x[a + 1], x[b + 2] - x[a + 2]) - length[i];
      if (stretch > 0 || !slack[i]) energy += (stiffness[i] * stretch * stretch) / 2;
    }
    return energy;
  }
}

/** How fast a rod on a rigid body would ring, in radians for each second of film. It gives 0.25 mm under its load. */
const ROD_RINGING = 200;

function rodAsSpring({ bodies, world }: Link, t: number): { stiffness: number; damping: number } {
  const rate = ROD_RINGING / world.clock.speed;
  const masses = bodies.map((body) => body.massAt(t) / body.count).filter((mass) => mass > 0);
  const damping = masses.length > 0 ? (Math.min(...masses) * rate) / 2 : 0;
  return { stiffness: Math.max(0, ...masses) * rate ** 2, damping };
}

function springsOf(links: readonly Link[], state: State, t: number): Springs {
  const isCoarse = links[0].plan.kind === 'rod';
  const varying = [...links.keys()].filter((i) => !links[i].hasSteadyValues(t));
  const read = (i: number, time: number): void => {
    const link = links[i];
    const { length, stiffness = 0, damping = 0 } = { ...link.values(time), ...(isCoarse && rodAsSpring(link, t)) };
    springs.length[i] = length ?? link.firstLength(state);
    springs.stiffness[i] = stiffness;
    springs.damping[i] = damping;
    springs.slack[i] = Number(link.plan.slack);
  };
  const refresh = (time: number): void => {
    for (const i of varying) read(i, time);
  };
  const springs = new Springs(Int32Array.from(links.flatMap(({ points }) => points)), {
    usesVelocity: links.some((link) => !link.isSteady('damping', t) || (link.values(t).damping ?? 0) > 0),
    isCoarse,
    refresh: varying.length > 0 ? refresh : undefined,
  });
  for (const i of links.keys()) read(i, t);
  return springs;
}

/** The laws of all links but exact rods, for the segment that starts at `t`. */
export function springsOfLinks(links: readonly Link[], state: State, t: number): Springs[] {
  const elastic = links.filter(({ plan }) => plan.kind !== 'rod');
  const stiff = links.filter((link) => link.plan.kind === 'rod' && !link.isExactRod);
  return [elastic, stiff].filter((some) => some.length > 0).map((some) => springsOf(some, state, t));
}
