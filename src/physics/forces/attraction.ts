import { checkNonNegative, checkNumber } from '../../math/check.ts';
import { clamp } from '../../math/scalar.ts';
import type { Node } from '../../scene/node.ts';
import { readSettings } from '../../scene/settings.ts';
import type { Varying } from '../../time/signal.ts';
import type { Crowd, Law, Pace } from '../world/law.ts';
import { type ForceOptions, influenceNode, type Scope } from './influence.ts';

/** The options of `attraction`. */
export interface AttractionOptions extends ForceOptions {
  /** The constant G: Newton's, 6.6743e-11, unless given. A negative one repels. */
  readonly strength?: Varying<number>;
  /** Within about this distance the pull stops growing, so that bodies can pass through each other: 0 unless given. */
  readonly softening?: Varying<number>;
}

interface AttractionValues {
  readonly strength: number;
  readonly softening: number;
}

const NEWTONS_CONSTANT = 6.6743e-11;

/** The angle of the tightest orbit that a step may cover. A few bodies are followed exactly; a swarm, plausibly. */
function radiansFor(count: number): number {
  return clamp(count / 500, 0.02, 0.5);
}

class Attraction implements Law {
  readonly usesVelocity = false;
  readonly hasSteadyPace = false;
  readonly points: Int32Array;
  readonly #values: (t: number) => AttractionValues;

  constructor({ points, values }: Scope<AttractionValues>) {
    this.points = points;
    this.#values = values;
  }

  push({ x, mass }: Crowd, force: Float64Array, t: number): void {
    const { points } = this;
    const { strength, softening } = this.#values(t);
    for (let i = 1; i < points.length; i++) {
      const a = 3 * points[i];
      const pull = strength * mass[points[i]];
      for (let j = 0; j < i; j++) {
        const b = 3 * points[j];
        const dx = x[b] - x[a];
        const dy = x[b + 1] - x[a + 1];
        const dz = x[b + 2] - x[a + 2];
        const squared = dx * dx + dy * dy + dz * dz + softening * softening;
        const factor = (pull * mass[points[j]]) / (squared * Math.sqrt(squared));
        force[a] += factor * dx;
        force[a + 1] += factor * dy;
        force[a + 2] += factor * dz;
        force[b] -= factor * dx;
        force[b + 1] -= factor * dy;
        force[b + 2] -= factor * dz;
      }
    }
  }

  /** The quickest pair sets the pace, by its orbit or by its passing. */
  pace({ x, v, mass }: Crowd, pace: Pace, t: number): void {
    const { points } = this;
    const { strength, softening } = this.#values(t);
    let [quickest, culprit] = [0, 0];
    for (let i = 1; i < points.length; i++) {
      const a = 3 * points[i];
      for (let j = 0; j < i; j++) {
        const b = 3 * points[j];
        const squared = (x[b] - x[a]) ** 2 + (x[b + 1] - x[a + 1]) ** 2 + (x[b + 2] - x[a + 2]) ** 2 + softening ** 2;
        const passing = (v[b] - v[a]) ** 2 + (v[b + 1] - v[a + 1]) ** 2 + (v[b + 2] - v[a + 2]) ** 2;
        const orbiting = (Math.abs(strength) * (mass[points[i]] + mass[points[j]])) / Math.sqrt(squared);
        const rate = Math.max(passing, orbiting) / squared;
        if (rate <= quickest) continue;
        quickest = rate;
        culprit = mass[points[i]] > mass[points[j]] ? points[j] : points[i];
      }
    }
    pace.limit(radiansFor(points.length) / Math.sqrt(quickest), culprit);
  }

  potential({ x, mass }: Crowd, t: number): number {
    const { points } = this;
    const { strength, softening } = this.#values(t);
    let energy = 0;
    for (let i = 1; i < points.length; i++) {
      const a = 3 * points[i];
      for (let j = 0; j < i; j++) {
        const b = 3 * points[j];
        const distance = Math.hypot(x[b] - x[a], x[b + 1] - x[a + 1], x[b + 2] - x[a + 2], softening);
        energy -= (strength * mass[points[i]] * mass[points[j]]) / distance;
      }
    }
    return energy;
  }
}

/** Newton's gravitation between every pair of bodies. */
export function attraction(options: AttractionOptions = {}): Node {
  const rules = { strength: [checkNumber, NEWTONS_CONSTANT], softening: [checkNonNegative, 0] } as const;
  const settings = readSettings<AttractionValues>('attraction', options, rules, ['on']);
  return influenceNode('attraction', { on: options.on, settings }, { isMutual: true, law: (it) => new Attraction(it) });
}
