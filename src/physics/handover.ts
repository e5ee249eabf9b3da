// Animations that pass bodies between the script and the simulation.
import { checkVec3, mustBe } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import { callSite } from '../math/site.ts';
import type { Vec3 } from '../math/vec3.ts';
import { stageOf } from '../scene/stage.ts';
import { Animation, type CheckedTiming, checkTiming, type Timing } from '../time/animation.ts';
import { type Body, type BodyLike, bodiesOf, isBodyLike } from './bodies/body.ts';
import { Mover } from './bodies/mover.ts';
import { Solid } from './bodies/solid.ts';
import { World } from './world/world.ts';

/** `give` is told of each body, and how to get a time of the cue in that body's world once the score is whole. */
function cueFor(
  caller: string,
  given: BodyLike,
  lasts: number,
  give: (body: Body, when: (offset: number) => number) => void,
): Animation {
  if (!isBodyLike(given)) throw mustBe(`${caller}: its first argument`, 'a body, or a group of them', given);
  const site = callSite();
  return new Animation(lasts, (timeline, start) => {
    for (const body of bodiesOf(`${caller}: its first argument`, given, World.allOf(stageOf(timeline).current))) {
      if (body instanceof Solid && body.isObstacle) {
        const remedy = 'Make it with rigid(shape, { scripted: true }).';
        throw new KinoraError(`${caller}: the ${body.placed.title} is an obstacle.`, { remedy, at: site });
      }
      give(body, (offset) => timeline.convert(start + offset, body.world.timeline));
    }
    timeline.cue(caller, { start, lasts, site });
  });
}

function handOver(kind: 'capture' | 'release', given: BodyLike, { lasts, ease }: CheckedTiming): Animation {
  return cueFor(kind, given, lasts, (body, when) => {
    if (kind === 'capture' && !(body instanceof Mover)) {
      throw new KinoraError(`capture: the ${body.placed.title} has many points, and no one course to return to.`, {
        remedy: 'Pin it, and move its node; or pull it with a spring.',
      });
    }
    body.world.timeline.score.journal.append(body.orders, () => ({
      kind,
      start: when(0),
      end: when(lasts),
      ease,
      keeps: true,
    }));
  });
}

/** Hands a scripted body to the simulation, with the velocity that it has. It lets go of a soft body's pins. */
export function release(body: BodyLike): Animation {
  return handOver('release', body, checkTiming('release', { lasts: 0 }));
}

/** Takes a body from the simulation: it glides onto its scripted course, and stays there until it is released. */
export function capture(body: BodyLike, timing?: Timing): Animation {
  return handOver('capture', body, checkTiming('capture', timing));
}

/** A sudden blow, in newton seconds, through a body's centre of mass. */
export function kick(body: BodyLike, impulse: Vec3): Animation {
  checkVec3('kick: the impulse', impulse);
  return cueFor('kick', body, 0, (each, when) =>
    each.world.timeline.score.journal.append(each.impulses, { when: () => when(0), impulse }),
  );
}
