import { offerAsModel } from '../../formats/models/offers.ts';
import { ribFilm, ribNode } from '../../rib/film/film.ts';
import type { Film } from '../../scene/film.ts';
import type { Host } from '../../scene/host.ts';

/** The film of a RIB file in the host's folder, which `model` can also use. */
export async function offeredRibFilm(name: string, host: Host): Promise<Film> {
  const film = await ribFilm(host, name);
  offerAsModel(film, (own) => ribNode(own, name));
  return film;
}
