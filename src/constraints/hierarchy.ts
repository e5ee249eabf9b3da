// The rules in force in one network, as its changes are played through in order, and the plan for them.

import type { Drive } from '../time/drive.ts';
import { Constant } from '../time/signal.ts';
import type { Assertion } from './assertion.ts';
import { type Pull, ruleOfPull } from './driving.ts';
import { differentiatedIn, openWays, type Rule } from './relations/relation.ts';
import type { AnyTrack } from './relations/terms.ts';
import { withoutRepeats } from './repeats.ts';
import { Roster, type Task } from './roster.ts';
import type { Change, Stretch } from './schedule.ts';
import type { Surplus } from './surplus.ts';

export interface Plan {
  readonly tasks: readonly Task[];
  /** Animations that have just begun and find no room, each with the rules that leave it none. */
  readonly overruled: readonly { readonly task: Task; readonly rivals: readonly Rule[] }[];
  /** The tasks of all animations that find no room. */
  readonly idle: readonly Task[];
  readonly surplus: readonly Surplus[];
}

/** More than there can be variables in a network, or changes to it. */
const MANY = 2 ** 23;

/** All that the changes so far have left. */
export interface Standing {
  readonly asserted: ReadonlyMap<Assertion, readonly Rule[]>;
  readonly drives: ReadonlyMap<AnyTrack, { readonly drive: Drive<unknown>; readonly rule: Rule }>;
  /** The count of rules at which each variable was last set by hand. */
  readonly touched: ReadonlyMap<AnyTrack, number>;
  readonly count: number;
}

export class Hierarchy {
  readonly #tracks: readonly AnyTrack[];
  readonly #roster = new Roster();
  readonly #asserted: Map<Assertion, readonly Rule[]>;
  readonly #drives: Map<AnyTrack, { readonly drive: Drive<unknown>; readonly rule: Rule }>;
  readonly #touched: Map<AnyTrack, number>;
  #count: number;

  /** `tracks` are in the order in which they were made. */
  constructor(tracks: readonly AnyTrack[], from?: Standing) {
    this.#tracks = tracks;
    this.#asserted = new Map(from?.asserted);
    this.#drives = new Map(from?.drives);
    this.#touched = new Map(from?.touched);
    this.#count = from?.count ?? 0;
  }

  get standing(): Standing {
    const [asserted, drives, touched] = [new Map(this.#asserted), new Map(this.#drives), new Map(this.#touched)];
    return { asserted, drives, touched, count: this.#count };
  }

  /** The plan for the next stretch. `current` gives what each variable is as that begins. */
  advance(stretch: Stretch, current: (track: AnyTrack) => unknown): Plan {
    const firstNew = this.#count;
    for (const change of stretch.changes) this.#apply(change, current);
    const asserted = withoutRepeats([...this.#asserted.values()].flat());
    const differentiated = new Set(asserted.flatMap(({ relation }) => differentiatedIn(relation)));
    const set = stretch.changes.flatMap((change) => (change.kind === 'set' ? [change] : []));
    // A jump puts a moving thing somewhere else, and leaves it moving. Laws of motion have no say in it.
    // A slider, though, stays where it is put.
    if (set.some(({ track }) => differentiated.has(track) && !track.isInput))
      for (const track of differentiated) this.#touched.delete(track);
    const laws = stretch.isJump ? asserted.filter(({ relation }) => differentiatedIn(relation).length === 0) : asserted;
    const rules = [...laws, ...[...this.#drives.values()].map(({ rule }) => rule)];

    this.#roster.keepOnly(new Set(rules));
    for (const rule of rules) this.#roster.enter(rule, openWays(rule, differentiated));
    this.#orderStays(laws, differentiated, stretch);
    this.#roster.solve();
    const plan = this.#review(rules, firstNew);
    for (const { track, drive } of set) this.#arrive(track, drive);
    return plan;
  }

  #apply(change: Change, current: (track: AnyTrack) => unknown): void {
    if (change.kind === 'assert') {
      const rules = change.assertion.rules.map((rule) => ({ ...rule, sequence: this.#count++ }));
      this.#asserted.set(change.assertion, rules);
      for (const { relation, sequence } of rules) {
        const [first, ...others] = relation.references;
        // One that says what a single variable is, as a manipulator does, sets it by hand.
        if (others.length === 0 && first.order === 0 && relation.ways[0].solve)
          this.#touched.set(first.track, sequence);
      }
    } else if ('assertion' in change) this.#asserted.delete(change.assertion);
    else if (change.kind === 'arrive') this.#arrive(change.track, change.drive);
    else {
      const { track, drive } = change;
      this.#touched.set(track, this.#count);
      this.#pull(track, { drive, origin: change.kind === 'drive' ? () => current(track) : undefined }, this.#count++);
    }
  }

  #pull(track: AnyTrack, pull: Pull, sequence: number): void {
    this.#drives.set(track, { drive: pull.drive, rule: ruleOfPull(track, pull, sequence) });
  }

  /** Lets a variable go, unless its target varies. */
  #arrive(track: AnyTrack, drive: Drive<unknown>): void {
    const pulling = this.#drives.get(track);
    if (pulling?.drive !== drive) return;
    if (drive.move.target.isConstant) this.#drives.delete(track);
    else this.#pull(track, { drive }, pulling.rule.sequence);
  }

  /**
   * First to stay are sliders and variables that follow a signal. Then come those set by hand, the latest first; then
   * those that no rule is written for; and last, what can be integrated. In a jump nothing is integrated, so
   * that comes before what a rule is written for.
   */
  #orderStays(rules: readonly Rule[], differentiated: ReadonlySet<AnyTrack>, { played, isJump }: Stretch): void {
    const subjects = new Set(rules.flatMap(({ relation }) => relation.subjects));
    for (const [place, track] of this.#tracks.entries()) {
      const tier = track.isInput || !(track.initial instanceof Constant) ? 0 : 1;
      const role = differentiated.has(track) ? (isJump ? 2 : 6) : subjects.has(track) ? 4 : 0;
      const touched = this.#touched.get(track);
      const standing = touched === undefined ? role + Number(!played.has(track)) : -1 - touched;
      this.#roster.stay(track, (tier * 2 * MANY + standing) * MANY + place);
    }
  }

  #review(rules: readonly Rule[], firstNew: number): Plan {
    const all = rules.map((rule) => this.#roster.taskOf(rule));
    const surplus = all
      .filter(({ rule, holds }) => !holds && rule.strength === 'required')
      .map(({ rule }) => ({ rule, rivals: this.#roster.rivalsOf(rule) }));
    const [idle, overruled]: [Task[], Plan['overruled'][number][]] = [[], []];
    for (const task of all) {
      const { rule, count } = task;
      if (!rule.driven || count > 0) continue;
      const rivals = this.#roster.rivalsOf(rule);
      // One that a later animation has taken over from does not come back.
      if (rivals.some(({ driven, sequence }) => driven && sequence > rule.sequence)) this.#drives.delete(rule.driven);
      else {
        idle.push(task);
        if (rule.sequence >= firstNew) overruled.push({ task, rivals });
      }
    }
    return { tasks: all.filter(({ count }) => count > 0), idle, overruled, surplus };
  }
}
