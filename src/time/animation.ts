import { checkNonNegative, checkOptions, mustBe } from '../math/check.ts';
import { callSite } from '../math/site.ts';
import { timelineBeingBuilt } from './building.ts';
import { checkEase, type Ease } from './ease.ts';
import { addTimes, type Timeline } from './timeline.ts';

/** How long an animation takes, 1 s unless given, and how it gets there, `'in-out'` unless given. */
export interface Timing {
  readonly lasts?: number;
  readonly ease?: Ease;
}

export interface CheckedTiming {
  readonly lasts: number;
  readonly ease: (progress: number) => number;
}

export function checkTiming(caller: string, timing: Timing = {}): CheckedTiming {
  const { lasts = 1, ease = 'in-out' } = checkOptions(caller, timing, ['lasts', 'ease']);
  return { lasts: checkNonNegative(`${caller}: lasts`, lasts), ease: checkEase(`${caller}: ease`, ease) };
}

/** A change that takes time. It does nothing until `stage.play` is given it, and can be played again. */
export class Animation {
  /** In seconds. */
  readonly lasts: number;
  /** @internal Writes its cues. */
  readonly schedule: (timeline: Timeline, start: number) => void;

  /** @internal */
  constructor(lasts: number, schedule: (timeline: Timeline, start: number) => void) {
    this.lasts = lasts;
    this.schedule = schedule;
  }
}

/** The same animation, whose line gets a warning if the film's build ends without playing it. */
export function meantToBePlayed(animation: Animation): Animation {
  const score = timelineBeingBuilt()?.score;
  if (score?.journal.current) return animation;
  const unplayed = score?.unplayed;
  const reminder = { site: callSite() };
  unplayed?.add(reminder);
  return new Animation(animation.lasts, (timeline, start) => {
    unplayed?.delete(reminder);
    animation.schedule(timeline, start);
  });
}

/** Animations, given one by one or in arrays. */
export type Animations = readonly (Animation | readonly Animation[])[];

export function checkAnimations(caller: string, given: Animations): Animation[] {
  return given.flat().map((animation) => {
    if (animation instanceof Animation) return animation;
    throw mustBe(`${caller}: each argument`, 'an animation, such as x.to(1) or fadeIn(ball)', animation);
  });
}

function arrange(animations: readonly Animation[], offsets: readonly number[]): Animation {
  const lasts = animations.reduce((end, animation, i) => Math.max(end, addTimes(offsets[i], animation.lasts)), 0);
  return new Animation(lasts, (timeline, start) => {
    for (const [i, animation] of animations.entries()) animation.schedule(timeline, addTimes(start, offsets[i]));
  });
}

/** Animations that start at once. */
export function together(...animations: Animations): Animation {
  const list = checkAnimations('together', animations);
  return arrange(
    list,
    list.map(() => 0),
  );
}

/** Animations one after another. */
export function sequence(...animations: Animations): Animation {
  const list = checkAnimations('sequence', animations);
  const offsets = [0];
  for (const [i, animation] of list.entries()) offsets.push(addTimes(offsets[i], animation.lasts));
  return arrange(list, offsets);
}

/** Animations that each start `gap` seconds after the one before: `stagger(0.1, a, b)` or `stagger([a, b], 0.1)`. */
export function stagger(gap: number, ...animations: Animations): Animation;
export function stagger(animations: readonly Animation[], gap?: number): Animation;
export function stagger(first: number | readonly Animation[], ...rest: unknown[]): Animation {
  const [gap, animations] = Array.isArray(first) ? [rest[0] ?? 0.1, first] : [first, rest as Animations];
  const seconds = checkNonNegative('stagger: the gap', gap);
  const list = checkAnimations('stagger', animations);
  return arrange(
    list,
    list.map((_, i) => i * seconds),
  );
}

/** An animation in which nothing happens, to space out a `sequence`. */
export function pause(seconds = 1): Animation {
  return new Animation(checkNonNegative('pause: the time', seconds), () => undefined);
}
