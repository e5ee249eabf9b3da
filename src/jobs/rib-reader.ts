import { basename } from 'node:path';
import { offerAsModel } from '../formats/models/offers.ts';
import { ribFilm, ribNode } from '../rib/film/film.ts';
import type { Film } from '../scene/film.ts';
import type { FilmReader } from './film-kinds.ts';

/** Each thread parses the file for itself, which is about as quick as copying what was made of it. */
export const reader: FilmReader<string> = {
  prepare: async (file) => basename(file),
  async load(name, host): Promise<Film> {
    const film = await ribFilm(host, name);
    offerAsModel(film, (own) => ribNode(own, name));
    return film;
  },
};
