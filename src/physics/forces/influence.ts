import { mustBe } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import type { Placed } from '../../scene/placed.ts';
import type { Settings } from '../../scene/settings.ts';
import { type Body, type BodyLike, bodiesOf, isBodyLike } from '../bodies/body.ts';
import type { Law } from '../world/law.ts';
import { Member } from '../world/member.ts';
import { worldFor } from '../world/world.ts';

/** The options that all forces take. */
export interface ForceOptions {
  /** The bodies, or groups of them, that it acts on. Unless given, all. */
  readonly on?: BodyLike | readonly BodyLike[];
}

/** What a law is made from, for one segment. */
export interface Scope<V> {
  readonly points: Int32Array;
  readonly influence: Member;
  /** Its options at a time of the film. */
  readonly values: (t: number) => V;
}

export interface InfluencePlan<V> {
  readonly on?: readonly BodyLike[];
  /** Whether it follows a function that the settings do not show. */
  readonly isOpaque?: boolean;
  /** Whether it acts between pairs of bodies, and so leaves particles alone. */
  readonly isMutual?: boolean;
  law(scope: Scope<V>): Law;
  /** The acceleration that it gives all bodies alike, if that is all it does. */
  uniform?(values: V, up: Vec3): Vec3;
  /** Its force as `force - resistance × velocity`, if it is no more than that. */
  linear?(values: V): { readonly force: Vec3; readonly resistance: number } | undefined;
}

/** A force that acts on many bodies. */
export class Influence<V = unknown> extends Member<V> {
  readonly plan: InfluencePlan<V>;
  #targets: ReadonlySet<Body> | undefined;

  constructor(placed: Placed, plan: InfluencePlan<V>) {
    super(placed, worldFor(placed, plan.on ?? []));
    this.plan = plan;
    this.world.enrol(this.world.influences, this as Influence);
  }

  layOut(): void {
    const find = (given: BodyLike): Body[] => this.attempt(this.since, () => bodiesOf('on', given, [this.world]));
    this.#targets = this.plan.on && new Set(this.plan.on.flatMap(find));
  }

  override varies(t: number): boolean {
    return this.plan.isOpaque || super.varies(t);
  }

  /** Its law on those of some bodies that it concerns, for the segment that starts at `t`. */
  lawOn(bodies: readonly Body[], t: number): Law {
    const points: number[] = [];
    for (const body of bodies) {
      if (!body.feelsForces || this.#targets?.has(body) === false) continue;
      for (let i = 0; i < body.count; i++) points.push(body.first + i);
    }
    return this.lawOnPoints(Int32Array.from(points), t);
  }

  lawOnPoints(points: Int32Array, t: number): Law {
    const steady = this.hasSteadyValues(t) ? this.values(t) : undefined;
    return this.plan.law({ points, influence: this, values: (time) => steady ?? this.values(time) });
  }
}

/** A node that draws nothing, and acts while it is on stage. */
export function influenceNode<V>(
  kind: string,
  { on, settings }: ForceOptions & { settings?: Settings<V> },
  plan: InfluencePlan<V>,
): Node {
  const targets = on === undefined ? undefined : [on].flat();
  for (const it of targets ?? []) if (!isBodyLike(it)) throw mustBe(`${kind}: on`, 'a body, or a list of them', it);
  return nodeOf({ kind, settings, mount: (placed) => new Influence(placed, { ...plan, on: targets }) });
}
