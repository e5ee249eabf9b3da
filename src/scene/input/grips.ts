// The ways in which a drag takes hold of what it moves.
import type { Solver } from '../../constraints/solver.ts';
import * as mat from '../../math/mat4.ts';
import { axisAngle } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Hand } from '../../time/hand.ts';
import { Lifted, type Signal } from '../../time/signal.ts';
import { Handle } from '../handle.ts';
import type { Placed } from '../placed.ts';
import type { Run } from '../run.ts';
import type { Reach } from './drag-path.ts';
import { wishFor } from './linkage.ts';
import { POINTER_LAG } from './pointer.ts';

/** Times are those of the film that made the drag. */
export interface Grip {
  /** Throws if it cannot go there. */
  move(reach: Reach, now: number): void;
  release(now: number): void;
}

export interface Grab {
  readonly run: Run;
  readonly now: number;
  /** Where it is taken hold of, in the world. */
  readonly point: Vec3;
}

/** A constraint, for as long as it is held, that `moved` be what `goalOf` gives. */
export function byConstraint<T extends number | Vec3>(
  { run: { timeline }, now }: Grab,
  solver: Solver,
  { moved, goalOf, sparesSliders }: { moved: Signal<T>; goalOf: (reach: Reach) => T; sparesSliders: boolean },
): Grip {
  const first = moved.at(now);
  const hand = new Hand(timeline, first, POINTER_LAG);
  hand.jump(now, first);
  const assertion = solver.assert(wishFor(moved, hand, sparesSliders), { strength: 'strong' }, { timeline, now });
  solver.check(assertion, now);
  return {
    move(reach, time): void {
      hand.move(time, goalOf(reach));
      solver.check(assertion, hand.restsAt(time));
    },
    // It is let go once it has got to where the pointer was.
    release: (time) => solver.retract(assertion, { timeline, now: hand.restsAt(time) }),
  };
}

/** A spring between a simulated body and the hand, if the simulation has the node or a group that holds it. */
export function bySpring({ run: { timeline }, now, point }: Grab, part: Placed): Grip | undefined {
  const hand = new Hand(timeline, point, POINTER_LAG);
  for (let placed: Placed | undefined = part; placed; placed = placed.parent) {
    const release = placed.holder?.({ timeline, now, point, hand });
    if (release) return { move: (reach, time) => hand.move(time, reach.point), release };
  }
  return undefined;
}

/** Moves a node that nothing else moves, as its handle would. One hand serves for all its drags. */
export class Carrier {
  readonly #placed: Placed;
  readonly #run: Run;
  readonly #offset: Hand<Vec3>;

  constructor(placed: Placed, run: Run) {
    this.#placed = placed;
    this.#run = run;
    this.#offset = new Hand<Vec3>(run.timeline, vec.ZERO, POINTER_LAG);
  }

  /** `limit` keeps its position in the world within bounds. */
  carry({ now, point }: Grab, limit: (position: Vec3) => Vec3): Grip {
    const [placed, hand] = [this.#placed, this.#offset];
    const own = this.#run.timeline.convert(now, placed.run.timeline);
    const start = mat.origin(placed.worldMatrix(own));
    const toParent = mat.invert(placed.parentMatrix(own)) ?? mat.IDENTITY;
    hand.jump(now, mat.transformPoint(toParent, start));
    if (placed.drives('position').at(-1)?.move.target !== hand) {
      const written = new Lifted(() => mat.origin(placed.writtenMatrix(own)), []);
      const move = { target: hand, lasts: 0, ease: (progress: number): number => progress };
      placed.overrides.animate<Vec3>('position', written, move).schedule(this.#run.timeline, now);
    }
    const goalOf = (reach: Reach): Vec3 =>
      mat.transformPoint(toParent, limit(vec.add(start, vec.sub(reach.point, point))));
    return { move: (reach, time) => hand.move(time, goalOf(reach)), release: () => undefined };
  }

  turn({ now }: Grab, axis: Vec3, centre: Vec3): Grip {
    const { timeline } = this.#run;
    const handle = new Handle(this.#placed, timeline);
    const [position, rotation] = [handle.position.at(now), handle.rotation.at(now)];
    const hand = new Hand<number>(timeline, 0, POINTER_LAG);
    const turn = hand.map((angle) => axisAngle(axis, angle));
    hand.jump(now, 0);
    const moves = vec.distance(position, centre) > 0;
    const targets = {
      rotation: turn.map((by) => by.times(rotation)),
      ...(moves && { position: turn.map((by) => vec.add(centre, by.rotate(vec.sub(position, centre)))) }),
    };
    handle.set(targets).schedule(timeline, now);
    return { move: ({ amount }, time) => hand.move(time, amount), release: () => undefined };
  }
}
