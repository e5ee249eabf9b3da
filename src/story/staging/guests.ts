import type { Call } from '../run/performance.ts';
import { type Thing, thingsIn } from '../run/values.ts';
import type { Plan } from './plan.ts';
import type { Event } from './scenes.ts';

/** Whether another film makes it, and the script only finds it. */
export const isGuest = ({ type }: Thing): boolean => type.roles.includes('guest');

/**
 * The films that are built before the script's own objects: so that its guests can be found in them, or because one is
 * the very first sentence, whose camera then gives way to the script's. One that is given an object has to wait for it.
 */
export function earlyFilms({ films, things }: Plan): Event[] {
  const hasGuests = things.some(isGuest);
  return films.filter(
    ({ command, order }) => (hasGuests || order === 0) && thingsIn([...(command as Call).given.values()]).size === 0,
  );
}
