// What a task is aimed at: a point, or something on stage.
import * as box from '../../math/bounds.ts';
import { checkVec3 } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Place, pointOf } from '../../scene/camera.ts';
import { Handle } from '../../scene/handle.ts';
import type { Placed } from '../../scene/placed.ts';
import { inTrial } from '../../time/evaluation.ts';
import { checked } from '../../time/signal.ts';
import { clustersOf } from '../contact/bubbles.ts';
import { type BodyPart, JOINT_OF } from '../figure/parts.ts';
import { type Performer, performerAt } from './performer.ts';
import { remembered, type Slot } from './task.ts';

/** A point in the world that may move, or a handle, which stands for the middle of what it holds. */
export type Target = Place | Handle;

/** When a task starts, and how the person's time converts to that of its signals. */
export type Clock = Pick<Slot, 'start' | 'local'>;

/** A grip is a little in front of its palm, so it goes this many metres into a flat side. */
const PALM_ROOM = 0.008;

/** The middle of a thing, in its own axes. A hand is taken by its grip. */
function middleOf({ placed, bounds, transform }: Handle, t: number): Vec3 {
  const [{ body }, name] = [performerAt(placed.parent) ?? {}, placed.spec.name as BodyPart];
  if (body && name.endsWith('Hand')) return body.landmarks[name === 'leftHand' ? 'leftGrip' : 'rightGrip'];
  if (body) return name in JOINT_OF ? clustersOf(body)[name].centre : vec.ZERO;
  return mat.transformPoint(mat.invert(transform.at(t).matrix) ?? mat.IDENTITY, box.centre(bounds.at(t)));
}

/**
 * Whether a person must go by where the script has a thing, and not where physics has taken it. That is not known while
 * the film is being built, nor to someone who carries a body, since the simulation then depends on them.
 */
function isUnsettled({ hands }: Performer, placed: Placed): boolean {
  return isSimulated(placed) && (!placed.run.production.isOpen || hands.things.some(isSimulated));
}

const isSimulated = (placed: Placed): boolean => placed.mover !== undefined && placed.spec.content.kind !== 'person';

/** A target as one task of one person sees it. */
export class Aim {
  readonly handle: Handle | undefined;
  readonly #performer: Performer;
  readonly #clock: Clock;
  readonly #world: (local: number) => Vec3;

  /** `within` is a point in a handle's own axes, in place of its middle. A whole person is aimed at by `part`. */
  constructor(performer: Performer, clock: Clock, target: Target, within?: Vec3, part = 'chest') {
    this.#performer = performer;
    this.#clock = clock;
    if (target instanceof Handle) {
      const handle = performerAt(target.placed) && !within ? target.part(part) : target;
      const point = remembered(() => within ?? middleOf(handle, clock.local(clock.start)));
      this.handle = handle;
      const { placed } = handle;
      this.#world = (t) =>
        isUnsettled(performer, placed)
          ? mat.origin(placed.scriptedMatrix(handle.timeline.convert(t, placed.run.timeline)))
          : mat.transformPoint(handle.transform.at(t).matrix, point());
    } else {
      const point = checked('the target', pointOf(target), checkVec3);
      this.#world = (t) => point.at(t);
    }
  }

  get placed(): Placed | undefined {
    return this.handle?.placed;
  }

  /** It may depend on a pose that is only half worked out, so nothing that it reads is remembered. */
  inWorld(t: number): Vec3 {
    return inTrial(() => this.#world(this.#clock.local(t)));
  }

  /** In the figure's axes, as it was at `then`. */
  at(t: number, then: number = t): Vec3 {
    return mat.transformPoint(this.#performer.fromWorld(t), this.inWorld(then));
  }

  /** From the middle of a thing to its side that is on the person's left as the task starts. */
  flank(): Vec3 {
    const { start } = this.#clock;
    const [x, , z] = vec.normalize(vec.reject(vec.sub(this.at(start), this.#performer.moves.at(start).at), vec.Y));
    // A box is taken by a pair of its faces, not by its corners.
    const left: Vec3 = Math.abs(x) > Math.abs(z) ? [0, 0, -Math.sign(x)] : [Math.sign(z) || 1, 0, 0];
    return vec.scale(left, Math.max(0, this.extent(left, start) - PALM_ROOM));
  }

  /** The aim at a thing's left side, for a `way` of 1, or its right. */
  pointBeside(way: number): Aim {
    const [handle, { start }] = [this.handle as Handle, this.#clock];
    const world = mat.transformPoint(this.#performer.toWorld(start), vec.addScaled(this.at(start), this.flank(), way));
    if (isUnsettled(this.#performer, handle.placed)) return this;
    const toThing = mat.invert(inTrial(() => handle.transform.at(this.#clock.local(start)).matrix)) ?? mat.IDENTITY;
    return new Aim(this.#performer, this.#clock, handle, mat.transformPoint(toThing, world));
  }

  /** How far a handle reaches from its middle along a direction of the figure's. */
  extent(direction: Vec3, t: number): number {
    const { handle } = this;
    if (!handle || isUnsettled(this.#performer, handle.placed)) return 0;
    if (performerAt(handle.placed.parent)) return 0.3;
    const bounds = box.transform(
      inTrial(() => handle.bounds.at(this.#clock.local(t))),
      this.#performer.fromWorld(t),
    );
    return Math.min(
      ...box
        .size(bounds)
        .map((size, axis) => size / 2 / Math.abs(direction[axis]))
        .filter((share) => !Number.isNaN(share)),
    );
  }
}

/** Refuses what can be no target, at the line that gave it. */
export function checkTarget(what: string, target: unknown): Target {
  if (!(target instanceof Handle)) checked(what, pointOf(target as Place), checkVec3);
  return target as Target;
}
