import { checkNonNegative } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Handle } from '../../scene/handle.ts';
import { Node } from '../../scene/node.ts';
import type { Placed } from '../../scene/placed.ts';
import { checked, type Signal, type Varying } from '../../time/signal.ts';
import type { Touches } from '../contacts/contacts.ts';
import type { Guide } from '../world/guides.ts';
import type { Law } from '../world/law.ts';
import type { Layout, Opening } from '../world/layout.ts';
import { Member, memberAt } from '../world/member.ts';
import type { State } from '../world/state.ts';
import type { World } from '../world/world.ts';
import type { Order } from './orders.ts';

/** One step: its ends in the film's time, and its length in simulated seconds. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly h: number;
}

/** How a body meets others. Of two that touch, the lesser friction and the greater bounce count. */
export interface Surface {
  readonly friction: number;
  readonly bounce: number;
}

/** Something with mass, made of one or more consecutive points of its world. */
export abstract class Body<V = unknown> extends Member<V> {
  first = 0;
  count = 1;
  readonly surface: Surface;
  /** Captures and releases, as the score gives them once it is whole. */
  readonly orders: (() => Order)[] = [];
  /** Each gives its time once the score is whole. */
  readonly impulses: { readonly when: () => number; readonly impulse: Vec3 }[] = [];

  constructor(placed: Placed, world: World, surface: Surface) {
    super(placed, world);
    this.surface = surface;
    world.enrol(world.bodies, this as Body);
    placed.holder = (grasp) => world.hold(this, grasp);
  }

  abstract layOut(layout: Layout): void;
  /** Carries out the cues at the start of a segment. */
  abstract open(opening: Opening): void;
  /** Writes 1 for each of its points that forces move in the segment that starts at `t`. */
  abstract markFree(freedom: Uint8Array, t: number): void;
  /** Its points that the script moves in that segment. */
  abstract guide(state: State, t: number): Guide | undefined;

  /** Where it touches obstacles and rigid bodies, unless Rapier sees to that. */
  abstract touches(t: number): Touches | undefined;

  /** Whether its points are drawn as balls. */
  get isBeaded(): boolean {
    return false;
  }

  /** Whether gravity and the like concern it. */
  get feelsForces(): boolean {
    return true;
  }

  /** Its point that is nearest to a place in its own coordinates. */
  pointNearest(_offset: Vec3): number {
    return this.first;
  }

  /** The forces within it. */
  laws(_t: number): Law[] {
    return [];
  }

  /** Whether `follow` has anything to do in the segment that starts at `t`. */
  needsScript(_t: number): boolean {
    return false;
  }

  follow(_state: State, _span: Span): void {}

  /** The share of its mass that one of its points has. */
  shareOf(_point: number): number {
    return 1;
  }

  massAt(t: number): number {
    return this.attempt(t, () => checkNonNegative('mass', this.placed.properties(this.ownTime(t)).mass ?? 0));
  }

  /** Shares the impulses that fall at this moment among the points that are free. */
  protected takeImpulses({ state, t, begins }: Opening, points: readonly number[]): void {
    const { v } = state.now;
    for (const { when, impulse } of this.impulses) {
      if (!begins(when())) continue;
      const mass = this.massAt(t);
      if (mass === 0) throw this.masslessError(t);
      for (const point of points) vec.write(v, point, vec.addScaled(vec.read(v, point), impulse, 1 / mass));
    }
  }

  masslessError(t: number): KinoraError {
    const remedy =
      'Give it a mass above 0; or, if forces should not move it, scripted: true (in a script, fixed TRUE).';
    return this.explain(new KinoraError('a force acts on it, but its mass is 0.', { remedy }), t);
  }

  override moments(): number[] {
    return [...super.moments(), ...this.impulses.map(({ when }) => when())];
  }

  override varies(t: number): boolean {
    return super.varies(t) || !this.hasSteadyProperty('mass', t) || !this.hasSteadyScript(t);
  }
}

/** The `mass` option, as the property that `kinora sample` reports and a handle animates. */
export function massProperty(caller: string, mass: Varying<number>): { mass: Signal<number> } {
  return { mass: checked(`${caller}: mass`, mass, checkNonNegative) };
}

/** A body: the handle that `stage.add` gave, or the node itself if it is on stage just once. */
export type BodyLike = Handle | Node;

export function isBodyLike(value: unknown): value is BodyLike {
  return value instanceof Handle || value instanceof Node;
}

/** The body that a placed node is, if it is one itself. */
export function bodyAt(placed: Placed): Body | undefined {
  const member = memberAt(placed);
  return member instanceof Body ? member : undefined;
}

/** Finds the placed uses of a node among a take's bodies and their groups. */
const usesByWorld = new WeakMap<World, { count: number; last?: Body; uses: Map<unknown, Set<Placed>> }>();

function usesIn(world: World): Map<unknown, Set<Placed>> {
  const known = usesByWorld.get(world);
  // Input that added bodies may have been taken back.
  const index =
    known && known.last === world.bodies[known.count - 1] ? known : { count: 0, uses: new Map<unknown, Set<Placed>>() };
  for (; index.count < world.bodies.length; index.count++) {
    for (let node: Placed | undefined = world.bodies[index.count].placed; node; node = node.parent) {
      for (const key of [node.spec, node.spec.content])
        index.uses.set(key, (index.uses.get(key) ?? new Set()).add(node));
    }
  }
  usesByWorld.set(world, { ...index, last: world.bodies.at(-1) });
  return index.uses;
}

/** Where a handle or a node is on stage. A node is looked for in `worlds`, as it is or else as it was restyled. */
export function placedOf(what: string, given: BodyLike, worlds: readonly World[]): Placed {
  if (given instanceof Handle) return given.placed;
  const usesOf = (key: unknown): Placed[] => worlds.flatMap((world) => [...(usesIn(world).get(key) ?? [])]);
  const exact = usesOf(given.spec);
  const uses = exact.length > 0 ? exact : usesOf(given.spec.content);
  if (uses.length === 1) return uses[0];
  const { kind } = given.spec.content;
  const problem = uses.length > 1 ? 'is on stage more than once' : 'is not a body on stage';
  throw new KinoraError(`${what} is a ${kind} that ${problem}.`, {
    remedy: 'Add it with stage.add, and give the handle that this returns.',
  });
}

/** The bodies that a handle or a node stands for: itself, or all those in a group. */
export function bodiesOf(what: string, given: BodyLike, worlds: readonly World[]): Body[] {
  const placed = placedOf(what, given, worlds);
  const found = [...placed.tree()].flatMap((node) => bodyAt(node) ?? []);
  if (found.length > 0) return found;
  throw new KinoraError(`${what} must be a body, but is the ${placed.title}.`, {
    remedy: 'Make it with massPoint(), rigid(shape), cloth() or soft(shape).',
  });
}
