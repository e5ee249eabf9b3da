// The actor of each object, and a script's values as the TypeScript API takes them.
import { checkQuat } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';

import type { Node } from '../../scene/node.ts';
import { Signal } from '../../time/signal.ts';
import type { Message } from '../run/performance.ts';
import { Term, Thing, thingsIn, type Value } from '../run/values.ts';
import { type Label, lookUp, type Named, type Options } from '../types/row.ts';
import { Actor } from './actor.ts';
import type { Plan } from './plan.ts';
import type { Scene } from './scenes.ts';
import { eachNumber, functionOf, type Sources, signalOf } from './signals.ts';

export const labelOf = ({ type }: Thing, name: string): Named<Label> => lookUp(type.labels, name) as Named<Label>;

/** A value or a signal in the script's units, in the engine's. */
export function converted(label: Label, value: unknown): unknown {
  if (label.degrees) return eachNumber(value, degrees);
  if (label.type !== 'quaternion') return value;
  const quatOf = (numbers: unknown): unknown => checkQuat('A rotation', numbers);
  return value instanceof Signal ? value.map(quatOf) : quatOf(value);
}

export class Cast {
  readonly #plan: Plan;
  readonly #actors = new Map<Thing, Actor>();
  /** The node of each object that is built into another. */
  readonly nodes = new Map<Actor, Node>();

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  actorOf(thing: Thing): Actor {
    const known = this.#actors.get(thing);
    if (known) return known;
    const part = this.#plan.partOf(thing);
    const [own, { worlds }] = [this.#plan.sceneOf(thing.owner), this.#plan];
    const home = part.holder ? this.actorOf(part.holder.part.thing).home : worlds.homeOf(thing, own);
    if (home !== own) part.end = worlds.endOf(own);
    const actor = new Actor(part, home, this.#plan.isBody(part));
    this.#actors.set(thing, actor);
    return actor;
  }

  /** What is read from the objects that are `free` are variables. */
  sources(scene: Scene, free: readonly Thing[] = []): Sources {
    return {
      timeline: scene.timeline,
      timelineOf: (performance) => (performance ? this.#plan.sceneOf(performance) : scene.master).timeline,
      reading: (thing, name) => {
        const [actor, label] = [this.actorOf(thing), labelOf(thing, name)];
        const value = free.includes(thing) && !label.readOnly ? actor.free(label) : actor.read(label);
        return value.retimed(actor.home.timeline, scene.timeline);
      },
    };
  }

  /** A script's value as the TypeScript API takes it for a label, in a run's time. */
  option(label: Label, value: Value, scene: Scene, sources: Sources = this.sources(scene)): unknown {
    if (label.of) return functionOf(value, label.of.length, sources);
    if (value instanceof Thing && label.type === 'place' && !label.fixed && !label.isWhole) {
      return sources.reading(value, 'position');
    }
    if (value instanceof Thing || label.type === 'objects') {
      const all = [...thingsIn(value)].map((thing) => {
        const actor = this.actorOf(thing);
        return label.holds ? this.nodes.get(actor) : actor.handleAt(0).retimed(actor.home.timeline, scene.timeline);
      });
      return label.type === 'objects' ? all : all[0];
    }
    return converted(label, value instanceof Term ? signalOf(value, sources) : value);
  }

  /** The labels of a message, as its verb takes them. */
  optionsOf({ verb: { labels }, values }: Message, scene: Scene): Options {
    const given = [...values].filter(([name]) => name !== 'PRIORITY');
    return Object.fromEntries(
      given.map(([name, value]) => [labels[name].as ?? name, this.option(labels[name], value, scene)]),
    ) as Options;
  }
}
