// Watches the farm's workers for one who waits on a job, and says when waiting will not help.
import { setTimeout as sleep } from 'node:timers/promises';
import { problem } from '../../math/error.ts';
import type { Warnings } from '../warnings.ts';
import type { Farm } from './connection.ts';
import type { FarmJob } from './farm-job.ts';
import { isOfThisVersion, lackOfWorkers, workersOf } from './roster.ts';
import type { WorkerStatus } from './status.ts';

/** Long enough for workers that were started together with the render, or that are finding a restarted Redis. */
const GRACE_MILLISECONDS = 5000;
const LOOK_MILLISECONDS = 1000;

const majorOf = (version: string): string => version.split('.')[0];

/** Warns of the workers that will not help, or that may not draw the very same pixels. */
export function warnOfWorkers(farm: Farm, workers: readonly WorkerStatus[], warnings: Warnings): void {
  if (workers.length === 0 || !workers.every(isOfThisVersion)) {
    const { message, remedy } = lackOfWorkers(farm, workers);
    warnings.add({ message, remedy });
  }
  const other = workers.find(({ node }) => majorOf(node) !== majorOf(process.versions.node));
  if (!other) return;
  const remedy =
    'Its arithmetic may differ in the last digit, which a chaotic simulation shows. Use one Node everywhere.';
  warnings.add(
    problem(`The worker ${other.name} runs Node ${other.node}, where this is ${process.versions.node}.`, { remedy }),
  );
}

/** Rejects unless a worker of this version is there, or comes within a few seconds. */
export async function expectWorkers(farm: Farm): Promise<void> {
  for (const start = performance.now(); ; await sleep(100)) {
    const workers = await workersOf(farm);
    if (workers.some(isOfThisVersion)) return;
    if (performance.now() - start > GRACE_MILLISECONDS) throw lackOfWorkers(farm, workers);
  }
}

/** One for each wait. */
export class Lookout {
  readonly #job: FarmJob;
  readonly #warnings: Warnings;
  #lookedAt = -Infinity;
  #mannedAt = performance.now();
  #wasManned = false;
  #doing: WorkerStatus['doing'] = [];

  constructor(job: FarmJob, warnings: Warnings) {
    this.#job = job;
    this.#warnings = warnings;
    const { redis, shown } = job.farm;
    redis.on('reconnecting', () =>
      warnings.add(problem(`Lost Redis at ${shown}. The render goes on when it is back.`)),
    );
    redis.on('ready', () => {
      this.#mannedAt = performance.now();
    });
  }

  /** The pictures done of the segments that workers have in hand. It rejects if there has never been a worker. */
  async inHand(finished: ReadonlyMap<number, unknown>): Promise<number> {
    if (performance.now() - this.#lookedAt > LOOK_MILLISECONDS) await this.#look();
    return this.#doing.reduce((sum, { index, done }) => sum + (finished.has(index) ? 0 : done), 0);
  }

  async #look(): Promise<void> {
    const { farm, id } = this.#job;
    const workers = await workersOf(farm);
    this.#lookedAt = performance.now();
    this.#doing = workers.flatMap(({ doing }) => doing.filter(({ job }) => job === id));
    if (workers.some(isOfThisVersion)) [this.#mannedAt, this.#wasManned] = [this.#lookedAt, true];
    else if (this.#lookedAt - this.#mannedAt < GRACE_MILLISECONDS) return;
    else if (!this.#wasManned) throw lackOfWorkers(farm, workers);
    warnOfWorkers(farm, workers, this.#warnings);
  }
}
