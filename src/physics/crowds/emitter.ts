import { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { randomAt } from '../../math/random.ts';
import { countWhile, TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import { INSTANT } from '../../time/timeline.ts';
import type { Surface } from '../bodies/body.ts';
import { type Crowd, type Law, Pace } from '../world/law.ts';
import type { Member } from '../world/member.ts';
import { World } from '../world/world.ts';
import { Obstacles } from './obstacles.ts';
import { inUnitBall, LONGEST_STEP, Swarm } from './swarm.ts';

export interface EmitterValues {
  readonly rate: number;
  readonly velocity?: Vec3;
  readonly spread: number;
  readonly variation: number;
  readonly radius: number;
}

export interface EmitterTraits extends Surface {
  readonly life: number;
  readonly mass: number;
  readonly burst: number;
  readonly seed: number;
}

export const MOST_PARTICLES = 5_000_000;
const SHORTEST_STEP = 1 / 2000;
/** The step is chosen by this many of the oldest particles. */
const PACERS = 64;
const DEFAULT_SPEED = 5;
/** Places in the header: how many are alive, have been due (with the fraction of the next), and have been born. */
const [ALIVE, DUE, BORN] = [2, 3, 4];

/** Particles, the oldest first. One whose age is below 0 is born later in the step. */
class Store {
  readonly x: Float64Array;
  readonly v: Float64Array;
  readonly age: Float64Array;
  readonly force: Float64Array;
  /** Where a read within a step works. */
  readonly aside: { readonly x: Float64Array; readonly v: Float64Array };
  readonly weights: Pick<Crowd, 'mass' | 'share'>;
  readonly points: Int32Array;

  constructor(capacity: number, mass: number) {
    const vectors = (): Float64Array => new Float64Array(3 * capacity);
    [this.x, this.v, this.force] = [vectors(), vectors(), vectors()];
    this.aside = { x: vectors(), v: vectors() };
    this.age = new Float64Array(capacity);
    this.weights = { mass: new Float64Array(capacity).fill(mass), share: new Float64Array(capacity).fill(1) };
    this.points = new Int32Array(capacity).map((_, i) => i);
  }
}

/** A source of particles, and those of them that are alive. */
export class Emitter extends Swarm<EmitterValues> {
  readonly traits: EmitterTraits;
  readonly #obstacles: Obstacles;
  #store: Store;

  constructor(placed: Placed, traits: EmitterTraits) {
    super(placed, World.of(placed));
    this.traits = traits;
    this.#obstacles = new Obstacles(this.world, traits);
    this.#store = new Store(PACERS, traits.mass);
  }

  protected concerns(): readonly Member[] {
    return [...this.world.influences, ...this.#obstacles.solids()];
  }

  protected reset(): void {
    this.#obstacles.reset();
    this.header[DUE] = this.traits.burst;
  }

  protected arrays(): Float64Array[] {
    const count = this.header[ALIVE];
    const { x, v, age } = this.#roomFor(count);
    return [x.subarray(0, 3 * count), v.subarray(0, 3 * count), age.subarray(0, count)];
  }

  #roomFor(count: number): Store {
    const old = this.#store;
    if (count <= old.age.length) return old;
    this.#store = new Store(Math.ceil(1.5 * count), this.traits.mass);
    for (const name of ['x', 'v', 'age'] as const) this.#store[name].set(old[name]);
    return this.#store;
  }

  #laws(count: number, t: number): Law[] {
    return this.world.influences
      .filter((influence) => !influence.plan.on && !influence.plan.isMutual && influence.isPresent(t))
      .map((influence) => influence.lawOnPoints(this.#store.points.subarray(0, count), t));
  }

  /** Drift, kick, drift from `from` to `to`, which is exact under gravity. */
  #advance(from: number, to: number, { x, v }: Pick<Crowd, 'x' | 'v'>): void {
    const { x: x0, v: v0, age, force, weights } = this.#store;
    const count = this.header[ALIVE];
    const { speed } = this.world.clock;
    const span = to - from;
    for (let i = 0, k = 0; i < count; i++, k += 3) {
      const half = ((age[i] < 0 ? Math.max(0, span + age[i]) : span) * speed) / 2;
      x[k] = x0[k] + half * v0[k];
      x[k + 1] = x0[k + 1] + half * v0[k + 1];
      x[k + 2] = x0[k + 2] + half * v0[k + 2];
    }
    force.fill(0, 0, 3 * count);
    for (const law of this.#laws(count, from)) law.push({ ...weights, x, v: v0 }, force, (from + to) / 2);
    const inverseMass = 1 / this.traits.mass;
    for (let i = 0, k = 0; i < count; i++) {
      const h = (age[i] < 0 ? Math.max(0, span + age[i]) : span) * speed;
      for (const end = k + 3; k < end; k++) {
        force[k] *= inverseMass;
        v[k] = v0[k] + h * force[k];
        x[k] += (h / 2) * v[k];
      }
    }
    this.#obstacles.repel({ x, v, a: force, count }, { from, to, h: span * speed });
  }

  protected finish(from: number, to: number): void {
    const { x, v, age } = this.#store;
    const count = this.header[ALIVE];
    this.#advance(from, to, this.#store);
    let dead = 0;
    for (let i = 0; i < count; i++) age[i] += to - from;
    while (dead < count && age[dead] >= this.traits.life) dead++;
    for (const vectors of [x, v]) vectors.copyWithin(0, 3 * dead, 3 * count);
    age.copyWithin(0, dead, count);
    this.header[ALIVE] -= dead;
  }

  protected prepare(t: number, endFor: (longest: number) => number): void {
    const { header } = this;
    const end = endFor(this.#longestStep(t));
    const values = this.values((t + end) / 2);
    const [due, born] = [header[DUE], header[BORN]];
    header[DUE] += values.rate * (end - t);
    header[BORN] = Math.ceil(header[DUE]);
    const count = header[ALIVE] + header[BORN] - born;
    if (count > MOST_PARTICLES) {
      const message = `it would have over ${MOST_PARTICLES.toLocaleString('en')} particles at once.`;
      throw this.explain(new KinoraError(message, { remedy: 'Lower its rate or their life.' }), t);
    }
    const { age } = this.#roomFor(count);
    const launch = this.#launcher(
      values,
      [t, end - 4 * INSTANT].map((time) => this.placed.worldMatrix(time)),
    );
    for (let serial = born; serial < header[BORN]; serial++) {
      const progress = serial < due ? 0 : (serial - due) / (header[DUE] - due);
      age[header[ALIVE]] = -progress * (end - t);
      launch(header[ALIVE]++, serial, progress);
    }
    for (const array of this.arrays()) this.settle(array, t);
  }

  #longestStep(t: number): number {
    const { x, v, weights } = this.#store;
    const pace = new Pace(PACERS);
    for (const law of this.#laws(Math.min(PACERS, this.header[ALIVE]), t)) law.pace?.({ ...weights, x, v }, pace, t);
    pace.settle(new Float64Array(PACERS).fill(1 / this.traits.mass), 1);
    return Math.max(SHORTEST_STEP, Math.min(LONGEST_STEP, pace.longest / this.world.clock.speed));
  }

  /** Starts particles evenly over a cone of directions and a ball of places, as the emitter goes between two poses. */
  #launcher(values: EmitterValues, [from, to]: Mat4[]): (index: number, serial: number, progress: number) => void {
    const { velocity = vec.scale(this.world.up, DEFAULT_SPEED), spread, variation, radius } = values;
    const axis = vec.normalize(mat.transformDirection(from, velocity));
    const side = vec.perpendicular(axis);
    const other = vec.cross(axis, side);
    const speed = vec.length(velocity);
    const lowest = Math.cos(Math.min(spread, Math.PI));
    const { x, v } = this.#store;
    return (index, serial, progress) => {
      const draw = (n: number): number => randomAt(this.traits.seed, 6 * serial + n);
      const along = 1 - draw(0) * (1 - lowest);
      const across = Math.sqrt(1 - along * along);
      const [cosine, sine] = [across * Math.cos(TAU * draw(1)), across * Math.sin(TAU * draw(1))];
      const own = speed * (1 + variation * (2 * draw(2) - 1));
      const offset = radius > 0 ? vec.scale(inUnitBall(draw(3), draw(4), draw(5)), radius) : vec.ZERO;
      for (let k = 0; k < 3; k++) {
        x[3 * index + k] = from[12 + k] + progress * (to[12 + k] - from[12 + k]) + offset[k];
        v[3 * index + k] = own * (along * axis[k] + cosine * side[k] + sine * other[k]);
      }
    };
  }

  /** Those alive at `t`: where they are in the world, and how much of their life each has had. */
  particlesAt(t: number): { positions: Float32Array; lives: Float32Array } {
    const from = this.seek(t);
    const span = Math.max(0, t - from);
    const { age, aside } = this.#store;
    this.#advance(from, from + span, aside);
    const first = countWhile(this.header[ALIVE], (i) => age[i] + span >= this.traits.life);
    const lives = new Float32Array(countWhile(this.header[ALIVE], (i) => age[i] + span >= 0) - first);
    for (let i = 0; i < lives.length; i++) lives[i] = (age[first + i] + span) / this.traits.life;
    return { positions: new Float32Array(aside.x.subarray(3 * first, 3 * (first + lives.length))), lives };
  }
}
