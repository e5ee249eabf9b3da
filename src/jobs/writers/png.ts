import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { joinBands, STRIP_ROWS } from '../../output/png.ts';
import { writeWhole } from '../../output/staging.ts';
import type { Size } from '../../scene/frame.ts';
import { type DrawingPlan, draw } from '../drawing/draw.ts';
import { type Job, momentOfJob, type Written } from '../job.ts';

/** A band has at most about this many pixels, which bounds memory. A smaller picture is not worth a thread. */
const BAND_PIXELS = 1 << 23;

function bandsOf(time: number, size: Size, workers: number | undefined): DrawingPlan {
  const [width, height] = size;
  const needed = Math.ceil((width * height) / BAND_PIXELS);
  const threads = workers ?? (needed > 1 ? Math.min(needed, availableParallelism()) : 0);
  const rows = STRIP_ROWS * Math.ceil(height / Math.max(needed, threads) / STRIP_ROWS);
  return {
    size,
    packing: 'png-band',
    threads,
    count: Math.ceil(height / rows),
    shot: (band) => ({ time, index: 0, rows: [band * rows, Math.min(height, (band + 1) * rows)] }),
  };
}

/** One picture. */
export async function write(job: Job): Promise<Written> {
  const { size } = job;
  // Most of the work of a line drawing is in finding the lines, which each thread would do again.
  const workers = job.options.style === 'lines' ? 0 : job.options.workers;
  const bands: Uint8Array[] = [];
  for await (const band of draw(job, bandsOf(momentOfJob(job), size, workers))) bands.push(Buffer.from(band));
  await writeWhole(job.target, (path) => writeFileSync(path, joinBands(bands, size)));
  return { frames: 1, size, fps: job.take.fps };
}
