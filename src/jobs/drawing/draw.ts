import { setImmediate } from 'node:timers/promises';
import type { Size } from '../../scene/frame.ts';
import { WORKER_FILE } from '../installation.ts';
import type { Job } from '../job.ts';
import type { Span } from '../timing.ts';
import { lookOf } from './look.ts';
import type { Canvas, Packing, Shot } from './painter.ts';

/** The pictures that a job wants drawn. */
export interface DrawingPlan {
  readonly size: Size;
  readonly packing: Packing;
  readonly count: number;
  shot(index: number): Shot;
  /** The threads to start with, unless the user chose. With 0, this thread draws. By default, 1. */
  readonly threads?: number;
  /** Roughly the CPU time that it takes to encode a picture, for which cores are left free. */
  readonly consumerSeconds?: number;
}

/** The part of a plan that draws each frame of a span whole. */
export function framesOf(span: Span): Pick<DrawingPlan, 'count' | 'shot'> {
  return { count: span.count, shot: (index) => ({ time: span.timeOf(index), index }) };
}

async function* drawHere(job: Job, plan: DrawingPlan, canvas: Canvas): AsyncGenerator<Uint8Array> {
  const { Painter } = await import('./painter.ts');
  const painter = await Painter.create(job.take, canvas);
  for (let index = 0; index < plan.count; index++) {
    const bytes = painter.paint(plan.shot(index));
    await setImmediate();
    job.options.signal?.throwIfAborted();
    yield bytes;
  }
}

async function startDrawing(job: Job, plan: DrawingPlan): Promise<AsyncIterable<Uint8Array>> {
  const { workers = plan.threads ?? 1 } = job.options;
  const canvas = { look: lookOf(job.options), size: plan.size, packing: plan.packing };
  if (!WORKER_FILE || !job.recipe || workers === 0 || plan.count === 1) return drawHere(job, plan, canvas);
  const { drawInThreads } = await import('./crew.ts');
  return drawInThreads(job, plan, { program: WORKER_FILE, commission: { recipe: job.recipe, canvas } });
}

/** Draws pictures and gives them in order, each valid until the next is asked for, and reports the progress. */
export async function* draw(job: Job, plan: DrawingPlan): AsyncGenerator<Uint8Array> {
  const { onProgress, signal } = job.options;
  let done = 0;
  signal?.throwIfAborted();
  if (plan.count > 1) onProgress?.({ done, total: plan.count });
  for await (const bytes of await startDrawing(job, plan)) {
    job.warnings.add(...job.take.warnings);
    yield bytes;
    onProgress?.({ done: ++done, total: plan.count });
  }
}
