// Makes each object and puts it on stage, after whatever it is built from or tied to.

import { KinoraError } from '../../math/error.ts';
import { CameraHandle } from '../../scene/camera-handle.ts';
import { Handle } from '../../scene/handle.ts';
import { group, Node } from '../../scene/node.ts';
import { Constant, Signal } from '../../time/signal.ts';
import { type Variable, variable } from '../../time/variable.ts';
import { pinned } from '../errors.ts';
import { type Thing, thingsIn } from '../run/values.ts';
import { isFixed, type Label, type Made, type Making, type Options } from '../types/row.ts';
import { type Actor, optionOf } from './actor.ts';
import { type Cast, converted, labelOf } from './cast.ts';
import type { EffectOf } from './effects.ts';
import type { Stay } from './part.ts';
import type { Plan } from './plan.ts';
import { type Spot, speak } from './scenes.ts';
import { isForce, isGround } from './worlds.ts';

type Settings = ReadonlyMap<string, EffectOf<'set'>>;

/** Whether samples list a label that follows a signal among the object's properties. */
const isReported = ({ type, degrees: isAngle }: Label): boolean => !isAngle && (type === 'real' || type === 'vector');

export class Maker {
  readonly #plan: Plan;
  readonly #cast: Cast;
  readonly #entrances = new Map<Actor, Promise<void> | 'under way'>();

  constructor(plan: Plan, cast: Cast) {
    this.#plan = plan;
    this.#cast = cast;
  }

  /** Puts an object on stage for all its stays. One that another holds comes with that. */
  enter(thing: Thing): Promise<void> {
    const actor = this.#cast.actorOf(thing);
    if (actor.part.holder) return this.enter(actor.part.holder.part.thing);
    const begun = this.#entrances.get(actor);
    if (begun) return begun === 'under way' ? Promise.resolve() : begun;
    this.#entrances.set(actor, 'under way');
    const entrance = this.#enter(actor);
    return entrance.finally(() => this.#entrances.set(actor, entrance));
  }

  async #enter(actor: Actor): Promise<void> {
    const { part, home: scene } = actor;
    const { thing } = part;
    const spells = part.spells();
    const spot = (when: number): Spot => ({ scene, time: scene.fromMaster(when), at: thing.at });
    if (thing.handle) actor.presences.push({ ...spells[0], made: thing.handle });
    if (thing.handle || !thing.type.make) return;
    const stays =
      thing.type.renews || spells.length < 2
        ? spells
        : [{ from: spells[0].from, until: spells[spells.length - 1].until }];
    const name = this.#nameOf(actor);
    for (const stay of stays) {
      for (const [i, on] of (await this.#targetsOf(actor, stay)).entries()) {
        let made: Made = await this.#make(actor, stays[0].from, stay.from, on);
        // What was on stage already is not removed, and so has to be hidden when it goes off.
        const until = made instanceof Handle ? Infinity : stay.until;
        if (made instanceof Node) {
          const node = stays.length === 1 && i === 0 ? made.named(name) : made;
          const handle = speak(spot(stay.from), (stage) => stage.add(node));
          if (stay.until < Infinity) speak(spot(stay.until), (stage) => stage.remove(handle));
          this.#findParts(handle, stay);
          if (isGround(thing)) this.#layBelow(thing, made, stay);
          made = handle;
        }
        // A camera that only handlers cut to waits for them.
        if (made instanceof CameraHandle && stay.from === stay.until) made.shot.cuts.length = 0;
        actor.presences.push({ ...stay, until, made });
      }
    }
    if (stays.length === 1) return;
    // Samples report it under its one name, however many nodes it takes, or none.
    const isOn = (t: number): boolean =>
      stays.some(({ from, until }) => scene.toMaster(t) >= from && scene.toMaster(t) < until);
    const marker = speak(spot(0), (stage) => stage.add(group().named(name).visible(isOn)));
    if (stays.length === 0) actor.presences.push({ from: 0, until: 0, made: marker });
  }

  /** Gives each world below a floor's own an unseen copy of it. */
  #layBelow({ owner, at }: Thing, floor: Node, { from, until }: Stay): void {
    const plan = this.#plan;
    for (const scene of plan.worlds.apartBelow(plan.sceneOf(owner), (performance) => plan.sceneOf(performance))) {
      const copy = speak({ scene, time: scene.fromMaster(from), at }, (stage) => stage.add(floor.visible(false)));
      if (until < Infinity) speak({ scene, time: scene.fromMaster(until), at }, (stage) => stage.remove(copy));
    }
  }

