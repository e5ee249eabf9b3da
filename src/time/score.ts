import { KinoraError, type Problem } from '../math/error.ts';
import { countWhile } from '../math/scalar.ts';
import type { Site } from '../math/site.ts';
import { evaluation, forgetRememberedValues } from './evaluation.ts';
import { Journal } from './journal.ts';
import type { Simulation } from './simulation.ts';
import { type Cue, Timeline } from './timeline.ts';

/** State that one take can work out for the others. */
export type Shareable = Pick<Simulation, 'id' | 'timeline' | 'share' | 'adopt'>;

const MOST_CUES = 1_000_000;

/** All the cues of one take, and what has been worked out from them. */
export class Score {
  readonly root: Timeline = new Timeline(this);
  /** Those that the film's build wrote. */
  readonly cues: Cue[] = [];
  readonly journal: Journal = new Journal((from) => this.#changedFrom(from));
  /** When the cues that come of live input start and end, in order, in the take's time. */
  readonly liveMoments: number[] = [];
  /** Animations that were made and have not been played. */
  readonly unplayed: Set<{ readonly site: Site }> = new Set();
  readonly simulations: Shareable[] = [];
  /** What must see the score as it was built, before the first input changes it. */
  readonly beforeInput: (() => void)[] = [];
  /** Results that hold for the whole film, as plain data that takes can share. See `fact`. */
  readonly facts: Map<string, unknown> = new Map();
  /** Whether the film answers to any input. */
  isInteractive = false;
  /** How many cues have been written, live ones too. */
  count = 0;
  /** Grows with each change, so that whatever was derived from the score can tell that it is stale. */
  revision = 0;
  /** The same for the changes that are not live. */
  edition = 0;
  /** The same for those and for live cues, but not for a mere move of a hand. */
  cueRevision = 0;
  /** Grows whenever cues may have changed their order in time. */
  retimings = 0;
  /** The changes that no later one reaches further back than, so both of their numbers rise. */
  readonly #changes: { readonly revision: number; readonly from: number }[] = [];
  readonly #warnings = new Map<string, Problem>();

  record(cue: Cue): void {
    this.count++;
    if (this.journal.current) {
      this.#recordLive(cue);
      return;
    }
    if (this.cues.length >= MOST_CUES) {
      throw new KinoraError(`A film can have at most ${MOST_CUES.toLocaleString('en')} cues.`, {
        remedy: 'Look for a loop that never ends. Many like things belong in one instances(…).',
      });
    }
    this.cues.push(cue);
    this.changed();
  }

  #recordLive({ timeline, start, lasts }: Cue): void {
    const { journal, liveMoments, root } = this;
    const revise = (): number => this.cueRevision++;
    for (const local of lasts > 0 ? [start, start + lasts] : [start]) {
      const time = timeline.convert(local, root);
      // A film that has ended stands at its last moment, and that is where its cues go.
      if (journal.current) journal.current.from = Math.min(journal.current.from, time);
      const index = countWhile(liveMoments.length, (i) => liveMoments[i] <= time);
      if (liveMoments[index - 1] !== time) journal.insert(liveMoments, index, time);
    }
    journal.perform({ redo: revise, undo: revise });
  }

  retime(): void {
    this.retimings++;
    this.changed();
  }

  changed(): void {
    this.edition++;
    this.cueRevision++;
    evaluation.edition++;
    if (this.facts.size > 0) this.facts.clear();
    this.#changedFrom(-Infinity);
  }

  #changedFrom(from: number): void {
    this.spoil(from);
    forgetRememberedValues();
  }

  /** Has its simulations worked out again from a time of the take. */
  spoil(from: number = -Infinity): void {
    const changes = this.#changes;
    while (changes.length > 0 && changes[changes.length - 1].from >= from) changes.pop();
    changes.push({ revision: ++this.revision, from });
  }

  /** The earliest time of the take that has been changed since a revision. */
  changedSince(revision: number): number {
    const changes = this.#changes;
    return changes[countWhile(changes.length, (i) => changes[i].revision <= revision)]?.from ?? Infinity;
  }

  /**
   * What `compute` gives, worked out once for the score as it stands, by this take or by one that shares with it.
   * It sees no input, but for that which made the thing whose id is in `key`, and those before.
   */
  fact<T>(key: string, compute: () => T): T {
    if (!this.facts.has(key)) {
      // A simulation cannot be taken back in the middle of its own step.
      const rewinds = this.journal.entries.length > 0 && evaluation.steps === 0;
      this.facts.set(key, rewinds ? this.journal.asAtBirthOf(key, compute) : compute());
    }
    return this.facts.get(key) as T;
  }

  /** Keeps the first warning of each `key`. `describe` runs only for that one. */
  warn(key: string, describe: () => Problem): void {
    if (!this.#warnings.has(key)) this.#warnings.set(key, describe());
  }

  get warnings(): Problem[] {
    return [...this.#warnings.values()];
  }
}
