// One segment in a worker's hands, from its files to its result.
import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, discard, KEPT_SECONDS } from '../segments/cache.ts';
import { hashOfFile } from '../segments/hash.ts';
import { getBlob, putBlob } from './blobs.ts';
import { answersTo } from './connection.ts';
import { deliver } from './delivery.ts';
import { type FarmJob, type Order, rangeIn } from './farm-job.ts';
import type { Slot } from './slot.ts';

const MOST_WARNINGS = 100;

/** A segment, and the process that draws it. */
export interface Shift {
  readonly job: FarmJob;
  readonly order: Order;
  readonly index: number;
  readonly slot: Slot;
  readonly stop: AbortController;
}

/** The frames of a segment, as a log names them. */
export function nameOfSegment(order: Order, index: number): string {
  const { first, end } = rangeIn(order, index);
  return end - first === 1 ? `${order.unit.slice(0, -1)} ${first}` : `${order.unit} ${first}-${end - 1}`;
}

async function handIn({ job, order, index }: Shift, path: string, worker: string): Promise<void> {
  const { redis } = job.farm;
  // Under its hash, two workers who were given the same segment cannot mix their chunks.
  const key = job.key('segment', index, await hashOfFile(path));
  const receipt = await putBlob(redis, key, path);
  const isCounted = await job.commit(order, index, receipt, worker);
  const winner = isCounted ? receipt : await job.receipt(index);
  if (winner?.hash !== receipt.hash || winner.bytes === 0) await redis.unlink(key);
  await redis.unlink(job.key('state', index));
}

/** Draws the segment and hands it in. */
export async function workShift(shift: Shift, worker: string): Promise<void> {
  const { job, order, index, slot, stop } = shift;
  const { farm } = job;
  slot.done = 0;
  const delivery = slot.prepare(order.shipment) ? undefined : await deliver(farm, order.shipment);
  const state = await getBlob(farm.redis, job.key('state', index));
  mkdirSync(cacheFolder('scratch'), { recursive: true, mode: 0o700 });
  const path = join(cacheFolder('scratch'), randomBytes(16).toString('hex'));
  try {
    const warnings = await slot.draw(
      order.shipment,
      { delivery, range: rangeIn(order, index), state, path },
      stop.signal,
    );
    const [key, texts] = [job.key('warnings'), warnings.map((warning) => JSON.stringify(warning))];
    if (texts.length > 0 && (await farm.redis.scard(key)) < MOST_WARNINGS) {
      await answersTo(farm.redis.pipeline().sadd(key, texts).expire(key, KEPT_SECONDS));
    }
    await handIn(shift, path, worker);
  } finally {
    discard(path);
  }
}
