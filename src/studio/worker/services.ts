// What the page can ask about the take.
import { inSource } from '../../jobs/page/run-script.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { LiveTake } from '../../scene/input/live-take.ts';
import type { Production } from '../../scene/production.ts';
import { stagingsOf } from '../../story/staging/stagings.ts';
import type { Inspection, Parameter, Plot, Survey } from '../shared/survey.ts';
import { type Order, type Print, printsOf } from './darkroom.ts';
import { inspect, plainOf, plot } from './inspect.ts';
import { type MorphEnds, morphEnds } from './morphs.ts';
import { productionOf, Roster } from './roster.ts';
import { tracksOf } from './tracks.ts';

const MOST_PLOTS = 24;

const rosters = new WeakMap<Production, Roster>();
const rosterOf = (take: LiveTake): Roster | undefined => rosters.get(productionOf(take));

/** Those of the last take that was not a draft. */
let settledFacts: ReadonlyMap<string, unknown> = new Map();

/** The picture that is being refined. */
let developing: AsyncGenerator<Print, undefined> | undefined;

function parametersOf(take: LiveTake, { film }: Roster): Parameter[] {
  return [...film.params.taken].flatMap(([name, taken]) => {
    const [value, fallback] = [plainOf(taken.value), plainOf(taken.fallback)];
    const control = take.controls.find((each) => each.name === film.prefix + name);
    const { min, max, step } = control?.kind === 'slider' ? control : ({} as Partial<Parameter>);
    return value === undefined || fallback === undefined ? [] : { name, value, fallback, min, max, step };
  });
}

export const SERVICES = {
  /** `isBeside` says that the take is of a script that runs the film which was opened. */
  survey(take: LiveTake, { isBeside, isDraft }: { isBeside: boolean; isDraft: boolean }): Survey {
    const production = productionOf(take);
    const { facts } = production.score;
    // Framing takes a look at the whole film, which a drag cannot wait for. What nodes work out is not carried over.
    if (isDraft) for (const [key, fact] of settledFacts) if (!/node\d/.test(key)) facts.set(key, fact);
    if (!isDraft) settledFacts = facts;
    const roster = new Roster(production, isBeside);
    rosters.set(production, roster);
    const master = stagingsOf(production).find(({ run }) => !run.parent);
    return {
      entries: [...roster.members.values()].map(({ entry }) => entry),
      tracks: tracksOf(production, roster),
      parameters: parametersOf(take, roster),
      watches: [...production.watches.keys()],
      hasCamera: production.spaces.some(({ shots }) => shots.some(({ orbit }) => !orbit)),
      shutter: roster.film.film.options.shutter,
      types: JSON.parse(JSON.stringify(master?.performance.program.unit.types ?? [])),
    };
  },

  /** Nothing, until the take has been surveyed. */
  async inspect(take: LiveTake, keys: readonly string[], t: number): Promise<Inspection[] | undefined> {
    const members = rosterOf(take)?.members;
    return members && Promise.all(keys.flatMap((key) => members.get(key) ?? []).map((member) => inspect(member, t)));
  },

  /** The first picture of an order. */
  async picture(take: LiveTake, order: Order): Promise<Print | undefined> {
    const prints = printsOf(take, order);
    if (order.look.quality === 'final') developing = prints;
    return (await prints.next()).value;
  },

  /** The next picture of the last order of final quality. */
  async refine(): Promise<Print | undefined> {
    return (await developing?.next())?.value;
  },

  async morph(take: LiveTake, key: string): Promise<MorphEnds | undefined> {
    const placed = rosterOf(take)?.members.get(key)?.placed;
    return placed && morphEnds(take, placed);
  },

  plots(take: LiveTake): Plot[] {
    const watches = [...productionOf(take).watches].slice(0, MOST_PLOTS);
    return watches.map(([name, watch]) => plot(rosterOf(take)?.shorten(name) ?? name, watch, take.duration));
  },

  /** The line that wrote a cue, by its index in the score; or that made an entry, by its key. */
  locate(take: LiveTake, what: number | string): SourceLocation | undefined {
    if (typeof what === 'number') return inSource(productionOf(take).score.cues[what]?.site.location);
    const { actor, placed } = rosterOf(take)?.members.get(what) ?? {};
    return actor?.part.thing.at ?? inSource(placed?.spec.site.location);
  },
};
