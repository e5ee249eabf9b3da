// Turns what the scripts do into ordinary cues.

import { Constraint } from '../../constraints/constraint.ts';
import type { Strength } from '../../constraints/relations/relation.ts';
import type { Problem } from '../../math/error.ts';
import { formatLocation, type SourceLocation } from '../../math/site.ts';
import { loadRapier } from '../../physics/rigid/rapier.ts';
import { World } from '../../physics/world/world.ts';
import type { Handle } from '../../scene/handle.ts';
import type { Stage } from '../../scene/stage.ts';
import { setTimelineBeingBuilt } from '../../time/building.ts';
import { problemsOf, StoryError } from '../errors.ts';
import type { OtherFilm } from '../library.ts';
import { STORY_LIMITS } from '../limits.ts';
import type { Call, Performance } from '../run/performance.ts';
import { Term, Thing, type Value } from '../run/values.ts';
import type { Options } from '../types/row.ts';
import type { Actor } from './actor.ts';
import { Cast } from './cast.ts';
import { Changes } from './changes.ts';
import type { Effect } from './effects.ts';
import { Fades, hideBetweenSpells } from './entrances.ts';
import { earlyFilms, isGuest } from './guests.ts';
import { Handlers } from './handlers.ts';
import { Maker } from './maker.ts';
import { Placements } from './placements.ts';
import { Plan } from './plan.ts';
import { type Event, Scene, speak } from './scenes.ts';
import { signalOf } from './signals.ts';
import { noteStaging, type Staging } from './stagings.ts';

/** Something to write into the score at a time of the master script. */
interface Job {
  readonly when: number;
  readonly at: SourceLocation;
  /** Whether it comes before the others of its time. */
  readonly isFirst?: boolean;
  work(): unknown;
}

/** Others read controls as they are made. A manipulator must know what they make of its object. */
function turnOf(thing: Thing): number {
  if (thing.type.roles.includes('input')) return 'object' in thing.type.labels ? 2 : -1;
  return Number(isGuest(thing));
}

class Director {
  readonly #plan: Plan;
  readonly #cast: Cast;
  readonly #changes: Changes;
  readonly #placements: Placements;
  readonly #fades = new Fades();
  readonly #problems = new Map<string, Problem>();

  constructor({ plan, cast }: Staging) {
    this.#plan = plan;
    this.#cast = cast;
    this.#changes = new Changes(this.#cast);
    this.#placements = new Placements(this.#cast);
  }

