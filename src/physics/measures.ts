// What a simulation can be asked, as signals.
import { mustBe } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { Handle } from '../scene/handle.ts';
import { Stage, stageBeingBuilt } from '../scene/stage.ts';
import { timelineBeingBuilt } from '../time/building.ts';
import { Opaque, type Signal } from '../time/signal.ts';
import { type Body, type BodyLike, bodiesOf, isBodyLike } from './bodies/body.ts';
import { Solid } from './bodies/solid.ts';
import type { State } from './world/state.ts';
import { World } from './world/world.ts';

/** One point of a body, or all of a rigid one, at one time. */
interface Motion {
  readonly mass: number;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly spin: Vec3;
  /** Its angular momentum about its own centre. */
  readonly twirl: Vec3;
}

function stateOf(world: World, t: number): State {
  const state = world.stateAt(t);
  if (state) return state;
  throw new KinoraError("A body's shape or starting place depends on a measure of its own simulation.");
}

function motionsOf(body: Body, t: number): Motion[] {
  const state = stateOf(body.world, t);
  const whole = body.isPresent(t) && body.feelsForces ? body.massAt(t) : 0;
  const isSolid = body instanceof Solid && body.isPresent(t);
  return Array.from({ length: body.count }, (_, i) => ({
    mass: whole * body.shareOf(body.first + i),
    position: state.position(body.first + i, t),
    velocity: state.velocity(body.first + i, t),
    spin: isSolid ? state.spin(body.index, t) : vec.ZERO,
    twirl: isSolid ? vec.scale(body.spinMomentum(state, t), whole) : vec.ZERO,
  }));
}

function worldOf(caller: string, stage: Stage | undefined): World {
  if (stage !== undefined && !(stage instanceof Stage))
    throw mustBe(`${caller}: its argument`, 'a stage or a view, since potential energy belongs to no one body', stage);
  const { current, space } = stage ?? stageBeingBuilt(`${caller}()`);
  return World.of({ run: current, space });
}

/** A signal of some bodies' motions; with none given, of all on the film's stage. */
function measure<T>(caller: string, given: readonly (BodyLike | Stage)[], sum: (motions: Motion[]) => T): Signal<T> {
  const what = `${caller}: each argument`;
  const [first] = given;
  const timeline = timelineBeingBuilt() ?? (first instanceof Handle ? first.timeline : undefined);
  const finders = (given.length > 0 ? given : [undefined]).map((it): (() => readonly Body[]) => {
    if (it instanceof Handle) {
      const bodies = bodiesOf(what, it, []);
      return () => bodies;
    }
    if (it !== undefined && !isBodyLike(it) && !(it instanceof Stage)) throw mustBe(what, 'a body or a view', it);
    const world = worldOf(caller, it instanceof Stage ? it : undefined);
    return isBodyLike(it) ? () => bodiesOf(what, it, World.allOf(world.run)) : () => world.bodies;
  });
  return new Opaque((t) => {
    const bodies = finders.flatMap((find) => find());
    return sum(bodies.flatMap((body) => motionsOf(body, timeline?.convert(t, body.world.timeline) ?? t)));
  });
}

function total(motions: readonly Motion[], of: (motion: Motion) => Vec3): Vec3 {
  return motions.reduce((sum, motion) => vec.add(sum, of(motion)), vec.ZERO);
}

/** The mean by mass, or the plain mean of what has none. */
function mean(motions: readonly Motion[], name: 'position' | 'velocity' | 'spin'): Vec3 {
  const whole = motions.reduce((sum, { mass }) => sum + mass, 0);
  return total(motions, (motion) => vec.scale(motion[name], whole > 0 ? motion.mass / whole : 1 / motions.length));
}

/** The velocity of a body, or of the centre of mass of several. */
export function velocity(...bodies: readonly (BodyLike | Stage)[]): Signal<Vec3> {
  return measure('velocity', bodies, (motions) => mean(motions, 'velocity'));
}

/** A rigid body's angular velocity: the axis, times radians a second. */
export function spin(body: BodyLike): Signal<Vec3> {
  return measure('spin', [body], (motions) => mean(motions, 'spin'));
}

/** The centre of mass of some bodies, or of all. */
export function centerOfMass(...bodies: readonly (BodyLike | Stage)[]): Signal<Vec3> {
  return measure('centerOfMass', bodies, (motions) => mean(motions, 'position'));
}

/** The momentum of some bodies, or of all, in kg m/s. */
export function momentum(...bodies: readonly (BodyLike | Stage)[]): Signal<Vec3> {
  return measure('momentum', bodies, (motions) => total(motions, (it) => vec.scale(it.velocity, it.mass)));
}

/** The angular momentum about the origin of some bodies, or of all. */
export function angularMomentum(...bodies: readonly (BodyLike | Stage)[]): Signal<Vec3> {
  const ofOne = (it: Motion): Vec3 => vec.addScaled(it.twirl, vec.cross(it.position, it.velocity), it.mass);
  return measure('angularMomentum', bodies, (motions) => total(motions, ofOne));
}

/** The kinetic energy of some bodies, or of all, in joules. Rigid bodies' turning counts. */
export function kineticEnergy(...bodies: readonly (BodyLike | Stage)[]): Signal<number> {
  const ofOne = (it: Motion): number => (it.mass * vec.dot(it.velocity, it.velocity) + vec.dot(it.spin, it.twirl)) / 2;
  return measure('kineticEnergy', bodies, (motions) => motions.reduce((sum, motion) => sum + ofOne(motion), 0));
}

function potentialOf(world: World): Signal<number> {
  return new Opaque((t) => {
    const state = stateOf(world, t);
    const { segment } = world.dynamics;
    const x = new Float64Array(state.now.x.length);
    state.interpolate(t, 0, 0, x.length / 3, x);
    segment.weigh(t);
    return segment.laws.reduce((sum, law) => sum + (law.potential?.({ ...segment.crowd, x }, t) ?? 0), 0);
  });
}

/** The energy in gravity, springs and attraction, on the film's stage or in a view. Fields and forces have none. */
export function potentialEnergy(view?: Stage): Signal<number> {
  return potentialOf(worldOf('potentialEnergy', view));
}

/** Kinetic and potential energy together. */
export function energy(view?: Stage): Signal<number> {
  const potential = potentialOf(worldOf('energy', view));
  const kinetic = view ? kineticEnergy(view) : kineticEnergy();
  return new Opaque((t) => kinetic.at(t) + potential.at(t));
}
