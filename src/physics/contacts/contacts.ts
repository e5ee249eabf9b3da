import * as vec from '../../math/vec3.ts';
import type { Body } from '../bodies/body.ts';
import { Solid } from '../bodies/solid.ts';
import type { Engine } from '../rigid/engine.ts';
import type { State } from '../world/state.ts';
import { Barrier, type Bearing, Probe } from './barrier.ts';

/** Where a body touches things: each place is a weighted mean of `width` of its points. */
export interface Touches {
  readonly width: number;
  /** Counted from the body's first. */
  readonly points: Int32Array;
  readonly weights: Float64Array;
  readonly radius: number;
}

interface Pairing {
  readonly first: number;
  readonly touches: Touches;
  readonly barrier: Barrier;
}

interface Setting {
  readonly state: State;
  readonly inverseMass: Float64Array;
  readonly t: number;
}

/** Keeps mass points and soft bodies out of obstacles and rigid bodies, which feel their push in turn. */
export class Contacts {
  readonly #pairings: readonly Pairing[];
  readonly #state: State;
  readonly #inverseMass: Float64Array;
  readonly #probe = new Probe();

  /** A mass point does not touch a body that it is `tied` to, since it may well hang inside it. */
  static among(bodies: readonly Body[], setting: Setting, tied: (a: Body, b: Body) => boolean): Contacts | undefined {
    const solids = bodies.filter((body) => body instanceof Solid);
    const pairings = (solids.length > 0 ? bodies : []).flatMap((body) => {
      const touches = body.touches(setting.t);
      if (!touches) return [];
      const surface = { ...body.surface, radius: touches.radius };
      return solids
        .filter((solid) => touches.radius > 0 || body.count > 1 || !tied(body, solid))
        .flatMap((solid) => solid.pieces.map((piece) => new Barrier(solid, piece, surface)))
        .map((barrier) => ({ first: body.first, touches, barrier }));
    });
    return pairings.length > 0 ? new Contacts(pairings, setting) : undefined;
  }

  private constructor(pairings: readonly Pairing[], { state, inverseMass }: Setting) {
    this.#pairings = pairings;
    this.#state = state;
    this.#inverseMass = inverseMass;
  }

  /** @internal Undoes what the last step, of `h` simulated seconds, did wrong. */
  resolve(h: number, engine: Engine | undefined): void {
    const { x } = this.#state.now;
    for (const pairing of this.#pairings) {
      const { first, touches, barrier } = pairing;
      const { width, points, weights } = touches;
      barrier.place(this.#bearingOf(barrier.solid));
      for (let at = 0; at < points.length; at += width) {
        let px = 0;
        let py = 0;
        let pz = 0;
        for (let i = at; i < at + width; i++) {
          const k = 3 * (first + points[i]);
          px += weights[i] * x[k];
          py += weights[i] * x[k + 1];
          pz += weights[i] * x[k + 2];
        }
        const depth = barrier.depthOf(px, py, pz);
        if (depth <= 0) continue;
        const readiness = this.#gather(pairing, at);
        if (readiness === 0) continue;
        barrier.repel(this.#probe, depth, h);
        this.#separate(pairing, at, readiness, engine);
      }
    }
  }

  #bearingOf(solid: Solid): Bearing {
    const { now } = this.#state;
    return {
      centre: vec.read(now.x, solid.first),
      ownCentre: solid.note(this.#state, 'centre'),
      turn: now.turn(solid.index),
      velocity: vec.read(now.v, solid.first),
      spin: vec.read(now.spins, solid.index),
    };
  }

  /** Fills the probe, and gives how readily that place gives way: its inverse mass. */
  #gather({ first, touches: { width, points, weights } }: Pairing, at: number): number {
    const { now } = this.#state;
    const { x, v, a } = this.#probe;
    let readiness = 0;
    for (let k = 0; k < 3; k++) x[k] = v[k] = a[k] = 0;
    for (let i = at; i < at + width; i++) {
      const point = first + points[i];
      readiness += weights[i] * weights[i] * this.#inverseMass[point];
      for (let k = 0; k < 3; k++) {
        x[k] += weights[i] * now.x[3 * point + k];
        v[k] += weights[i] * now.v[3 * point + k];
        a[k] += weights[i] * now.a[3 * point + k];
      }
    }
    return readiness;
  }

  #separate({ first, touches, barrier }: Pairing, at: number, own: number, engine: Engine | undefined): void {
    const { now, jolted } = this.#state;
    const { x, dx, dv } = this.#probe;
    const other = this.#inverseMass[barrier.solid.first];
    for (let i = at; i < at + touches.width; i++) {
      const point = first + touches.points[i];
      const part = touches.weights[i] * this.#inverseMass[point];
      jolted[point] = 1;
      for (let k = 0; k < 3; k++) {
        now.x[3 * point + k] += (part / own) * dx[k];
        now.v[3 * point + k] += (part / (own + other)) * dv[k];
      }
    }
    if (other === 0) return;
    engine?.strike(barrier.solid, vec.scale(vec.read(dv, 0), -1 / (own + other)), vec.read(x, 0));
    barrier.place(this.#bearingOf(barrier.solid));
  }
}
