import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { inspect } from 'node:util';

/** SHA-256, in hexadecimal. */
export function hashOf(contents: string | Uint8Array): string {
  return createHash('sha256').update(contents).digest('hex');
}

/** The same of a file, which need not fit in memory. */
export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const block of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(block);
  return hash.digest('hex');
}

const IN_FULL = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity, sorted: true };

/** The same of plain data, whatever the order of its keys. Unlike JSON, this tells Maps, NaN and -0 apart. */
export function hashOfData(data: unknown): string {
  return hashOf(inspect(data, { ...IN_FULL, compact: true }));
}
