// What the parts of `kinora jobs` print.
import { basename } from 'node:path';
import { Farm } from '../../jobs/farm/connection.ts';
import { cancelJob, listJobs, retryJob, showJob } from '../../jobs/farm/manage.ts';
import { type FarmStatus, type JobDetails, type JobSummary, stateInWords } from '../../jobs/farm/status.ts';
import { formatLocation } from '../../math/site.ts';
import { shownPath } from '../../output/paths.ts';
import { spellDuration } from '../progress.ts';
import { listeners } from '../rendering.ts';
import { harmless } from '../report.ts';
import { print, say, showStatus } from '../terminal.ts';

interface Flags {
  readonly farm?: string | true;
  readonly json?: boolean;
  readonly output?: string;
}

function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  return rows.map((row) =>
    row
      .map((cell, column) => String(cell).padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

function tell({ json }: Flags, result: unknown, lines: readonly string[]): void {
  print(`${json ? JSON.stringify(result) : harmless(lines.join('\n'))}\n`);
}

const progressOf = ({ done, total, unit }: JobSummary): string => `${done}/${total} ${unit}`;
const ageOf = ({ submitted }: JobSummary): string =>
  `${spellDuration(Math.max(0, Date.now() - Date.parse(submitted)) / 1000)} ago`;

function listing({ jobs, workers }: FarmStatus): string[] {
  const jobRows = jobs.map((it) => [
    it.id,
    stateInWords(it),
    progressOf(it),
    it.code ?? '',
    it.priority,
    ageOf(it),
    basename(it.output),
  ]);
  const workerRows = workers.map(({ name, kinora, threads, doing, isFailing }) => [
    name,
    kinora,
    `${doing.length}/${threads}`,
    isFailing ? 'its last segment failed' : '',
  ]);
  return [
    ...(jobs.length > 0
      ? table([['JOB', 'STATE', 'PROGRESS', 'CODE', 'PRIORITY', 'SENT', 'OUTPUT'], ...jobRows])
      : ['No jobs.']),
    '',
    ...(workers.length > 0 ? table([['WORKER', 'KINORA', 'BUSY', ''], ...workerRows]) : ['No workers.']),
  ];
}

function report(job: JobDetails): string[] {
  const { problem, workers, log } = job;
  const place =
    problem?.location && `${formatLocation({ ...problem.location, file: shownPath(problem.location.file) })}: `;
  const crew = workers.map(({ name, segments, isBusy }) => `${name} (${segments} done${isBusy ? ', busy' : ''})`);
  const facts = table([
    ['Job', job.id],
    ['State', stateInWords(job) === 'held' ? 'held, until what is done of it is fetched' : job.state],
    ['Completion code', job.code ?? 'none yet'],
    ...(problem ? [['Error', `${place ?? ''}${problem.message} ${problem.remedy ?? ''}`]] : []),
    ['Progress', progressOf(job)],
    ['Film', shownPath(job.film)],
    ['Output', shownPath(job.output)],
    ['Priority', job.priority],
    ['Sent', `${ageOf(job)}, by Kinora ${job.kinora}`],
    ['In Redis', `${(job.heldBytes / 2 ** 20).toFixed(1)} MB`],
    ['Workers', crew.join(', ') || 'none yet'],
  ]);
  return [...facts, '', ...log.map(({ time, text }) => `${new Date(time).toTimeString().slice(0, 8)}  ${text}`)];
}

export async function list(flags: Flags): Promise<void> {
  const status = await Farm.use(flags.farm, listJobs);
  tell(flags, status, listing(status));
}

export async function show(id: string, flags: Flags): Promise<void> {
  const job = await Farm.use(flags.farm, (farm) => showJob(farm, id));
  tell(flags, job, report(job));
}

export async function cancel(id: string, flags: Flags): Promise<void> {
  const job = await Farm.use(flags.farm, (farm) => cancelJob(farm, id));
  tell(flags, { job }, [`Cancelled ${job}.`]);
}

export async function retry(id: string, flags: Flags): Promise<void> {
  const job = await Farm.use(flags.farm, (farm) => retryJob(farm, id));
  tell(flags, { job }, [`Queued ${job} again.`]);
}

export async function fetch(id: string, { farm, output, json }: Flags): Promise<void> {
  const { fetchJob } = await import('../../jobs/farm/fetch.ts');
  const result = await fetchJob(id, { farm, output, ...listeners() }).finally(() => showStatus(''));
  if (json) print(`${JSON.stringify(result)}\n`);
  else say(`Wrote ${shownPath(result.output)}`);
}
