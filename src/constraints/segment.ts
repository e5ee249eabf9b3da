// One plan at work: what each variable of a network is, as a function of time, from one change to the next.
import { describe } from '../math/error.ts';
import { Quat } from '../math/quat.ts';
import { Transform } from '../math/transform.ts';
import { derivative } from '../time/derivative.ts';
import { aside } from '../time/evaluation.ts';
import { isSame } from '../time/reuse.ts';
import { Lifted } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { advance, difference, isCompound, scaled } from '../time/values.ts';
import { Block } from './blocks/block.ts';
import type { Setting } from './blocks/setting.ts';
import type { Handover } from './handover.ts';
import type { Plan } from './hierarchy.ts';
import { notFinite } from './messages.ts';
import type { Held, Rule } from './relations/relation.ts';
import { type AnyTrack, freedomOf, type Reference, termOf } from './relations/terms.ts';
import { JUST_BEFORE } from './smooth.ts';
import { isNumeric, stagesOf } from './stages.ts';
import { watchOver } from './surplus.ts';
import { type Definition, Tape } from './tape.ts';

/** What the segments of one network share. */
export interface Common {
  readonly timeline: Timeline;
  readonly tracks: ReadonlySet<AnyTrack>;
  readonly isShared: boolean;
}

export interface SegmentOptions {
  readonly id: string;
  readonly start: number;
  readonly end: number;
  readonly plan: Plan;
  readonly handover: Handover;
}

function isFiniteValue(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (value instanceof Quat || value instanceof Transform) return value.toJSON().every(Number.isFinite);
  return !isCompound(value) || Object.values(value).every(isFiniteValue);
}

export class Segment implements Setting {
  readonly timeline: Timeline;
  readonly start: number;
  end: number;
  readonly handover: Handover;
  /** A rule that writes each variable that changes. */
  readonly writers: Map<AnyTrack, Rule> = new Map();
  /** The variables that are found numerically. */
  readonly unknowns: Set<AnyTrack> = new Set();
  readonly #common: Common;
  /** For each variable, by order. */
  readonly #definitions = new Map<AnyTrack, Definition[]>();
  readonly #registers = new Map<AnyTrack, number[]>();
  readonly #lastValues = new Map<AnyTrack, unknown[]>();
  readonly #tape: Tape;
  readonly #watches: readonly ((t: number) => void)[];
  #watchedAt = Number.NaN;
  #isWatching = false;

  constructor(common: Common, { id, start, end, plan, handover }: SegmentOptions) {
    this.#common = common;
    this.timeline = common.timeline;
    this.start = start;
    this.end = end;
    this.handover = handover;
    this.#tape = this.newTape((reference) => this.define(reference));
    for (const { rule, writes } of plan.tasks) for (const track of writes.keys()) this.writers.set(track, rule);
    for (const [index, stage] of stagesOf(plan.tasks).entries()) {
      for (const { task, way } of stage.formulas) {
        const { timeline } = task.rule;
        const terms = way.solve?.(this.heldIn(timeline)) ?? [];
        for (const [i, output] of way.outputs.entries()) this.#set(output, { term: terms[i], timeline });
      }
      if (!isNumeric(stage)) continue;
      const block = new Block({ ...stage, id: `${id}.${index}`, idle: plan.idle }, this);
      for (const [i, output] of block.outputs.entries()) this.#set(output, { term: block.signalOf(i) });
      for (const { track } of stage.unknowns) this.unknowns.add(track);
    }
    this.#watches = plan.surplus.map((it) => watchOver(it, this.#tape, this.heldIn(it.rule.timeline)));
  }

  /** Under live input, which segments there are depends on the time that a take shows. */
  get isShared(): boolean {
    return this.#common.isShared && this.timeline.score.journal.entries.length === 0;
  }

  /** Takes note of a live change before its end, or to its end. */
  reopen(end: number): void {
    this.end = end;
    this.#lastValues.clear();
    this.#watchedAt = Number.NaN;
  }

