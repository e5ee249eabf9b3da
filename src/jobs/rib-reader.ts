import { basename } from 'node:path';
import type { FilmReader } from './film-kinds.ts';
import { offeredRibFilm } from './page/rib-film.ts';

/** Each thread parses the file for itself, which is about as quick as copying what was made of it. */
export const reader: FilmReader<string> = {
  prepare: async (file) => basename(file),
  load: offeredRibFilm,
};
