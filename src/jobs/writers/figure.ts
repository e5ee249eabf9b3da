import { writeFileSync } from 'node:fs';
import { writeWhole } from '../../output/staging.ts';
import { draw } from '../drawing/draw.ts';
import { type Job, momentOfJob, type Written } from '../job.ts';

/** One picture in vectors. */
export async function write(job: Job): Promise<Written> {
  const { size, target } = job;
  const shot = { time: momentOfJob(job), index: 0 };
  for await (const bytes of draw(job, { size, packing: job.format as 'svg' | 'pdf', count: 1, shot: () => shot })) {
    await writeWhole(target, (path) => writeFileSync(path, bytes));
  }
  return { frames: 1, size, fps: job.take.fps };
}
