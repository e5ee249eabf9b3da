import { setImmediate } from 'node:timers/promises';
import type { Job } from '../job.ts';
import { unpack } from './crew.ts';
import type { DrawingPlan } from './draw.ts';
import type { Commission, Reply } from './messages.ts';
import { DrawingThread } from './thread.ts';

/** A thread has a task in hand and one to go on to, since this one can give it no more while it draws. */
const TASKS_AHEAD = 2;

/**
 * Draws the bands of one quick picture in this thread and in `plan.threads - 1` others. That spares the start of a
 * thread, and the wait for the rest to start.
 */
export async function* drawAlongside(
  job: Job,
  plan: DrawingPlan,
  { program, commission }: { program: string; commission: Commission },
): AsyncGenerator<Uint8Array> {
  const { signal } = job.options;
  const others = Math.min(plan.threads ?? 1, plan.count) - 1;
  const threads = Array.from({ length: others }, () => new DrawingThread(program, commission));
  const stop = (): Promise<unknown> => Promise.all(threads.map((thread) => thread.stop()));
  signal?.addEventListener('abort', stop);
  try {
    const { Painter } = await import('./painter.ts');
    const painter = new Painter(job, commission.canvas);
    const bands: (Promise<Reply> | Uint8Array)[] = [];
    while (bands.length < plan.count) {
      const shot = plan.shot(bands.length);
      // The last few are not left waiting in a thread while this one has nothing to do.
      const most = plan.count - bands.length > others + 1 ? TASKS_AHEAD : 1;
      const idle = threads.find(({ load }) => load < most);
      if (idle) bands.push(idle.draw({ shot, state: job.take.share(shot.time) }));
      else {
        bands.push(new Uint8Array(await painter.paint(shot)));
        await setImmediate();
        signal?.throwIfAborted();
      }
    }
    for (const band of bands) yield band instanceof Uint8Array ? band : unpack(await band, job).bytes;
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
}
