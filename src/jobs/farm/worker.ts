// `kinora worker`: takes segments from the queue, and has a process draw each.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism, hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job as Queued, Worker } from 'bullmq';
import { checkInteger } from '../../math/check.ts';
import { asKinoraError, type Problem } from '../../math/error.ts';
import { VERSION } from '../installation.ts';
import { cacheFolder, checkCache, sweep } from '../segments/cache.ts';
import { asUsage } from '../usage.ts';
import { bullmq, Farm, QUEUE, type Task } from './connection.ts';
import { RefusedShipment } from './delivery.ts';
import { FarmJob, isLive, segmentsIn } from './farm-job.ts';
import { sweepFarm } from './manage.ts';
import { Respite } from './respite.ts';
import { announce, withdraw } from './roster.ts';
import { nameOfSegment, type Shift, workShift } from './shift.ts';
import { FilmError, Slot } from './slot.ts';

/** A dead worker's segment goes to another within about the sum of these. The locks' thread never draws, so they are short. */
const LOCKS = { lockDuration: 8000, stalledInterval: 3000, maxStalledCount: 5 };
const BEAT_MILLISECONDS = 2000;
const SWEEP_MILLISECONDS = 3_600_000;
/** After this long without work, a process gives back the memory of its film. */
const IDLE_MILLISECONDS = 60_000;

/** How a worker runs. */
export interface WorkerOptions {
  readonly farm?: string | true;
  /** How many segments it draws at once, each in one thread. */
  readonly workers?: number;
  readonly name?: string;
  /** Stops it, once it has given its segments back. */
  readonly signal: AbortSignal;
  log(line: string): void;
}

function problemIn(thrown: unknown): Problem {
  const { message, remedy, location } = asKinoraError(thrown);
  return { message, remedy, location };
}

class FarmWorker {
  readonly #id = randomUUID();
  readonly #farm: Farm;
  readonly #options: Required<Omit<WorkerOptions, 'farm'>>;
  readonly #free: Slot[];
  readonly #shifts = new Set<Shift>();
  readonly #respite = new Respite();
  #lastBusy = Date.now();

  constructor(farm: Farm, options: Required<Omit<WorkerOptions, 'farm'>>) {
    this.#farm = farm;
    this.#options = options;
    this.#free = Array.from({ length: options.workers }, () => new Slot());
  }

