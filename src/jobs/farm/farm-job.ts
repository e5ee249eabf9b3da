// A job as Redis holds it. The queue only hands out work, and may hand the same out twice: what counts is the `done`
// hash here, in which the first result for each segment wins. Every key expires.
import { KinoraError, type Problem } from '../../math/error.ts';
import { PRIORITIES } from '../options.ts';
import { KEPT_SECONDS } from '../segments/cache.ts';
import { type Range, rangeAt } from '../segments/ranges.ts';
import { answersTo, FARM_VERSION, type Farm } from './connection.ts';
import type { JobState, JobSummary } from './status.ts';

/** The ids of jobs, by when they were sent. */
export const JOBS = 'kinora:jobs';

const LOG_LINES = 200;
const RETRIES = { attempts: 4, backoff: { type: 'exponential', delay: 1000, jitter: 0.25 } };

/** What was asked for. */
export interface Order extends Pick<JobSummary, 'film' | 'output' | 'total' | 'unit' | 'kinora' | 'submitted'> {
  readonly version: number;
  /** The hash of the `Shipment`. */
  readonly shipment: string;
  /** The frames, or tiles, of a segment. */
  readonly length: number;
  readonly priority: (typeof PRIORITIES)[number];
  /** Workers pause while more bytes than this wait to be fetched. */
  readonly hold: number;
}

/** An order, and how far it has come. */
export interface Standing {
  readonly order: Order;
  readonly state: JobState;
  readonly done: number;
  readonly held: number;
  readonly problem?: Problem;
}

/** A finished segment. */
export interface Receipt {
  readonly hash: string;
  /** Those that Redis holds of it. */
  readonly bytes: number;
}

const COMMIT = `
local job, done, ready, crew = unpack(KEYS)
local index, receipt, bytes, count, total, worker, seconds = unpack(ARGV)
if redis.call('EXISTS', job) == 0 or redis.call('HSETNX', done, index, receipt) == 0 then return 0 end
redis.call('HINCRBY', job, 'held', bytes)
if redis.call('HINCRBY', job, 'done', count) >= tonumber(total) then redis.call('HSET', job, 'state', 'done') end
redis.call('RPUSH', ready, index)
if worker ~= '' then redis.call('HINCRBY', crew, worker, 1) end
for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, seconds) end
return 1`;

const RELEASE = `
local job, done, data = unpack(KEYS)
local index, hash, undone = unpack(ARGV)
local receipt = redis.call('HGET', done, index)
if not receipt or string.sub(receipt, 1, 64) ~= hash then return 0 end
redis.call('UNLINK', data)
redis.call('HINCRBY', job, 'held', 0 - tonumber(string.sub(receipt, 66)))
if undone == '0' then return redis.call('HSET', done, index, hash .. ' 0') end
redis.call('HDEL', done, index)
redis.call('HINCRBY', job, 'done', 0 - tonumber(undone))
if redis.call('HGET', job, 'state') == 'done' then redis.call('HSET', job, 'state', 'running') end
return 1`;

const MOVE = `
local state = redis.call('HGET', KEYS[1], 'state')
if not state or not string.find(ARGV[1], state, 1, true) then return 0 end
redis.call('HSET', KEYS[1], 'state', ARGV[2], 'problem', ARGV[3])
return 1`;

/** How many segments an order has. */
export const segmentsIn = ({ total, length }: Order): number => Math.ceil(total / length);

/** The frames of one of them. */
export const rangeIn = ({ total, length }: Order, index: number): Range => rangeAt(index, length, total);

/** Whether workers should go on with it. */
export const isLive = (standing: Standing | undefined): standing is Standing =>
  standing?.state === 'waiting' || standing?.state === 'running';

/** A handle on a job, which may not exist. */
export class FarmJob {
  readonly farm: Farm;
  readonly id: string;

  constructor(farm: Farm, id: string) {
    this.farm = farm;
    this.id = id;
  }

  /** The job's own key, or that of a part of it. */
  key(...part: (string | number)[]): string {
    return ['kinora:job', this.id, ...part].join(':');
  }

