// What the jobs panel asks for. The farm is the one in KINORA_FARM, whose address the page gets without its password.
import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Farm } from '../jobs/farm/connection.ts';
import { cancelJob, listJobs, retryJob, showJob } from '../jobs/farm/manage.ts';
import { PACKAGE_ROOT } from '../jobs/installation.ts';
import { KinoraError } from '../math/error.ts';
import { isNumbered } from '../output/numbered.ts';
import type { Exchange } from './http.ts';
import { Refusal } from './refusal.ts';

/** A guest was invited to a film, and a farm has other people's too. */
function checkOwner({ role }: Exchange): void {
  if (role !== 'owner') throw new Refusal(403, "A farm's jobs are shown only to whoever started the studio.");
}

function sendJson({ response }: Exchange, value: unknown): void {
  response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(value));
}

/** The farm's jobs and workers, and with `id` one job in full; or null if the studio has no farm. */
export async function sendJobs(exchange: Exchange): Promise<void> {
  checkOwner(exchange);
  const id = exchange.query.get('id');
  const look = async (farm: Farm): Promise<unknown> => {
    const status = await listJobs(farm);
    const chosen = id && status.jobs.some((job) => job.id === id) ? await showJob(farm, id) : undefined;
    return { ...status, farm: farm.shown, chosen };
  };
  sendJson(exchange, process.env.KINORA_FARM ? await Farm.use(undefined, look) : null);
}

/** In a process of its own, as an export is, since it opens the job's film. It never replaces a file. */
async function fetchInto({ workspace: { folder }, response }: Exchange, id: string): Promise<string> {
  const job = await Farm.use(undefined, (farm) => showJob(farm, id));
  const name = job.output.split(/[\\/]/).pop() as string;
  const path = isNumbered(name) ? `${folder.free(`job-${job.id}`)}/${name}` : folder.free(name);
  mkdirSync(dirname(folder.resolve(path)), { recursive: true });
  const words = [join(PACKAGE_ROOT, 'dist', 'cli.js'), 'jobs', 'fetch', '-o', folder.resolveOutput(path), '--', job.id];
  return new Promise((settle, fail) => {
    const child = execFile(process.execPath, words, { cwd: folder.root }, (error, _, said) => {
      if (error) fail(new KinoraError(/error: (.*)/.exec(said)?.[1] ?? 'The job could not be fetched.'));
      else settle(path);
    });
    response.once('close', () => child.kill());
  });
}

/** Cancels, retries or fetches a job, as the end of the path says. */
export async function actOnJob(exchange: Exchange): Promise<void> {
  checkOwner(exchange);
  const id = exchange.query.get('id') ?? '';
  if (exchange.path.endsWith('fetch')) return sendJson(exchange, { path: await fetchInto(exchange, id) });
  const act = exchange.path.endsWith('cancel') ? cancelJob : retryJob;
  sendJson(exchange, { job: await Farm.use(undefined, (farm) => act(farm, id)) });
}
