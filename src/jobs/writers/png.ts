import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { joinExrBands } from '../../output/exr.ts';
import { joinBands, STRIP_ROWS } from '../../output/png.ts';
import { writeWhole } from '../../output/staging.ts';
import { DEFAULT_SETTINGS } from '../../render/trace/settings.ts';
import type { DrawingPlan } from '../drawing/draw.ts';
import { tracingThreads } from '../drawing/pace.ts';
import { type Job, momentOfJob, type Supplier, type Work, type Written } from '../job.ts';

/** A band has at most about this many pixels, which bounds memory. A smaller picture is not worth a thread. */
const BAND_PIXELS = 1 << 23;

const FARM_BAND_PIXELS = 1 << 20;

/** A traced pixel is four floats. */
const TRACED_BAND_PIXELS = BAND_PIXELS / 4;
/** With fewer samples than this in all, tracing takes about as long as starting a thread. */
const FEW_SAMPLES = 1 << 20;
/** With more, a picture is cut finer than its threads need, so that they share it evenly and progress can be shown. */
const MANY_SAMPLES = 1 << 25;

interface Division extends Pick<DrawingPlan, 'isQuick'> {
  readonly threads: number;
  readonly bands: number;
}

function rasterDivision({ size: [width, height], options }: Job): Division {
  const needed = Math.ceil((width * height) / BAND_PIXELS);
  // Most of the work of a line drawing is in finding the lines, which each thread would do again.
  const workers = options.style === 'lines' ? 0 : options.workers;
  const threads = workers ?? (needed > 1 ? Math.min(needed, availableParallelism()) : 0);
  return { threads, bands: Math.max(needed, threads) };
}

function tracedDivision(job: Job): Division {
  const [width, height] = job.size;
  const { workers, samples = DEFAULT_SETTINGS.samples, bounces = DEFAULT_SETTINGS.bounces } = job.options;
  const work = width * height * samples * (bounces > 0 ? 4 : 1);
  const threads = workers ?? (work < FEW_SAMPLES ? 1 : tracingThreads(job));
  const needed = Math.ceil((width * height) / TRACED_BAND_PIXELS);
  // The denoiser traces a little around each band, so they are no thinner than they must be.
  if (work > MANY_SAMPLES) return { threads, bands: Math.max(needed, 2 * threads, Math.round(height / 256)) };
  return {
    threads: threads > 1 ? threads : 0,
    bands: Math.max(needed, threads > 1 ? (bounces > 0 ? 4 : 8) * threads : 1),
    isQuick: true,
  };
}

const isTraced = ({ options }: Job): boolean => options.quality === 'final' && options.style !== 'lines';

/** A farm's workers are not counted, since they come and go. */
function farmDivision(job: Job): Division {
  const [width, height] = job.size;
  const bands = isTraced(job) ? height / STRIP_ROWS : (width * height) / FARM_BAND_PIXELS;
  return { threads: 0, bands: Math.ceil(bands) };
}

function bandsOf(job: Job, { threads, bands, isQuick }: Division): DrawingPlan {
  const [time, { size }] = [momentOfJob(job), job];
  const [, height] = size;
  const rows = STRIP_ROWS * Math.ceil(height / bands / STRIP_ROWS);
  return {
    size,
    packing: job.format === 'exr' ? 'exr-band' : 'png-band',
    threads,
    isQuick,
    count: Math.ceil(height / rows),
    shot: (band) => ({ time, index: 0, rows: [band * rows, Math.min(height, (band + 1) * rows)] }),
  };
}

/** Its tiles, which are bands as wide as the picture, so that each is compressed where it is drawn. */
export function divide(job: Job): Work {
  return { plan: bandsOf(job, farmDivision(job)), written: { frames: 1, size: job.size, fps: job.take.fps } };
}

/** One picture, as a PNG or an EXR file. */
export async function write(job: Job, supplier: Supplier): Promise<Written> {
  const { size } = job;
  const join = job.format === 'exr' ? joinExrBands : joinBands;
  const bands: Uint8Array[] = [];
  const division = supplier.isSpread ? farmDivision : isTraced(job) ? tracedDivision : rasterDivision;
  for await (const band of await supplier.pictures(bandsOf(job, division(job)))) bands.push(Buffer.from(band));
  await writeWhole(job.target, (path) => writeFileSync(path, join(bands, size)));
  return { frames: 1, size, fps: job.take.fps };
}
