import { mustBe } from '../math/check.ts';
import { Animation, checkTiming, meantToBePlayed, type Timing, together } from '../time/animation.ts';
import { signal } from '../time/signal.ts';
import { Handle } from './handle.ts';
import { Node } from './node.ts';
import type { Placed } from './placed.ts';
import { stageOf } from './stage.ts';

const WHOLE = signal(1);

interface Reveal {
  readonly caller: string;
  readonly property: 'fade' | 'progress';
  readonly to: 0 | 1;
}

type Several<T> = T | readonly T[];

function reveal(how: Reveal, subject: Several<Handle | Node>, timing?: Timing): Animation {
  if (Array.isArray(subject)) return together(subject.map((each) => reveal(how, each, timing)));
  const { caller, property, to } = how;
  const pace = checkTiming(caller, timing);
  const isAllowed = subject instanceof Handle || (to === 1 && subject instanceof Node);
  if (!isAllowed) throw mustBe(`${caller}: its first argument`, 'a handle, as stage.add returns', subject);
  return new Animation(pace.lasts, (timeline, start) => {
    const placed: Placed = subject instanceof Handle ? subject.placed : stageOf(timeline).place(subject, start);
    // The first entrance starts from nothing; a later one takes over from a fade that is under way.
    const isFirst = placed.override(property, timeline.convert(start, placed.run.timeline)) === undefined;
    const from = to === 1 && (isFirst || property === 'progress') ? 0 : undefined;
    placed.overrides.animate(property, WHOLE, { ...pace, target: signal<number>(to), from }).schedule(timeline, start);
  });
}

/** Fades something in; until then it is unseen. Given a node, it also adds it. */
export function fadeIn(subject: Several<Handle | Node>, timing?: Timing): Animation {
  return meantToBePlayed(reveal({ caller: 'fadeIn', property: 'fade', to: 1 }, subject, timing));
}

/** Fades something out. It stays on stage, unseen, and can fade in again. */
export function fadeOut(subject: Several<Handle>, timing?: Timing): Animation {
  return meantToBePlayed(reveal({ caller: 'fadeOut', property: 'fade', to: 0 }, subject, timing));
}

/** Draws lines, tubes and text from their start to their end, and fades in the rest. Given a node, it also adds it. */
export function write(subject: Several<Handle | Node>, timing?: Timing): Animation {
  return meantToBePlayed(reveal({ caller: 'write', property: 'progress', to: 1 }, subject, timing));
}
