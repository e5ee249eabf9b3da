import type { Collider, World as RapierWorld, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Solid, SolidNote } from '../bodies/solid.ts';
import type { State } from '../world/state.ts';
import { collidersOf, type Foundry } from './colliders.ts';
import { type Units, vectorOf, xyz, xyzw } from './rapier.ts';

export interface Workshop extends Foundry {
  readonly state: State;
}

/**
 * Rapier takes four semi-implicit substeps, so its velocity is that of half a substep earlier than its position. In
 * free flight that lag is put in and taken out again, which makes a parabola exact.
 */
export const SUBSTEPS = 4;
const LAG = 1 / (2 * SUBSTEPS);
/** A body was in free flight if its velocity is this near to what the forces alone would give, for their size. */
const FREE_FLIGHT = 1e-3;
const SINGLE_PRECISION = 1e-6;
/** A wheel that turns by fewer radians in a step is left alone, so that it can go to sleep. */
const LEAST_ROLL = 2e-5;
/** What the `flight` note says. A launched body has a new velocity that Rapier has yet to be given. */
const Flight = { touching: 0, free: 1, launched: 2 } as const;

/** A solid's counterpart in Rapier's world. All that it must remember is in the solid's notes. */
export class Twin {
  readonly solid: Solid;
  readonly body: RigidBody;
  readonly #state: State;
  readonly #units: Units;
  /** The colliders that have mass, and those that are round about their own Y axis. */
  readonly #massive: readonly Collider[];
  readonly #wheels: readonly Collider[];
  readonly #read = { x: 0, y: 0, z: 0, w: 1 };
  /** Rapier's velocity at the end of this step, if nothing is struck. */
  readonly #expected = new Float64Array(3);

  /** Makes the body, and notes how its shape spreads its mass. */
  static create(solid: Solid, world: RapierWorld, workshop: Workshop): Twin {
    const { rapier, units, state } = workshop;
    const body = world.createRigidBody(rapier.RigidBodyDesc[solid.isObstacle ? 'fixed' : 'dynamic']());
    for (const collider of collidersOf(solid, workshop)) world.createCollider(collider, body);
    state.notes[solid.notes + SolidNote.handle] = body.handle;
    if (!solid.isObstacle) {
      const { x, y, z, w } = body.principalInertiaLocalFrame();
      const gyration = vectorOf(body.principalInertia(), units.length ** 2 / body.mass());
      state.notes.set([...vectorOf(body.localCom(), units.length), ...gyration, x, y, z, w], solid.notes);
    }
    return new Twin(solid, world, workshop);
  }

  constructor(solid: Solid, world: RapierWorld, { rapier, state, units }: Workshop) {
    this.solid = solid;
    this.body = world.getRigidBody(state.notes[solid.notes + SolidNote.handle]);
    this.#state = state;
    this.#units = units;
    const { Cone, RoundCylinder } = rapier.ShapeType;
    const colliders = Array.from({ length: this.body.numColliders() }, (_, i) => this.body.collider(i));
    this.#massive = colliders.filter((it) => it.shapeType() !== RoundCylinder);
    this.#wheels = colliders.filter((it) => [Cone, RoundCylinder].includes(it.shapeType()));
  }

