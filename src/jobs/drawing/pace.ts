import { availableParallelism, totalmem } from 'node:os';
import type { Job } from '../job.ts';
import type { DrawingPlan } from './draw.ts';

/** Each has its own take and rasteriser, of some 55 MB at 1080p. This many keep an ordinary film under 600 MB. */
const MOST_THREADS_UNASKED = 6;
/** A thread costs about a third of a second to start and warm up, and is not worth it for less work than this. */
const LEAST_SECONDS_A_THREAD = 1.5;

/** Half of the machine's memory, or of its container's. */
const memoryToUse = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2;

/** Whether one more thread would leave the process within that. */
export function hasRoomBeside(threads: number): boolean {
  return process.memoryUsage.rss() * (1 + 1 / threads) < memoryToUse();
}

/** Roughly what a thread of the ray tracer holds for an ordinary film, and for each instance in it. */
const TRACING_BYTES = { thread: 250e6, instance: 600 };

/** Tracing keeps every core busy, as far as there is memory for them. */
export function tracingThreads({ take, options }: Job): number {
  const time = options.at === 'end' ? take.duration : (options.at ?? options.from ?? 0);
  const items = take.at(time).views.flatMap((view) => view.items);
  const copies = items.reduce((sum, { instances }) => sum + (instances?.count ?? 1), 0);
  // Each thread has a copy of its own, so very many are traced by one.
  const room = Math.min(memoryToUse() / (TRACING_BYTES.thread + TRACING_BYTES.instance * copies), 1e6 / copies);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(room)));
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
