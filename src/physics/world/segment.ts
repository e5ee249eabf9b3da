import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../bodies/body.ts';
import { Solid } from '../bodies/solid.ts';
import { Contacts } from '../contacts/contacts.ts';
import { Attachment } from '../forces/anchor.ts';
import { GripLaw } from '../forces/grip.ts';
import type { Influence } from '../forces/influence.ts';
import { Rods } from '../forces/rods.ts';
import { springsOfLinks } from '../forces/springs.ts';
import { Guides } from './guides.ts';
import { type Crowd, type Law, Pace } from './law.ts';
import type { Layout } from './layout.ts';
import type { World } from './world.ts';

/** How much of the fastest vibration one step may cover. Runge-Kutta needs less, or it would damp what it should not. */
const RADIANS = { conservative: 1, other: 0.4 };

/** The bodies and forces between two cues, as the arrays that the inner loops run over. It holds no state. */
export class Segment {
  readonly index: number;
  readonly bodies: readonly Body[];
  readonly crowd: Crowd;
  /** 0 for a point that forces do not move. */
  readonly inverseMass: Float64Array;
  readonly laws: readonly Law[];
  readonly guides: Guides;
  readonly rods: Rods | undefined;
  readonly contacts: Contacts | undefined;
  readonly isConservative: boolean;
  /** Whether the accelerations that a step ends with are those that the next starts with. */
  readonly endsWithAccelerations: boolean;
  readonly #layout: Layout;
  readonly #influences: readonly Influence[];
  readonly #force: Float64Array;
  readonly #pace: Pace;
  readonly grips: readonly GripLaw[];
  readonly attachments: readonly Attachment[];
  /** Those whose mass varies, and those that the script turns or steers. */
  readonly changing: readonly Body[];
  readonly scripted: readonly Body[];
  /** 1 for each point that forces would move, if it had mass, and 2 if one acts on it. */
  readonly #freedom: Uint8Array;
  readonly #hasSteadyPace: boolean;
  #isPaced = false;

  constructor(world: World, layout: Layout, index: number) {
    const { state, schedule, census } = layout;
    const t = schedule.starts[index];
    const present = <T extends { isPresent(t: number): boolean }>(all: readonly T[]): T[] =>
      all.filter((member) => member.isPresent(t));
    const numbers = (): Float64Array => new Float64Array(census.points);
    const links = present(world.links);
    const anchors = present(layout.anchors);
    this.index = index;
    this.#layout = layout;
    this.#influences = present(world.influences);
    this.bodies = present(world.bodies);
    this.crowd = { x: state.now.x, v: state.now.v, mass: numbers(), share: numbers() };
    this.inverseMass = numbers();
    this.#force = new Float64Array(3 * census.points);
    this.#pace = new Pace(census.points);
    this.attachments = anchors.filter((anchor) => anchor instanceof Attachment);
    this.changing = this.bodies.filter((body) => !body.hasSteadyProperty('mass', t));
    this.scripted = this.bodies.filter((body) => body.needsScript(t));
    this.guides = new Guides([...this.bodies, ...anchors].flatMap((member) => member.guide(state, t) ?? []));
    this.grips = world.grips.at(t).flatMap((grip) => (grip.body.isPresent(t) ? new GripLaw(grip, state) : []));
    this.laws = [
      ...this.grips,
      ...this.bodies.flatMap((body) => body.laws(t)),
      ...springsOfLinks(links, state, t),
      ...this.#influences.map((influence) => influence.lawOn(this.bodies, t)),
    ];
    this.rods = Rods.among(links, state, t);
    this.#freedom = new Uint8Array(census.points);
    for (const body of this.bodies) body.markFree(this.#freedom, t);
    for (const { points } of [...this.laws, ...(this.rods ? [this.rods] : [])])
      for (const point of points) if (this.#freedom[point]) this.#freedom[point] = 2;
    for (const body of this.bodies) this.#weigh(body, t);
    const tied = (a: Body, b: Body): boolean => links.some(({ bodies }) => bodies.includes(a) && bodies.includes(b));
    this.contacts = Contacts.among(this.bodies, { state, inverseMass: this.inverseMass, t }, tied);
    this.isConservative = !this.rods && !this.laws.some(({ usesVelocity }) => usesVelocity);
    this.#hasSteadyPace = !this.rods && this.changing.length === 0 && this.laws.every((law) => law.hasSteadyPace);
    const hasSolids = world.bodies.some((body) => body instanceof Solid && (body.birth === 0 || body.isPresent(t)));
    this.endsWithAccelerations = this.isConservative && this.guides.areSteady && !hasSolids;
    this.endsWithAccelerations &&= this.scripted.length === 0;
  }

  isFree(point: number): boolean {
    return this.#freedom[point] > 0;
  }

  /** The acceleration that all bodies have alike. */
  gravity(t: number): Vec3 {
    return this.#influences.reduce((sum, influence) => {
      const { on, uniform } = influence.plan;
      return on || !uniform ? sum : vec.add(sum, uniform(influence.values(t), influence.world.up));
    }, vec.ZERO);
  }

  /** Brings the masses that vary up to date. */
  weigh(t: number): void {
    for (const body of this.changing) this.#weigh(body, t);
  }

  #weigh(body: Body, t: number): void {
    const { mass, share } = this.crowd;
    const whole = body.massAt(t);
    for (let point = body.first; point < body.first + body.count; point++) {
      share[point] = body.shareOf(point);
      mass[point] = whole * share[point];
      this.inverseMass[point] = this.#freedom[point] && mass[point] > 0 ? 1 / mass[point] : 0;
      if (mass[point] === 0 && this.#freedom[point] === 2) throw body.masslessError(t);
    }
  }

  /** Puts the points that are fixed to rigid bodies where those will be, `seconds` after their last turn. */
  carry(seconds: number): void {
    for (const attachment of this.attachments) attachment.carry(this.#layout.state, seconds);
  }

  /** Sets the accelerations for the positions and velocities as they stand, at a fraction of the step if it is fitted. */
  accelerate(t: number, fraction?: number): void {
    const { state } = this.#layout;
    const { a } = state.now;
    const { crowd, inverseMass } = this;
    const force = this.#force.fill(0);
    this.weigh(t);
    for (const law of this.laws) law.push(crowd, force, t);
    for (const attachment of this.attachments) attachment.transmit(state, force, fraction ?? 0);
    for (let point = 0, k = 0; point < inverseMass.length; point++, k += 3) {
      const factor = inverseMass[point];
      if (factor === 0) continue;
      a[k] = factor * force[k];
      a[k + 1] = factor * force[k + 1];
      a[k + 2] = factor * force[k + 2];
    }
    this.rods?.hold(state.now, inverseMass, t);
  }

  /** The longest step that the forces allow. */
  pace(t: number): Pace {
    const pace = this.#pace;
    if (this.#isPaced && this.#hasSteadyPace) return pace;
    pace.clear();
    for (const law of this.laws) law.pace?.(this.crowd, pace, t);
    this.rods?.pace(pace);
    for (const attachment of this.attachments) attachment.pace(this.#layout.state, pace);
    pace.settle(this.inverseMass, this.isConservative ? RADIANS.conservative : RADIANS.other);
    this.#isPaced = true;
    return pace;
  }

  /** Does what the script says of rotations and velocities, over a step of `h` simulated seconds. */
  script(from: number, to: number, h: number): void {
    for (const body of this.scripted) body.follow(this.#layout.state, { from, to, h });
  }
}
