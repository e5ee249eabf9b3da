import { KinoraError } from '../../math/error.ts';
import type { Job } from '../job.ts';
import type { DrawingPlan } from './draw.ts';
import type { Commission, Reply } from './messages.ts';
import { hasRoomBeside, Pace } from './pace.ts';
import { DrawingThread } from './thread.ts';

/** The picture in a reply, once the rest of it has been passed on. */
export function unpack(
  { outcome, warnings, printed, facts = [] }: Reply,
  job: Job,
): Extract<Reply['outcome'], { seconds: number }> {
  job.options.signal?.throwIfAborted();
  for (const { stream, text } of printed) process[stream].write(text);
  job.warnings.add(...warnings);
  for (const [name, fact] of facts) if (!job.take.facts.has(name)) job.take.facts.set(name, fact);
  if ('bytes' in outcome) return outcome;
  const { message, remedy, location, stack } = outcome.failure;
  const cause = stack === undefined ? undefined : Object.assign(new Error(message), { stack });
  throw new KinoraError(message, { remedy, at: location, cause });
}

/**
 * Draws in threads while this one leads: it alone runs simulations, and it stays free for the encoder and for Ctrl-C.
 * Only a few pictures are ever ahead of the one last taken, so a slow encoder holds drawing back.
 */
export async function* drawInThreads(
  job: Job,
  plan: DrawingPlan,
  { program, commission }: { program: string; commission: Commission },
): AsyncGenerator<Uint8Array> {
  const { signal } = job.options;
  const workers = plan.threads ?? job.options.workers;
  const threads: DrawingThread[] = [];
  const hire = (count: number): void => {
    while (threads.length < Math.min(count, plan.count)) threads.push(new DrawingThread(program, commission));
  };
  const stop = (): Promise<unknown> => Promise.all(threads.map((thread) => thread.stop()));
  const ahead: { thread: DrawingThread; reply: Promise<Reply> }[] = [];
  const latest = new Map<DrawingThread, Uint8Array<ArrayBuffer>>();
  const spares: ArrayBuffer[] = [];
  signal?.addEventListener('abort', stop);
  try {
    hire(workers ?? 1);
    const pace = new Pace(plan);
    for (let done = 0; done < plan.count; done++) {
      while (ahead.length <= 2 * threads.length && done + ahead.length < plan.count) {
        const hold = plan.hold?.(done + ahead.length, threads.length);
        if (hold && ahead.length > 0) break;
        if (hold) await hold;
        const shot = plan.shot(done + ahead.length);
        const idlest = threads.reduce((best, thread) => (thread.load < best.load ? thread : best));
        const task = { shot, state: job.take.share(shot.time), spare: spares.pop(), hasLast: true };
        ahead.push({ thread: idlest, reply: idlest.draw(task) });
      }
      const [{ thread, reply }] = ahead.splice(0, 1);
      const { bytes, seconds, isHeld } = unpack(await reply, job);
      const unneeded = isHeld ? bytes : latest.get(thread);
      if (unneeded?.buffer.byteLength) spares.push(unneeded.buffer);
      if (!isHeld) latest.set(thread, bytes);
      pace.add(seconds);
      const isShortHanded = workers === undefined && pace.usefulThreads > threads.length;
      if (isShortHanded && hasRoomBeside(threads.length)) hire(threads.length + 1);
      yield latest.get(thread) as Uint8Array;
    }
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
}
