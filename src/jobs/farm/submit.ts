// `kinora render --farm`. A job's id is a hash of what it is, so the same command finds the same job, and every step of
// sending it can be taken again.
import { basename } from 'node:path';
import { serialize } from 'node:v8';
import { checkPositive } from '../../math/check.ts';
import { VERSION } from '../installation.ts';
import type { Job, Work, Writer, Written } from '../job.ts';
import type { Recipe } from '../open-film.ts';
import { keyOfJob } from '../segments/key.ts';
import { asUsage, UsageError } from '../usage.ts';
import { putBlob } from './blobs.ts';
import { Collector } from './collector.ts';
import { FARM_VERSION, Farm } from './connection.ts';
import { FarmJob, type Order, rangeIn, segmentsIn } from './farm-job.ts';
import { expectWorkers, warnOfWorkers } from './lookout.ts';
import { cancel } from './manage.ts';
import { workersOf } from './roster.ts';
import { ship } from './shipment.ts';

const HOLD_MEGABYTES = 1024;
const MOST_SEGMENTS = 100_000;

/** Short enough to share out evenly, and long enough that keyframes and the queue cost little. */
function segmentLength({ options }: Job, { plan, video }: Work): number {
  if (plan.packing.endsWith('-band')) return 1;
  const isTraced = options.quality === 'final';
  const usual = video
    ? isTraced
      ? 10
      : Math.min(50, Math.max(10, Math.ceil(plan.count / 8)))
    : isTraced
      ? 1
      : Math.min(25, Math.ceil(plan.count / 16));
  return Math.max(options.segment ?? usual, Math.ceil(plan.count / MOST_SEGMENTS));
}

async function holdOn({ redis }: Farm): Promise<number> {
  const asked = asUsage(() =>
    checkPositive('KINORA_FARM_HOLD_MB', Number(process.env.KINORA_FARM_HOLD_MB || HOLD_MEGABYTES)),
  );
  const most = Number(/^maxmemory:(\d+)/m.exec(await redis.info('memory').catch(() => ''))?.[1]);
  return Math.min(asked * 2 ** 20, most / 4 || Infinity);
}

/** Queues each segment with the state of the simulations at its start, so that they are run once, here. */
async function queueSegments(
  remote: FarmJob,
  order: Order,
  { take }: Job,
  { plan }: Work,
  isStopped: () => boolean,
): Promise<void> {
  let [room, queuedAt] = [order.hold, -Infinity];
  let sent: Promise<unknown>[] = [];
  const batch: number[] = [];
  const flush = async (): Promise<void> => {
    await Promise.all(sent);
    await remote.enqueue(order, batch.splice(0));
    [sent, queuedAt] = [[], performance.now()];
  };
  for (const index of await remote.unfinished(order)) {
    if (isStopped()) return;
    // Past the limit, a worker goes on from the last state that it has, which gives the same.
    const state = room > 0 ? serialize(take.share(plan.shot(rangeIn(order, index).first).time)) : undefined;
    if (state) sent.push(putBlob(remote.farm.redis, remote.key('state', index), state));
    room -= state?.length ?? 0;
    batch.push(index);
    if (batch.length >= 500 || performance.now() - queuedAt > 100) await flush();
  }
  await flush();
}

function checkDivisible(job: Job, writer: Writer): { recipe: Recipe; work: Work } {
  if (!writer.divide) {
    throw new UsageError(`${basename(job.target)} is made in one piece, so a farm cannot share the work.`, {
      remedy: 'Leave out --farm. It is for .mp4 .webm .mov .gif .png .exr, and numbered PNG, EXR, SVG and PDF files.',
    });
  }
  if (!job.recipe) {
    throw new UsageError(
      "A farm is sent the film's source, so it needs its file, and parameters that are plain data.",
      {
        remedy: "Give the film by its path: render('orbit.ts', 'orbit.mp4', { farm }).",
      },
    );
  }
  return { recipe: job.recipe, work: writer.divide(job) };
}

/** Sends a job to the farm and, unless it is detached, writes its output. */
export function writeOnFarm(job: Job, writer: Writer): Promise<Written & { job: string; resumed?: number }> {
  const { recipe, work } = checkDivisible(job, writer);
  const { farm: url, priority = 'normal', detach, signal } = job.options;
  const length = segmentLength(job, work);
  return Farm.use(url, async (farm) => {
    const remote = new FarmJob(farm, keyOfJob(job, [job.target, length]).slice(0, 12));
    const known = await remote.standing();
    if (detach) warnOfWorkers(farm, await workersOf(farm), job.warnings);
    else if (!known) await farm.patiently(expectWorkers(farm), signal);
    const order: Order = {
      version: FARM_VERSION,
      kinora: VERSION,
      film: recipe.source.file,
      output: job.target,
      total: work.plan.count,
      unit: work.plan.packing.endsWith('-band') ? 'tiles' : 'frames',
      submitted: known?.order.submitted ?? new Date().toISOString(),
      shipment: await farm.patiently(ship(farm, job, recipe), signal),
      length,
      priority,
      hold: await holdOn(farm),
    };
    if (known && known.order.priority !== priority) await remote.dequeue(order);
    let isShipped = true;
    const send = async (collector?: Collector): Promise<void> => {
      const shipment = isShipped ? order.shipment : await ship(farm, job, recipe);
      isShipped = false;
      await remote.place({ ...order, shipment });
      await remote.move(['failed', 'cancelled'], 'waiting');
      await remote.log(`Sent ${order.total} ${order.unit} in ${segmentsIn(order)} segments.`);
      await collector?.declare();
      await queueSegments(remote, order, job, work, () => signal?.aborted === true);
    };
    try {
      if (detach) return await farm.patiently(send(), signal).then(() => ({ ...work.written, job: remote.id }));
      const collector = new Collector(job, remote, order, send);
      const written = await writer.write(job, collector);
      collector.finish();
      return { ...written, job: remote.id, ...(collector.resumed > 0 && { resumed: collector.resumed }) };
    } catch (thrown) {
      if (signal?.aborted) await farm.patiently(cancel(remote, order), AbortSignal.timeout(2000)).catch(() => {});
      throw thrown;
    }
  });
}
