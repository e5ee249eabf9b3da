// The program that carries out one export, in the film's folder. It stops when its parent lets go of it.
import { dirname } from 'node:path';
import { NodeHost } from '../jobs/node-host.ts';
import type { RenderOptions } from '../jobs/options.ts';
import { problemOf } from '../jobs/page/questions.ts';
import { renderWith } from '../jobs/render.ts';
import type { ExportNews, ExportRequest } from '../studio/shared/protocol.ts';
import { Folder } from './folder.ts';

const folder = new Folder('.');

/** Reads only what the studio itself may, and takes the film's text from the request if it has one. */
class ConfinedHost extends NodeHost {
  readonly #request: ExportRequest;

  constructor(request: ExportRequest, within: string, shared?: NodeHost) {
    super(within, shared);
    this.#request = request;
  }

  override async read(path: string): Promise<Uint8Array> {
    const [file, { film, text }] = [this.fileOf(path), this.#request];
    folder.admit(file);
    return file === film && typeof text === 'string' ? new TextEncoder().encode(text) : super.read(path);
  }

  override async list(path: string): Promise<string[]> {
    return super.list(folder.resolve(this.fileOf(path)));
  }

  protected override within(other: string): NodeHost {
    return new ConfinedHost(this.#request, other, this);
  }
}

const tell = (news: ExportNews): Promise<unknown> =>
  new Promise((told) => (process.connected ? process.send?.(news, told) : told(undefined)));

async function run(request: ExportRequest): Promise<ExportNews> {
  const cancellation = new AbortController();
  process.once('disconnect', () => cancellation.abort());
  const options: RenderOptions = {
    ...request.options,
    signal: cancellation.signal,
    onProgress: tell,
    onWarning: () => undefined,
  };
  const { frames, seconds, warnings } = await renderWith(request.film, request.output, options, (file) => {
    return new ConfinedHost(request, dirname(file));
  });
  return { result: { frames, seconds, warnings } };
}

process.once('message', async (request: ExportRequest) => {
  await tell(await run(request).catch((thrown) => ({ problem: problemOf(thrown) })));
  // The parent hears the last message before it lets go.
  if (process.connected) process.once('disconnect', () => process.exit());
  else process.exit();
});
