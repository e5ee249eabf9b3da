import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { problem } from '../../math/error.ts';
import { numberedName } from '../../output/numbered.ts';
import { writeTogether } from '../../output/staging.ts';
import { framesOf } from '../drawing/draw.ts';
import { type Job, type Supplier, spanOfJob, type Work, type Written } from '../job.ts';
import { lossOfSound } from '../losses.ts';

/** Its frames, each a whole file. */
export function divide(job: Job): Work {
  const [span, { size, take }] = [spanOfJob(job), job];
  job.warnings.add(...lossOfSound(job));
  const plan = { ...framesOf(span), size, packing: job.format as 'png' | 'exr' | 'svg' | 'pdf' };
  return { plan, written: { frames: span.count, size, fps: take.fps } };
}

/** A picture for each frame, numbered as in the whole film, so that parts rendered apart fit together. */
export async function write(job: Job, supplier: Supplier): Promise<Written> {
  const { target, options } = job;
  const { plan, written } = divide(job);
  const pictures = await supplier.pictures(plan);
  let frame = spanOfJob(job).first;
  await writeTogether(target, async (folder) => {
    for await (const bytes of pictures) {
      writeFileSync(join(folder, numberedName(target, frame++)), bytes);
    }
  });
  const next = numberedName(target, frame);
  if (options.to === undefined && existsSync(join(dirname(target), next))) {
    const remedy = 'Remove those files before you join the frames.';
    job.warnings.add(problem(`From ${next} on, the frames are left from a longer film.`, { remedy }));
  }
  return written;
}