  async run(): Promise<void> {
    const [farm, slots, { signal, log, name, workers }] = [this.#farm, [...this.#free], this.#options];
    const stopped = signal.aborted || once(signal, 'abort');
    for (const slot of slots) slot.reset();
    const options = {
      ...LOCKS,
      connection: farm.redis,
      prefix: QUEUE.prefix,
      concurrency: workers,
      runRetryDelay: 1000,
    };
    const take = (task: Queued<Task>, token?: string): Promise<void> => this.#take(queue, task, token);
    const queue: Worker<Task> = new (bullmq().Worker)(QUEUE.name, take, options);
    const quietly = (work: Promise<unknown>): Promise<unknown> => work.catch((thrown) => this.#complain(thrown));
    queue.on('error', (error) => this.#complain(error));
    queue.on('failed', (task, error) => task && quietly(this.#noteFailure(task, error)));
    queue.on('stalled', (id) => {
      const [job, index] = id.split('-');
      void quietly(new FarmJob(farm, job).log(`The worker with segment ${index} stopped answering. Another takes it.`));
    });
    let wasLost = false;
    farm.redis.on('reconnecting', () => {
      if (!wasLost) log(`Lost Redis at ${farm.shown}. Trying again…`);
      wasLost = true;
    });
    farm.redis.on('ready', () => {
      wasLost = false;
      log('Redis is back.');
    });
    await this.#beat();
    log(`${name} is ready, with ${workers} thread${workers > 1 ? 's' : ''}, for the farm at ${farm.shown}`);
    void quietly(this.#sweep());
    const timers = [
      setInterval(() => wasLost || quietly(this.#beat()), BEAT_MILLISECONDS),
      setInterval(() => wasLost || quietly(this.#sweep()), SWEEP_MILLISECONDS),
    ];
    await stopped;
    timers.forEach(clearInterval);
    this.#respite.end();
    const closed = Promise.allSettled([queue.close(), withdraw(farm, this.#id)]);
    for (const { stop } of this.#shifts) stop.abort();
    await Promise.race([closed, sleep(3000, undefined, { ref: false })]);
    for (const slot of slots) slot.reset({ isLast: true });
  }

  #complain(thrown: unknown): void {
    const isAway = this.#farm.redis.status !== 'ready' || /ECONN|EPIPE|Connection is closed/.test(String(thrown));
    if (!isAway) this.#options.log(problemIn(this.#farm.explain(thrown)).message);
  }

  #announce(): Promise<void> {
    const [{ name, workers: threads }, { isFailing }] = [this.#options, this.#respite];
    const doing = Array.from(this.#shifts, ({ job, index, slot }) => ({ job: job.id, index, done: slot.done }));
    const versions = { kinora: VERSION, node: process.versions.node };
    return announce(this.#farm, this.#id, { name, ...versions, threads, isFailing, doing });
  }

  /** Says that it is alive, and drops the work of jobs that have ended. */
  async #beat(): Promise<void> {
    await this.#announce();
    if (this.#shifts.size > 0) this.#lastBusy = Date.now();
    else if (Date.now() - this.#lastBusy > IDLE_MILLISECONDS)
      for (const slot of this.#free) if (slot.shipment) slot.reset();
    for (const { job, stop } of this.#shifts) {
      const standing = await job.standing();
      // A job that Redis has forgotten is about to be sent again.
      if (standing && !isLive(standing)) stop.abort();
    }
  }

  async #sweep(): Promise<void> {
    for (const part of ['files', 'packages', 'scratch'] as const) sweep(cacheFolder(part));
    await sweepFarm(this.#farm);
  }

  async #take(queue: Worker<Task>, task: Queued<Task>, token: string | undefined): Promise<void> {
    const { signal, name, log } = this.#options;
    const [job, { index }] = [new FarmJob(this.#farm, task.data.job), task.data];
    const [standing, receipt] = await Promise.all([job.standing(), job.receipt(index)]);
    if (!isLive(standing) || receipt) return;
    const { order, held, state } = standing;
    if (held > order.hold) {
      await task.moveToDelayed(Date.now() + 1000 + 5 * segmentsIn(order), token);
      throw new (bullmq().DelayedError)();
    }
    if (state === 'waiting') await job.move(['waiting'], 'running');
    const shift = { job, order, index, slot: this.#freeSlotFor(order.shipment), stop: new AbortController() };
    const start = performance.now();
    this.#shifts.add(shift);
    try {
      signal.throwIfAborted();
      await workShift(shift, name);
      this.#respite.afterSuccess();
      const line = `${name} drew ${nameOfSegment(order, index)} in ${((performance.now() - start) / 1000).toFixed(1)} s`;
      log(`${job.id}: ${line}`);
      await job.log(line);
    } catch (thrown) {
      shift.slot.reset({ isLast: signal.aborted });
      if (signal.aborted || shift.stop.signal.aborted) {
        // Whoever takes it next sees whether its job is still wanted.
        await task.moveToWait(token);
        throw new (bullmq().WaitingError)();
      }
      if (!(thrown instanceof FilmError || thrown instanceof RefusedShipment)) {
        const seconds = await this.#respite.afterFailure(this.#farm, queue, () => this.#announce());
        if (seconds > 0) log(`After a failure, it leaves the work to the others for ${seconds} s.`);
        throw this.#farm.explain(thrown);
      }
      log(`${job.id}: failed: ${thrown.message}`);
      await job.fail(problemIn(thrown));
    } finally {
      this.#shifts.delete(shift);
      this.#free.push(shift.slot);
      this.#lastBusy = Date.now();
    }
  }

  /** One that has the film open, or else one that has none. */
  #freeSlotFor(shipment: string): Slot {
    const places = [shipment, undefined].map((wanted) => this.#free.findIndex((slot) => slot.shipment === wanted));
    return this.#free.splice(places.find((place) => place >= 0) ?? 0, 1)[0];
  }

  /** A fault of this machine, or a segment that has outlived too many workers. BullMQ tries it again, up to a point. */
  async #noteFailure(task: Queued<Task>, error: Error): Promise<void> {
    const job = new FarmJob(this.#farm, task.data.job);
    const order = (await job.standing())?.order;
    if (!order) return;
    const { message, remedy } = problemIn(error);
    const what = `${this.#options.name} could not draw ${nameOfSegment(order, task.data.index)}`;
    this.#options.log(`${job.id}: ${what}: ${message}`);
    if (!task.finishedOn) return job.log(`${what}, which will be tried again: ${message}`);
    await job.fail({ message: `${what}, at the last of several attempts: ${message}`, remedy });
  }
}

/** Works for a farm until the signal stops it. */
export function runWorker({
  farm: url,
  workers = availableParallelism(),
  name,
  signal,
  log,
}: WorkerOptions): Promise<void> {
  asUsage(() => checkInteger('--workers', workers, 1, 256));
  checkCache();
  const options = { workers, name: name || `${hostname()}/${process.pid}`, signal, log };
  return Farm.use(url, (farm) => new FarmWorker(farm, options).run());
}