  /** Its name on the stage that it stands on, so that samples give the runs that lead to it. */
  #nameOf({ part: { thing }, home }: Actor): string {
    return this.#plan.sceneOf(thing.owner).stage.current.prefix.slice(home.stage.current.prefix.length) + thing.name;
  }

  /** A force needs a node in each world that it reaches. For each: the bodies, or nothing for all of its own world. */
  async #targetsOf({ part, home }: Actor, { from }: Stay): Promise<(Handle[] | undefined)[]> {
    if (!isForce(part.thing) || part.settings(from, from).has('on')) return [undefined];
    const { isWhole, things } = this.#plan.worlds.reachOf(this.#plan.sceneOf(part.thing.owner));
    const byWorld = new Map<unknown, Handle[]>();
    for (const thing of things.filter(({ type, owner }) => type.roles.includes('node') && this.#plan.sceneOf(owner))) {
      await this.enter(thing);
      const { body } = this.#cast.actorOf(thing);
      if (!body || (isWhole && body.world.run === home.stage.current)) continue;
      const handles = byWorld.get(body.world) ?? [];
      byWorld.set(body.world, handles);
      handles.push(new Handle(body.placed));
    }
    return isWhole ? [undefined, ...byWorld.values()] : byWorld.size > 0 ? [...byWorld.values()] : [[]];
  }

  #findParts({ placed }: Handle, stay: Stay): void {
    if (this.#cast.nodes.size === 0) return;
    const bySpec = new Map([...placed.tree()].map((each) => [each.spec, each]));
    for (const [actor, { spec }] of this.#cast.nodes) {
      const found = bySpec.get(spec);
      if (found) actor.presences.push({ ...stay, made: new Handle(found) });
    }
    this.#cast.nodes.clear();
  }

  async #make(actor: Actor, first: number, from: number, on?: Handle[]): Promise<Made> {
    const { part, home: scene, isBody } = actor;
    const [{ type, at }, name] = [part.thing, this.#nameOf(actor)];
    const settings = part.settings(first, from);
    await this.#gather(settings, from);
    const variableOf: Making['variableOf'] = (label, ofObject) => {
      const thing = settings.get(label)?.value as Thing;
      const other = this.#cast.actorOf(thing);
      return other.free(labelOf(thing, ofObject)).retimed(other.home.timeline, scene.timeline);
    };
    const timeOf = (label: string): number => {
      const first = part.effects.find((effect) => effect.label?.name === label);
      if (part.liveLabels.has(label)) return 0;
      return first ? scene.fromMaster(first.event.when) : Infinity;
    };
    const isBound = (label: string): boolean => {
      const other = this.#cast.actorOf(settings.get(label)?.value as Thing);
      return other.part.isBound && !other.body;
    };
    const follow: Making['follow'] = (label, own) => {
      actor.constants.delete(label);
      actor.variables.set(label, own as Signal<unknown> as Variable<unknown>);
      return own;
    };
    const making = {
      name,
      isBody,
      isAlone: this.#plan.tangibles === 1 && !part.isSummoned,
      timeOf,
      variableOf,
      isBound,
      follow,
    };
    const spot = { scene, time: scene.fromMaster(from), at };
    try {
      const options = { ...speak(spot, () => this.#options(actor, settings)), ...(on && { on }) } as Options;
      const made = await speak(spot, (stage) => type.make?.(options, { ...making, stage }));
      if (!(made instanceof Node)) return made;
      const reported = [...actor.constants, ...actor.variables].filter(([label]) =>
        isReported(labelOf(part.thing, label)),
      );
      return made.with({ site: { location: at } }).properties(Object.fromEntries(reported));
    } catch (thrown) {
      throw blamed(thrown, actor, settings);
    }
  }

  /** Makes what an object is built from, and enters what it is tied to. */
  async #gather(settings: Settings, from: number): Promise<void> {
    for (const { label, value } of settings.values()) {
      if (!label.holds && isFixed(label) && !label.of) for (const thing of thingsIn(value)) await this.enter(thing);
    }
    for (const { label, value } of settings.values()) {
      for (const thing of label.holds ? thingsIn(value) : []) {
        const actor = this.#cast.actorOf(thing);
        const start = Math.max(from, actor.part.spells()[0]?.from ?? 0);
        const node = (await this.#make(actor, start, start)) as Node;
        this.#cast.nodes.set(actor, node.named(thing.name));
      }
    }
  }

  /** The objects that a constraint may change. Physics keeps its bodies, unless there are only bodies: then the first follows. */
  #freeIn(settings: Settings): Thing[] {
    const sides = [...settings.values()]
      .filter(({ label }) => label.relates)
      .sort((a, b) => a.label.name.localeCompare(b.label.name));
    const things = [...thingsIn(sides.map(({ value }) => value))];
    const plain = things.filter((thing) => !this.#cast.actorOf(thing).body);
    return plain.length > 0 ? plain : things.slice(0, 1);
  }

  #options(actor: Actor, settings: Settings): Options {
    const { part, home } = actor;
    const { type, name: object } = part.thing;
    const options = new Map<string, unknown>();
    for (const effect of settings.values()) {
      actor.madeWith.add(effect);
      const sources = this.#cast.sources(home, effect.label.relates ? this.#freeIn(settings) : []);
      options.set(optionOf(effect.label), this.#cast.option(effect.label, effect.value, home, sources));
    }
    for (const [name, { initial, required, help }] of Object.entries(type.labels)) {
      if (initial === undefined && !required) continue;
      const label = labelOf(part.thing, name);
      const later = part.effects.filter((effect) => effect.label === label);
      if (required && !settings.has(name) && (initial === undefined || later.length === 0)) {
        throw new KinoraError(`The ${type.name} '${object}' needs '${name}' by the time it comes on stage.`, {
          remedy: `Write ${object} set ${name} …; ${name}: ${help}`,
        });
      }
      if (initial === undefined || (label.ifUsed && later.length === 0 && !part.liveLabels.has(name))) continue;
      const value = options.get(optionOf(label)) ?? converted(label, initial);
      const changes = part.isBound || part.liveLabels.has(name) || later.at(-1) !== settings.get(name);
      if (changes && !actor.variables.has(name))
        actor.variables.set(name, variable(value, { name: `${object}.${name}` }));
      if (!changes) actor.constants.set(name, value instanceof Signal ? value : new Constant(value));
      options.set(optionOf(label), actor.variables.get(name) ?? actor.constants.get(name));
    }
    return Object.fromEntries(options) as Options;
  }
}

/** An error of the engine's, at the value that it speaks of. One from a user's own code keeps its place. */
function blamed(thrown: unknown, { part }: Actor, settings: Settings): unknown {
  const { location, message } = thrown instanceof KinoraError ? thrown : { location: undefined, message: '' };
  if (!(thrown instanceof KinoraError) || (location && location !== part.thing.at)) return thrown;
  const subject = message.split(/ must | is /)[0];
  const named = [...settings.values()].find(({ label }) => new RegExp(`\\b${optionOf(label)}\\b`).test(subject));
  return pinned(thrown, named && !subject.includes(' needs ') ? named.message.locate(named.label.name) : part.thing.at);
}
