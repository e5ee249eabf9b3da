// Which times of a film a job visits.
import { KinoraError, problem } from '../math/error.ts';
import { type FrameRate, frameRateOf, timeOfFrame } from '../output/frame-rate.ts';
import type { Take } from '../scene/take.ts';
import type { Moment } from './options.ts';
import type { Warnings } from './warnings.ts';

/** Over three days at 30 frames a second. */
const MOST_FRAMES = 10_000_000;
/** The part of a frame within which two times are the same, whatever rounding a sum of durations has had. */
const SLACK = 1e-6;

/** Consecutive frames. */
export interface Span {
  readonly rate: FrameRate;
  /** The times asked for. The last frame may last a little past `to`. */
  readonly from: number;
  readonly to: number;
  /** The number of its first frame in the whole film. */
  readonly first: number;
  readonly count: number;
  /** The time of a frame, counted from the span's first. */
  timeOf(index: number): number;
}

const seconds = (time: number): string => `${Number(time.toPrecision(9))} s`;

/** A moment in seconds. One past the film's end is allowed, since signals go on, but is seldom meant. */
export function timeOf(moment: Moment, { duration }: Take, warnings: Warnings): number {
  if (moment === 'end') return duration;
  if (moment > duration + 1e-9) {
    warnings.add(problem(`${seconds(moment)} is past the end of the film, which lasts ${seconds(duration)}.`));
  }
  return moment;
}

/** The frames from `from` up to `to`, of which there is always one. */
export function spanOf({ from, to, fps }: { from: number; to: number; fps: number }): Span {
  if (from > 0 && from >= to) {
    throw new KinoraError(`There is nothing to render from ${seconds(from)}: the film lasts ${seconds(to)}.`, {
      remedy: 'Start earlier.',
    });
  }
  const rate = frameRateOf(fps);
  const framesIn = (time: number): number => (time * rate.frames) / rate.seconds;
  const count = Math.max(1, Math.ceil(framesIn(to - from) - SLACK));
  if (count > MOST_FRAMES) {
    const [asked, most] = [count, MOST_FRAMES].map((frames) => frames.toLocaleString('en'));
    throw new KinoraError(`That is ${asked} frames, and the limit is ${most}.`, {
      remedy: 'Render a part of the film, with --from and --to.',
    });
  }
  const first = Math.round(framesIn(from));
  // A start on one of the film's own frames gives the very times, and so the very pixels, of the whole film.
  const isOnFrame = Math.abs(framesIn(from) - first) < SLACK;
  const timeOf = (index: number): number =>
    isOnFrame ? timeOfFrame(first + index, rate) : from + timeOfFrame(index, rate);
  return { rate, from, to, first, count, timeOf };
}
