// How particles move between contacts.
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Influence } from '../forces/influence.ts';
import type { Crowd, Law } from '../world/law.ts';

/** Packed positions and velocities. */
export interface Flight {
  readonly x: Float32Array;
  readonly v: Float32Array;
}

/** Particles, the oldest first. One whose age is below 0 is born later in the step. */
export class Store implements Flight {
  readonly x: Float32Array;
  readonly v: Float32Array;
  readonly age: Float32Array;
  /** Where a read within a step works. */
  readonly aside: Flight;
  readonly #mass: number;
  #scratch: (Crowd & { readonly force: Float64Array; readonly points: Int32Array }) | undefined;

  constructor(capacity: number, mass: number) {
    const vectors = (): Float32Array => new Float32Array(3 * capacity);
    [this.x, this.v] = [vectors(), vectors()];
    this.aside = { x: vectors(), v: vectors() };
    this.age = new Float32Array(capacity);
    this.#mass = mass;
  }

  /** The first `count` as laws take them, where they will be in `seconds`. */
  crowd(count: number, seconds: number): Crowd & { readonly force: Float64Array; readonly points: Int32Array } {
    const { length } = this.age;
    this.#scratch ??= {
      x: new Float64Array(3 * length),
      v: new Float64Array(3 * length),
      force: new Float64Array(3 * length),
      mass: new Float64Array(length).fill(this.#mass),
      share: new Float64Array(length).fill(1),
      points: new Int32Array(length).map((_, i) => i),
    };
    const { x, v, force, points } = this.#scratch;
    for (let k = 0; k < 3 * count; k++) {
      x[k] = this.x[k] + seconds * this.v[k];
      v[k] = this.v[k];
      force[k] = 0;
    }
    return { ...this.#scratch, points: points.subarray(0, count) };
  }
}

/** The forces on particles: those that give all of them `acceleration - resistance × velocity`, and the rest. */
export interface Weather {
  readonly acceleration: Vec3;
  readonly resistance: number;
  laws(points: Int32Array): Law[];
  readonly isUniform: boolean;
}

/** For a step from `from`, whose middle is `t`. */
export function weatherOf(all: readonly Influence[], mass: number, from: number, t: number): Weather {
  let [acceleration, resistance] = [vec.ZERO, 0];
  const others: Influence[] = [];
  for (const influence of all.filter((it) => !it.plan.on && !it.plan.isMutual && it.isPresent(from))) {
    const { plan, world } = influence;
    const values = influence.values(t);
    const linear = plan.linear?.(values);
    if (plan.uniform) acceleration = vec.add(acceleration, plan.uniform(values, world.up));
    else if (!linear) others.push(influence);
    else {
      acceleration = vec.addScaled(acceleration, linear.force, 1 / mass);
      resistance += linear.resistance / mass;
    }
  }
  const laws = (points: Int32Array): Law[] => others.map((influence) => influence.lawOnPoints(points, from));
  return { acceleration, resistance, laws, isUniform: others.length === 0 };
}

/** Some particles' steps of one length `h`. `force` is that of the weather's other laws, if it has any. */
export interface Leg {
  readonly first: number;
  readonly end: number;
  readonly h: number;
  readonly force: Float64Array | undefined;
  readonly mass: number;
}

/** Exact under a steady force and linear drag, however strong. It gives the sum of the coordinates, as a check. */
export function fly(from: Flight, to: Flight, { acceleration, resistance }: Weather, leg: Leg): number {
  const { first, end, h, force, mass } = leg;
  const decay = resistance * h;
  const kept = Math.exp(-decay);
  const once = decay > 1e-4 ? (1 - kept) / resistance : h * (1 - decay / 2);
  const twice = decay > 1e-4 ? (h - once) / resistance : h * h * (0.5 - decay / 6);
  const { x: x0, v: v0 } = from;
  const { x, v } = to;
  const [gx, gy, gz] = acceleration;
  let sum = 0;
  for (let k = 3 * first; k < 3 * end; k += 3) {
    const ax = force ? gx + force[k] / mass : gx;
    const ay = force ? gy + force[k + 1] / mass : gy;
    const az = force ? gz + force[k + 2] / mass : gz;
    const vx = v0[k];
    const vy = v0[k + 1];
    const vz = v0[k + 2];
    const px = x0[k] + once * vx + twice * ax;
    const py = x0[k + 1] + once * vy + twice * ay;
    const pz = x0[k + 2] + once * vz + twice * az;
    x[k] = px;
    x[k + 1] = py;
    x[k + 2] = pz;
    v[k] = kept * vx + once * ax;
    v[k + 1] = kept * vy + once * ay;
    v[k + 2] = kept * vz + once * az;
    sum += px + py + pz;
  }
  return sum;
}
