import { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { randomAt } from '../../math/random.ts';
import { clamp, countWhile, TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import { INSTANT } from '../../time/timeline.ts';
import type { Surface } from '../bodies/body.ts';
import { Pace } from '../world/law.ts';
import type { Member } from '../world/member.ts';
import { World } from '../world/world.ts';
import { type Flight, fly, Store, weatherOf } from './flight.ts';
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

  protected arrays(): Float32Array[] {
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

  /** Takes all particles from the start of the step to a time within it. */
  #advance(from: number, to: number, into: Flight): void {
    const store = this.#store;
    const { mass } = this.traits;
    const { influences, clock } = this.world;
    const count = this.header[ALIVE];
    const h = (to - from) * clock.speed;
    const weather = weatherOf(influences, mass, from, (from + to) / 2);
    const crowd = weather.isUniform ? undefined : store.crowd(count, h / 2);
    if (crowd) for (const law of weather.laws(crowd.points)) law.push(crowd, crowd.force, (from + to) / 2);
    const force = crowd?.force;
    const born = countWhile(count, (i) => store.age[i] >= 0);
    let sum = fly(store, into, weather, { first: 0, end: born, h, force, mass });
    for (let first = born; first < count; first++) {
      const own = Math.max(0, h + store.age[first] * clock.speed);
      sum += fly(store, into, weather, { first, end: first + 1, h: own, force, mass });
    }
    this.refuseRunaway(sum, to);
    this.#obstacles.repel({ ...into, count, acceleration: weather.acceleration }, { from, to, h });
  }

  protected finish(from: number, to: number): void {
    const { x, v, age } = this.#store;
    const count = this.header[ALIVE];
    this.#advance(from, to, this.#store);
    let dead = 0;
    for (let i = 0; i < count; i++) age[i] += to - from;
    while (dead < count && age[dead] >= this.traits.life) dead++;
    if (dead === 0) return;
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
  }

  #longestStep(t: number): number {
    const weather = weatherOf(this.world.influences, this.traits.mass, t, t);
    if (weather.isUniform) return LONGEST_STEP;
    const crowd = this.#store.crowd(Math.min(PACERS, this.header[ALIVE]), 0);
    const pace = new Pace(PACERS);
    for (const law of weather.laws(crowd.points)) law.pace?.(crowd, pace, t);
    pace.settle(new Float64Array(PACERS).fill(1 / this.traits.mass), 1);
    return clamp(pace.longest / this.world.clock.speed, SHORTEST_STEP, LONGEST_STEP);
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
    const span = t - from > INSTANT ? t - from : 0;
    const { age, aside } = this.#store;
    const { x } = span > 0 ? aside : this.#store;
    if (span > 0) this.#advance(from, t, aside);
    const first = countWhile(this.header[ALIVE], (i) => age[i] + span >= this.traits.life);
    const lives = new Float32Array(countWhile(this.header[ALIVE], (i) => age[i] + span >= 0) - first);
    const pace = 1 / this.traits.life;
    for (let i = 0; i < lives.length; i++) lives[i] = (age[first + i] + span) * pace;
    return { positions: x.slice(3 * first, 3 * (first + lives.length)), lives };
  }
}
