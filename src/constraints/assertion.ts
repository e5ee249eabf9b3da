import type { Cue, Timeline } from '../time/timeline.ts';
import type { Constraint } from './constraint.ts';
import type { Rule, Strength } from './relations/relation.ts';

/** The options of `stage.assert`. */
export interface AssertOptions {
  /** `'required'` unless given. */
  readonly strength?: Strength;
  /** What messages call it. */
  readonly name?: string;
}

/** When an assertion begins, is retracted, and ends with its film. What never happens does so at Infinity. */
export interface Span {
  readonly start: number;
  readonly retracted: number;
  readonly expires: number;
}

/** A time in the score, and how many cues had been written by then. */
export interface Moment extends Pick<Cue, 'timeline' | 'start'> {
  readonly sequence: number;
}

/** A constraint that holds from the time of `stage.assert` until it is retracted or its film ends. */
export class Assertion {
  /** @internal */
  readonly constraints: readonly Constraint[];
  /** @internal */
  readonly rules: readonly Rule[];
  /** @internal */
  readonly timeline: Timeline;
  /** @internal */
  readonly sequence: number;
  /** @internal */
  retraction: Moment | undefined;
  readonly #start: number;
  readonly #retract: (assertion: Assertion) => void;

  /** @internal */
  constructor(what: Pick<Assertion, 'constraints' | 'rules'>, when: Moment, retract: (assertion: Assertion) => void) {
    this.constraints = what.constraints;
    this.rules = what.rules;
    this.timeline = when.timeline;
    this.sequence = when.sequence;
    this.#start = when.start;
    this.#retract = retract;
  }

  /** Ends it, at the stage's `now`. Its variables keep the values that they then have. */
  retract(): void {
    this.#retract(this);
  }

  /** @internal `outer` is the time of its own film, or of one that runs that. */
  spanIn(outer: Timeline): Span {
    const { retraction } = this;
    let [start, expires] = [this.#start, Infinity];
    for (let inner = this.timeline; inner !== outer && inner.parent; inner = inner.parent) {
      const { from, to } = inner.playback;
      [start, expires] = [inner.toParent(Math.max(start, from)), inner.toParent(Math.min(expires, to))];
    }
    return { start, expires, retracted: retraction?.timeline.convert(retraction.start, outer) ?? Infinity };
  }
}
