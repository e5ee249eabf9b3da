import { setImmediate } from 'node:timers/promises';
import type { Size } from '../../scene/frame.ts';
import { WORKER_FILE } from '../installation.ts';
import type { Job } from '../job.ts';
import type { Span } from '../timing.ts';
import { drawAlongside } from './alongside.ts';
import { drawInThreads } from './crew.ts';
import { lookOf } from './look.ts';
import { tracingThreads } from './pace.ts';
import type { Canvas, Packing, Shot } from './painter.ts';

/** The pictures that a job wants drawn. */
export interface DrawingPlan {
  readonly size: Size;
  readonly packing: Packing;
  readonly count: number;
  shot(index: number): Shot;
  /** How many threads to draw in. With 0, this one draws. By default, the user's choice or else as many as help. */
  readonly threads?: number;
  /** They are the bands of one picture, and so quick that this thread should be one of those that draw. */
  readonly isQuick?: boolean;
  /** Roughly the CPU time that it takes to encode a picture, for which cores are left free. */
  readonly consumerSeconds?: number;
  /** What must come about before so many threads may start a picture. It may depend on earlier pictures only. */
  hold?(index: number, threads: number): Promise<void> | undefined;
}

/** The part of a plan that draws each frame of a span whole. */
export function framesOf(span: Span): Pick<DrawingPlan, 'count' | 'shot'> {
  return { count: span.count, shot: (index) => ({ time: span.timeOf(index), index }) };
}

async function* drawHere(job: Job, plan: DrawingPlan, canvas: Canvas): AsyncGenerator<Uint8Array> {
  const { Painter } = await import('./painter.ts');
  const painter = new Painter(job, canvas);
  for (let index = 0; index < plan.count; index++) {
    await plan.hold?.(index, 1);
    const bytes = await painter.paint(plan.shot(index));
    await setImmediate();
    job.options.signal?.throwIfAborted();
    yield bytes;
  }
}

async function* withProgress(job: Job, total: number, pictures: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { onProgress, signal } = job.options;
  let done = 0;
  signal?.throwIfAborted();
  onProgress?.({ done, total });
  for await (const bytes of pictures) {
    job.warnings.add(...job.take.warnings);
    yield bytes;
    onProgress?.({ done: ++done, total });
  }
}

/** Draws pictures and gives them in order, each valid until the next is asked for, and reports the progress. */
export function draw(job: Job, plan: DrawingPlan): AsyncGenerator<Uint8Array> {
  const { size, packing, count, threads } = plan;
  const { recipe, options } = job;
  const canvas = { look: lookOf(options), size, packing };
  if (!WORKER_FILE || !recipe || threads === 0 || count === 1)
    return withProgress(job, count, drawHere(job, plan, canvas));
  // Simulating up to the first picture can take long. Now, with no file open yet, Ctrl-C still ends it at once.
  job.take.share(plan.shot(0).time);
  // A traced picture takes too long to wait for the first few before judging how many threads would help.
  const crewed =
    options.quality === 'final' ? { ...plan, threads: threads ?? options.workers ?? tracingThreads(job) } : plan;
  const drawing = plan.isQuick ? drawAlongside : drawInThreads;
  return withProgress(job, count, drawing(job, crewed, { program: WORKER_FILE, commission: { recipe, canvas } }));
}
