import { countWhile } from '../math/scalar.ts';
import { hasReached } from './timeline.ts';

/** The step that a stepper last took. Before any, it is the empty step at the start. */
export interface Step {
  readonly count: number;
  readonly from: number;
  readonly to: number;
  /** The latest time of the take at which an input would change this step or one before it. */
  readonly reach: number;
}

export interface Checkpoint {
  readonly step: Step;
  readonly bytes: Uint8Array;
}

/** No gap between these is over twice the mean, so a seek back repeats under 1% of the steps. */
const MOST_SPREAD = 256;
const MOST_SPREAD_BYTES = 224 * 2 ** 20;
/** Enough for an input that the network has held up. */
const MOST_RECENT = 96;
const MOST_RECENT_BYTES = 32 * 2 ** 20;

/** Whether a change from a time of the take on leaves a step as it is. */
export function survives({ reach }: Step, changedFrom: number): boolean {
  return !hasReached(reach, changedFrom);
}

/** The saved states of one simulation. */
export class Checkpoints {
  readonly first: Checkpoint;
  /** Evenly over all that it has run. */
  readonly #spread: Checkpoint[];
  /** Its latest steps, which live input or a trail is about to have it take again. */
  #recent: Checkpoint[] = [];
  #adopted: Checkpoint[] = [];
  #stride: number;

  constructor(first: Checkpoint, stride: number) {
    this.first = first;
    this.#spread = [first];
    this.#stride = stride;
  }

  /** The latest from which a time can be reached. */
  before(t: number): Checkpoint {
    const spread = this.#spread;
    const own = spread[countWhile(spread.length, (i) => spread[i].step.from <= t) - 1];
    const better = (best: Checkpoint, it: Checkpoint): Checkpoint =>
      it.step.from <= t && it.step.count > best.step.count ? it : best;
    return this.#adopted.reduce(better, this.#recent.reduce(better, own));
  }

  /** Keeps a step if one is due. */
  offer(step: Step, save: () => Uint8Array): void {
    const spread = this.#spread;
    if (step.count < spread[spread.length - 1].step.count + this.#stride) return;
    spread.push({ step, bytes: save() });
    while (this.#isOverBudget) this.#thin();
  }

  keepRecent(step: Step, save: () => Uint8Array): void {
    if (step.count > (this.#recent.at(-1)?.step.count ?? 0)) this.keepAwhile(step, save());
  }

  /** Keeps a step, wherever it lies, until others push it out. */
  keepAwhile(step: Step, bytes: Uint8Array): void {
    const recent = this.#recent;
    recent.push({ step, bytes });
    if (recent.length > Math.min(MOST_RECENT, 4 + MOST_RECENT_BYTES / bytes.length)) recent.shift();
  }

  /** The one before is kept too, for trails, which look at the times between two frames. */
  adopt(checkpoint: Checkpoint): void {
    this.#adopted = [...this.#adopted.slice(-1), checkpoint];
  }

  /** Drops those that a change spoils. The first must survive it. */
  forget(changedFrom: number): void {
    const isSound = ({ step }: Checkpoint): boolean => survives(step, changedFrom);
    this.#spread.length = countWhile(this.#spread.length, (i) => isSound(this.#spread[i]));
    this.#recent = this.#recent.filter(isSound);
    this.#adopted = this.#adopted.filter(isSound);
  }

  get #isOverBudget(): boolean {
    const { length } = this.#spread;
    const bytes = this.#spread.reduce((sum, checkpoint) => sum + checkpoint.bytes.length, 0);
    return length > MOST_SPREAD || (length > 2 && bytes > MOST_SPREAD_BYTES);
  }

  /** Drops the one that leaves the smallest gap, so that the budget stays in full use, and spaces new ones as widely. */
  #thin(): void {
    const spread = this.#spread;
    const gapWithout = (i: number): number => spread[i + 1].step.count - spread[i - 1].step.count;
    let best = 1;
    for (let i = 2; i < spread.length - 1; i++) if (gapWithout(i) < gapWithout(best)) best = i;
    this.#stride = Math.max(this.#stride, gapWithout(best));
    spread.splice(best, 1);
  }
}
