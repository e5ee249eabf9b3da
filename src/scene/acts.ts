// Films that follow one another in a view are separate scenes, each with its own automatic camera and default sizes.
import { byIdentity } from '../geometry/memo.ts';
import { clamp } from '../math/scalar.ts';
import { hasReached } from '../time/timeline.ts';
import type { Placed } from './placed.ts';
import type { Run } from './run.ts';
import type { Space } from './space.ts';

/** In the take's time. */
export type Stay = readonly [begin: number, end: number];

/** All the playings of one film that has a view to itself, or else the rest of what that view shows. */
export interface Act {
  readonly id: string;
  readonly space: Space;
  /** The first of the playings, or the film that made the view. */
  readonly run: Run;
  /** When it is played. The rest of a view has none. */
  readonly stays: readonly Stay[];
}

const LIGHTS = ['ambient', 'environment', 'sun', 'lamp', 'spot'];

function takesRoom({ spec: { pin, content }, children }: Placed): boolean {
  return !pin && ((content.draw !== undefined && !LIGHTS.includes(content.kind)) || children.some(takesRoom));
}

/** A stretch of a film's own time. One that reaches either end of that film takes in its holds. */
function stayWithin(run: Run, from: number, to: number): Stay {
  const { parent, span, timeline, duration } = run;
  const [first, last] = parent ? stayWithin(parent, ...span) : [0, duration];
  const inTake = (t: number): number => clamp(timeline.convert(t, timeline.score.root), first, last);
  return [from > 0 ? inTake(from) : first, to < duration ? inTake(to) : last];
}

function isWithin(run: Run | undefined, outer: Run): boolean {
  return run !== undefined && (run === outer || isWithin(run.parent, outer));
}

interface Presence {
  readonly run: Run;
  readonly stay: Stay;
}

function meetsOthers({ run, stay: [begin, end] }: Presence, others: readonly Presence[]): boolean {
  return others.some(
    ({ run: own, stay }) => !hasReached(stay[0], end) && !hasReached(begin, stay[1]) && !isWithin(own, run),
  );
}

/** A guest shares its act with whatever else is on stage with it, and with an outer camera that it is seen through. */
const actsOfGuests = byIdentity((space: Space): ReadonlyMap<Run, Act> => {
  const presence = (run: Run, since: number, until: number): Presence => ({ run, stay: stayWithin(run, since, until) });
  const things = space.roots.filter(takesRoom).map(({ run, since, until }) => presence(run, since, until));
  const shots = space.shots.map(({ place }) => presence(place.run, place.since, Infinity));
  const [filmed, byFilm] = [new Set(shots.map(({ run }) => run)), new Map<unknown, Act & { stays: Stay[] }>()];
  const acts = new Map<Run, Act>();
  for (const run of space.guests) {
    const guest = presence(run, 0, Infinity);
    if (run === space.run || meetsOthers(guest, things) || (!filmed.has(run) && meetsOthers(guest, shots))) continue;
    const act = byFilm.get(run.film) ?? { id: `${space.id} act ${byFilm.size}`, space, run, stays: [] };
    act.stays.push(guest.stay);
    byFilm.set(run.film, act);
    acts.set(run, act);
  }
  return acts;
});

const restOf = byIdentity((space: Space): Act => ({ id: space.id, space, run: space.run, stays: [] }));

/** The act that a film's objects and cameras belong to. Until the take is built, a view has only one. */
export function actOf(space: Space, run: Run | undefined): Act {
  if (!run?.production.isOpen) return restOf(space);
  return actsOfGuests(space).get(run) ?? actOf(space, run.parent);
}

/** The act that a view is in at a time of the take. */
export function actAt(space: Space, t: number): Act {
  if (!space.run.production.isOpen) return restOf(space);
  const acts = actsOfGuests(space);
  return actOf(
    space,
    space.guests.findLast((run) => acts.has(run) && run.isPlaying(t)),
  );
}
