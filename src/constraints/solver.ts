// The constraints of one take: it writes their cues, and answers for the variables that they can change.
import { checkChoice, checkOptions, checkString, mustBe } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import { callSite } from '../math/site.ts';
import type { Score } from '../time/score.ts';
import { hasReached, type Timeline } from '../time/timeline.ts';
import type { Governor } from '../time/track.ts';
import { Assertion, type AssertOptions } from './assertion.ts';
import { Constraint, checkConstraints, constraintOf } from './constraint.ts';
import { nothingToSolve } from './messages.ts';
import { NETWORK_ID, Network } from './network.ts';
import { components } from './planner/components.ts';
import { Referee } from './referee.ts';
import { type Relation, type Rule, STRENGTHS, tracksOf } from './relations/relation.ts';
import type { AnyTrack } from './relations/terms.ts';

/** Where a stage is writing. */
export interface Now {
  readonly timeline: Timeline;
  readonly now: number;
}

export interface SolverOptions {
  /** What an assertion's own method of this name does. */
  retract(assertion: Assertion): void;
  /** Whether the score is complete, so that what is worked out from it holds for every take. */
  isBuilt(): boolean;
}

/** The seconds after its start at which an assertion is tried. They are uneven, so that no rhythm hides a conflict. */
const PROBES = [0, 0.0731, 0.5377, 1.913];

function writableIn({ rules }: Assertion): AnyTrack[] {
  return rules.flatMap(({ relation }) => relation.ways.flatMap(tracksOf));
}

export class Solver implements Governor {
  readonly #score: Score;
  readonly #options: SolverOptions;
  readonly #referee: Referee;
  readonly #assertions: Assertion[] = [];
  readonly #laws = new Set<Relation>();
  #networks = new Map<AnyTrack, Network>();
  #revision = -1;
  #cueCount = 0;
  #ruleCount = 0;

  constructor(score: Score, options: SolverOptions) {
    this.#score = score;
    this.#options = options;
    this.#referee = new Referee(score.root);
  }

  /** If it throws, the score is as it was. */
  assert(given: Constraint | readonly Constraint[], options: AssertOptions, { timeline, now }: Now): Assertion {
    const constraints = checkConstraints('assert: its first argument', [given]);
    const { strength = 'required', name } = checkOptions('assert', options, ['strength', 'name']);
    checkChoice('assert: strength', strength, STRENGTHS);
    const named =
      name === undefined ? constraints : constraints.map((it) => it.named(checkString('assert: name', name)));
    const rules = named
      .flatMap(({ relations }) => relations)
      .map((relation): Rule => ({ relation, timeline, strength, sequence: this.#ruleCount++ }));
    for (const rule of rules) {
      if (rule.relation.ways.length === 0) throw nothingToSolve(rule);
      for (const { track } of rule.relation.references) track.claim(timeline);
    }
    for (const { relation } of rules) for (const law of relation.laws ?? []) this.#define(law);
    const when = { timeline, start: now, sequence: this.#score.cues.length + 1 };
    const assertion = new Assertion({ constraints, rules }, when, this.#options.retract);
    if (strength === 'required') this.#referee.admit(assertion, () => this.#isImplied(assertion));
    timeline.cue('assert', { start: now, site: callSite() });
    this.#assertions.push(assertion);
    for (const track of writableIn(assertion)) track.governor = this;
    return assertion;
  }

  #define(law: Relation): void {
    if (this.#laws.has(law)) return;
    this.#laws.add(law);
    this.assert(constraintOf([law]), {}, { timeline: law.subjects[0].timeline as Timeline, now: 0 });
  }

  retract(given: Assertion | Constraint, { timeline, now }: Now): void {
    if (!(given instanceof Assertion || given instanceof Constraint)) {
      throw mustBe('retract: each argument', 'what stage.assert returned, or the constraint that it was given', given);
    }
    const { root } = this.#score;
    const time = timeline.convert(now, root);
    const all = given instanceof Assertion ? [given] : this.#assertions.filter((it) => it.constraints.includes(given));
    const begun = all.filter((it) => it.timeline.score === this.#score && hasReached(time, it.spanIn(root).start));
    if (begun.length === 0) {
      throw new KinoraError(`This constraint has not been asserted by t = ${now}.`, {
        remedy: 'Retract it at or after the time of its stage.assert.',
      });
    }
    for (const assertion of begun) {
      if (assertion.retraction && hasReached(time, assertion.spanIn(root).retracted)) continue;
      timeline.cue('retract', { start: now, site: callSite() });
      assertion.retraction = { timeline, start: now, sequence: this.#score.cues.length };
      if (assertion.rules[0]?.strength === 'required') this.#referee.release(assertion);
    }
  }

  valueAt(track: AnyTrack, t: number, order: number): unknown {
    if (this.#revision !== this.#score.revision) this.#regroup();
    return (this.#networks.get(track) as Network).valueAt(track, t, order);
  }

  /** Whether the score so far already keeps an assertion that is not yet in it, as far as some probes can tell. */
  #isImplied(assertion: Assertion): boolean {
    const group = this.#groups([...this.#assertions, assertion]).find((members) => members.includes(assertion)) ?? [];
    const assertions = group.filter((it) => it instanceof Assertion);
    const tracks = new Set(assertions.flatMap(writableIn));
    const network = new Network(assertions, [...tracks], false);
    const [track] = writableIn(assertion);
    const { timeline } = assertion;
    const { start } = assertion.spanIn(timeline);
    try {
      for (const lag of PROBES) network.valueAt(track, timeline.convert(start + lag, track.timeline as Timeline), 0);
      return true;
    } catch {
      return false;
    }
  }

  /** The assertions and variables that are connected. A variable that no constraint can change connects nothing. */
  #groups(assertions: readonly Assertion[]): (Assertion | AnyTrack)[][] {
    const links = new Map<Assertion | AnyTrack, (Assertion | AnyTrack)[]>();
    for (const assertion of assertions) {
      const read = assertion.rules.flatMap(({ relation }) => relation.references.map(({ track }) => track));
      const tracks = read.filter(({ governor }) => governor);
      links.set(assertion, tracks);
      for (const track of tracks) if (!links.get(track)?.push(assertion)) links.set(track, [assertion]);
    }
    return components<Assertion | AnyTrack>(assertions, (it) => links.get(it) ?? []);
  }

  #regroup(): void {
    const { cues, revision, simulations } = this.#score;
    const added = cues.slice(this.#cueCount);
    // A cue changes nothing before its time. Any other change to the score may change everything.
    const earlier = revision - this.#revision === added.length ? this.#networks : undefined;
    for (const kept of simulations.splice(0)) if (!kept.id.startsWith(NETWORK_ID)) simulations.push(kept);
    this.#networks = new Map();
    for (const members of this.#groups(this.#assertions)) {
      const tracks = members.filter((it): it is AnyTrack => !(it instanceof Assertion));
      if (tracks.length === 0) continue;
      const assertions = members.filter((it) => it instanceof Assertion);
      const network = new Network(assertions, tracks, this.#options.isBuilt());
      const before = earlier?.get(tracks[0]);
      if (before) network.resume(before, added);
      for (const track of tracks) this.#networks.set(track, network);
    }
    [this.#revision, this.#cueCount] = [revision, cues.length];
  }
}
