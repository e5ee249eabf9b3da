// `kinora jobs list`, `show`, `cancel` and `retry`, for the command line and the studio alike.
import { KinoraError } from '../../math/error.ts';
import { nearest } from '../../math/suggest.ts';
import { VERSION } from '../installation.ts';
import { KEPT_SECONDS } from '../segments/cache.ts';
import { answersTo, type Farm } from './connection.ts';
import { FarmJob, JOBS, type Order, type Standing } from './farm-job.ts';
import { workersOf } from './roster.ts';
import { COMPLETION_CODES, type FarmStatus, type JobDetails, type JobSummary, type WorkerStatus } from './status.ts';

const MOST_LISTED = 1000;

function summaryOf(id: string, { order, state, done, held, problem }: Standing): JobSummary {
  const { film, output, priority, total, unit, kinora, submitted } = order;
  const holding = { heldBytes: held, isHeld: held > order.hold };
  const code = COMPLETION_CODES[state] ?? null;
  return { id, state, code, film, output, priority, done, total, unit, kinora, submitted, ...holding, problem };
}

/** The latest jobs, newest first, and the workers. */
export async function listJobs(farm: Farm): Promise<FarmStatus> {
  const ids = await farm.redis.zrevrange(JOBS, 0, MOST_LISTED - 1);
  const standings = await Promise.all(ids.map((id) => new FarmJob(farm, id).standing().catch(skipNewer)));
  const jobs = standings.flatMap((standing, i) => (standing ? [summaryOf(ids[i], standing)] : []));
  return { jobs, workers: await workersOf(farm) };
}

/** A job in a newer format must not hide the others. Asking for it by its id tells what is wrong. */
function skipNewer(thrown: unknown): undefined {
  if (!(thrown instanceof KinoraError)) throw thrown;
}

/** The job with an id, or the only one whose id starts so. */
export async function findJob(farm: Farm, given: string): Promise<{ job: FarmJob; standing: Standing }> {
  const [ids, start] = [await farm.redis.zrevrange(JOBS, 0, -1), given.trim().toLowerCase()];
  const matches = ids.filter((id) => start !== '' && id.startsWith(start));
  if (matches.length > 1) {
    throw new KinoraError(`The ids of ${matches.length} jobs start with "${given}".`, { remedy: 'Give more of it.' });
  }
  const job = new FarmJob(farm, matches[0]);
  const standing = matches.length > 0 ? await job.standing() : undefined;
  if (standing) return { job, standing };
  const meant = matches.length === 0 && nearest(start, ids);
  throw new KinoraError(`The farm at ${farm.shown} has no job "${given}".`, {
    remedy: meant ? `Did you mean ${meant}?` : 'Jobs are kept for a week. See them with: kinora jobs list',
  });
}

/** Refuses a job whose queue, and whose pixels, are those of another Kinora. */
export function checkVersion({ id }: FarmJob, { kinora }: Order): void {
  if (kinora === VERSION) return;
  throw new KinoraError(`The job ${id} was sent by Kinora ${kinora}, where this is ${VERSION}.`, {
    remedy: `Use kinora@${kinora}.`,
  });
}

/** All that is known of a job. */
export async function showJob(farm: Farm, id: string): Promise<JobDetails> {
  const { job, standing } = await findJob(farm, id);
  const [crew, lines, alive] = await Promise.all([
    farm.redis.hgetall(job.key('crew')),
    farm.redis.lrange(job.key('log'), 0, -1),
    workersOf(farm),
  ]);
  const isAtIt = ({ doing }: WorkerStatus): boolean =>
    standing.state === 'running' && doing.some((it) => it.job === job.id);
  const [busy, counts] = [new Set(alive.filter(isAtIt).map(({ name }) => name)), new Map(Object.entries(crew))];
  const names = [...new Set([...counts.keys(), ...busy])].sort();
  const workers = names.map((name) => ({ name, segments: Number(counts.get(name) ?? 0), isBusy: busy.has(name) }));
  return { ...summaryOf(job.id, standing), workers, log: lines.map((line) => JSON.parse(line)) };
}

/** Stops a job, and tells whether it had still been going. Its finished segments are kept. */
export async function cancel(job: FarmJob, order: Order): Promise<boolean> {
  if (!(await job.move(['waiting', 'running'], 'cancelled'))) return false;
  await job.log('Cancelled.');
  if (order.kinora === VERSION) await job.dequeue(order);
  return true;
}

/** The same by its id, which it gives in full. */
export async function cancelJob(farm: Farm, id: string): Promise<string> {
  const { job, standing } = await findJob(farm, id);
  if (standing.state === 'cancelled' || (await cancel(job, standing.order))) return job.id;
  throw new KinoraError(`The job ${job.id} has ended already, so there is nothing to cancel.`);
}

/** Queues again all that is not done of a job, and gives its id in full. */
export async function retryJob(farm: Farm, id: string): Promise<string> {
  const { job, standing } = await findJob(farm, id);
  checkVersion(job, standing.order);
  if (standing.state === 'done') {
    throw new KinoraError(`The job ${job.id} is done, so there is nothing to retry.`, {
      remedy: `Get it with: kinora jobs fetch ${job.id}`,
    });
  }
  await job.move(['failed', 'cancelled'], 'waiting');
  await job.log('Queued again.');
  await job.enqueue(standing.order, await job.unfinished(standing.order));
  return job.id;
}

/** Forgets the jobs whose keys have expired. Their tasks are dropped by the workers that take them. */
export async function sweepFarm(farm: Farm): Promise<void> {
  const { redis } = farm;
  const old = await redis.zrangebyscore(JOBS, 0, Date.now() - 1000 * KEPT_SECONDS);
  const exist = await answersTo(redis.pipeline(old.map((id) => ['exists', new FarmJob(farm, id).key()])));
  const expired = old.filter((_, i) => !exist[i]);
  if (expired.length > 0) await redis.zrem(JOBS, expired);
}
