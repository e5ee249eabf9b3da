import { KinoraError } from '../../math/error.ts';
import type { Pace } from '../world/law.ts';
import type { Instant, State } from '../world/state.ts';
import type { Link } from './link.ts';
import { Tensions } from './tensions.ts';

const MOST_CORRECTIONS = 30;
/** Errors in length, for the length: what is left alone, and what is reported. */
const EXACT = 1e-11;
const TORN = 1e-3;
/** The most that a rod may turn in a step, in radians. */
const MOST_TURN = 0.05;
/** The rates of a length that varies come from its values this far apart, in seconds of film. */
const GLANCE = 1e-4;

/** Keeps pairs of points at their distances: by tensions within a step, and by removing what error is left after it. */
export class Rods {
  readonly points: Int32Array;
  readonly #links: readonly Link[];
  readonly #varying: readonly number[];
  readonly #start: number;
  readonly #tensions: Tensions;
  /** Each one's length, and its first and second rates. */
  readonly #length: Float64Array;
  readonly #growth: Float64Array;
  readonly #surge: Float64Array;
  /** The squared speed of each one's ends across it. */
  readonly #swing: Float64Array;

  static among(links: readonly Link[], state: State, t: number): Rods | undefined {
    const rods = links.filter(({ isExactRod }) => isExactRod);
    return rods.length > 0 ? new Rods(rods, state, t) : undefined;
  }

  private constructor(links: readonly Link[], state: State, t: number) {
    this.points = Int32Array.from(links.flatMap(({ points }) => points));
    this.#links = links;
    this.#varying = [...links.keys()].filter((i) => !links[i].hasSteadyValues(t));
    this.#start = t;
    this.#tensions = new Tensions(this.points, state.now.x.length);
    this.#length = Float64Array.from(links, (link) => link.values(t).length ?? link.firstLength(state));
    this.#growth = new Float64Array(links.length);
    this.#surge = new Float64Array(links.length);
    this.#swing = new Float64Array(links.length);
  }

  #refresh(t: number): void {
    for (const i of this.#varying) {
      const link = this.#links[i];
      const lengthAt = (time: number): number => link.values(time).length ?? this.#length[i];
      const first = Math.max(this.#start, t - 2 * GLANCE);
      const [a, b, c] = [0, 1, 2].map((k) => lengthAt(first + k * GLANCE));
      const h = GLANCE * link.world.clock.speed;
      this.#length[i] = lengthAt(t);
      this.#surge[i] = (a - 2 * b + c) / h ** 2;
      this.#growth[i] = (c - a) / (2 * h) + this.#surge[i] * h * ((t - first) / GLANCE - 1);
    }
  }

  /** Adds the accelerations that its tensions give to those of all other forces. */
  hold({ x, v, a }: Instant, inverseMass: Float64Array, t: number): void {
    const tensions = this.#tensions;
    const { points } = this;
    this.#refresh(t);
    tensions.aim(x, inverseMass);
    for (let i = 0; i < this.#length.length; i++) {
      let speed = 0;
      for (let k = 0; k < 3; k++) speed += (v[3 * points[2 * i + 1] + k] - v[3 * points[2 * i] + k]) ** 2;
      this.#swing[i] = Math.max(0, speed - tensions.along(v, i) ** 2);
      tensions.excess[i] = tensions.along(a, i) + (this.#swing[i] / tensions.distance[i] || 0) - this.#surge[i];
    }
    tensions.remove(a);
  }

  /** By the tensions that `hold` last found. A taut rod is a spring to motion across it. */
  pace(pace: Pace): void {
    const { distance, tension } = this.#tensions;
    for (let end = 0; end < this.points.length; end++) {
      const i = end >> 1;
      pace.stiffness[this.points[end]] += (2 * Math.abs(tension[i])) / distance[i] || 0;
      pace.limit((MOST_TURN * distance[i]) / Math.sqrt(this.#swing[i]), this.points[end | 1]);
    }
  }

  /** Moves the points as little as can be, so that each length and its rate are right. */
  tighten({ x, v }: Instant, inverseMass: Float64Array, t: number): void {
    const tensions = this.#tensions;
    const length = this.#length;
    this.#refresh(t);
    for (let round = 0; ; round++) {
      tensions.aim(x, inverseMass);
      let [worst, error] = [0, 0];
      for (let i = 0; i < length.length; i++) {
        tensions.excess[i] = tensions.canMove(i) ? tensions.distance[i] - length[i] : 0;
        const own = tensions.excess[i] === 0 ? 0 : Math.abs(tensions.excess[i]) / length[i];
        if (!(own <= error)) [worst, error] = [i, own];
      }
      if (error <= EXACT || (round === MOST_CORRECTIONS && error < TORN)) break;
      if (round === MOST_CORRECTIONS) throw this.#tornError(worst, t);
      tensions.remove(x);
    }
    for (let i = 0; i < length.length; i++) tensions.excess[i] = tensions.along(v, i) - this.#growth[i];
    tensions.remove(v);
  }

  #tornError(index: number, t: number): KinoraError {
    const remedy = 'Check that the rods can reach what they are tied to, or make one of them a spring.';
    return this.#links[index].explain(new KinoraError('it cannot keep its length.', { remedy }), t);
  }
}
