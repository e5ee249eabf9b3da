// An export runs in a process of its own, so that a film that loops for ever or crashes cannot take the server along.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../jobs/installation.ts';
import { type ExportNews, type ExportRequest, LARGEST_DOCUMENT } from '../studio/shared/protocol.ts';
import { bodyOf, type Exchange } from './http.ts';
import { Refusal } from './refusal.ts';

const PROGRAM = join(PACKAGE_ROOT, 'dist', 'export.js');
/** Milliseconds for which a cancelled export may tidy up. */
const GRACE = 2000;

function requestOf(body: Buffer): ExportRequest {
  try {
    const { film, output, options = {}, text } = JSON.parse(body.toString());
    return { film, output, options, text };
  } catch {
    throw new Refusal(400, 'An export is asked for in JSON.');
  }
}

/** Answers with a line of JSON for each piece of news. Closing the request cancels the export. */
export async function runExport(exchange: Exchange): Promise<void> {
  const { response, workspace } = exchange;
  const { folder } = workspace;
  const asked = requestOf(await bodyOf(exchange, 2 * LARGEST_DOCUMENT));
  const request = { ...asked, film: folder.resolve(asked.film), output: folder.resolveOutput(asked.output) };
  workspace.save();
  response.writeHead(200, { 'Content-Type': 'application/x-ndjson' }).flushHeaders();
  const child = fork(PROGRAM, { cwd: folder.root, execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  let isOver = false;
  const tell = (news: ExportNews): void => {
    isOver ||= !('done' in news);
    response.write(`${JSON.stringify(news)}\n`);
    if (isOver && child.connected) child.disconnect();
  };
  let killing: NodeJS.Timeout | undefined;
  const cancel = (): void => {
    if (child.connected) child.disconnect();
    killing = setTimeout(() => child.kill('SIGKILL'), GRACE);
  };
  const kill = (): boolean => child.kill();
  response.once('close', cancel);
  process.once('exit', kill);
  child.on('message', tell).send(request);
  await once(child, 'exit');
  response.off('close', cancel);
  process.off('exit', kill);
  clearTimeout(killing);
  if (!isOver) tell({ problem: { message: 'The export stopped before it was done.' } });
  response.end();
}
