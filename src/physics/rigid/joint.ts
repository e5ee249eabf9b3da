import type { JointData, World as RapierWorld, UnitImpulseJoint } from '@dimforge/rapier3d-deterministic-compat';
import { KinoraError } from '../../math/error.ts';
import { Quat } from '../../math/quat.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import { type Body, type BodyLike, bodiesOf } from '../bodies/body.ts';
import { Solid } from '../bodies/solid.ts';
import type { Layout, Opening } from '../world/layout.ts';
import { Member } from '../world/member.ts';
import type { State } from '../world/state.ts';
import { worldFor } from '../world/world.ts';
import { xyz, xyzw } from './rapier.ts';
import type { Twin, Workshop } from './twin.ts';

export interface JointPlan {
  readonly kind: 'hinge' | 'ballJoint' | 'slide' | 'weld';
  /** With one, it is joined to the world. */
  readonly bodies: readonly BodyLike[];
  readonly at?: Vec3;
  readonly axis?: Vec3;
  readonly limits?: Vec2;
}

export interface JointValues {
  readonly motor?: number;
}

interface Yard extends Workshop {
  readonly world: RapierWorld;
  readonly twins: ReadonlyMap<Body, Twin>;
}

/** How quickly a motor reaches its speed, for each second of film. */
const MOTOR_EAGERNESS = 1e4;

/** Holds two rigid bodies together, or one to the world. Its notes are whether it is made, and Rapier's handle. */
export class Joint extends Member<JointValues> {
  readonly #plan: JointPlan;
  #solids: Solid[] = [];
  #notes = 0;

  constructor(placed: Placed, plan: JointPlan) {
    super(placed, worldFor(placed, plan.bodies));
    this.#plan = plan;
    this.world.enrol(this.world.joints, this);
  }

  layOut(layout: Layout): void {
    this.#notes = layout.reserve('notes', 2);
    this.#solids = this.#plan.bodies.map((given) => {
      const [body, ...others] = this.attempt(this.since, () => bodiesOf('what it joins', given, [this.world]));
      if (body instanceof Solid && others.length === 0 && body.world === this.world) return body;
      const remedy = 'Joints hold rigid(…) bodies and obstacles of one film. Tie anything else with rod() or spring().';
      throw this.explain(new KinoraError(`it cannot join the ${body.placed.title}.`, { remedy }), this.since);
    });
  }

  open({ state, t }: Opening, yard: Yard): void {
    const hasBodies = this.#solids.every((solid) => yard.twins.has(solid));
    const isWanted = hasBodies && this.isPresent(t);
    if (isWanted === Boolean(state.notes[this.#notes])) return;
    state.notes[this.#notes] = Number(isWanted);
    if (isWanted) state.notes[this.#notes + 1] = this.#make(yard);
    // A body that leaves takes its joints with it.
    else if (hasBodies) yard.world.removeImpulseJoint(yard.world.getImpulseJoint(state.notes[this.#notes + 1]), true);
  }

  #data({ rapier }: Yard): JointData {
    const [origin, still] = [xyz(vec.ZERO), xyzw(Quat.IDENTITY)];
    switch (this.#plan.kind) {
      case 'hinge':
        return rapier.JointData.revolute(origin, origin, xyz(vec.X));
      case 'slide':
        return rapier.JointData.prismatic(origin, origin, xyz(vec.X));
      case 'ballJoint':
        return rapier.JointData.spherical(origin, origin);
      default:
        return rapier.JointData.fixed(origin, still, origin, still);
    }
  }

  /** A frame of the world, in a solid's own axes. */
  #frameIn(solid: Solid | undefined, state: State, at: Vec3, turn: Quat): [Vec3, Quat] {
    if (!solid) return [at, turn];
    const back = state.now.turn(solid.index).inverse();
    const offset = back.rotate(vec.sub(at, vec.read(state.now.x, solid.first)));
    return [vec.add(offset, solid.note(state, 'centre')), back.times(turn)];
  }

  /** Makes it where the bodies now are, and gives its handle. The first body turns or slides against the second. */
  #make(yard: Yard): number {
    const { rapier, world, twins, state, units } = yard;
    const { kind, limits, axis = kind === 'slide' ? vec.X : vec.cross(vec.X, this.world.up) } = this.#plan;
    const [moving, base] = this.#solids;
    const centres = this.#solids.map((solid) => vec.read(state.now.x, solid.first));
    const at = this.#plan.at ?? vec.mix(centres[0], centres[1] ?? centres[0], 0.5);
    const [first, second] = [base, moving].map(
      (solid) => twins.get(solid)?.body ?? world.createRigidBody(rapier.RigidBodyDesc.fixed()),
    );
    const joint = world.createImpulseJoint(this.#data(yard), first, second, true);
    const frames = [base, moving].map((solid) => this.#frameIn(solid, state, at, Quat.between(vec.X, axis)));
    joint.setLocalFrame1(xyz(frames[0][0], units.length), xyzw(frames[0][1]));
    joint.setLocalFrame2(xyz(frames[1][0], units.length), xyzw(frames[1][1]));
    joint.setContactsEnabled(false);
    const unit = kind === 'slide' ? units.length : 1;
    if (limits) (joint as UnitImpulseJoint).setLimits(limits[0] / unit, limits[1] / unit);
    return joint.handle;
  }

  /** Sets its motor for the next step. */
  drive(world: RapierWorld, { state, units }: Workshop, t: number): void {
    const motor = state.notes[this.#notes] ? this.values(t).motor : undefined;
    if (motor === undefined) return;
    const joint = world.getImpulseJoint(state.notes[this.#notes + 1]) as UnitImpulseJoint;
    const unit = (this.#plan.kind === 'slide' ? units.length : 1) / units.time;
    joint.configureMotorVelocity(motor / unit, MOTOR_EAGERNESS);
    if (motor !== 0) joint.body2().wakeUp();
  }
}
