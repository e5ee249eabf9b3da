import { KinoraError } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { Handle } from '../../scene/handle.ts';
import type { Grasp, Placed } from '../../scene/placed.ts';
import type { Run } from '../../scene/run.ts';
import type { Space } from '../../scene/space.ts';
import { noteBreak } from '../../time/evaluation.ts';
import { Log } from '../../time/log.ts';
import { Simulation } from '../../time/simulation.ts';
import { INSTANT, type Timeline } from '../../time/timeline.ts';
import { type Body, type BodyLike, bodyAt } from '../bodies/body.ts';
import { type Grip, takeHold } from '../forces/grip.ts';
import type { Influence } from '../forces/influence.ts';
import type { Link } from '../forces/link.ts';
import type { Joint } from '../rigid/joint.ts';
import type { Rapier } from '../rigid/rapier.ts';
import { Dynamics } from './dynamics.ts';
import type { State } from './state.ts';

export interface Clock {
  /** Simulated seconds for each second of film. */
  readonly speed: number;
  /** In simulated seconds, where the user fixed it. */
  readonly step?: number;
}

/** How far from the time being stepped a user's function may read a body, in seconds. */
const PROVISIONAL_REACH = 0.1;

const worlds = new WeakMap<Run, Map<Space, World>>();

/** The bodies and forces that one film has put into one view. */
export class World {
  /** The same in every take. */
  readonly id: string;
  readonly run: Run;
  readonly timeline: Timeline;
  readonly up: Vec3;
  readonly bodies: Body[] = [];
  readonly links: Link[] = [];
  readonly influences: Influence[] = [];
  /** @internal Whatever names Rapier's types is kept out of the package's declarations. */
  readonly joints: Joint[] = [];
  /** The hands that hold its bodies. */
  readonly grips: Log<readonly Grip[]>;
  /** Grows whenever a member is added, or input that added one is taken back. */
  enrolments = 0;
  clock: Clock = { speed: 1 };
  /** @internal Present once a rigid body has had it loaded. */
  rapier: Rapier | undefined;
  isLoadingRapier = false;
  readonly dynamics: Dynamics = new Dynamics(this);
  readonly #simulation: Simulation;

  static of({ run, space }: Pick<Placed, 'run' | 'space'>): World {
    const views = worlds.get(run) ?? new Map<Space, World>();
    const world = views.get(space) ?? new World(run);
    worlds.set(run, views.set(space, world));
    return world;
  }

  /** All of a film's worlds, one for each view that has any physics. */
  static allOf(run: Run): World[] {
    return [...(worlds.get(run)?.values() ?? [])];
  }

  private constructor(run: Run) {
    this.run = run;
    this.timeline = run.timeline;
    this.up = run.up;
    this.#simulation = new Simulation(run.timeline, this.dynamics);
    this.id = this.#simulation.id;
    this.grips = new Log<readonly Grip[]>(run.timeline, []);
    run.timeline.score.beforeInput.push(() => this.#simulation.refresh());
  }

  /** Adds a member to one of its lists. */
  enrol<T>(list: T[], member: T): void {
    const { journal } = this.timeline.score;
    const count = (): number => this.enrolments++;
    journal.append(list, member);
    journal.perform({ redo: count, undo: count });
  }

  /** See `Placed.holder`. */
  hold(body: Body, grasp: Grasp): ReturnType<typeof takeHold> {
    return takeHold(body, grasp);
  }

  /** The state that covers `t`. From inside a step it is provisional, and there is none while the world is laid out. */
  stateAt(t: number): State | undefined {
    const { dynamics } = this;
    if (!dynamics.isBusy) {
      const { to } = this.#simulation.seek(t + INSTANT);
      // Whoever integrates a rigid body's motion then keeps within each step, and never has Rapier go back.
      if (dynamics.hasEngine) noteBreak(to);
      return dynamics.state;
    }
    const time = dynamics.state?.provisionalTime;
    if (time === undefined) return undefined;
    if (Math.abs(t - time) <= PROVISIONAL_REACH) return dynamics.state;
    throw new KinoraError(`The simulation depends on where one of its own bodies is at another time, t = ${t}.`, {
      remedy: 'In a force, an anchor or an option, read bodies only at the time that the function is given.',
    });
  }
}

/** The world of something that acts on bodies: theirs, so that a film can act on those that were passed to it. */
export function worldFor(placed: Placed, given: readonly BodyLike[]): World {
  const held = given.flatMap((body) => (body instanceof Handle ? (bodyAt(body.placed) ?? []) : []));
  return held[0]?.world ?? World.of(placed);
}
