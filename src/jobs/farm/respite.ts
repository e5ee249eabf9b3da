// A worker whose machine is at fault fails at once, and so is always the first to be free. Left alone, it would use up
// the attempts of every segment while the sound workers are busy.
import type { Worker } from 'bullmq';
import type { Farm } from './connection.ts';
import { isOfThisVersion, workersOf } from './roster.ts';

const [FIRST_SECONDS, MOST_SECONDS] = [2, 300];

/** Keeps a worker from the queue after a failure, for twice as long each time. */
export class Respite {
  #failures = 0;
  #timer?: NodeJS.Timeout;

  /** Whether the last segment that it ended was a failure. */
  get isFailing(): boolean {
    return this.#failures > 0;
  }

  afterSuccess(): void {
    this.#failures = 0;
  }

  /** Gives the seconds of rest. There are none if all the others fail too, since the job should then end soon. */
  async afterFailure(farm: Farm, queue: Pick<Worker, 'pause' | 'resume'>, beat: () => Promise<void>): Promise<number> {
    const seconds = Math.min(FIRST_SECONDS * 2 ** this.#failures++, MOST_SECONDS);
    await beat();
    if (!(await workersOf(farm)).some((worker) => isOfThisVersion(worker) && !worker.isFailing)) return 0;
    await queue.pause(true);
    this.end();
    this.#timer = setTimeout(() => queue.resume(), 1000 * seconds);
    return seconds;
  }

  /** To be called when the worker stops. */
  end(): void {
    clearTimeout(this.#timer);
  }
}
