// How the time of some data maps to the time of a film.
import { checkBoolean, checkNumber, checkPositive } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { clamp, countWhile } from '../../math/scalar.ts';
import { LIMITS } from '../../scene/limits.ts';
import { stageOf } from '../../scene/stage.ts';
import { timelineBeingBuilt } from '../../time/building.ts';
import { type Signal, signal } from '../../time/signal.ts';
import { INSTANT } from '../../time/timeline.ts';

/** How data's own time is fitted to the film's. */
export interface PlaybackOptions {
  /** The seconds of film that all of the data takes. */
  readonly lasts?: number;
  /** In place of `lasts`: how much of the data's own time passes in a second of film. */
  readonly speed?: number;
  /** When in the film the data begins: 0 unless given. */
  readonly start?: number;
  /** Begins again at the end, where it would otherwise hold. */
  readonly loop?: boolean;
}

export const PLAYBACK_OPTIONS = ['lasts', 'speed', 'start', 'loop'] as const;

/** Frames or files in a second, where the film does not say. */
const STEPS_A_SECOND = 10;

export interface Clock {
  /** The data's own time. */
  readonly time: Signal<number>;
  /** The seconds of film that one pass takes. */
  readonly lasts: number;
}

/** Plays the data from `first` to `last`. A film with no duration or animations of its own then lasts as long. */
export function clockOf(caller: string, [first, last]: readonly [number, number], playback: PlaybackOptions): Clock {
  const { speed = 1, start = 0, loop = false } = playback;
  if (playback.lasts !== undefined && playback.speed !== undefined) {
    throw new KinoraError(`${caller}: lasts and speed cannot both be given.`, { remedy: 'Keep one or the other.' });
  }
  const lasts =
    playback.lasts === undefined
      ? (last - first) / checkPositive(`${caller}: speed`, speed)
      : checkPositive(`${caller}: lasts`, playback.lasts);
  const end = checkNumber(`${caller}: start`, start) + lasts;
  const rate = playback.lasts === undefined ? speed : (last - first) / lasts;
  const repeats = checkBoolean(`${caller}: loop`, loop) && lasts > 0;
  const timeline = timelineBeingBuilt();
  if (timeline && last > first && end > 0 && end <= LIMITS.seconds) {
    const run = stageOf(timeline).current;
    run.naturalDuration = Math.max(run.naturalDuration ?? 0, end);
  }
  const time = signal((t) => {
    const passes = repeats ? Math.max(0, Math.floor((t - start + INSTANT) / lasts)) : 0;
    return clamp(first + (t - start - passes * lasts) * rate, first, last);
  });
  return { time, lasts };
}

/** The span and the pace for steps at ordered times. With `holdsLast`, the last step has its turn as the others do. */
export function stepping(
  times: readonly number[],
  playback: PlaybackOptions,
  holdsLast: boolean,
): [[number, number], PlaybackOptions] {
  const [first, last] = [times[0], times[times.length - 1]];
  const interval = (last - first) / (times.length - 1) || 1;
  const speed = playback.speed ?? (playback.lasts === undefined ? STEPS_A_SECOND * interval : undefined);
  return [[first, holdsLast ? last + interval : last], { ...playback, speed }];
}

/** The last of some ordered times that has been reached, and the share of the way to the next. */
export function bracket(times: ArrayLike<number>, time: number): [index: number, amount: number] {
  const last = times.length - 1;
  // A frame that falls on a sample shows it, whichever way its time was rounded.
  const slack = last > 0 ? (1e-9 * (times[last] - times[0])) / last : 0;
  const index = Math.max(0, countWhile(times.length, (i) => times[i] <= time + slack) - 1);
  return [index, index < last && time > times[index] ? (time - times[index]) / (times[index + 1] - times[index]) : 0];
}
