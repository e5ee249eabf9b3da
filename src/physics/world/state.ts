import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

/** Hands out consecutive parts of one array, so that all of them can be copied or saved at once. */
function carver(data: Float64Array): (length: number) => Float64Array {
  let used = 0;
  return (length) => {
    used += length;
    return data.subarray(used - length, used);
  };
}

/** How many of each thing a world keeps numbers for. */
export interface Census {
  points: number;
  /** Bodies that have a rotation. */
  solids: number;
  notes: number;
}

/** Where everything is at one time. Vectors are packed, and rates are for each simulated second. */
export class Instant {
  readonly data: Float64Array;
  readonly x: Float64Array;
  readonly v: Float64Array;
  readonly a: Float64Array;
  /** A quaternion for each solid. */
  readonly turns: Float64Array;
  readonly spins: Float64Array;

  static lengthFor({ points, solids }: Census): number {
    return 9 * points + 7 * solids;
  }

  constructor(census: Census, data: Float64Array = new Float64Array(Instant.lengthFor(census))) {
    const take = carver(data);
    this.data = data;
    this.x = take(3 * census.points);
    this.v = take(3 * census.points);
    this.a = take(3 * census.points);
    this.turns = take(4 * census.solids);
    this.spins = take(3 * census.solids);
  }

  turn(solid: number): Quat {
    const { turns } = this;
    return new Quat(turns[4 * solid], turns[4 * solid + 1], turns[4 * solid + 2], turns[4 * solid + 3]);
  }

  setTurn(solid: number, turn: Quat): void {
    this.turns.set(turn.toJSON(), 4 * solid);
  }
}

/** The places in `State.header`. Times are the film's. */
export const Header = {
  from: 0,
  to: 1,
  segment: 2,
  debt: 3,
  hasAccelerations: 4,
  points: 5,
  solids: 6,
  notes: 7,
} as const;
const HEADER_LENGTH = Object.keys(Header).length;

/** All that a world carries from step to step. It covers the last step, and can be read at any time within it. */
export class State {
  readonly data: Float64Array;
  readonly header: Float64Array;
  readonly before: Instant;
  readonly now: Instant;
  /** 1 for each point that was struck during the step, so that no smooth curve joins its two ends. */
  readonly jolted: Float64Array;
  /** What members keep for themselves, each at the place that it was given. */
  readonly notes: Float64Array;
  readonly #speed: number;
  /** Within a step, the time that `now` stands for. Users' functions may then read where bodies provisionally are. */
  provisionalTime: number | undefined;

  constructor(census: Census, speed: number) {
    const length = Instant.lengthFor(census);
    this.data = new Float64Array(HEADER_LENGTH + 2 * length + census.points + census.notes);
    const take = carver(this.data);
    this.header = take(HEADER_LENGTH);
    this.before = new Instant(census, take(length));
    this.now = new Instant(census, take(length));
    this.jolted = take(census.points);
    this.notes = take(census.notes);
    this.#speed = speed;
    this.header.set([census.points, census.solids, census.notes], Header.points);
  }

  /** Takes on a saved state, and gives how many bytes that is. It may be from when there were more or fewer members. */
  load(bytes: Uint8Array): number {
    const [points, solids, notes] = new Float64Array(bytes.slice(8 * Header.points, 8 * HEADER_LENGTH).buffer);
    const fits = [points, solids, notes].every((count, i) => count === this.header[Header.points + i]);
    const saved = fits ? this : new State({ points, solids, notes }, this.#speed);
    new Uint8Array(saved.data.buffer).set(bytes.subarray(0, saved.data.byteLength));
    if (!fits) {
      const from = saved.#parts;
      for (const [i, part] of this.#parts.entries()) part.fill(0).set(from[i].subarray(0, part.length));
    }
    return saved.data.byteLength;
  }

  get #parts(): Float64Array[] {
    const instants = [this.before, this.now].flatMap(({ x, v, a, turns, spins }) => [x, v, a, turns, spins]);
    return [this.header.subarray(0, Header.points), ...instants, this.jolted, this.notes];
  }

  #progress(t: number): number {
    const { header } = this;
    return Math.max(0, (t - header[Header.from]) / (header[Header.to] - header[Header.from]));
  }

  /**
   * Writes the positions (`order` 0) or velocities (1) of `count` points at `t`. The quintic through both ends'
   * positions, velocities and accelerations is as accurate as the steps themselves.
   */
  interpolate(t: number, order: 0 | 1, first: number, count: number, into: Float64Array | number[]): void {
    const { before, now, jolted, header, provisionalTime } = this;
    const start = 3 * first;
    if (provisionalTime !== undefined) {
      const ahead = (t - provisionalTime) * this.#speed;
      for (let k = start; k < start + 3 * count; k++) into[k - start] = order ? now.v[k] : now.x[k] + ahead * now.v[k];
      return;
    }
    const s = this.#progress(t);
    const r = 1 - s;
    const h = (header[Header.to] - header[Header.from]) * this.#speed;
    const gap = order ? (30 * s * s * r * r) / h : s * s * s * (10 - 15 * s + 6 * s * s);
    const v0 = order ? r * r * (1 + 2 * s - 15 * s * s) : h * s * r * r * r * (1 + 3 * s);
    const v1 = order ? s * s * (1 + 2 * r - 15 * r * r) : -h * r * s * s * s * (1 + 3 * r);
    const a0 = order ? (h * s * r * r * (2 - 5 * s)) / 2 : (h * h * s * s * r * r * r) / 2;
    const a1 = order ? (-h * r * s * s * (2 - 5 * r)) / 2 : (h * h * r * r * s * s * s) / 2;
    const [from, to] = order ? [before.v, now.v] : [before.x, now.x];
    for (let point = first, k = start; point < first + count; point++) {
      for (const end = k + 3; k < end; k++) {
        if (jolted[point]) into[k - start] = from[k] + s * (to[k] - from[k]);
        else {
          const change = gap * (now.x[k] - before.x[k]) + v0 * before.v[k] + v1 * now.v[k];
          into[k - start] = (order ? 0 : from[k]) + change + a0 * before.a[k] + a1 * now.a[k];
        }
      }
    }
  }

  position(point: number, t: number): Vec3 {
    const position: [number, number, number] = [0, 0, 0];
    this.interpolate(t, 0, point, 1, position);
    return position;
  }

  velocity(point: number, t: number): Vec3 {
    const velocity: [number, number, number] = [0, 0, 0];
    this.interpolate(t, 1, point, 1, velocity);
    return velocity;
  }

  turn(solid: number, t: number): Quat {
    const now = this.now.turn(solid);
    return this.provisionalTime === undefined ? this.before.turn(solid).slerp(now, this.#progress(t)) : now;
  }

  spin(solid: number, t: number): Vec3 {
    const now = vec.read(this.now.spins, solid);
    if (this.provisionalTime !== undefined) return now;
    return vec.mix(vec.read(this.before.spins, solid), now, this.#progress(t));
  }
}
