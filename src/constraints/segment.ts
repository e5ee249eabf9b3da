// One plan at work: what each variable of a network is, as a function of time, from one change to the next.
import { describe } from '../math/error.ts';
import { Quat } from '../math/quat.ts';
import { Transform } from '../math/transform.ts';
import { derivative } from '../time/derivative.ts';
import { inTrial } from '../time/evaluation.ts';
import { Constant, Opaque } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { isCompound, scaled } from '../time/values.ts';
import { Block } from './blocks/block.ts';
import type { Setting } from './blocks/setting.ts';
import type { Handover } from './handover.ts';
import type { Plan } from './hierarchy.ts';
import { notFinite } from './messages.ts';
import type { Held, Rule } from './relations/relation.ts';
import { type AnyTrack, type Reference, termOf } from './relations/terms.ts';
import { stagesOf } from './stages.ts';
import { type Definition, Tape } from './tape.ts';

/** What the segments of one network share. */
export interface Common {
  readonly timeline: Timeline;
  readonly tracks: ReadonlySet<AnyTrack>;
  readonly isShared: boolean;
  /** The segment that is working something out. To what it reads, it has not yet ended. */
  busy: Segment | undefined;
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
  readonly end: number;
  readonly isShared: boolean;
  readonly handover: Handover;
  /** A rule that writes each variable that changes. */
  readonly writers: Map<AnyTrack, Rule> = new Map();
  /** The variables that are found numerically. */
  readonly unknowns: Set<AnyTrack> = new Set();
  readonly #common: Common;
  /** For each variable, by order. */
  readonly #definitions = new Map<AnyTrack, Definition[]>();
  readonly #registers = new Map<AnyTrack, number[]>();
  readonly #tape: Tape;

  constructor(common: Common, { id, start, end, plan, handover }: SegmentOptions) {
    this.#common = common;
    this.timeline = common.timeline;
    this.start = start;
    this.end = end;
    this.isShared = common.isShared;
    this.handover = handover;
    this.#tape = this.newTape((reference) => this.define(reference));
    for (const { rule, writes } of plan.tasks) for (const track of writes.keys()) this.writers.set(track, rule);
    for (const [index, stage] of stagesOf(plan.tasks).entries()) {
      for (const { task, way } of stage.formulas) {
        const { timeline } = task.rule;
        const terms = way.solve?.(this.heldIn(timeline)) ?? [];
        for (const [i, output] of way.outputs.entries()) this.#set(output, { term: terms[i], timeline });
      }
      if (stage.states.length + stage.unknowns.length === 0) continue;
      const block = new Block({ ...stage, id: `${id}.${index}`, idle: plan.idle }, this);
      for (const [i, output] of block.outputs.entries()) this.#set(output, { term: block.signalOf(i) });
      for (const { track } of stage.unknowns) this.unknowns.add(track);
    }
  }

  /** A variable's value or derivative, at a time of the network. */
  read(reference: Reference, t: number): unknown {
    const value = this.#tape.read(this.#registerOf(reference), t);
    if (!this.writers.has(reference.track) || isFiniteValue(value)) return value;
    throw this.#blame(reference, t);
  }

  /** What `work` gives while the network's variables, from this segment's end on, are as it leaves them. */
  within<T>(work: () => T): T {
    const outer = this.#common.busy;
    this.#common.busy = this;
    try {
      return inTrial(work);
    } finally {
      this.#common.busy = outer;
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
    return ({ track, order }) => {
      if (order === 0) return new Constant(this.startValueOf({ track, order }));
      return new Opaque(() => scaled(this.startValueOf({ track, order }), timeline.paceOf(0, this.timeline) ** order));
    };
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
