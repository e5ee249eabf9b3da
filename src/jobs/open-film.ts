import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { mustBe } from '../math/check.ts';
import { pathFrom } from '../output/paths.ts';
import { eyeSize, type StereoMode } from '../render/stereo.ts';
import { DEFAULT_SIZE, type Film, isFilm } from '../scene/film.ts';
import type { Size } from '../scene/frame.ts';
import type { LiveTake } from '../scene/input/live-take.ts';
import { openTake } from '../scene/open-take.ts';
import type { Take, TakeOptions } from '../scene/take.ts';
import { type FilmSource, filmFromSource, prepareFilm } from './film-kinds.ts';
import { NodeHost } from './node-host.ts';

/** A film's file, or a film itself, which then reads files relative to the current folder. */
export type FilmInput = string | URL | Film;

/** A film that this thread has loaded already, and what other threads load it from. */
export interface LoadedFilm {
  readonly loaded: Film;
  readonly source: FilmSource;
  readonly host: NodeHost;
}

/** How a film is opened, as plain data. */
export type TakeSettings = Omit<TakeOptions, 'host'> & { readonly stereo?: StereoMode };

/** All that another thread needs to open the same take. */
export interface Recipe {
  readonly source: FilmSource;
  readonly settings: TakeSettings;
  /** What the host has worked out once. */
  readonly results: Map<string, unknown>;
}

export interface OpenFilm<T extends Take = Take> {
  readonly take: T;
  readonly host: NodeHost;
  /** Of the output. In stereo the take may have half of it, for each eye. */
  readonly size: Size;
  /** There is none if the film, or a parameter, was given as something that cannot cross threads. */
  readonly recipe?: Recipe;
}

export function fullPath(what: string, path: unknown): string {
  if (path instanceof URL) return fileURLToPath(path);
  if (typeof path === 'string' && path !== '') return pathFrom('.', path);
  throw mustBe(what, 'a path', path);
}

/** Opens a take of a film that is loaded. */
export async function open(
  film: Film,
  { stereo, ...settings }: TakeSettings,
  host: NodeHost,
): Promise<OpenFilm<LiveTake>> {
  const size = settings.size ?? film.options.size ?? DEFAULT_SIZE;
  const take = await openTake(film, { ...settings, size: stereo ? eyeSize(size, stereo) : size, host });
  return { take, host, size };
}

export async function openRecipe(
  recipe: Recipe,
  host = new NodeHost(dirname(recipe.source.file), recipe),
): Promise<OpenFilm<LiveTake>> {
  return open(await filmFromSource(recipe.source, host), recipe.settings, host);
}

/** A function cannot be copied at all, and a colour or a signal would lose its class. */
export function crossesThreads(value: unknown): boolean {
  try {
    return isDeepStrictEqual(structuredClone(value), value);
  } catch {
    return false;
  }
}

const isLoaded = (film: unknown): film is LoadedFilm => isFilm((film as LoadedFilm | undefined)?.loaded);

/** Gives the host for a film's file. */
export type HostFor = (file: string) => NodeHost;

/** `input` is the path of a recording. */
export async function openFilm(
  film: FilmInput | LoadedFilm,
  { input, ...settings }: TakeSettings & { readonly input?: string | URL },
  hostFor?: HostFor,
): Promise<OpenFilm<LiveTake>> {
  if (input === undefined) return openWith(film, settings, hostFor);
  const [file, { checkFit, loadRecording, settingsOf }] = [
    fullPath('input', input),
    await import('./recorded-input.ts'),
  ];
  const recording = await loadRecording(file);
  const opened = await openWith(film, { ...settings, ...settingsOf(recording, settings.params) }, hostFor);
  checkFit(opened.take, file, recording);
  return opened;
}

async function openWith(
  film: FilmInput | LoadedFilm,
  settings: TakeSettings,
  hostFor?: HostFor,
): Promise<OpenFilm<LiveTake>> {
  if (isFilm(film)) return open(film, settings, new NodeHost('.'));
  if (isLoaded(film)) {
    const { loaded, source, host } = film;
    return { ...(await open(loaded, settings, host)), recipe: { source, settings, results: host.results } };
  }
  const file = fullPath('The film', film);
  const host = hostFor?.(file) ?? new NodeHost(dirname(file));
  const recipe = { source: await prepareFilm(file, host), settings, results: host.results };
  return { ...(await openRecipe(recipe, host)), recipe: crossesThreads(settings) ? recipe : undefined };
}
