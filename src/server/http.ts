// What a route is, and what routes have in common.
import { createReadStream, statSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Admitted, Gate } from './gate.ts';
import { Refusal } from './refusal.ts';
import type { Workspace } from './workspace.ts';

/** One request that has been let in, and all that is needed to answer it. */
export interface Exchange extends Admitted {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly workspace: Workspace;
  readonly gate: Gate;
}

export interface Route {
  readonly method: 'GET' | 'POST';
  readonly path: RegExp;
  /** It throws a Refusal to refuse. */
  answer(exchange: Exchange): Promise<void> | void;
}

/** Whatever is not here is sent as bytes, which a browser does not run. */
export type MediaTypes = Readonly<Record<string, string>>;

/** Sends a file as it is. */
export async function sendFile({ response }: Exchange, file: string, types: MediaTypes): Promise<void> {
  const status = statSync(file, { throwIfNoEntry: false });
  if (!status?.isFile()) throw new Refusal(404, 'There is no such file.');
  const type = types[extname(file).toLowerCase()] ?? 'application/octet-stream';
  response.writeHead(200, { 'Content-Type': type, 'Content-Length': status.size });
  await pipeline(createReadStream(file), response);
}

/** All that a request carries, which may be `largest` bytes at most. */
export async function bodyOf({ request }: Exchange, largest: number): Promise<Buffer> {
  const tooLarge = new Refusal(413, `The studio takes up to ${largest >> 20} MB at once.`, 'Copy it into the folder.');
  if (Number(request.headers['content-length']) > largest) throw tooLarge;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size > largest) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
