import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Span, Surface } from '../bodies/body.ts';
import { Solid } from '../bodies/solid.ts';
import { Barrier, Probe } from '../contacts/barrier.ts';
import type { State } from '../world/state.ts';
import type { World } from '../world/world.ts';
import type { Flight } from './flight.ts';

interface Flow extends Flight {
  readonly acceleration: vec.Vec3;
  readonly count: number;
}

/** A world's obstacles and rigid bodies, as particles run into them. They feel nothing of it. */
export class Obstacles {
  readonly #world: World;
  readonly #surface: Surface;
  readonly #probe = new Probe();
  #barriers: Barrier[] = [];
  #enrolments = -1;

  constructor(world: World, surface: Surface) {
    this.#world = world;
    this.#surface = surface;
  }

  solids(): Solid[] {
    return this.#world.bodies.filter((body) => body instanceof Solid);
  }

  reset(): void {
    this.#enrolments = this.#world.enrolments;
    // Solids have their pieces once the world has been laid out.
    this.#world.stateAt(0);
    const surface = { ...this.#surface, radius: 0 };
    this.#barriers = this.solids().flatMap((solid) => solid.pieces.map((piece) => new Barrier(solid, piece, surface)));
  }

  #place(barrier: Barrier, { from, to }: Span): void {
    const { solid } = barrier;
    // What stands still is read where the world is not made to seek.
    if (solid.isObstacle && solid.isAtRest(from)) {
      const { position, rotation } = mat.decompose(solid.scriptedMatrix(from));
      barrier.place({ centre: position, ownCentre: vec.ZERO, turn: rotation, velocity: vec.ZERO, spin: vec.ZERO });
      return;
    }
    const state = this.#world.stateAt(to) as State;
    barrier.place({
      centre: state.position(solid.first, to),
      ownCentre: solid.note(state, 'centre'),
      turn: state.turn(solid.index, to),
      velocity: state.velocity(solid.first, to),
      spin: state.spin(solid.index, to),
    });
  }

  repel({ x, v, acceleration, count }: Flow, span: Span): void {
    if (this.#enrolments !== this.#world.enrolments) this.reset();
    const probe = this.#probe;
    const end = 3 * count;
    probe.a.set(acceleration);
    for (const barrier of this.#barriers) {
      if (!barrier.solid.isPresent(span.from)) continue;
      this.#place(barrier, span);
      for (let at = barrier.nextNear(x, 0, end); at < end; at = barrier.nextNear(x, at + 3, end)) {
        const depth = barrier.depthOf(x[at], x[at + 1], x[at + 2]);
        if (depth <= 0) continue;
        for (let k = 0; k < 3; k++) {
          probe.x[k] = x[at + k];
          probe.v[k] = v[at + k];
        }
        barrier.repel(probe, depth, span.h);
        for (let k = 0; k < 3; k++) {
          x[at + k] += probe.dx[k];
          v[at + k] += probe.dv[k];
        }
      }
    }
  }
}
