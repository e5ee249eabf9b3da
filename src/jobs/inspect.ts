// Opening a film and looking at it, without drawing.
import type { Sample, Take } from '../scene/take.ts';
import { type FilmInput, openFilm } from './open-film.ts';
import { checkAll, LOAD_CHECKS, type LoadOptions, SAMPLE_CHECKS, type SampleOptions } from './options.ts';
import { timeOf } from './timing.ts';
import { Warnings } from './warnings.ts';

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
