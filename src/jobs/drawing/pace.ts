import { availableParallelism, totalmem } from 'node:os';
import type { DrawingPlan } from './draw.ts';

/** Each has its own take and rasteriser, of some 55 MB at 1080p. This many keep an ordinary film under 600 MB. */
const MOST_THREADS_UNASKED = 6;
/** A thread costs about a third of a second to start and warm up, and is not worth it for less work than this. */
const LEAST_SECONDS_A_THREAD = 1.5;

/** Whether one more thread would leave the process within half of the machine's memory, or of its container's. */
export function hasRoomBeside(threads: number): boolean {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return process.memoryUsage.rss() * (1 + 1 / threads) < memory / 2;
}

/** Judges, from the pictures so far, how many threads are worth having. */
export class Pace {
  readonly #plan: DrawingPlan;
  #done = 0;
  #cpuSoFar = 0;
  #clockSeconds = 0;
  #cpuSeconds = 0;

  constructor(plan: DrawingPlan) {
    this.#plan = plan;
  }

  /** Takes the time that a thread spent on the latest picture. */
  add(seconds: number): void {
    const { user, system } = process.cpuUsage();
    const cpu = (user + system) / 1e6;
    // The first picture includes starting up, and the next few warming up, so estimates start low and follow slowly.
    if (this.#done++ > 0) {
      this.#clockSeconds += (seconds - this.#clockSeconds) / 8;
      this.#cpuSeconds += (cpu - this.#cpuSoFar - this.#cpuSeconds) / 8;
    }
    this.#cpuSoFar = cpu;
  }

  /** Enough to keep the cores busy, given that drawing shares them with whatever takes its pictures. */
  get usefulThreads(): number {
    const { count, consumerSeconds = 0 } = this.#plan;
    // On a busy machine the clock makes drawing seem dearer than it is.
    const drawing = Math.min(this.#clockSeconds, this.#cpuSeconds - consumerSeconds);
    if (drawing <= 0) return 1;
    const share = Math.round((availableParallelism() * drawing) / (drawing + consumerSeconds));
    return Math.min(share, Math.floor((drawing * (count - this.#done)) / LEAST_SECONDS_A_THREAD), MOST_THREADS_UNASKED);
  }
}
