// The kinds of file that can be opened as a film. A new kind is a row here and a module that exports a `reader`.
import { MODEL_EXTENSIONS } from '../formats/models/kinds.ts';
import { KinoraError } from '../math/error.ts';
import { shownPath } from '../output/paths.ts';
import type { Film } from '../scene/film.ts';
import type { Host } from '../scene/host.ts';

/** Turns a file into a Film in two steps, so that the first is not repeated in each drawing thread. */
export interface FilmReader<Prepared = unknown> {
  /** Its result must survive `structuredClone`. */
  prepare(file: string, host: Host): Promise<Prepared>;
  load(prepared: Prepared, host: Host): Promise<Film>;
}

interface FilmKind {
  readonly extensions: readonly string[];
  readonly module: () => Promise<{ readonly reader: FilmReader }>;
}

const FILM_KINDS: readonly FilmKind[] = [
  { extensions: ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs'], module: () => import('./script/reader.ts') },
  { extensions: ['.rib', '.rib.gz'], module: () => import('./rib-reader.ts') },
  { extensions: ['.story'], module: () => import('./story-reader.ts') },
  { extensions: ['.sl'], module: () => import('./shader-reader.ts') },
  { extensions: MODEL_EXTENSIONS, module: () => import('./model-reader.ts') },
];

/** A film's file, made ready to load in any thread. */
export interface FilmSource {
  readonly file: string;
  readonly prepared: unknown;
  /** It is what `kinora morph` makes of this file and another, and `prepared` is its order as JSON. */
  readonly isMorph?: boolean;
}

/** The kind of a film, by its file's name. It throws if there is none. */
export function checkFilmKind(file: string): FilmKind {
  const kind = FILM_KINDS.find(({ extensions }) => extensions.some((ending) => file.toLowerCase().endsWith(ending)));
  if (kind) return kind;
  throw new KinoraError(`${shownPath(file)} is not a kind of film that Kinora reads.`, {
    remedy: `A film's name ends in one of ${FILM_KINDS.flatMap(({ extensions }) => extensions).join(' ')}`,
  });
}

const readerOf = async (file: string): Promise<FilmReader> => (await checkFilmKind(file).module()).reader;

/** `host` reads relative to the file. */
export async function prepareFilm(file: string, host: Host): Promise<FilmSource> {
  return { file, prepared: await (await readerOf(file)).prepare(file, host) };
}

export async function filmFromSource({ file, prepared, isMorph }: FilmSource, host: Host): Promise<Film> {
  if (isMorph) return (await (await import('./morph/film.ts')).loadMorph(JSON.parse(prepared as string), host)).film;
  return (await readerOf(file)).load(prepared, host);
}
