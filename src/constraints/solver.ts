// The constraints of one take: it writes their cues, and refuses those that conflict.
import { checkChoice, checkOptions, checkString, mustBe } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import { callSite } from '../math/site.ts';
import type { Score } from '../time/score.ts';
import { hasReached, type Timeline } from '../time/timeline.ts';
import { Assertion, type AssertOptions } from './assertion.ts';
import { Constraint, checkConstraints, constraintOf } from './constraint.ts';
import { nothingToSolve } from './messages.ts';
import { Network } from './network.ts';
import { Networks, writableIn } from './networks.ts';
import { Referee } from './referee.ts';
import { type Relation, type Rule, STRENGTHS } from './relations/relation.ts';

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

export class Solver {
  readonly #score: Score;
  readonly #options: SolverOptions;
  readonly #referee: Referee;
  readonly #networks: Networks;
  readonly #laws = new Set<Relation>();
  #ruleCount = 0;

  constructor(score: Score, options: SolverOptions) {
    this.#score = score;
    this.#options = options;
    this.#referee = new Referee(score.root);
    this.#networks = new Networks(score, options.isBuilt);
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
    const when = { timeline, start: now, sequence: this.#score.count + 1 };
    const assertion = new Assertion({ constraints, rules }, when, this.#options.retract);
    if (strength === 'required') this.#referee.admit(assertion, () => this.#isImplied(assertion));
    // One that is only foreseen never begins.
    if (now < Infinity) timeline.cue('assert', { start: now, site: callSite() });
    else if (!this.#score.journal.current) this.#score.changed();
    this.#networks.add(assertion);
    return assertion;
  }

  /** Readies the variables of a constraint for its being asserted live, which then changes nothing of their past. */
  foresee(constraint: Constraint, timeline: Timeline): void {
    this.assert(constraint, { strength: 'weak' }, { timeline, now: Infinity });
  }

  /** Throws if the constraints on the variables of an assertion cannot be kept at a time. */
  check(assertion: Assertion, t: number): void {
    this.#networks.of(writableIn(assertion)[0]).check(t, assertion.timeline);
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
    const all =
      given instanceof Assertion ? [given] : this.#networks.assertions.filter((it) => it.constraints.includes(given));
    const begun = all.filter((it) => it.timeline.score === this.#score && hasReached(time, it.spanIn(root).start));
    if (begun.length === 0) {
      throw new KinoraError(`This constraint has not been asserted by t = ${now}.`, {
        remedy: 'Retract it at or after the time of its stage.assert.',
      });
    }
    for (const assertion of begun) {
      if (assertion.retraction && hasReached(time, assertion.spanIn(root).retracted)) continue;
      timeline.cue('retract', { start: now, site: callSite() });
      this.#networks.retract(assertion, { timeline, start: now, sequence: this.#score.count });
      if (assertion.rules[0]?.strength === 'required') this.#referee.release(assertion);
    }
  }

  /** Whether the score so far already keeps an assertion that is not yet in it, as far as some probes can tell. */
  #isImplied(assertion: Assertion): boolean {
    const assertions = this.#networks.connectedTo(assertion);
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
}
