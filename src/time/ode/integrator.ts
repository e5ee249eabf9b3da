import { mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Stepper } from '../simulation.ts';
import { Events } from './events.ts';
import { type Fault, faultError, firstNonFinite, Rates } from './rates.ts';
import { Span } from './span.ts';
import { StepControl } from './step-control.ts';
import type { Accuracy, OdeSystem } from './system.ts';

const [IS_STOPPED, IS_AT_CUE, IS_OVERRUN, SLOTS] = [0, 1, 2, 3];
/** While the state rests against an event, the method is of first order, so steps are this many times shorter. */
const RESTING_STEPS = 32;

export interface IntegratorOptions extends Accuracy {
  /** The time from which the state stands. Live input may move it. */
  end?(): number;
  /** The time of the first cue after `t`, or Infinity. */
  nextCue(t: number): number;
}

/** Solves a system of differential equations step by step. */
export class Integrator implements Stepper {
  readonly stepsPerCheckpoint = 16;
  /** The last step. */
  readonly span: Span;
  readonly #system: OdeSystem;
  readonly #options: IntegratorOptions;
  readonly #flags = new Float64Array(SLOTS);
  /** At the end of the last step. */
  readonly #y: Float64Array;
  readonly #rates: Rates;
  readonly #control: StepControl;
  readonly #events: Events;
  readonly #memories: readonly Float64Array[];

  constructor(system: OdeSystem, options: IntegratorOptions) {
    this.#system = system;
    this.#options = options;
    this.span = new Span(system.size);
    this.#y = new Float64Array(system.size);
    this.#rates = new Rates(system);
    this.#control = new StepControl(this.#y, this.#rates, options);
    this.#events = new Events(system.events ?? [], this.#rates);
    this.#memories = [this.#flags, this.#y, this.span.numbers, this.#control.memory, this.#events.memory];
  }

  /** The number whose error was greatest in the last step. */
  get worst(): number {
    return this.#control.worst;
  }

  get isAloof(): boolean {
    return this.#options.end === undefined;
  }

  /** A step is stretched a little to meet a break. */
  get foresight(): number {
    const { from, to } = this.span;
    return Math.max(to, Math.min(this.#rates.nextBreak, from + 1.06 * (this.#rates.furthest - from)));
  }

  init(): number {
    const { start } = this.#system;
    this.#system.initial(this.#y);
    this.#checkState(start);
    this.#flags.fill(0);
    this.#control.init();
    this.#events.init(start, this.#y);
    return start;
  }

  step(t: number): number {
    const end = this.#options.end?.() ?? Infinity;
    if (this.#flags[IS_AT_CUE]) this.#system.restart?.(t, this.#y);
    this.#flags[IS_AT_CUE] = 0;
    this.#checkState(t);
    if (this.#flags[IS_STOPPED] || t >= end) this.#stand(t, Infinity);
    else this.#advance(t, end);
    return this.span.to;
  }

  save(): Uint8Array {
    const all = new Float64Array(this.#memories.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const memory of this.#memories) {
      all.set(memory, at);
      at += memory.length;
    }
    return new Uint8Array(all.buffer);
  }

  restore(bytes: Uint8Array): void {
    let at = 0;
    for (const { buffer, byteOffset, byteLength } of this.#memories) {
      new Uint8Array(buffer, byteOffset, byteLength).set(bytes.subarray(at, at + byteLength));
      at += byteLength;
    }
  }

  #advance(t: number, end: number): void {
    const { span } = this;
    const { trial } = this.#control;
    const cue = this.#options.nextCue(t);
    trial.t = t;
    this.#rates.begin(t, this.#y, trial.rate, Math.min(cue, end));
    const longest = this.#options.longestStep ?? Math.max(1 / 16, (t - this.#system.start) / 64);
    const reached = this.#control.step(span, this.#events.isResting ? longest / RESTING_STEPS : longest);
    if (typeof reached !== 'number') {
      this.#giveUp(t, reached);
      return;
    }
    const firing = this.#events.apply({ span, to: reached, end: trial.end, sizes: trial.sizes });
    const to = firing?.time ?? reached;
    span.finish(to, firing !== undefined || to === this.#rates.nextBreak);
    this.#y.set(trial.end);
    this.#system.settle?.(to, this.#y);
    this.#flags[IS_STOPPED] = Number(firing?.stops ?? false);
    this.#flags[IS_AT_CUE] = Number(to === cue);
  }

  /** A rate that is defined up to some time, and no further, still gives the state at that very time. */
  #giveUp(t: number, fault: Fault): void {
    if (fault.kind === 'unbounded' || this.#flags[IS_OVERRUN]) throw faultError(this.#system, fault, t);
    this.#flags[IS_OVERRUN] = 1;
    this.#stand(t, t + 1e-12 * Math.abs(t) + Number.MIN_VALUE);
  }

  #stand(from: number, to: number): void {
    this.span.begin(from, Infinity, this.#y);
    this.span.finish(to, false);
    this.span.hold();
  }

  #checkState(t: number): void {
    const index = firstNonFinite(this.#y);
    if (index < 0) return;
    const error = mustBe(`${this.#system.nameOf(index)} at t = ${t}`, 'a finite number', this.#y[index]);
    throw new KinoraError(error.message, { remedy: error.remedy, at: this.#system.site });
  }
}
