// The connection to a farm's Redis. The first attempt fails at once and says why; later losses are ridden out.
import { createRequire } from 'node:module';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { KinoraError } from '../../math/error.ts';
import { VERSION } from '../installation.ts';
import { type Address, addressOf } from './address.ts';

const require = createRequire(import.meta.url);

/** It takes a third of a second to load, and looking at a farm needs none of it. */
export const bullmq = (): typeof import('bullmq') => require('bullmq');

/** Of what a farm keeps in Redis, and of what its members say to each other. */
export const FARM_VERSION = 1;
/** Each version of Kinora has a queue of its own, since another might draw other pixels. */
export const QUEUE = { name: `segments-${VERSION}`, prefix: 'kinora:queue' };

const CONNECT_MILLISECONDS = 4000;
/** A command stops waiting for a Redis that has been away for this long. */
const PATIENCE_MILLISECONDS = 300_000;

/** One segment of a job, as the queue holds it. */
export interface Task {
  readonly job: string;
  readonly index: number;
}

function refusal({ shown, options }: Address, cause: Error): KinoraError {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  const told = (text: string, remedy: string): KinoraError => new KinoraError(text, { remedy });
  const password = 'Give it in KINORA_FARM_PASSWORD, or as redis://:PASSWORD@HOST:PORT.';
  if (/^WRONGPASS|invalid password/.test(message))
    return told(`Redis at ${shown} says the password is wrong.`, password);
  if (/^NOAUTH/.test(message)) return told(`Redis at ${shown} needs a password.`, password);
  if (/^DENIED/.test(message)) return told(`Redis at ${shown} is in protected mode.`, 'Start it with --requirepass.');
  if (/^NOPERM/.test(message)) {
    const remedy = 'Let that user have the keys kinora:* and the command INFO.';
    return told(`Redis at ${shown} gives this user too few rights.`, remedy);
  }
  if (/DB index/.test(message)) return told(`Redis at ${shown} has no such database.`, 'Choose a lower number.');
  // Redis turns away a client without a certificate only after the handshake, and often without a word.
  if (options.tls && /^(|ECONNRESET|EPIPE)$|ALERT/.test(code)) {
    const remedy =
      'If it asks for a certificate, set KINORA_FARM_CERT and KINORA_FARM_KEY. If it has no TLS, use redis://.';
    return told(`Cannot reach Redis at ${shown}: it closed the connection.`, remedy);
  }
  if (/CERT|SIGNATURE/.test(code)) {
    const remedy = "Set KINORA_FARM_CA to its authority's certificate, and use the name that it was issued for.";
    return told(`The certificate of Redis at ${shown} is not trusted (${code}).`, remedy);
  }
  const reasons: Record<string, string> = {
    ECONNREFUSED: 'nothing listens there',
    ENOTFOUND: 'there is no such host',
    EAI_AGAIN: 'its name cannot be looked up',
    ETIMEDOUT: 'it does not answer',
  };
  const scheme = options.tls ? 'redis:// if it has no TLS' : 'rediss:// if it has TLS';
  const reason =
    reasons[code] ?? (/^Protocol error/.test(message) ? 'something else answers' : 'it closed the connection');
  return told(
    `Cannot reach Redis at ${shown}: ${reason}.`,
    `See that it is running, check the address, and use ${scheme}.`,
  );
}

async function connect(address: Address): Promise<Redis> {
  const { Redis }: typeof import('ioredis') = require('ioredis');
  let wasReady = false;
  const redis = new Redis({
    ...address.options,
    maxRetriesPerRequest: null,
    keepAlive: 10_000,
    retryStrategy: (attempts) => (wasReady ? Math.min(100 * attempts, 1000) : null),
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((ready, fail) => {
      timer = setTimeout(() => fail(Object.assign(new Error(), { code: 'ETIMEDOUT' })), CONNECT_MILLISECONDS);
      redis
        .on('error', fail)
        .once('ready', ready)
        .once('end', () => fail(new Error()));
    });
    // BullMQ needs INFO, and would wait in silence if it were refused.
    await Promise.all([redis.exists('kinora:jobs'), redis.info('server')]);
  } catch (thrown) {
    redis.disconnect();
    throw refusal(address, thrown as Error);
  } finally {
    clearTimeout(timer);
  }
  wasReady = true;
  return redis;
}

/** A farm that is connected. */
export class Farm {
  readonly redis: Redis;
  /** Its address, fit to be printed. */
  readonly shown: string;
  /** When the connection was lost, for as long as it is. */
  lostAt?: number;
  #queue?: Queue<Task>;

  private constructor(redis: Redis, shown: string) {
    this.redis = redis;
    this.shown = shown;
    redis.on('reconnecting', () => {
      this.lostAt ??= Date.now();
    });
    redis.on('ready', () => {
      this.lostAt = undefined;
    });
  }

  /** Connects for as long as `work` takes. */
  static async use<T>(url: string | boolean | undefined, work: (farm: Farm) => Promise<T>): Promise<T> {
    const address = addressOf(url);
    const farm = new Farm(await connect(address), address.shown);
    try {
      return await work(farm);
    } catch (thrown) {
      throw farm.explain(thrown);
    } finally {
      farm.redis.disconnect();
    }
  }

  get queue(): Queue<Task> {
    const options = { connection: this.redis, prefix: QUEUE.prefix, streams: { events: { maxLen: 100 } } };
    this.#queue ??= new (bullmq().Queue)<Task>(QUEUE.name, options).on('error', () => {});
    return this.#queue;
  }

  /** Waits for work that needs Redis, but not past the signal, nor for a Redis that does not come back. */
  patiently<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((settle, fail) => {
      const timer = setInterval(() => {
        const isLost = this.lostAt !== undefined && Date.now() - this.lostAt > PATIENCE_MILLISECONDS;
        if (!isLost && !signal?.aborted) return;
        clearInterval(timer);
        const remedy = 'When it is back, the same command goes on from here.';
        fail(signal?.reason ?? new KinoraError(`Redis at ${this.shown} has been away for five minutes.`, { remedy }));
      }, 200);
      work.then(settle, fail).finally(() => clearInterval(timer));
    });
  }

  /** What was thrown, in plain words if it is one of Redis's refusals. */
  explain(thrown: unknown): unknown {
    if (!(thrown instanceof Error) || thrown.name !== 'ReplyError') return thrown;
    const isFull = /\bOOM\b/.test(thrown.message);
    return new KinoraError(`Redis at ${this.shown} ${isFull ? 'is out of memory.' : `refuses: ${thrown.message}`}`, {
      remedy: isFull ? 'Fetch or cancel some jobs, or raise its maxmemory.' : undefined,
    });
  }
}

/** The answers to commands that were sent together. It rejects if any of them failed. */
export async function answersTo(commands: { exec(): Promise<[Error | null, unknown][] | null> }): Promise<unknown[]> {
  return ((await commands.exec()) ?? []).map(([error, answer]) => {
    if (error) throw error;
    return answer;
  });
}
