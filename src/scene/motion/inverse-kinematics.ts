// Least squares, damped in proportion to the miss. It converges quickly where the goal can be met, stays calm at a
// straight elbow and beyond reach, and has no search along the way, so its result is continuous in the goal.
import { LuSolver } from '../../math/lu.ts';
import type { Quat } from '../../math/quat.ts';
import { random } from '../../math/random.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Arrangement, arrange, type Joint, withinLimits } from './joints.ts';

/** In the space of the chain's base. */
export interface Goal {
  readonly position: Vec3;
  readonly rotation?: Quat;
}

export interface Attempt {
  readonly values: readonly number[];
  /** As a share of the chain's length. */
  readonly miss: number;
}

const MOST_ITERATIONS = 300;
const FRESH_STARTS = 24;
/** A radian of the tip's rotation counts as this share of the chain's length. */
const TURN_WEIGHT = 0.3;
/** A miss of less than this is none. */
export const REACHED = 1e-6;

const dot = (a: ArrayLike<number>, b: readonly number[]): number => b.reduce((sum, item, i) => sum + item * a[i], 0);

export class Reacher {
  readonly joints: readonly Joint[];
  /** The farthest that the tip can be from the base. */
  readonly #range: number;
  /** A typical length of the chain, by which all lengths are divided. */
  readonly #size: number;

  constructor(joints: readonly Joint[]) {
    const links = joints.reduce((sum, { link }) => sum + vec.length(link), 0);
    this.joints = joints;
    this.#range = joints.reduce((sum, { slides, least, most }) => sum + (slides ? Math.max(-least, most) : 0), links);
    this.#size = (this.#range < Infinity ? this.#range : links) || 1;
  }

  isBeyondRange({ position }: Goal): boolean {
    return vec.length(position) > this.#range;
  }

  /** The nearest that it gets to a goal by moving on from `start`. */
  from(start: readonly number[], goal: Goal): Attempt {
    const system = new LuSolver(goal.rotation ? 6 : 3);
    let values = withinLimits(this.joints, start);
    for (let iteration = 0; ; iteration++) {
      const arrangement = arrange(this.joints, values);
      const error = this.#error(arrangement, goal);
      const miss = Math.sqrt(dot(error, error));
      if (miss < 1e-14 || iteration === MOST_ITERATIONS) return { values, miss };
      const change = this.#change(values, arrangement, error, system);
      if (dot(change, change) < 1e-20 * miss) return { values, miss };
      values = withinLimits(
        this.joints,
        values.map((value, i) => value + change[i] * (this.joints[i].slides ? this.#size : 1)),
      );
    }
  }

  /** From rest; and if limits trap it on the way, from other postures. */
  afresh(goal: Goal): Attempt {
    const next = random(1);
    let best = this.from(
      this.joints.map(({ rest }) => rest),
      goal,
    );
    for (let i = 0; i < FRESH_STARTS && best.miss > REACHED; i++) {
      const start = this.joints.map(({ least, most, slides, rest }) =>
        most < Infinity ? mix(least, most, next()) : rest + (slides ? 0 : Math.PI * (2 * next() - 1)),
      );
      const attempt = this.from(start, goal);
      if (attempt.miss < 0.99 * best.miss) best = attempt;
    }
    return best;
  }

  #error({ tip, rotation }: Arrangement, goal: Goal): number[] {
    const turn = goal.rotation?.times(rotation.inverse()).toRotationVector();
    return [...vec.scale(vec.sub(goal.position, tip), 1 / this.#size), ...(turn ? vec.scale(turn, TURN_WEIGHT) : [])];
  }

  /** One step for all the joints, without those that it would press against their limits. */
  #change(values: readonly number[], { origins, axes, tip }: Arrangement, error: number[], system: LuSolver): number[] {
    const { size, matrix } = system;
    const damping = Math.sqrt(dot(error, error)) * (0.25 + this.joints.length / 8) + 1e-15;
    const columns = this.joints.map(({ slides }, i) => {
      if (slides) return [...axes[i], 0, 0, 0].slice(0, size);
      const sweep = vec.scale(vec.cross(axes[i], vec.sub(tip, origins[i])), 1 / this.#size);
      return [...sweep, ...vec.scale(axes[i], TURN_WEIGHT)].slice(0, size);
    });
    for (;;) {
      for (let k = 0; k < matrix.length; k++) {
        const [row, column] = [Math.floor(k / size), k % size];
        matrix[k] = columns.reduce((sum, it) => sum + it[row] * it[column], row === column ? damping : 0);
      }
      const force = Float64Array.from(error);
      if (system.factor()) system.solve(force);
      const change = columns.map((column) => dot(force, column));
      const pressed = this.joints.findIndex(
        ({ least, most }, i) => (values[i] <= least && change[i] < 0) || (values[i] >= most && change[i] > 0),
      );
      if (pressed < 0) return change;
      columns[pressed].fill(0);
    }
  }
}
