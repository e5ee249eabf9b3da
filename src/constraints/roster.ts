// Puts variables and rules to the planner. A variable is a slot for each of its numbers, and an equation is a demand
// for each of its own, so that two distances can place one point, and a point on a rail can follow a pointer.
import { Demand, type Method, Slot } from './planner/graph.ts';
import { Planner } from './planner/planner.ts';
import { type Rule, STRENGTHS, slotCount, tracksOf, type Way } from './relations/relation.ts';
import type { AnyTrack } from './relations/terms.ts';

/** What a plan has one rule do. */
export interface Task {
  readonly rule: Rule;
  readonly ways: readonly Way[];
  /** How many slots of each variable it writes. */
  readonly writes: ReadonlyMap<AnyTrack, number>;
  /** How many of its demands are enforced, and whether those are all. */
  readonly count: number;
  readonly holds: boolean;
}

/** Whether it is to hold only as nearly as it can. */
export function isWish({ holds, rule }: Task): boolean {
  return !holds || rule.relation.isWish === true;
}

interface Entry {
  readonly demands: readonly Demand[];
  readonly ways: readonly Way[];
}

const STAY = STRENGTHS.length;

export class Roster {
  readonly #planner = new Planner();
  readonly #slots = new Map<AnyTrack, readonly Slot[]>();
  readonly #tracks = new Map<Slot, AnyTrack>();
  readonly #rules = new Map<Rule, Entry>();
  readonly #owners = new WeakMap<Demand, Rule>();
  readonly #stays = new Map<AnyTrack, readonly Demand[]>();

  /** Enters a rule, unless it already stands so. Of required rules the earlier wins; of others, the later. */
  enter(rule: Rule, ways: readonly Way[], parts: number | undefined = rule.relation.size): void {
    const known = this.#rules.get(rule)?.ways;
    if (known?.length === ways.length && ways.every((way, i) => way === known[i])) return;
    this.leave(rule);
    const slotsOf = (way: Way): Slot[] => tracksOf(way).flatMap((track) => this.#slotsOf(track));
    const methods: readonly Method[] =
      parts === undefined ? ways.map(slotsOf) : [...new Set(ways.flatMap(slotsOf))].map(({ alone }) => alone);
    const rank = rule.strength === 'required' ? rule.sequence : -rule.sequence;
    const demands = Array.from(
      { length: parts ?? 1 },
      () => new Demand(methods, STRENGTHS.indexOf(rule.strength), rank),
    );
    for (const demand of demands) {
      this.#planner.add(demand);
      this.#owners.set(demand, rule);
    }
    this.#rules.set(rule, { demands, ways });
  }

  leave(rule: Rule): void {
    for (const demand of this.#rules.get(rule)?.demands ?? []) this.#planner.remove(demand);
    this.#rules.delete(rule);
  }

  keepOnly(rules: ReadonlySet<Rule>): void {
    for (const rule of this.#rules.keys()) if (!rules.has(rule)) this.leave(rule);
  }

  /** Asks that a variable keep its value. That is weaker than any rule, and than a stay of lower rank. */
  stay(track: AnyTrack, rank: number): void {
    const known = this.#stays.get(track) ?? [];
    if (known[0]?.rank === rank) return;
    const demands = this.#slotsOf(track).map((slot) => new Demand([slot.alone], STAY, rank));
    for (const demand of known) this.#planner.remove(demand);
    for (const demand of demands) this.#planner.add(demand);
    this.#stays.set(track, demands);
  }

  solve(): void {
    this.#planner.solve();
  }

  taskOf(rule: Rule): Task {
    const { demands, ways } = this.#rules.get(rule) as Entry;
    const writes = new Map<AnyTrack, number>();
    let count = 0;
    for (const { method } of demands) {
      if (!method) continue;
      count++;
      for (const slot of method) {
        const track = this.#tracks.get(slot) as AnyTrack;
        writes.set(track, (writes.get(track) ?? 0) + 1);
      }
    }
    return { rule, ways, writes, count, holds: count === demands.length };
  }

  /** The rules that keep one from holding, nearest first. */
  rivalsOf(rule: Rule): Rule[] {
    const loser = (this.#rules.get(rule) as Entry).demands.find(({ method }) => !method) as Demand;
    const rivals = new Set(this.#planner.rivalsOf(loser).map((demand) => this.#owners.get(demand) as Rule));
    rivals.delete(rule);
    return [...rivals];
  }

  #slotsOf(track: AnyTrack): readonly Slot[] {
    let slots = this.#slots.get(track);
    if (!slots) {
      slots = Array.from({ length: slotCount(track) }, () => new Slot());
      for (const slot of slots) this.#tracks.set(slot, track);
      this.#slots.set(track, slots);
    }
    return slots;
  }
}
