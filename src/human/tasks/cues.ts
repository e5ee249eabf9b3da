// Writes tasks into the score, as cues whose kind names the person, the track and the verb.
import { checkNonNegative } from '../../math/check.ts';
import { callSite } from '../../math/site.ts';
import { stageBeingBuilt } from '../../scene/stage.ts';
import { Animation, meantToBePlayed } from '../../time/animation.ts';
import type { Carriage, Move } from './moves.ts';
import type { Performer } from './performer.ts';
import type { Clock } from './targets.ts';
import { Slot, type TrackName } from './task.ts';

/** Plans a move of the whole body. `lasts` is absent while its natural length is being found. */
export type Planner = (from: Carriage, clock: Clock, lasts?: number) => Move | undefined;

/** For each person, where the last move that was made but not yet played will leave them. */
const expected = new WeakMap<Performer, Carriage>();

/** The animation that writes one cue, and then whatever `write` makes of it. */
export function cued(
  performer: Performer,
  track: TrackName,
  verb: string,
  lasts: number,
  write: (slot: Slot) => void,
): Animation {
  const site = callSite();
  const { id, run } = performer.placed;
  checkNonNegative(`${verb}: lasts`, lasts);
  return meantToBePlayed(
    new Animation(lasts, (timeline, start) => {
      expected.delete(performer);
      write(new Slot(timeline.cue(`person ${id} ${track} ${verb}`, { start, lasts, site }), run.timeline));
      timeline.score.changed();
    }),
  );
}

/** How long a move would take if it were played next. The moves of a `sequence` are all made before any is played. */
export function naturalLength(performer: Performer, verb: string, plan: Planner): number {
  const { now, current } = stageBeingBuilt(verb);
  const own = performer.placed.run.timeline;
  const clock: Clock = { start: current.timeline.convert(now, own), local: (t) => own.convert(t, current.timeline) };
  const move = plan(expected.get(performer) ?? performer.moves.at(clock.start), clock);
  if (move) expected.set(performer, move.at(1));
  return Math.round(100 * (move?.lasts ?? 0)) / 100;
}

/** A task of the whole body, which takes its natural time unless it is given one. */
export function moving(performer: Performer, verb: string, lasts: number | undefined, plan: Planner): Animation {
  const natural = naturalLength(performer, verb, plan);
  return cued(performer, 'body', verb, lasts ?? natural, (slot) =>
    performer.moves.add({ slot, plan: (from) => plan(from, slot, slot.end - slot.start) }),
  );
}