  /** Sets a note, and gives what it was. */
  #swap(note: number, value: number): number {
    const at = this.solid.notes + note;
    const old = this.#state.notes[at];
    this.#state.notes[at] = value;
    return old;
  }

  weigh(mass: number): void {
    if (this.#swap(SolidNote.mass, mass) === mass) return;
    const volume = this.#massive.reduce((sum, collider) => sum + collider.volume(), 0);
    for (const collider of this.#massive) collider.setDensity(mass / this.#units.mass / volume);
    this.body.recomputeMassPropertiesFromColliders();
    this.body.wakeUp();
  }

  /** Gives Rapier the pose that the state has: at once, or as the goal of a scripted body's next step. */
  place(when: 'now' | 'next'): void {
    const { solid, body } = this;
    const { now } = this.#state;
    const turn = now.turn(solid.index);
    const origin = vec.sub(vec.read(now.x, solid.first), turn.rotate(solid.note(this.#state, 'centre')));
    if (when === 'next') {
      body.setNextKinematicTranslation(xyz(origin, this.#units.length));
      body.setNextKinematicRotation(xyzw(turn));
    } else {
      body.setTranslation(xyz(origin, this.#units.length), true);
      body.setRotation(xyzw(turn), true);
    }
  }

  /** Gives Rapier the spin that the state has. */
  spin(): void {
    this.body.setAngvel(xyz(vec.read(this.#state.now.spins, this.solid.index), 1 / this.#units.time), true);
  }

  /** Has the next step start from the state's velocity and spin. */
  launch(): void {
    this.spin();
    this.#swap(SolidNote.flight, Flight.launched);
  }

  /** Before Rapier's step of `h`, the state holds where the forces alone would take the body. */
  push(h: number, gravity: Vec3, torque: Vec3 | undefined): void {
    const { before, now, notes } = this.#state;
    const { solid, body } = this;
    const at = 3 * solid.first;
    let extra = 0;
    let whole = 0;
    for (let k = 0; k < 3; k++) {
      const gain = now.v[at + k] - before.v[at + k];
      extra += Math.abs(gain - gravity[k] * h);
      whole += Math.abs(gain) + Math.abs(before.v[at + k]) * 1e-4;
    }
    const isForced = torque !== undefined || extra > 1e-9 * whole;
    if (this.#swap(SolidNote.isForced, Number(isForced))) {
      body.resetForces(true);
      body.resetTorques(true);
    }
    const flight = notes[solid.notes + SolidNote.flight];
    if (isForced) this.#force(h, gravity, torque ?? vec.ZERO);
    if (flight === Flight.launched || (isForced && flight === Flight.free)) this.#aim(h);
    const velocity = solid.notes + SolidNote.velocity;
    for (let k = 0; k < 3; k++) this.#expected[k] = notes[velocity + k] + now.v[at + k] - before.v[at + k];
    if (this.#wheels.length > 0) this.#unwindWheels(h);
  }

  /**
   * Rapier keeps a point of contact until its shape has turned a degree, so a slow wheel would topple over that point
   * again and again, and gain speed. Each is turned back about its axis, which changes nothing else.
   */
  #unwindWheels(h: number): void {
    const { before } = this.#state;
    const { index } = this.solid;
    const spin = before.turn(index).inverse().rotate(vec.read(before.spins, index));
    for (const wheel of this.#wheels) {
      const { x, y, z, w } = wheel.rotationWrtParent() as Quat;
      const turn = new Quat(x, y, z, w);
      const angle = vec.dot(spin, turn.rotate(vec.Y)) * h;
      if (Math.abs(angle) > LEAST_ROLL)
        wheel.setRotationWrtParent(xyzw(turn.times(Quat.fromRotationVector([0, -angle, 0])).normalized()));
    }
  }

  #change(name: 'x' | 'v'): Vec3 {
    const { before, now } = this.#state;
    return vec.sub(vec.read(now[name], this.solid.first), vec.read(before[name], this.solid.first));
  }

  /** Gives Rapier the mean of the forces beyond its own `gravity`. */
  #force(h: number, gravity: Vec3, torque: Vec3): void {
    const { length, mass, time } = this.#units;
    const own = this.#state.notes[this.solid.notes + SolidNote.mass];
    const force = vec.scale(vec.addScaled(this.#change('v'), gravity, -h), own / h);
    this.body.addForce(xyz(force, (mass * length) / time ** 2), true);
    this.body.addTorque(xyz(torque, (mass * length ** 2) / time ** 2), true);
  }

  /** Gives Rapier the velocity with which its substeps lead just where the forces do. */
  #aim(h: number): void {
    const velocity = vec.addScaled(vec.scale(this.#change('x'), 1 / h), this.#change('v'), -0.5 - LAG);
    this.#state.notes.set(velocity, this.solid.notes + SolidNote.velocity);
    this.body.setLinvel(xyz(velocity, this.#units.length / this.#units.time), true);
  }

  /** Takes the outcome of Rapier's step into the state. */
  pull(): void {
    const { solid, body } = this;
    const { now } = this.#state;
    const { length, time } = this.#units;
    const read = this.#read;
    this.#pullVelocity();
    body.worldCom(read);
    this.#store(now.x, 3 * solid.first, length);
    body.angvel(read);
    this.#store(now.spins, 3 * solid.index, 1 / time);
    body.rotation(read);
    const size = Math.sqrt(read.x * read.x + read.y * read.y + read.z * read.z + read.w * read.w);
    this.#store(now.turns, 4 * solid.index, 1 / size);
    now.turns[4 * solid.index + 3] = read.w / size;
  }

  #pullVelocity(): void {
    const { before, now, notes, jolted } = this.#state;
    const at = 3 * this.solid.first;
    const velocity = this.solid.notes + SolidNote.velocity;
    this.body.linvel(this.#read);
    this.#store(notes, velocity, this.#units.length / this.#units.time);
    let surprise = 0;
    let allowed = 0;
    for (let k = 0; k < 3; k++) {
      surprise += Math.abs(notes[velocity + k] - this.#expected[k]);
      allowed += FREE_FLIGHT * Math.abs(now.v[at + k] - before.v[at + k]) + SINGLE_PRECISION * Math.abs(now.v[at + k]);
    }
    const isFree = surprise <= allowed;
    // On leaving a contact, the true velocity gets ahead of Rapier's.
    const lag = this.#swap(SolidNote.flight, isFree ? Flight.free : Flight.touching) === Flight.touching ? LAG : 0;
    for (let k = 0; k < 3; k++)
      now.v[at + k] = isFree ? now.v[at + k] + lag * (now.v[at + k] - before.v[at + k]) : notes[velocity + k];
    jolted[this.solid.first] = Number(!isFree);
  }

  #store(into: Float64Array, at: number, unit: number): void {
    into[at] = this.#read.x * unit;
    into[at + 1] = this.#read.y * unit;
    into[at + 2] = this.#read.z * unit;
  }

  strike(impulse: Vec3, point: Vec3): void {
    const { length, mass, time } = this.#units;
    const { now, notes, jolted } = this.#state;
    const { solid, body } = this;
    body.applyImpulseAtPoint(xyz(impulse, (mass * length) / time), xyz(point, length), true);
    const velocity = vectorOf(body.linvel(), length / time);
    notes.set(velocity, solid.notes + SolidNote.velocity);
    vec.write(now.v, solid.first, velocity);
    vec.write(now.spins, solid.index, vectorOf(body.angvel(), 1 / time));
    jolted[solid.first] = 1;
    this.#swap(SolidNote.flight, Flight.touching);
  }
}
