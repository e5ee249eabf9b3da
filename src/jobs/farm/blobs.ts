// Large values in Redis. Each is a hash of numbered chunks, so that no one command holds the server up, and sending a
// chunk twice after a reconnection does no harm.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Redis } from 'ioredis';
import { KEPT_SECONDS } from '../segments/cache.ts';
import { answersTo } from './connection.ts';

const CHUNK_BYTES = 1 << 20;

/** Where a file of a film is kept, for all the jobs that need it. */
export const assetKey = (hash: string): string => `kinora:asset:${hash}`;

function* chunksOf(bytes: Uint8Array): Generator<Buffer> {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < whole.length; at += CHUNK_BYTES) yield whole.subarray(at, at + CHUNK_BYTES);
}

/** Stores bytes, or the file at a path, and gives their hash and size. */
export async function putBlob(
  redis: Redis,
  key: string,
  source: Uint8Array | string,
): Promise<{ hash: string; bytes: number }> {
  const hash = createHash('sha256');
  const put = (field: string | number, value: Buffer | number): Promise<unknown> =>
    answersTo(redis.pipeline().hset(key, field, value).expire(key, KEPT_SECONDS)).catch(async (thrown) => {
      // In a Redis that is full, the part that did fit would keep all else out.
      await redis.unlink(key);
      throw thrown;
    });
  let [count, bytes] = [0, 0];
  for await (const chunk of typeof source === 'string'
    ? createReadStream(source, { highWaterMark: CHUNK_BYTES })
    : chunksOf(source)) {
    hash.update(chunk);
    bytes += chunk.length;
    await put(count++, chunk);
  }
  await put('chunks', count);
  return { hash: hash.digest('hex'), bytes };
}

/** Whether a blob is whole in Redis, where it then stays for longer. */
export async function renewBlob(redis: Redis, key: string): Promise<boolean> {
  return (await answersTo(redis.pipeline().hexists(key, 'chunks').expire(key, KEPT_SECONDS)))[0] === 1;
}

async function* chunksAt(redis: Redis, key: string): AsyncGenerator<Buffer> {
  const count = Number(await redis.hget(key, 'chunks'));
  for (let index = 0; index < count; index++) yield (await redis.hgetBuffer(key, String(index))) ?? Buffer.alloc(0);
}

/** All of a blob, which is empty if it is missing. */
export async function getBlob(redis: Redis, key: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of chunksAt(redis, key)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Writes a blob to a file. The caller checks its hash. */
export async function saveBlob(redis: Redis, key: string, path: string): Promise<void> {
  const file = await open(path, 'w');
  try {
    for await (const chunk of chunksAt(redis, key)) await file.appendFile(chunk);
  } finally {
    await file.close();
  }
}
