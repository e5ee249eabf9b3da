// All that the scripts of one film do, sorted by the objects that it concerns.
import { KinoraError, type Problem } from '../../math/error.ts';
import { literalText } from '../check/arguments.ts';
import { messagesIn } from '../check/events.ts';
import type { Handler, Performance } from '../run/performance.ts';
import { Thing, thingsIn } from '../run/values.ts';
import { keyOf } from '../syntax/tree.ts';
import { lookUp } from '../types/row.ts';
import { type Effect, type EffectOf, settle } from './effects.ts';
import { Part } from './part.ts';
import { type Event, type Scene, Schedule } from './scenes.ts';
import { isForce, Worlds } from './worlds.ts';

export class Plan {
  /** Every message and run, in order. */
  readonly events: readonly Event[];
  readonly effects: readonly Effect[];
  /** The runs of other kinds of film. */
  readonly films: readonly Event[];
  readonly warnings: Problem[];
  /** How many objects could touch a body. */
  readonly tangibles: number;
  readonly #scenes: ReadonlyMap<Performance, Scene>;
  readonly #parts = new Map<Thing, Part>();
  readonly worlds: Worlds = new Worlds();

  constructor(master: Scene) {
    const { scenes, events, missed } = new Schedule(master);
    this.#scenes = scenes;
    this.events = events;
    ({ effects: this.effects, warnings: this.warnings } = settle(events));
    this.films = events.filter(({ command, ends }) => command.kind === 'run' && !ends);
    for (const event of events) if (!event.ends) this.#note(event);
    for (const scene of scenes.values())
      for (const handler of scene.performance.handlers) this.#foresee(handler, scene);
    for (const command of [...missed, ...events.map((event) => event.command)]) {
      if (command.kind === 'message' && command.verb.does === 'appear')
        this.partOf(command.subject).isToldToAppear = true;
    }
    for (const effect of this.effects) {
      this.partOf(effect.thing).effects.push(effect);
      if (effect.kind === 'set' && effect.label.holds) this.#hold(effect);
      if (effect.kind === 'set' && effect.label.relates)
        for (const thing of thingsIn(effect.value)) this.partOf(thing).isBound = true;
      if (effect.label?.starts === 'physics') this.#push(effect.thing);
    }
    for (const force of this.things.filter((thing) => isForce(thing) && !this.#isForgotten(thing))) {
      const passed = thingsIn([...(this.sceneOf(force.owner).origin?.call.given.values() ?? [])]);
      for (const thing of passed) if (thing.type.roles.includes('body')) this.#push(thing);
    }
    this.tangibles = this.things.filter(
      ({ type: { roles } }) => roles.includes('body') || roles.includes('contact'),
    ).length;
    for (const { name, at } of this.things.filter((thing) => this.#isForgotten(thing))) {
      const remedy = `Write ${name} appears; or remove it.`;
      this.warnings.push({ message: `No message names '${name}', so it stays off stage.`, remedy, location: at });
    }
  }

  /** Every object of every run, in the order declared. */
  get things(): Thing[] {
    return [...this.#scenes.keys()].flatMap(({ things }) => things);
  }

  get scenes(): Scene[] {
    return [...this.#scenes.values()];
  }

  sceneOf(performance: Performance): Scene {
    return this.#scenes.get(performance) as Scene;
  }

  partOf(thing: Thing): Part {
    const part = this.#parts.get(thing) ?? new Part(thing);
    this.#parts.set(thing, part);
    return part;
  }

  /** Once a script has any physics, all its solids take part, but for those that are material for something else. */
  isBody(part: Part): boolean {
    for (let { holder } = part; holder; holder = holder.part.holder) if (holder.holds === 'shapes') return false;
    return part.isPushed || this.worlds.hasPhysics(this.sceneOf(part.thing.owner));
  }

  #isForgotten(thing: Thing): boolean {
    const { firstNamed, isToldToAppear } = this.partOf(thing);
    return Boolean(thing.type.make) && !thing.handle && !isToldToAppear && firstNamed === undefined;
  }

  #push(thing: Thing): void {
    this.partOf(thing).isPushed = true;
    this.worlds.withPhysics.add(thing.owner);
  }

  #note({ command, when }: Event): void {
    const named = command.kind === 'run' ? [...command.given.values()] : [command.subject, ...command.values.values()];
    for (const thing of thingsIn(named)) {
      this.partOf(thing).firstNamed ??= when;
      if (thing.type.starts === 'physics') this.worlds.withPhysics.add(thing.owner);
    }
    if (command.kind !== 'message') return;
    if (command.verb.starts === 'physics') this.#push(command.subject);
    if (command.subject.type.starts !== 'physics') return;
    for (const thing of thingsIn([...command.values.values()])) this.#push(thing);
  }

  /** Takes note of all that a handler's sentences may ask for. */
  #foresee({ moment, variables }: Handler, scene: Scene): void {
    for (const thing of thingsIn([...variables.values()])) {
      const part = this.partOf(thing);
      part.firstNamed ??= scene.toMaster(0);
      if (thing.type.starts === 'physics') this.worlds.withPhysics.add(thing.owner);
    }
    for (const { subject, verb: word, labels } of messagesIn(moment.body)) {
      const thing = variables.get(keyOf(subject)) as Thing;
      const [part, verb] = [this.partOf(thing), lookUp(thing.type.verbs, word.text)];
      if (verb?.does === 'appear' || verb?.name === 'spawns') part.isToldToAppear = part.isSummoned = true;
      if (verb?.starts === 'physics') this.#push(thing);
      if (verb?.does === 'set') for (const { name } of labels) this.#enliven(thing, name.text);
      if (verb?.does !== 'couple') continue;
      const given = new Map(labels.map(({ name, value }) => [lookUp(verb.labels, name.text)?.name, value]));
      const [object, key] = [given.get('OBJECT'), given.get('KEY')];
      const guided = object?.kind === 'name' ? variables.get(keyOf(object)) : undefined;
      if (guided instanceof Thing && key) this.#enliven(guided, literalText(key) ?? '');
    }
  }

  /** Readies a label for a handler's changing it. */
  #enliven(thing: Thing, name: string): void {
    const label = lookUp(thing.type.labels, name);
    if (label) this.partOf(thing).liveLabels.add(label.name);
    if (label?.starts === 'physics') this.#push(thing);
  }

  #hold({ thing, label, value, message }: EffectOf<'set'>): void {
    const part = this.partOf(thing);
    for (const held of thingsIn(value)) {
      const member = this.partOf(held);
      const at = message.locate(label.name);
      if (held.handle || (member.holder && member.holder.part !== part)) {
        throw new KinoraError(
          `'${held.name}' already belongs to '${member.holder?.part.thing.name ?? 'another film'}'.`,
          {
            remedy: 'Declare a second one.',
            at,
          },
        );
      }
      for (let above: Part | undefined = part; above; above = above.holder?.part) {
        if (above === member) throw new KinoraError(`'${held.name}' cannot be a part of itself.`, { at });
      }
      member.holder = { part, holds: label.holds };
    }
  }
}
