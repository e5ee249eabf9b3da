// Reynolds's three rules: keep apart, fly alike, stay together. All is in the node's own coordinates.
import { randomAt } from '../../math/random.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import type { Member } from '../world/member.ts';
import { World } from '../world/world.ts';
import { Neighbourhood } from './neighbourhood.ts';
import { inUnitBall, LONGEST_STEP, Swarm } from './swarm.ts';

export interface FlockValues {
  readonly speed: number;
  readonly radius: number;
  readonly sight: number;
  readonly separation: number;
  readonly alignment: number;
  readonly cohesion: number;
  readonly goal?: Vec3;
  readonly avoid?: Vec3;
}

/** How hard each urge steers, in cruising speeds a second. */
const URGES = { separation: 2.4, alignment: 2.5, cohesion: 1.2, pace: 3, home: 4, goal: 0.9, fear: 9, level: 0.6 };
/** How near is too near, and how far a threat is felt, for how far they see. */
const ELBOW_ROOM = 0.5;
const FEAR_RANGE = 2.5;

export class Boids extends Swarm<FlockValues> {
  readonly count: number;
  readonly #seed: number;
  readonly #x: Float32Array;
  readonly #v: Float32Array;
  readonly #a: Float32Array;
  readonly #neighbourhood: Neighbourhood;

  constructor(placed: Placed, { count, seed }: { count: number; seed: number }) {
    super(placed, World.of(placed));
    this.count = count;
    this.#seed = seed;
    [this.#x, this.#v, this.#a] = [0, 1, 2].map(() => new Float32Array(3 * count));
    this.#neighbourhood = new Neighbourhood(count);
  }

  protected concerns(): Member[] {
    return [];
  }

  protected arrays(): Float32Array[] {
    return [this.#x, this.#v, this.#a];
  }

  /** They start wheeling about the middle. */
  protected reset(): void {
    const { speed, radius } = this.values(this.since);
    for (let i = 0; i < this.count; i++) {
      const [a, b, c, ...more] = [0, 1, 2, 3, 4, 5].map((n) => randomAt(this.#seed, 6 * i + n));
      const place = inUnitBall(a, b, c);
      const heading = vec.addScaled(inUnitBall(more[0], more[1], more[2]), vec.cross(this.world.up, place), 2);
      vec.write(this.#x, i, vec.scale(place, 0.7 * radius));
      vec.write(this.#v, i, vec.scale(vec.normalize(heading), speed));
    }
  }

  protected finish(from: number, to: number): void {
    this.#glide(to - from, this.#x, this.#v);
  }

  #glide(h: number, x: Float32Array, v: Float32Array): void {
    for (let k = 0; k < x.length; k++) {
      x[k] = this.#x[k] + h * (this.#v[k] + (h / 2) * this.#a[k]);
      v[k] = this.#v[k] + h * this.#a[k];
    }
  }

  protected prepare(t: number, endFor: (longest: number) => number): void {
    const values = this.values(t);
    endFor(LONGEST_STEP);
    this.#neighbourhood.sort(this.#x, values.sight);
    for (let i = 0; i < this.count; i++) {
      this.#a.fill(0, 3 * i, 3 * i + 3);
      this.#heedNeighbours(i, values);
      this.#heedSurroundings(i, values);
    }
    this.refuseRunaway(
      this.#x.reduce((sum, x) => sum + x),
      t,
    );
  }

  #heedNeighbours(i: number, { speed, sight, separation, alignment, cohesion }: FlockValues): void {
    const [x, v, a] = [this.#x, this.#v, this.#a];
    const { found, distances } = this.#neighbourhood;
    const count = this.#neighbourhood.around(x, i);
    for (let n = 0; n < count; n++) {
      const j = found[n];
      const crowding = Math.max(0, 1 - distances[n] / (ELBOW_ROOM * sight));
      const draw =
        (URGES.cohesion * cohesion) / (sight * count) - (URGES.separation * separation * crowding) / distances[n];
      const match = (URGES.alignment * Math.min(alignment, 20)) / count;
      for (let k = 0; k < 3; k++)
        a[3 * i + k] += speed * draw * (x[3 * j + k] - x[3 * i + k]) + match * (v[3 * j + k] - v[3 * i + k]);
    }
  }

  #heedSurroundings(i: number, { speed, radius, sight, goal, avoid }: FlockValues): void {
    const { up } = this.world;
    const rate = Math.sqrt(this.#v[3 * i] ** 2 + this.#v[3 * i + 1] ** 2 + this.#v[3 * i + 2] ** 2);
    const climb = this.#v[3 * i] * up[0] + this.#v[3 * i + 1] * up[1] + this.#v[3 * i + 2] * up[2];
    for (let k = 0; k < 3; k++)
      this.#a[3 * i + k] +=
        (URGES.pace * (speed - rate) * this.#v[3 * i + k]) / (rate || 1) - URGES.level * climb * up[k];
    const home = goal ?? vec.ZERO;
    const straying = Math.max(0, this.#distance(i, home) / radius - 0.6);
    this.#steer(i, home, speed * (URGES.home * straying + (goal ? URGES.goal : 0)));
    if (avoid)
      this.#steer(i, avoid, -speed * URGES.fear * Math.max(0, 1 - this.#distance(i, avoid) / (FEAR_RANGE * sight)));
  }

  #distance(i: number, to: Vec3): number {
    const x = this.#x;
    return Math.sqrt((to[0] - x[3 * i]) ** 2 + (to[1] - x[3 * i + 1]) ** 2 + (to[2] - x[3 * i + 2]) ** 2);
  }

  #steer(i: number, to: Vec3, acceleration: number): void {
    const factor = acceleration / (this.#distance(i, to) || 1);
    for (let k = 0; k < 3; k++) this.#a[3 * i + k] += factor * (to[k] - this.#x[3 * i + k]);
  }

  flightAt(t: number): { positions: Float32Array; velocities: Float32Array } {
    const from = this.seek(t);
    const [positions, velocities] = [new Float32Array(3 * this.count), new Float32Array(3 * this.count)];
    this.#glide(t - from, positions, velocities);
    return { positions, velocities };
  }
}