  async standing(): Promise<Standing | undefined> {
    const { order: text, state, done, held, problem } = await this.farm.redis.hgetall(this.key());
    if (!text) return undefined;
    const order: Order = JSON.parse(text);
    if (order.version > FARM_VERSION) {
      throw new KinoraError(`The job ${this.id} was sent by a newer Kinora, ${order.kinora}.`, {
        remedy: 'Update Kinora.',
      });
    }
    const counts = { done: Number(done ?? 0), held: Number(held ?? 0) };
    return { order, state: state as JobState, ...counts, problem: problem ? JSON.parse(problem) : undefined };
  }

  /** Makes the job, or renews its order. */
  async place(order: Order): Promise<void> {
    const key = this.key();
    const commands = this.farm.redis.multi().hset(key, 'order', JSON.stringify(order)).hsetnx(key, 'state', 'waiting');
    await answersTo(commands.expire(key, KEPT_SECONDS).zadd(JOBS, Date.parse(order.submitted), this.id));
  }

  /** Changes its state if that is one of `from`, and tells whether it was. */
  async move(from: readonly JobState[], to: JobState, problem?: Problem): Promise<boolean> {
    return (
      (await this.farm.redis.eval(MOVE, 1, this.key(), from.join(), to, problem ? JSON.stringify(problem) : '')) === 1
    );
  }

  /** Ends it for a problem. Only the first to do so is heard. */
  async fail(problem: Problem): Promise<void> {
    if (await this.move(['waiting', 'running'], 'failed', problem)) await this.log(`Failed: ${problem.message}`);
  }

  async log(text: string): Promise<void> {
    const [key, line] = [this.key('log'), JSON.stringify({ time: new Date().toISOString(), text })];
    await answersTo(this.farm.redis.pipeline().rpush(key, line).ltrim(key, -LOG_LINES, -1).expire(key, KEPT_SECONDS));
  }

  /** Queues segments, but for those that are queued already. */
  async enqueue({ priority }: Order, indices: readonly number[]): Promise<void> {
    const options = { ...RETRIES, removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 };
    const rank = PRIORITIES.length - PRIORITIES.indexOf(priority);
    for (let at = 0; at < indices.length; at += 500) {
      const tasks = indices.slice(at, at + 500).map((index) => ({
        name: 'segment',
        data: { job: this.id, index },
        opts: { ...options, priority: rank, jobId: `${this.id}-${index}` },
      }));
      await this.farm.queue.addBulk(tasks);
    }
  }

  /** Takes its segments off the queue, but for those in a worker's hands. */
  async dequeue(order: Order): Promise<void> {
    const indices = await this.unfinished(order);
    await Promise.all(indices.map((index) => this.farm.queue.remove(`${this.id}-${index}`)));
  }

  async unfinished(order: Order): Promise<number[]> {
    const done = new Set(await this.farm.redis.hkeys(this.key('done')));
    return Array.from({ length: segmentsIn(order) }, (_, index) => index).filter((index) => !done.has(String(index)));
  }

  async receipt(index: number): Promise<Receipt | undefined> {
    const [hash, bytes] = (await this.farm.redis.hget(this.key('done'), String(index)))?.split(' ') ?? [];
    return hash ? { hash, bytes: Number(bytes) } : undefined;
  }

  /** Counts a segment as done, unless it is already, and tells whether it did. */
  async commit(order: Order, index: number, { hash, bytes }: Receipt, worker = ''): Promise<boolean> {
    const { first, end } = rangeIn(order, index);
    const keys = [this.key(), this.key('done'), this.key('ready'), this.key('crew')];
    const values = [index, `${hash} ${bytes}`, bytes, end - first, order.total, worker, KEPT_SECONDS];
    return (await this.farm.redis.eval(COMMIT, keys.length, ...keys, ...values)) === 1;
  }

  /** Frees the memory of a segment. With `undone`, so many frames no longer count as done. */
  async release(index: number, hash: string, undone = 0): Promise<void> {
    await this.farm.redis.eval(
      RELEASE,
      3,
      this.key(),
      this.key('done'),
      this.key('segment', index, hash),
      index,
      hash,
      undone,
    );
  }
}
