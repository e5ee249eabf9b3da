import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat';
import { KinoraError } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body, Span } from '../bodies/body.ts';
import { Solid } from '../bodies/solid.ts';
import type { Layout, Opening } from '../world/layout.ts';
import type { Segment } from '../world/segment.ts';
import { Header } from '../world/state.ts';
import type { World } from '../world/world.ts';
import { widestRingOf } from './colliders.ts';
import { type Units, vectorOf, type Xyz, xyz } from './rapier.ts';
import { SUBSTEPS, Twin, type Workshop } from './twin.ts';

/** Rapier caps speeds at 400 of its length unit a second. That unit is raised to keep bodies under this many. */
const MOST_SPEED = 100;
/** How far bodies may sink into each other, and how far apart contacts are foreseen, in typical sizes. */
const OVERLAP = 0.002;
const FORESIGHT = 0.02;
/** Rapier puts slow bodies to sleep, in mid air too. Those faster than this, in sizes a second, are kept awake. */
const STIRRING = 2e-3;
const WAKINGS_A_SECOND = 8;

/** A power of two near the middle one of some sizes, so that scaling by it loses nothing. */
function typical(sizes: readonly number[]): number {
  const sorted = sizes.filter((size) => size > 0).sort((a, b) => a - b);
  return 2 ** Math.floor(Math.log2(sorted[sorted.length >> 1] ?? 1));
}

/** Steps a world's rigid bodies, with their contacts and joints, in Rapier. */
export class Engine {
  /** When it is first needed, if that is because of input. */
  readonly since: number;
  readonly #world: World;
  readonly #layout: Layout;
  readonly #solids: readonly Solid[];
  readonly #workshop: Workshop;
  readonly #twins = new Map<Body, Twin>();
  /** In the order of the world's bodies, whenever they came on, since Rapier's bits depend on the order of calls. */
  #present: readonly Twin[] = [];
  /** Those that `admit` has just made. */
  #newcomers = new Set<Twin>();
  #rapierWorld: RapierWorld;

  static isNeededBy({ bodies }: World): boolean {
    return bodies.some((body) => body instanceof Solid && !body.isObstacle);
  }

  constructor(world: World, layout: Layout) {
    const { rapier, bodies, clock } = world;
    if (!rapier) {
      throw new KinoraError('Where bodies are cannot be read while a film with rigid bodies is being built.', {
        remedy: 'Pass on the signal itself, or read it inside a function of time.',
      });
    }
    this.#world = world;
    this.#layout = layout;
    this.#solids = bodies.filter((body) => body instanceof Solid);
    const all = this.#solids.filter(({ isObstacle }) => !isObstacle);
    // What is added later must not change its units, and so all that it has done.
    const early = this.#solids.filter(({ birth }) => birth <= all[0].birth);
    const free = early.filter(({ isObstacle }) => !isObstacle);
    this.since = all[0].birth === 0 ? -Infinity : all.reduce((first, { since }) => Math.min(first, since), Infinity);
    const units: Units = {
      length: typical(free.map(({ size }) => size)),
      mass: typical(free.map((solid) => solid.massAt(solid.since))),
      time: clock.speed,
    };
    this.#workshop = { rapier, units, state: layout.state, widestRing: widestRingOf(early) };
    this.#rapierWorld = this.#emptyWorld();
  }

