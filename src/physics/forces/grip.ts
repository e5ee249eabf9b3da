// A hand holds a body by a spring, so that the simulation goes on and the body keeps its speed when it is let go.
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Grasp } from '../../scene/placed.ts';
import type { Signal } from '../../time/signal.ts';
import type { Body } from '../bodies/body.ts';
import { Mover } from '../bodies/mover.ts';
import { Solid } from '../bodies/solid.ts';
import type { Crowd, Law, Pace } from '../world/law.ts';
import type { State } from '../world/state.ts';

export interface Grip {
  readonly body: Body;
  /** Which of the body's points is held. */
  readonly index: number;
  /** From that to the place that was pressed: in a solid's own axes, and otherwise in the world's. */
  readonly arm: Vec3;
  readonly hand: Signal<Vec3>;
}

/** How fast the spring would ring, in radians for each second of film. A kilogram hangs 1 cm below the hand. */
const RINGING = 30;
/** As a share of critical damping. */
const DAMPING = 0.7;
/** How fast a held solid stops spinning, for each second of film. */
const STEADYING = 6;
/** A point of a soft body is pulled as hard as if it weighed as much as this many. */
const MOST_POINTS = 30;

/** Ties a body to a hand, unless the script has it, and gives the way to let go. */
export function takeHold(body: Body, { timeline, now, point, hand }: Grasp): ((now: number) => void) | undefined {
  const { world, first, count, placed } = body;
  const t = timeline.convert(now, world.timeline);
  const state = body instanceof Mover && body.phaseAt(t).isScripted ? undefined : world.stateAt(t);
  if (!state) return undefined;
  const arms = Array.from({ length: count }, (_, i) => vec.sub(point, state.position(first + i, t)));
  const index = arms.reduce((best, arm, i) => (vec.length(arm) < vec.length(arms[best]) ? i : best), 0);
  const arm = body instanceof Solid ? state.turn(body.index, t).inverse().rotate(arms[0]) : arms[index];
  const grip = { body, index, arm, hand: hand.retimed(timeline, world.timeline) };
  const change = (kind: string, start: number, grips: (held: readonly Grip[]) => Grip[]): void => {
    const time = timeline.convert(start, world.timeline);
    timeline.cue(kind, { start, site: placed.spec.site });
    world.grips.write(time, grips(world.grips.at(time)));
  };
  change('grab', now, (held) => [...held, grip]);
  return (end) => change('drop', end, (held) => held.filter((other) => other !== grip));
}

export class GripLaw implements Law {
  readonly usesVelocity = true;
  readonly hasSteadyPace = true;
  readonly points: Int32Array;
  readonly solid: Solid | undefined;
  /** On a solid, about its centre of mass. */
  torque: Vec3 = vec.ZERO;
  readonly #grip: Grip;
  readonly #state: State;
  readonly #speed: number;

  constructor(grip: Grip, state: State) {
    const { body, index } = grip;
    this.points = Int32Array.of(body.first + index);
    this.solid = body instanceof Solid ? body : undefined;
    this.#grip = grip;
    this.#state = state;
    this.#speed = body.world.clock.speed;
  }

  #strength({ mass }: Crowd): { readonly stiffness: number; readonly damping: number } {
    const [load, rate] = [mass[this.points[0]] * Math.min(this.#grip.body.count, MOST_POINTS), RINGING / this.#speed];
    return { stiffness: load * rate * rate, damping: 2 * DAMPING * load * rate };
  }

  push(crowd: Crowd, force: Float64Array, t: number): void {
    const [{ solid }, [point], { now }] = [this, this.points, this.#state];
    const { stiffness, damping } = this.#strength(crowd);
    const arm = solid ? now.turn(solid.index).rotate(this.#grip.arm) : this.#grip.arm;
    const spin = solid ? vec.read(now.spins, solid.index) : vec.ZERO;
    const stretch = vec.sub(this.#grip.hand.at(t), vec.add(vec.read(crowd.x, point), arm));
    const velocity = vec.add(vec.read(crowd.v, point), vec.cross(spin, arm));
    const pull = vec.addScaled(vec.scale(stretch, stiffness), velocity, -damping);
    vec.write(force, point, vec.add(vec.read(force, point), pull));
    if (!solid) return;
    const inertia = crowd.mass[point] * this.#leastGyration(solid);
    this.torque = vec.addScaled(vec.cross(arm, pull), spin, (-STEADYING / this.#speed) * inertia);
  }

  /** A pull far from the centre of mass moves its own place more, by turning the body. */
  pace(crowd: Crowd, pace: Pace): void {
    const [{ solid }, [point], { arm }] = [this, this.points, this.#grip];
    const leverage = solid ? 1 + vec.dot(arm, arm) / this.#leastGyration(solid) : 1;
    const { stiffness, damping } = this.#strength(crowd);
    pace.stiffness[point] += leverage * stiffness;
    pace.damping[point] += leverage * damping;
  }

  #leastGyration(solid: Solid): number {
    return Math.min(...solid.note(this.#state, 'gyration'));
  }
}
