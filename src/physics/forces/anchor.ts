// The ends of links that are not themselves points of bodies.
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Signal } from '../../time/signal.ts';
import type { Solid } from '../bodies/solid.ts';
import type { Guide } from '../world/guides.ts';
import type { Pace } from '../world/law.ts';
import type { Layout, Opening } from '../world/layout.ts';
import type { Member } from '../world/member.ts';
import type { State } from '../world/state.ts';

/** A point of the world that a link owns. */
export abstract class Anchor {
  readonly owner: Member;
  readonly point: number;

  constructor(owner: Member, layout: Layout) {
    this.owner = owner;
    this.point = layout.reserve('points', 1);
    layout.anchors.push(this);
  }

  isPresent(t: number): boolean {
    return this.owner.isPresent(t);
  }

  open({ state, t }: Opening): void {
    for (const rates of [state.now.v, state.now.a]) vec.write(rates, this.point, vec.ZERO);
    if (this.isPresent(t)) this.place(state, t);
  }

  protected abstract place(state: State, t: number): void;

  guide(): Guide | undefined {
    return undefined;
  }
}

/** Goes where a signal says. */
export class Post extends Anchor {
  readonly #position: Signal<Vec3>;

  constructor(owner: Member, layout: Layout, position: Signal<Vec3>) {
    super(owner, layout);
    this.#position = position;
  }

  #at(t: number): Vec3 {
    return this.owner.attempt(t, () => this.#position.at(this.owner.ownTime(t)));
  }

  protected place(state: State, t: number): void {
    vec.write(state.now.x, this.point, this.#at(t));
  }

  override guide(): Guide {
    return { points: [this.point], isSteady: this.#position.isConstant, positions: (t) => [this.#at(t)] };
  }
}

/**
 * Rapier's substeps turn a body as if its torque were that of three eighths of the way through the step. The torque
 * is taken half way, so turning at this share of the true rate neither feeds nor drains a vibration.
 */
const TURN_RATE = 0.75;

/** Is fixed to a rigid body, to which it passes on the forces on it. */
export class Attachment extends Anchor {
  readonly solid: Solid;
  /** About the body's centre of mass, half way through the last step. */
  torque: Vec3 = vec.ZERO;
  /** In the body's own axes, from its origin. */
  readonly #offset: Vec3;

  constructor(owner: Member, layout: Layout, { solid, offset }: { solid: Solid; offset: Vec3 }) {
    super(owner, layout);
    this.solid = solid;
    this.#offset = offset;
  }

  #arm(state: State): Vec3 {
    return vec.sub(this.#offset, this.solid.note(state, 'centre'));
  }

  protected place(state: State): void {
    this.carry(state, 0);
  }

  /** Moves it with its body, which has turned on for `seconds` since its rotation was last set. */
  carry(state: State, seconds: number): void {
    const { now } = state;
    const { first, index } = this.solid;
    const spin = vec.read(now.spins, index);
    const turned = Quat.fromRotationVector(vec.scale(spin, TURN_RATE * seconds)).times(now.turn(index));
    const arm = turned.rotate(this.#arm(state));
    vec.write(now.x, this.point, vec.add(vec.read(now.x, first), arm));
    vec.write(now.v, this.point, vec.add(vec.read(now.v, first), vec.cross(spin, arm)));
  }

  transmit({ now }: State, force: Float64Array, fraction: number): void {
    const { first } = this.solid;
    const own = vec.read(force, this.point);
    vec.write(force, first, vec.add(vec.read(force, first), own));
    if (fraction === 0.5) this.torque = vec.cross(vec.sub(vec.read(now.x, this.point), vec.read(now.x, first)), own);
  }

  /** A force far from the centre of mass moves its own place more, by turning the body. */
  pace(state: State, { stiffness, damping }: Pace): void {
    if (this.solid.isObstacle) return;
    const arm = this.#arm(state);
    const leverage = 1 + vec.dot(arm, arm) / Math.min(...this.solid.note(state, 'gyration'));
    stiffness[this.solid.first] += leverage * stiffness[this.point];
    damping[this.solid.first] += leverage * damping[this.point];
  }
}