  #emptyWorld(): RapierWorld {
    const world = new this.#workshop.rapier.World(xyz(vec.ZERO));
    world.numSolverIterations = SUBSTEPS;
    return world;
  }

  free(): void {
    this.#rapierWorld.free();
  }

  save(): Uint8Array {
    return this.#rapierWorld.takeSnapshot();
  }

  /** The state must have been restored first. */
  restore(snapshot: Uint8Array): void {
    const { state, schedule } = this.#layout;
    const isEmpty = snapshot.length === 0;
    const t = isEmpty ? -Infinity : (schedule.starts[state.header[Header.segment]] ?? -Infinity);
    this.free();
    this.#rapierWorld = isEmpty ? this.#emptyWorld() : this.#workshop.rapier.World.restoreSnapshot(snapshot);
    this.#twins.clear();
    this.#gather(t, (solid) => new Twin(solid, this.#rapierWorld, this.#workshop));
  }

  /** Adds the solids that come on, before they open, and takes away those that leave. */
  admit({ t }: Opening): void {
    for (const { solid, body } of this.#present) {
      if (!solid.isPresent(t) && this.#twins.delete(solid)) this.#rapierWorld.removeRigidBody(body);
    }
    const old = new Set(this.#twins.values());
    this.#gather(t, (solid) => Twin.create(solid, this.#rapierWorld, this.#workshop));
    this.#newcomers = new Set(this.#present.filter((twin) => !old.has(twin)));
  }

  #gather(t: number, make: (solid: Solid) => Twin): void {
    this.#present = this.#solids.filter((it) => it.isPresent(t)).map((it) => this.#twins.get(it) ?? make(it));
    for (const twin of this.#present) this.#twins.set(twin.solid, twin);
  }

  /** Tells Rapier what the cues changed. `before` holds the state as it was until then. */
  open(opening: Opening): void {
    const { state, t } = opening;
    const { before, now } = state;
    const { Dynamic, Fixed, KinematicPositionBased } = this.#workshop.rapier.RigidBodyType;
    const changed = (name: 'x' | 'v' | 'turns' | 'spins', first: number, width = 3): boolean =>
      now[name].subarray(width * first, width * (first + 1)).some((it, k) => it !== before[name][width * first + k]);
    for (const twin of this.#present) {
      const { solid, body } = twin;
      const type = solid.phaseAt(t).isScripted ? (solid.isAtRest(t) ? Fixed : KinematicPositionBased) : Dynamic;
      const isNew = this.#newcomers.has(twin) || body.bodyType() !== type;
      if (isNew) body.setBodyType(type, true);
      if (isNew || changed('x', solid.first) || changed('turns', solid.index, 4)) twin.place('now');
      if (type !== Dynamic) continue;
      twin.weigh(solid.massAt(t));
      if (isNew || changed('v', solid.first) || changed('spins', solid.index)) twin.launch();
    }
    for (const joint of this.#world.joints) {
      joint.open(opening, { ...this.#workshop, world: this.#rapierWorld, twins: this.#twins });
    }
  }

  step(segment: Segment, { from, to, h }: Span): void {
    const { units } = this.#workshop;
    const free = this.#present.filter(({ solid }) => segment.isFree(solid.first));
    const gravity = segment.gravity((from + to) / 2);
    const torques = new Map<Solid, Vec3>();
    for (const { solid, torque } of [...segment.attachments, ...segment.grips])
      if (solid) torques.set(solid, vec.add(torques.get(solid) ?? vec.ZERO, torque));
    for (const body of segment.changing) this.#twins.get(body)?.weigh(segment.crowd.mass[body.first]);
    for (const body of segment.scripted) {
      if (segment.isFree(body.first)) this.#twins.get(body)?.spin();
      else this.#twins.get(body)?.place('next');
    }
    this.#setGravity(xyz(gravity, units.length / units.time ** 2), free);
    for (const twin of free) twin.push(h, gravity, torques.get(twin.solid));
    for (const joint of this.#world.joints) joint.drive(this.#rapierWorld, this.#workshop, (from + to) / 2);
    if (Math.floor(from * WAKINGS_A_SECOND) !== Math.floor(to * WAKINGS_A_SECOND)) this.#wakeStirring(free);
    this.#tune(h);
    this.#rapierWorld.step();
    for (const twin of free) twin.pull();
  }

  /** A larger length unit widens Rapier's search for pairs, so it is no larger than the fastest body needs. */
  #tune(h: number): void {
    const { units, state } = this.#workshop;
    const { v } = state.now;
    let fastest = 0;
    for (let k = 0; k < v.length; k++) fastest = Math.max(fastest, Math.abs(v[k]));
    const unit = Math.max(1, (fastest * units.time) / units.length / MOST_SPEED);
    const parameters = this.#rapierWorld.integrationParameters;
    parameters.dt = h / units.time;
    parameters.lengthUnit = unit;
    parameters.normalizedAllowedLinearError = OVERLAP / unit;
    parameters.normalizedPredictionDistance = FORESIGHT / unit;
  }

  #setGravity(gravity: Xyz, free: readonly Twin[]): void {
    const old = vectorOf(this.#rapierWorld.gravity);
    // A snapshot keeps only single precision.
    if (vectorOf(gravity).some((part, k) => Math.fround(part) !== Math.fround(old[k])))
      for (const { body } of free) body.wakeUp();
    this.#rapierWorld.gravity = gravity;
  }

  #wakeStirring(free: readonly Twin[]): void {
    const { units, state } = this.#workshop;
    for (const { solid, body } of free) {
      const speed = vec.length(vec.read(state.before.v, solid.first)) / solid.size;
      if ((speed + vec.length(vec.read(state.before.spins, solid.index))) * units.time > STIRRING) body.wakeUp();
    }
  }

  strike(solid: Solid, impulse: Vec3, point: Vec3): void {
    this.#twins.get(solid)?.strike(impulse, point);
  }
}