  async direct(): Promise<void> {
    const { things, effects, films } = this.#plan;
    const filmJob = (event: Event): Job => ({ ...event, work: () => this.#runFilm(event) });
    const early = earlyFilms(this.#plan);
    const entrances = things.toSorted((a, b) => turnOf(a) - turnOf(b));
    await this.#work(early.map(filmJob));
    const maker = new Maker(this.#plan, this.#cast);
    await this.#work(entrances.map((thing) => ({ when: 0, at: thing.at, work: () => maker.enter(thing) })));
    const actors = things.map((thing) => this.#cast.actorOf(thing));
    for (const actor of actors) hideBetweenSpells(actor);
    await readyPhysics(actors);
    const jobs: Job[] = [
      ...effects.map((effect) => this.#effectJob(effect)),
      ...actors.flatMap((actor) => constraintJobs(actor)),
      ...films.filter((event) => !early.includes(event)).map(filmJob),
    ];
    await this.#work(jobs.sort((a, b) => a.when - b.when || Number(b.isFirst ?? false) - Number(a.isFirst ?? false)));
    const handlers = new Handlers(this.#cast, this.#plan.events, this.#changes);
    for (const scene of this.#plan.scenes)
      for (const handler of scene.performance.handlers) handlers.listen(scene, handler);
  }

  /** Goes on after a failure, so as to report all there are. */
  async #work(jobs: readonly Job[]): Promise<void> {
    for (const { at, work } of jobs) {
      try {
        const result = work();
        if (result instanceof Promise) await result;
      } catch (thrown) {
        for (const problem of problemsOf(thrown, at))
          this.#problems.set(formatLocation(problem.location ?? at), problem);
        if (this.#problems.size >= STORY_LIMITS.errors) break;
      }
    }
    if (this.#problems.size > 0) throw new StoryError([...this.#problems.values()]);
  }

  #effectJob(effect: Effect): Job {
    const { event, message, kind, label } = effect;
    const at = kind === 'set' ? message.locate(label.name) : event.at;
    return { when: event.when, at, work: () => speak({ ...event, at }, () => this.#play(effect)) };
  }

  #play(effect: Effect): Promise<void> | undefined {
    const { thing, message, event } = effect;
    const actor = this.#cast.actorOf(thing);
    if (effect.kind === 'set') this.#changes.set(effect);
    else if (effect.kind === 'place') this.#placements.play(effect);
    else if ('coupling' in effect) this.#changes[effect.kind](effect);
    else {
      if (effect.kind !== 'act') this.#fades.play(actor, effect);
      const { play, load } = message.verb;
      if (!play) return undefined;
      const speaking = <T>(work: (stage: Stage) => T): T => speak(event, work);
      const act = (options: Options): void =>
        speaking((stage) => stage.play(play(actor.handleAt(event.when) as Handle, options)));
      const options = this.#cast.optionsOf(message, event.scene);
      if (load) return load(options, speaking).then(act);
      act(options);
    }
    return undefined;
  }

  #runFilm(event: Event): Promise<void> {
    const { callee, given, values, name, count } = event.command as Call;
    const param = (value: Value): unknown => {
      if (value instanceof Term) return signalOf(value, this.#cast.sources(event.scene));
      if (value instanceof Thing) return this.#cast.option({ type: 'object', help: '' }, value, event.scene);
      return Array.isArray(value) ? value.map(param) : value;
    };
    const params = Object.fromEntries([...given].map(([key, value]) => [key, param(value)]));
    const options = { lasts: values.get('LASTS') as number | undefined, name: `${name}#${count}`, params };
    return speak(event, (stage) => stage.run((callee as OtherFilm).path, options));
  }
}

/** A movement starts from where its object is, which for a body takes the simulation, and so all that this loads. */
async function readyPhysics(actors: readonly Actor[]): Promise<void> {
  for (const world of new Set(actors.flatMap(({ home }) => World.allOf(home.stage.current)))) {
    if (world.isLoadingRapier) world.rapier = await loadRapier();
    for (const { placed } of world.bodies) {
      for (const { spec } of placed.tree()) await spec.content.load?.(placed.run.host);
    }
  }
}

function constraintJobs({ part, home: scene, presences }: Actor): Job[] {
  const { name, at } = part.thing;
  return presences.flatMap(({ from, until, made }) => {
    if (!(made instanceof Constraint) || from === until) return [];
    const strength = part.settings(from, from).get('strength')?.value as Strength | undefined;
    const job = (when: number, work: (stage: Stage) => unknown): Job => ({
      when,
      at,
      work: () => speak({ scene, time: scene.fromMaster(when), at }, work),
    });
    const assertion = job(from, (stage) => stage.assert(made, { name, strength }));
    return until < Infinity
      ? [assertion, { ...job(until, (stage) => stage.retract(made)), isFirst: true }]
      : [assertion];
  });
}

/** Writes a master script's performance into the score of the film whose stage this is. */
export async function direct(performance: Performance, stage: Stage): Promise<void> {
  const { timeline, production } = stage.current;
  try {
    timeline.end = performance.span;
    const plan = new Plan(new Scene(performance, stage));
    for (const warning of plan.warnings) {
      production.score.warn(`story ${warning.location && formatLocation(warning.location)}`, () => warning);
    }
    const staging = { run: stage.current, performance, plan, cast: new Cast(plan) };
    noteStaging(staging);
    await new Director(staging).direct();
    timeline.end = performance.statedSpan ?? timeline.end;
  } finally {
    setTimelineBeingBuilt(timeline);
  }
}
