// Opening a film and looking at it, without drawing.
import { asKinoraError, type KinoraError, type Problem } from '../math/error.ts';
import { formatLocation } from '../math/site.ts';
import type { Sample, Take } from '../scene/take.ts';
import { type FilmInput, openFilm } from './open-film.ts';
import { checkAll, LOAD_CHECKS, type LoadOptions, SAMPLE_CHECKS, type SampleOptions } from './options.ts';
import { spanOf, timeOf } from './timing.ts';
import { type WarningListener, Warnings } from './warnings.ts';

/**
 * Opens a film, from its file or as it is.
 *
 * ```ts
 * const take = await load('orbit.ts', { params: { mass: 2 } });
 * take.sample(take.duration).objects.moon.position;
 * ```
 */
export async function load(film: FilmInput, options: LoadOptions = {}): Promise<Take> {
  checkAll('load', options, LOAD_CHECKS);
  return (await openFilm(film, options)).take;
}

/**
 * Where everything is at some times, as `kinora sample` prints it.
 *
 * ```ts
 * const [start, end] = await sample('orbit.ts', { at: [0, 'end'] });
 * ```
 */
export async function sample(film: FilmInput, options: SampleOptions = {}): Promise<Sample[]> {
  checkAll('sample', options, SAMPLE_CHECKS);
  const { at = 0, onWarning, ...settings } = options;
  const { take } = await openFilm(film, settings);
  const warnings = new Warnings(onWarning);
  try {
    return [at].flat().map((moment) => take.sample(timeOf(moment, take, warnings)));
  } finally {
    warnings.add(...take.warnings);
  }
}

export interface CheckResult {
  readonly duration: number;
  readonly frames: number;
  readonly warnings: readonly Problem[];
  /** Each distinct error, as it was first met. */
  readonly errors: readonly KinoraError[];
}

/** Works out every frame of a film and its end, and draws none. It rejects if the film does not open. */
export async function check(film: FilmInput, options: LoadOptions, onWarning: WarningListener): Promise<CheckResult> {
  const take = await load(film, options);
  const warnings = new Warnings(onWarning);
  const span = spanOf({ from: 0, to: take.duration, fps: take.fps });
  const errors = new Map<string, KinoraError>();
  for (let frame = 0; frame <= span.count; frame++) {
    const time = frame < span.count ? span.timeOf(frame) : take.duration;
    for (const visit of [() => take.at(time), () => take.sample(time)]) {
      try {
        visit();
      } catch (thrown) {
        const error = asKinoraError(thrown);
        const key = error.location ? formatLocation(error.location) : error.message.replace(/[\d.]+/g, '');
        if (!errors.has(key)) errors.set(key, error);
      }
    }
    warnings.add(...take.warnings);
  }
  return { duration: take.duration, frames: span.count, warnings: warnings.all, errors: [...errors.values()] };
}
