import { basename } from 'node:path';
import { ribFilm } from '../rib/film/film.ts';
import type { FilmReader } from './film-kinds.ts';

/** Each thread parses the file for itself, which is about as quick as copying what was made of it. */
export const reader: FilmReader<string> = {
  prepare: async (file) => basename(file),
  load: (name, host) => ribFilm(host, name),
};
