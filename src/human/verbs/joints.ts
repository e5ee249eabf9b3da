// The verbs that set joints directly, and the one that turns the head.
import { checkOptions, mustBe } from '../../math/check.ts';
import * as vec from '../../math/vec3.ts';
import { type Animation, checkTiming, type Timing, together } from '../../time/animation.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { facing, gazeTowards } from '../sight/gaze.ts';
import type { Angles } from '../skeleton/angles.ts';
import { blendPoses } from '../skeleton/pose.ts';
import { cued } from '../tasks/cues.ts';
import type { PartTrack, Performer } from '../tasks/performer.ts';
import { checkStance, stanceLayer, trackOf } from '../tasks/stances.ts';
import { Aim, checkTarget, type Target } from '../tasks/targets.ts';
import { resting } from './limbs.ts';

/** The name of a stance, or angles by joint. */
export type Stance = string | Angles;

/** One cue for each track that the stances touch. `named` are those whose joints count. */
function setting(
  performer: Performer,
  verb: string,
  named: readonly Angles[],
  stancesAt: (t: number) => readonly Angles[],
  timing: Timing,
): Animation {
  const { lasts, ease } = checkTiming(verb, timing);
  const tracks = new Map<PartTrack, (keyof Angles)[]>();
  for (const joint of new Set(named.flatMap((stance) => Object.keys(stance) as (keyof Angles)[])))
    tracks.set(trackOf(joint), [...(tracks.get(trackOf(joint)) ?? []), joint]);
  const cues = [...tracks].map(([track, joints]) =>
    cued(performer, track, verb, lasts, (slot) =>
      performer.add(
        track,
        stanceLayer(performer.body, slot, ease, joints, (t) => stancesAt(slot.local(t))),
      ),
    ),
  );
  return together(cues);
}

export function bend(performer: Performer, angles: Varying<Angles>, timing: Timing): Animation {
  const course = checked('bend', angles, (what, value) => checkStance(what, performer.body, value, {}));
  return setting(performer, 'bend', [course.at(0)], (t) => [course.at(t)], timing);
}

export function pose(performer: Performer, stances: Stance | readonly Stance[], timing: Timing): Animation {
  const list = [stances]
    .flat()
    .map((stance) => checkStance('pose', performer.body, stance, performer.character.stances));
  if (list.length === 0) throw mustBe('pose: its first argument', 'one stance or more', stances);
  const { lasts = list.length, ease } = checkOptions('pose', timing, ['lasts', 'ease']);
  return setting(performer, 'pose', list, () => list, { lasts, ease });
}

/** A glance is quicker than most things. */
const GLANCE = 0.6;

export function lookAt(performer: Performer, target: Target | 'ahead', timing: Timing): Animation {
  const { lasts, ease } = checkTiming('lookAt', { ...timing, lasts: timing?.lasts ?? GLANCE });
  if (target === 'ahead') return resting(performer, 'lookAt', ['head'], { lasts, ease });
  checkTarget('lookAt: the target', target);
  const { body } = performer;
  return cued(performer, 'head', 'lookAt', lasts, (slot) => {
    const aim = new Aim(performer, slot, target, undefined, 'eyes');
    const shareAt = (t: number): number => ease(slot.progress(t));
    performer.add('head', {
      slot,
      covers: true,
      persists: true,
      apply: ({ t, input, below }) => blendPoses(below, facing(body, input, aim.at(t)), shareAt(t)),
      gaze: (t, below, now) => vec.normalize(vec.mix(below, gazeTowards(body, now, aim.at(t)), shareAt(t))),
    });
  });
}
