import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { problem } from '../../math/error.ts';
import { numberedName } from '../../output/numbered.ts';
import { writeTogether } from '../../output/staging.ts';
import { draw, framesOf } from '../drawing/draw.ts';
import { type Job, spanOfJob, type Written } from '../job.ts';

/** A picture for each frame, numbered as in the whole film, so that parts rendered apart fit together. */
export async function write(job: Job): Promise<Written> {
  const { target, take, size, options } = job;
  const span = spanOfJob(job);
  const pictures = draw(job, { ...framesOf(span), size, packing: job.format as 'png' | 'exr' | 'svg' | 'pdf' });
  let frame = span.first;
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
  return { frames: span.count, size, fps: take.fps };
}
