// The entries of a take's outline, each with what stands behind it.
import { Handle } from '../../scene/handle.ts';
import type { Placed } from '../../scene/placed.ts';
import type { Production } from '../../scene/production.ts';
import type { Run } from '../../scene/run.ts';
import type { Take } from '../../scene/take.ts';
import type { Thing } from '../../story/run/values.ts';
import type { Actor } from '../../story/staging/actor.ts';
import { addressesOf } from '../../story/staging/addresses.ts';
import { stagingsOf } from '../../story/staging/stagings.ts';
import type { Entry } from '../shared/survey.ts';

/** All that a take's builds have put on stage. */
export const productionOf = (take: Take): Production => (take as Take & { production: Production }).production;

export interface Member {
  readonly entry: Entry;
  readonly placed?: Placed;
  readonly actor?: Actor;
}

type Found = Pick<Entry, 'key' | 'kind' | 'variable'> &
  Omit<Member, 'entry'> & {
    /** That of the run that it is in. */
    readonly prefix: string;
  };

export class Roster {
  /** Parents come just before their children. */
  readonly members: Map<string, Member> = new Map();
  readonly keyOfThing: Map<Thing, string> = new Map();
  /** The run of the film that was opened: the take's own, or the first that the studio's script plays. */
  readonly film: Run;
  readonly #keyOfPlaced = new Map<Placed, string>();
  readonly #found = new Map<string, Found>();

  constructor(production: Production, isBeside: boolean) {
    const root = production.spaces[0].run;
    const guests = production.spaces.flatMap((space) => space.guests);
    this.film = (isBeside && guests.find(({ parent }) => parent === root)) || root;
    for (const [placed, path] of addressesOf(production)) {
      const key = this.#free(this.shorten(path));
      this.#keyOfPlaced.set(placed, key);
      this.#found.set(key, { key, kind: placed.spec.content.kind, placed, prefix: this.shorten(placed.run.prefix) });
    }
    for (const { plan, cast, performance, run } of stagingsOf(production)) {
      for (const thing of plan.things) {
        const prefix = plan.sceneOf(thing.owner).stage.current.prefix;
        this.#add(cast.actorOf(thing), prefix, run === root && thing.owner === performance);
      }
    }
    this.#arrange();
  }

  /** A path without the run of the film that was opened, so that it is the same with and without a script beside it. */
  shorten(path: string): string {
    return path.startsWith(this.film.prefix) ? path.slice(this.film.prefix.length) : path;
  }

  #free(key: string): string {
    return this.#found.has(key) ? this.#free(`${key}′`) : key;
  }

  #add(actor: Actor, prefix: string, isOwn: boolean): void {
    const { thing } = actor.part;
    const nodes = actor.presences.flatMap(({ made }) => (made instanceof Handle ? made.placed : []));
    const path = this.shorten(prefix + thing.name);
    // What is made afresh for each stay has nodes with no name, and a marker that has its own.
    const isRenewed = nodes.length > 1 && this.#found.has(path);
    const key = isRenewed ? path : (this.#keyOfPlaced.get(nodes[0]) ?? this.#free(path));
    for (const node of isRenewed ? nodes : []) if (!node.path) this.#found.delete(this.#keyOfPlaced.get(node) ?? '');
    const known = this.#found.get(key);
    const kind = known && ['GUEST', 'PART'].includes(thing.type.name) ? known.kind : thing.type.name;
    const variable = isOwn ? thing.name : known?.variable;
    this.#found.set(key, {
      key,
      kind,
      placed: known?.placed ?? nodes[0],
      actor,
      variable,
      prefix: known?.prefix ?? this.shorten(prefix),
    });
    this.keyOfThing.set(thing, key);
  }

  #parentOf({ prefix, placed, actor }: Found): string | undefined {
    const holder = actor?.part.holder?.part.thing;
    if (holder) return this.keyOfThing.get(holder);
    for (let above = placed?.parent; above; above = above.parent) {
      const parent = this.#keyOfPlaced.get(above);
      if (parent !== undefined && this.#found.has(parent)) return parent;
    }
    if (prefix === '') return undefined;
    const run = prefix.slice(0, -1);
    if (!this.#found.has(run))
      this.#found.set(run, { key: run, kind: 'run', prefix: run.slice(0, run.lastIndexOf('/') + 1) });
    return run;
  }

  #arrange(): void {
    const children = new Map<string | undefined, Found[]>();
    for (const found of this.#found.values()) {
      const parent = this.#parentOf(found);
      if (!children.get(parent)?.push(found)) children.set(parent, [found]);
    }
    const lineOf = ({ actor, variable, kind }: Found): number =>
      kind === 'run'
        ? Number.MAX_VALUE
        : variable && kind === actor?.part.thing.type.name
          ? (actor.part.thing.at.line ?? 0)
          : 0;
    const visit = (parent: string | undefined, depth: number): void => {
      const inOrder = children.get(parent)?.sort((a, b) => lineOf(a) - lineOf(b)) ?? [];
      for (const { key, kind, placed, actor, variable } of inOrder) {
        const name = parent !== undefined && key.startsWith(`${parent}/`) ? key.slice(parent.length + 1) : key;
        this.members.set(key, { entry: { key, name, parent, depth, kind, id: placed?.id, variable }, placed, actor });
        visit(key, depth + 1);
      }
    };
    visit(undefined, 0);
  }
}
