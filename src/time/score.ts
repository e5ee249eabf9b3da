import { KinoraError, type Problem } from '../math/error.ts';
import type { Site } from '../math/site.ts';
import { forgetRememberedValues } from './evaluation.ts';
import type { Simulation } from './simulation.ts';
import { type Cue, Timeline } from './timeline.ts';

/** State that one take can work out for the others. */
export type Shareable = Pick<Simulation, 'id' | 'timeline' | 'share' | 'adopt'>;

export const MOST_CUES = 1_000_000;

/** All the cues of one take, and what has been worked out from them. */
export class Score {
  readonly root: Timeline = new Timeline(this);
  readonly cues: Cue[] = [];
  /** Animations that were made and have not been played. */
  readonly unplayed: Set<{ readonly site: Site }> = new Set();
  readonly simulations: Shareable[] = [];
  /** Results that hold for the whole film, as plain data that takes can share. See `fact`. */
  readonly facts: Map<string, unknown> = new Map();
  /** Grows with each change, so that whatever was derived from the score can tell that it is stale. */
  revision = 0;
  /** Grows whenever cues may have changed their order in time. */
  retimings = 0;
  readonly #warnings = new Map<string, Problem>();

  record(cue: Cue): void {
    if (this.cues.length >= MOST_CUES) {
      throw new KinoraError(`A film can have at most ${MOST_CUES.toLocaleString('en')} cues.`, {
        remedy: 'Look for a loop that never ends. Many like things belong in one instances(…).',
      });
    }
    this.cues.push(cue);
    this.changed();
  }

  retime(): void {
    this.retimings++;
    this.changed();
  }

  changed(): void {
    this.revision++;
    if (this.facts.size > 0) this.facts.clear();
    forgetRememberedValues();
  }

  /** What `compute` gives, worked out once for the score as it stands, by this take or by one that shares with it. */
  fact<T>(key: string, compute: () => T): T {
    if (!this.facts.has(key)) this.facts.set(key, compute());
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
