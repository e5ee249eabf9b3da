import { checkVec3 } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Place, pointOf } from '../../scene/camera.ts';
import { Handle } from '../../scene/handle.ts';
import type { Placed } from '../../scene/placed.ts';
import { checked, Opaque, Signal } from '../../time/signal.ts';
import { type Body, type BodyLike, bodyAt, isBodyLike, placedOf } from '../bodies/body.ts';
import { Solid } from '../bodies/solid.ts';
import type { Layout, Opening } from '../world/layout.ts';
import { Member } from '../world/member.ts';
import type { State } from '../world/state.ts';
import { worldFor } from '../world/world.ts';
import { Attachment, Post } from './anchor.ts';

/** A place on a body, from `pointOn`. */
export class BodyPoint {
  /** @internal */
  readonly body: BodyLike;
  /** @internal */
  readonly offset: Vec3;

  /** @internal */
  constructor(body: BodyLike, offset: Vec3) {
    this.body = body;
    this.offset = offset;
  }
}

/** What a spring or a rod can be tied to: a body, a place on one, a point that may move, or anything on stage. */
export type End = BodyLike | BodyPoint | Place;

export type CheckedEnd = BodyPoint | Signal<Vec3>;

export function checkEnd(what: string, end: End): CheckedEnd {
  if (end instanceof BodyPoint) return end;
  return isBodyLike(end) ? new BodyPoint(end, vec.ZERO) : checked(what, pointOf(end), checkVec3);
}

export interface LinkValues {
  readonly stiffness?: number;
  readonly damping?: number;
  readonly length?: number;
  readonly radius?: number;
}

export interface LinkPlan {
  readonly kind: 'spring' | 'damper' | 'rod';
  readonly ends: readonly CheckedEnd[];
  /** Whether it only pulls. */
  readonly slack: boolean;
}

/** A spring, a damper or a rod. It holds while it and the bodies at its ends are all on stage. */
export class Link extends Member<LinkValues> {
  readonly plan: LinkPlan;
  points: readonly number[] = [];
  /** The simulated bodies at its ends. */
  bodies: Body[] = [];
  #hasMovingPost = false;
  /** Where its length as it came on is noted. */
  #note = 0;

  constructor(placed: Placed, plan: LinkPlan) {
    const tied = plan.ends.flatMap((end) => (end instanceof BodyPoint ? [end.body] : []));
    super(placed, worldFor(placed, tied));
    this.plan = plan;
    this.world.enrol(this.world.links, this);
  }

  override get since(): number {
    return this.bodies.reduce((latest, { since }) => Math.max(latest, since), super.since);
  }

  override get until(): number {
    return this.bodies.reduce((soonest, { until }) => Math.min(soonest, until), super.until);
  }

  override varies(t: number): boolean {
    return this.#hasMovingPost || super.varies(t);
  }

  layOut(layout: Layout): void {
    this.bodies = [];
    this.#note = layout.reserve('notes', 1);
    this.points = this.plan.ends.map((end) => this.attempt(this.since, () => this.#pointOf(end, layout)));
    if (this.points[0] !== this.points[1]) return;
    const remedy = 'Tie one end to another body, or to a point such as [0, 0, 0].';
    throw this.explain(new KinoraError('both of its ends are the same point.', { remedy }), this.since);
  }

  #pointOf(end: CheckedEnd, layout: Layout): number {
    if (end instanceof Signal) {
      this.#hasMovingPost ||= !end.isConstant;
      return new Post(this, layout, end).point;
    }
    const placed = placedOf('its end', end.body, [this.world]);
    const body = bodyAt(placed);
    if (body?.world !== this.world) {
      const { transform } = new Handle(placed, this.placed.run.timeline);
      return this.#pointOf(new Opaque((t) => transform.at(t).apply(end.offset)), layout);
    }
    this.bodies.push(body);
    if (!(body instanceof Solid)) return body.pointNearest(end.offset);
    const { scale, shear } = mat.decompose(body.scriptedMatrix(body.since));
    const offset = mat.transformDirection(mat.compose({ scale, shear }), end.offset);
    return new Attachment(this, layout, { solid: body, offset }).point;
  }

  open({ state, begins }: Opening): void {
    const [from, to] = this.points.map((point) => vec.read(state.now.x, point));
    if (begins(this.since)) state.notes[this.#note] = vec.distance(from, to);
  }

  firstLength(state: State): number {
    return state.notes[this.#note];
  }

  /** Whether it is a rod that the solver for mass points can hold exactly. One on a rigid body is a stiff spring. */
  get isExactRod(): boolean {
    return this.plan.kind === 'rod' && !this.bodies.some((body) => body instanceof Solid && !body.isObstacle);
  }
}
