import { Checkpoints, type Step, survives } from './checkpoints.ts';
import { aside, evaluation, noteReach } from './evaluation.ts';
import type { Timeline } from './timeline.ts';

/**
 * Something with state. Its state covers its last step, so that it can be read at any time within that step.
 * Saving and restoring must not change a bit of what follows.
 */
export interface Stepper {
  /** The fewest steps between checkpoints that makes saving one worth its cost. */
  readonly stepsPerCheckpoint: number;
  /** The latest time at which a cue would have changed its last step. Unless given, one more step ahead. */
  readonly foresight?: number;
  /** Whether input concerns it only through the signals that it reads. */
  readonly isAloof?: boolean;
  /** Goes back to the start, by the score as it now stands, and gives the time of that start. */
  init(): number;
  /**
   * Takes one step on its own grid from `t`, never past a cue that concerns it, and gives the time reached. That is
   * Infinity once it has come to its end.
   */
  step(t: number): number;
  save(): Uint8Array;
  restore(bytes: Uint8Array): void;
  /** Takes note of live changes to the score. It gives true if its state must then be restored. */
  amend?(): boolean;
}

const HEADER_LENGTH = 4;
const HEADER_BYTES = HEADER_LENGTH * Float64Array.BYTES_PER_ELEMENT;
/** Under live input, it saves the steps that end within so many of their own lengths of a time that is read. */
const NEAR_STEPS = 3;
/** Trails go over the same few steps, each in turn. Once it has gone back to one place this often, it saves what it repeats. */
const RETRACES = 4;

/** Makes a stepper a pure function of time: any order of seeks, on any worker, gives the same states. */
export class Simulation {
  readonly id: string;
  readonly timeline: Timeline;
  readonly #stepper: Stepper;
  readonly #save = (): Uint8Array => this.#stepper.save();
  #revision = -1;
  #step: Step = { count: 0, from: 0, to: 0, reach: -Infinity };
  /** False once a step has thrown, and left the stepper half way. */
  #isSound = false;
  #checkpoints: Checkpoints | undefined;
  /** The step that it last went back to, how many times in a row, and the count of the step that it came from. */
  #retraced = { to: -1, times: 0, from: 0 };

  /**
   * `id` must be the same in every take, so one that is made only when it is needed names itself. With an empty one,
   * takes do not share it.
   */
  constructor(timeline: Timeline, stepper: Stepper, id: string = timeline.newId('simulation')) {
    this.id = id;
    this.timeline = timeline;
    this.#stepper = stepper;
    if (id) timeline.score.journal.append(timeline.score.simulations, this);
  }

  /** The step that the stepper has just taken, or was restored to. */
  get step(): Step {
    return this.#step;
  }

  /** Brings the stepper to the first step that ends after `t`, and gives that step. `onStep` is told of each. */
  seek(t: number, onStep?: (step: Step) => void): Step {
    const checkpoints = this.refresh();
    const goal = Math.max(t, checkpoints.first.step.to);
    const usable = this.#isSound && this.#step.from <= goal;
    if (!usable || goal >= this.#step.to) {
      const nearest = checkpoints.before(goal);
      if (!usable || nearest.step.count > this.#step.count) {
        if (!usable) this.#noteRetrace(nearest.step.count);
        this.#stepper.restore(nearest.bytes);
        this.#step = nearest.step;
      }
      this.#isSound = false;
      this.#runTo(goal, checkpoints, onStep);
      this.#isSound = true;
    }
    noteReach(this.#step.reach);
    return this.#step;
  }

  /** The state at `t`, for `adopt` in another take of the same film. */
  share(t: number): Uint8Array {
    const { count, from, to, reach } = this.seek(t);
    const state = this.#stepper.save();
    const bytes = new Uint8Array(HEADER_BYTES + state.length);
    new Float64Array(bytes.buffer, 0, HEADER_LENGTH).set([count, from, to, reach]);
    bytes.set(state, HEADER_BYTES);
    return bytes;
  }

  adopt(bytes: Uint8Array): void {
    const [count, from, to, reach] = new Float64Array(bytes.slice(0, HEADER_BYTES).buffer);
    this.refresh().adopt({ step: { count, from, to, reach }, bytes: bytes.subarray(HEADER_BYTES) });
  }

  /** Forgets what changes to the score have spoilt, and gives what is left. */
  refresh(): Checkpoints {
    const { score } = this.timeline;
    const known = this.#checkpoints;
    if (known && this.#revision === score.revision) return known;
    const from = score.changedSince(this.#revision);
    const checkpoints = known && survives(known.first.step, from) ? this.#amend(known, from) : this.#startAfresh();
    [this.#checkpoints, this.#revision] = [checkpoints, score.revision];
    return checkpoints;
  }

  #noteRetrace(to: number): void {
    const last = this.#retraced;
    this.#retraced = {
      to,
      times: last.to === to || last.times >= RETRACES ? last.times + 1 : 1,
      from: this.#step.count,
    };
  }

  #amend(checkpoints: Checkpoints, changedFrom: number): Checkpoints {
    checkpoints.forget(changedFrom);
    if (this.#stepper.amend?.() || !survives(this.#step, changedFrom)) this.#isSound = false;
    return checkpoints;
  }

  #startAfresh(): Checkpoints {
    this.#checkpoints = undefined;
    this.#whileStepping(-Infinity, () => {
      const start = this.#stepper.init();
      this.#step = { count: 0, from: start, to: start, reach: evaluation.reach };
    });
    this.#isSound = true;
    return new Checkpoints({ step: this.#step, bytes: this.#save() }, this.#stepper.stepsPerCheckpoint);
  }

  #runTo(goal: number, checkpoints: Checkpoints, onStep?: (step: Step) => void): void {
    const [stepper, { timeline }] = [this.#stepper, this];
    const isLive = timeline.score.journal.entries.length > 0;
    this.#whileStepping(this.#step.reach, () => {
      while (this.#step.to <= goal) {
        const { count, to: from } = this.#step;
        const to = stepper.step(from);
        const ahead = to === Infinity ? from : (stepper.foresight ?? 2 * to - from);
        if (!stepper.isAloof || evaluation.reach > -Infinity) timeline.noteRead(ahead);
        this.#step = { count: count + 1, from, to, reach: evaluation.reach };
        checkpoints.offer(this.#step, this.#save);
        if (isLive && to + NEAR_STEPS * (to - from) > goal) checkpoints.keepRecent(this.#step, this.#save);
        if (!isLive && this.#retraced.times >= RETRACES && count < this.#retraced.from)
          checkpoints.keepAwhile(this.#step, this.#save());
        onStep?.(this.#step);
      }
    });
  }

  #whileStepping(reach: number, work: () => void): void {
    const outer = evaluation.reach;
    evaluation.reach = reach;
    evaluation.steps++;
    try {
      aside(work);
    } finally {
      evaluation.reach = outer;
      evaluation.steps--;
    }
  }
}