  /** A variable's value or derivative, at a time of the network. */
  read(reference: Reference, t: number): unknown {
    // What its own functions read on the way is not checked again.
    if (this.#watches.length === 0 || this.#isWatching) return this.#read(reference, t);
    this.#isWatching = true;
    try {
      if (Number.isNaN(this.#watchedAt)) this.#watch(this.start);
      if (t !== this.#watchedAt) this.#watch(t);
      return this.#read(reference, t);
    } finally {
      this.#isWatching = false;
    }
  }

  #watch(t: number): void {
    for (const watch of this.#watches) aside(() => watch(t));
    this.#watchedAt = t;
  }

  #read(reference: Reference, t: number): unknown {
    const value = this.#tape.read(this.#registerOf(reference), t);
    if (!this.writers.has(reference.track) || isFiniteValue(value)) return value;
    throw this.#blame(reference, t);
  }

  /** What a variable or its derivative comes to at the end, before the cues of that moment. */
  lastValueOf(reference: Reference): unknown {
    const known = this.#lastValues.get(reference.track) ?? [];
    this.#lastValues.set(reference.track, known);
    known[reference.order] ??= aside(() => this.#approachEnd(reference));
    return known[reference.order];
  }

  /** Works out the last values now, so that no later segment has to recurse back through many to find them. */
  finish(): void {
    if (this.end === this.start) return;
    if (this.#watches.length > 0) this.read({ track: [...this.#common.tracks][0], order: 0 }, this.start);
    for (const track of this.writers.keys()) {
      const reference = { track, order: 0 };
      try {
        this.lastValueOf(reference);
      } catch (thrown) {
        // A function may read what comes later, or whatever is reading this. It is tried again when it is needed.
        if (!this.#tape.mayJump(this.#registerOf(reference))) throw thrown;
      }
    }
  }

  define({ track, order }: Reference): Definition | undefined {
    if (!this.#common.tracks.has(track)) return undefined;
    const known = this.#definitions.get(track) ?? this.#set({ track, order: 0 }, this.handover.stayOf(track));
    for (let next = known.length; next <= order; next++) {
      known.push({ ...known[next - 1], term: derivative(known[next - 1].term) });
    }
    return known[order];
  }

  newTape(define: (reference: Reference) => Definition | undefined): Tape {
    const sampleTime = [this.start, this.end, 0].find(Number.isFinite) as number;
    return new Tape({ timeline: this.timeline, sampleTime, define });
  }

  startValueOf(reference: Reference): unknown {
    return this.handover.valueAtStart(reference);
  }

  heldIn(timeline: Timeline): Held {
    const heldValue = (reference: Reference): unknown => {
      const value = this.startValueOf(reference);
      return reference.order === 0 ? value : scaled(value, timeline.paceOf(0, this.timeline) ** reference.order);
    };
    // With no inputs it is a constant, but one that is found only when it is read.
    return (reference) => new Lifted(() => heldValue(reference), []);
  }

  #approachEnd(reference: Reference): unknown {
    const { start, end } = this;
    const mayJump = end - start > 4 * JUST_BEFORE && this.#tape.mayJump(this.#registerOf(reference));
    if (!mayJump) return this.#read(reference, end);
    const [earlier, later] = [2, 1].map((steps) => this.#read(reference, end - steps * JUST_BEFORE));
    const isStill = freedomOf(reference.track) === undefined || isSame(earlier, later);
    return isStill ? later : advance(later, difference(earlier, later));
  }

  #set({ track, order }: Reference, definition: Definition): Definition[] {
    const known = this.#definitions.get(track) ?? [];
    known[order] = definition;
    this.#definitions.set(track, known);
    return known;
  }

  #registerOf({ track, order }: Reference): number {
    const known = this.#registers.get(track) ?? [];
    if (known[order] === undefined) {
      known[order] = this.#tape.compile({ term: termOf({ track, order }) });
      this.#registers.set(track, known);
    }
    return known[order];
  }

  /** Goes upstream to the first variable that is no finite number. */
  #blame(reference: Reference, t: number): Error {
    const readRaw = (it: Reference): unknown => this.#tape.read(this.#registerOf(it), t);
    const seen = new Set([reference.track]);
    for (let culprit = reference; ; ) {
      const rule = this.writers.get(culprit.track) as Rule;
      const source = rule.relation.references.find(
        (it) => this.writers.has(it.track) && !seen.has(it.track) && !isFiniteValue(readRaw(it)),
      );
      if (!source) return notFinite(rule, culprit, describe(readRaw(culprit)), t);
      seen.add(source.track);
      culprit = source;
    }
  }
}
