// Where each track and cue of the timeline is.
import { computed, signal } from '@preact/signals';
import { countWhile } from '../../math/scalar.ts';
import { keyOf } from '../../story/syntax/tree.ts';
import type { Cue, Track } from '../shared/survey.ts';
import { duration, fps, survey } from '../state/film.ts';
import { isAnimating } from '../state/phrasing.ts';
import { script } from '../state/script.ts';

/** In pixels. */
export const RULER = 26;
export const LANE = 20;
export const PADDING = 3;
const MARGIN = 14;
const MOST_LANES = 4;
/** In seconds. */
const USUAL_LENGTH = 5;

export interface Row {
  readonly track: Track;
  readonly top: number;
  readonly height: number;
  /** For each cue, so that those which overlap can all be seen. */
  readonly lanes: readonly number[];
}

function rowsOf(tracks: readonly Track[]): Row[] {
  let top = 0;
  return tracks.map((track) => {
    const ends: number[] = [];
    const lanes = track.cues.map(({ start, lasts }) => {
      if (lasts === 0) return 0;
      const free = ends.findIndex((end) => end <= start + 1e-9);
      const lane = free < 0 ? Math.min(ends.length, MOST_LANES - 1) : free;
      ends[lane] = start + lasts;
      return lane;
    });
    const row = { track, top, height: Math.max(1, ends.length) * LANE + 2 * PADDING, lanes };
    top += row.height;
    return row;
  });
}

export const rows = computed(() => rowsOf(survey.value.tracks));

/** Those that lie between two heights. */
export function rowsWithin(top: number, bottom: number): Row[] {
  const all = rows.value;
  const first = countWhile(all.length, (i) => all[i].top + all[i].height <= top);
  return all.slice(
    first,
    countWhile(all.length, (i) => all[i].top <= bottom),
  );
}

/** The stretch of time in view, if it is not the whole film. */
export const zoom = signal<readonly [from: number, to: number] | undefined>(undefined);

/** The whole film, and room to go on in: for a still, and while a film with no set length is being animated. */
const extent = computed(() => {
  const grows = isAnimating.value && !script.value.labels.some(({ name }) => keyOf(name) === keyOf('LASTS'));
  if (grows) return Math.max(USUAL_LENGTH, duration.value * 1.5);
  if (duration.value * fps.value < 1.5) return USUAL_LENGTH;
  // A cue that the film's end cuts off can be seen, and dragged back.
  const ends = survey.value.tracks.flatMap(({ cues }) => cues.map(({ start, lasts }) => start + lasts));
  return ends.reduce((last, end) => (end > last && end <= 2 * duration.value ? end : last), duration.value);
});

export const inView = computed(() => zoom.value ?? ([0, extent.value * 1.04] as const));

/** Between seconds and pixels across the tracks. */
export class Scale {
  readonly from: number;
  readonly perSecond: number;

  constructor([from, to]: readonly [number, number], width: number) {
    this.from = from;
    this.perSecond = Math.max(1, width - 2 * MARGIN) / (to - from);
  }

  x(t: number): number {
    return MARGIN + (t - this.from) * this.perSecond;
  }

  t(x: number): number {
    return this.from + (x - MARGIN) / this.perSecond;
  }
}

export interface Grab {
  readonly track: Track;
  readonly cue: Cue;
  readonly part: 'start' | 'middle' | 'end';
}

/** The cue at a pixel, where y counts from the first track. A mark is over a bar. */
export function cueAt(scale: Scale, x: number, y: number): Grab | undefined {
  const [row] = rowsWithin(y, y);
  if (!row) return undefined;
  const { track, lanes, top, height } = row;
  const lane = Math.floor((Math.min(Math.max(y - top, PADDING), height - PADDING - 1) - PADDING) / LANE);
  const near = track.cues.filter(
    ({ start, lasts }, i) => lanes[i] === lane && x >= scale.x(start) - 6 && x <= scale.x(start + lasts) + 6,
  );
  const cue = near.findLast(({ lasts }) => lasts === 0) ?? near.findLast(({ start }) => x >= scale.x(start)) ?? near[0];
  if (!cue) return undefined;
  const [left, right] = [scale.x(cue.start), scale.x(cue.start + cue.lasts)];
  const edge = cue.stretches ? Math.min(7, (right - left) / 3) : -Infinity;
  return {
    track,
    cue,
    part: cue.lasts === 0 ? 'middle' : x > right - edge ? 'end' : x < left + edge ? 'start' : 'middle',
  };
}
