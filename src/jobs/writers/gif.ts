import { problem } from '../../math/error.ts';
import { frameRateOf } from '../../output/frame-rate.ts';
import { writeGif } from '../../output/gif/gif.ts';
import { writeWhole } from '../../output/staging.ts';
import { framesOf } from '../drawing/draw.ts';
import { type Job, type Supplier, spanOfJob, type Work, type Written } from '../job.ts';
import { lossOfSound } from '../losses.ts';

/** Browsers show a frame that is shorter than two hundredths of a second for a whole tenth. */
const MOST_FPS = 50;
const SECONDS_A_PIXEL = 60e-9;

/** Its frames, as plain pixels: each is stored against the one before, so they are encoded in one place. */
export function divide(job: Job): Work {
  const { size } = job;
  const fps = Math.min(job.take.fps, MOST_FPS);
  if (fps < job.take.fps) {
    job.warnings.add(problem(`A GIF plays at most ${MOST_FPS} frames a second, so this one has that rate.`));
  }
  job.warnings.add(...lossOfSound(job));
  const span = spanOfJob(job, fps);
  const consumerSeconds = SECONDS_A_PIXEL * size[0] * size[1];
  return {
    plan: { ...framesOf(span), size, packing: 'rgba', consumerSeconds },
    written: { frames: span.count, size, fps },
  };
}

/** A GIF that loops. */
export async function write(job: Job, supplier: Supplier): Promise<Written> {
  const { plan, written } = divide(job);
  const pictures = await supplier.pictures(plan);
  await writeWhole(job.target, (path) => writeGif(path, { size: job.size, rate: frameRateOf(written.fps) }, pictures));
  return written;
}
