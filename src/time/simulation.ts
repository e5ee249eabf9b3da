import { countWhile } from '../math/scalar.ts';
import type { Timeline } from './timeline.ts';

/**
 * Something with state. Its state covers its last step, so that it can be read at any time within that step.
 * Saving and restoring must not change a bit of what follows.
 */
export interface Stepper {
  /** The fewest steps between checkpoints that makes saving one worth its cost. */
  readonly stepsPerCheckpoint: number;
  /** Goes back to the start, by the score as it now stands, and gives the time of that start. */
  init(): number;
  /**
   * Takes one step on its own grid from `t`, never past a cue that concerns it, and gives the time reached. That is
   * Infinity once it has come to its end.
   */
  step(t: number): number;
  save(): Uint8Array;
  restore(bytes: Uint8Array): void;
}

/** The step that a stepper last took. Before any, it is the empty step at the start. */
export interface Step {
  readonly count: number;
  readonly from: number;
  readonly to: number;
}

interface Checkpoint {
  readonly step: Step;
  readonly bytes: Uint8Array;
}

/** No gap between these is over twice the mean, so a seek back repeats under 1% of the steps. */
const MOST_CHECKPOINTS = 256;
const MOST_CHECKPOINT_BYTES = 224 * 2 ** 20;
const HEADER_BYTES = 3 * Float64Array.BYTES_PER_ELEMENT;

/** Makes a stepper a pure function of time: any order of seeks, on any worker, gives the same states. */
export class Simulation {
  readonly id: string;
  readonly timeline: Timeline;
  readonly #stepper: Stepper;
  #revision = -1;
  #step: Step = { count: 0, from: 0, to: 0 };
  /** False once a step has thrown, and left the stepper half way. */
  #isSound = false;
  #checkpoints: Checkpoint[] = [];
  #adopted: Checkpoint[] = [];
  #stride = 1;

  /** `id` must be the same in every take, so one that is made only when it is needed names itself. */
  constructor(timeline: Timeline, stepper: Stepper, id: string = timeline.newId('simulation')) {
    this.id = id;
    this.timeline = timeline;
    this.#stepper = stepper;
    timeline.score.simulations.push(this);
  }

  /** Brings the stepper to the first step that ends after `t`, and gives that step. */
  seek(t: number): Step {
    this.#startAfreshIfStale();
    const goal = Math.max(t, this.#checkpoints[0].step.to);
    const usable = this.#isSound && this.#step.from <= goal;
    if (usable && goal < this.#step.to) return this.#step;
    const nearest = this.#checkpointBefore(goal);
    if (!usable || nearest.step.count > this.#step.count) {
      this.#stepper.restore(nearest.bytes);
      this.#step = nearest.step;
    }
    this.#isSound = false;
    while (this.#step.to <= goal) this.#advance();
    this.#isSound = true;
    return this.#step;
  }

  /** The state at `t`, for `adopt` in another take of the same film. */
  share(t: number): Uint8Array {
    const { count, from, to } = this.seek(t);
    const state = this.#stepper.save();
    const bytes = new Uint8Array(HEADER_BYTES + state.length);
    new Float64Array(bytes.buffer, 0, 3).set([count, from, to]);
    bytes.set(state, HEADER_BYTES);
    return bytes;
  }

  adopt(bytes: Uint8Array): void {
    this.#startAfreshIfStale();
    const [count, from, to] = new Float64Array(bytes.slice(0, HEADER_BYTES).buffer);
    // The one before is kept too, for trails, which look at the times between two frames.
    this.#adopted = [...this.#adopted.slice(-1), { step: { count, from, to }, bytes: bytes.subarray(HEADER_BYTES) }];
  }

  #startAfreshIfStale(): void {
    const { revision } = this.timeline.score;
    if (this.#revision === revision) return;
    const start = this.#stepper.init();
    this.#step = { count: 0, from: start, to: start };
    this.#checkpoints = [{ step: this.#step, bytes: this.#stepper.save() }];
    this.#adopted = [];
    this.#stride = this.#stepper.stepsPerCheckpoint;
    this.#isSound = true;
    this.#revision = revision;
  }

  #checkpointBefore(t: number): Checkpoint {
    const own = this.#checkpoints[countWhile(this.#checkpoints.length, (i) => this.#checkpoints[i].step.from <= t) - 1];
    return this.#adopted.reduce((best, it) => (it.step.from <= t && it.step.count > best.step.count ? it : best), own);
  }

  #advance(): void {
    const { count, to } = this.#step;
    this.#step = { count: count + 1, from: to, to: this.#stepper.step(to) };
    const latest = this.#checkpoints[this.#checkpoints.length - 1];
    if (this.#step.count < latest.step.count + this.#stride) return;
    this.#checkpoints.push({ step: this.#step, bytes: this.#stepper.save() });
    while (this.#isOverBudget) this.#dropCheckpoint();
  }

  get #isOverBudget(): boolean {
    const { length } = this.#checkpoints;
    const bytes = this.#checkpoints.reduce((sum, checkpoint) => sum + checkpoint.bytes.length, 0);
    return length > MOST_CHECKPOINTS || (length > 2 && bytes > MOST_CHECKPOINT_BYTES);
  }

  /** Drops the one that leaves the smallest gap, so that the budget stays in full use, and spaces new ones as widely. */
  #dropCheckpoint(): void {
    const checkpoints = this.#checkpoints;
    const gapWithout = (i: number): number => checkpoints[i + 1].step.count - checkpoints[i - 1].step.count;
    let best = 1;
    for (let i = 2; i < checkpoints.length - 1; i++) if (gapWithout(i) < gapWithout(best)) best = i;
    this.#stride = Math.max(this.#stride, gapWithout(best));
    checkpoints.splice(best, 1);
  }
}
