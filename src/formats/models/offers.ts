// Formats of later layers are opened as films. Through this, such a film also serves as a model.
import type { Film } from '../../scene/film.ts';
import type { Host } from '../../scene/host.ts';
import type { Node } from '../../scene/node.ts';

/** Gives a film's objects, while the film that wants them is being built. */
type Offer = (host: Host) => Node | Promise<Node>;

const offers = new WeakMap<Film, Offer>();

export function offerAsModel(film: Film, objects: Offer): void {
  offers.set(film, objects);
}

export function offerOf(film: Film): Offer | undefined {
  return offers.get(film);
}
