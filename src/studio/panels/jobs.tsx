import { Download, RotateCw, Server, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type FarmStatus, type JobDetails, type JobSummary, stateInWords } from '../../jobs/farm/status.ts';
import { problemOf } from '../../jobs/page/questions.ts';
import type { Problem } from '../../math/error.ts';
import { formatLocation } from '../../math/site.ts';
import { counted } from '../../math/words.ts';
import { Button } from '../parts/button.tsx';
import { Empty } from '../parts/empty.tsx';
import { request } from '../state/answers.ts';
import { complain, inform } from '../state/notices.ts';

const REFRESH_MILLISECONDS = 1500;

type Sight = (FarmStatus & { readonly farm: string; readonly chosen?: JobDetails }) | Problem | null;

const nameOf = (path: string): string => path.split(/[\\/]/).pop() ?? path;

/** Asks again and again, for as long as the panel is in front. */
function useFarm(id: string, changes: number): Sight | undefined {
  const [sight, setSight] = useState<Sight>();
  useEffect(() => {
    const leaving = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    const look = async (): Promise<void> => {
      const seen = await request('jobs', { id }, { signal: leaving.signal })
        .then((it) => it.json())
        .catch(problemOf);
      if (leaving.signal.aborted) return;
      setSight(seen);
      if (seen) timer = setTimeout(look, REFRESH_MILLISECONDS);
    };
    void look();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [id, changes]);
  return sight;
}

function Actions({ job, onChange }: { job: JobSummary; onChange(): void }): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const act = (action: string) => async (): Promise<void> => {
    setBusy(true);
    try {
      const { path } = await (await request(`jobs/${action}`, { id: job.id }, { method: 'POST' })).json();
      if (path) inform(`${path} is in the film's folder.`);
    } catch (thrown) {
      complain(thrown);
    }
    setBusy(false);
    onChange();
  };
  const { code, isHeld } = job;
  return (
    <>
      {(code === 0 || (isHeld && code === null)) && (
        <Button icon={Download} disabled={isBusy} onClick={act('fetch')}>
          Fetch
        </Button>
      )}
      {code === null && (
        <Button icon={X} onClick={act('cancel')}>
          Cancel
        </Button>
      )}
      {code !== null && code !== 0 && (
        <Button icon={RotateCw} disabled={isBusy} onClick={act('retry')}>
          Retry
        </Button>
      )}
    </>
  );
}

function Report({ job }: { job: JobDetails }): JSX.Element {
  const { problem, workers, log } = job;
  const place =
    problem?.location && `${formatLocation({ ...problem.location, file: nameOf(problem.location.file) })}: `;
  const crew = workers.map(({ name, segments, isBusy }) => `${name} (${segments} done${isBusy ? ', busy' : ''})`);
  const lines = log.map(({ time, text }) => `${new Date(time).toTimeString().slice(0, 8)}  ${text}`);
  return (
    <aside aria-label="Job">
      <h3>{`${nameOf(job.film)} to ${nameOf(job.output)}`}</h3>
      <p class="note">{`${job.id} · ${job.priority} priority · completion code ${job.code ?? 'to come'}`}</p>
      {problem && <p role="alert">{`${place ?? ''}${problem.message} ${problem.remedy ?? ''}`}</p>}
      {crew.length > 0 && <p class="note">{`Workers: ${crew.join(', ')}`}</p>}
      <pre>{lines.reverse().join('\n')}</pre>
    </aside>
  );
}

/** The jobs of the studio's farm. */
export function JobsPanel(): JSX.Element | null {
  const [[id, setId], [changes, setChanges]] = [useState(''), useState(0)];
  const sight = useFarm(id, changes);
  if (sight === undefined) return null;
  if (sight === null)
    return <Empty icon={Server}>To watch a farm here, start the studio with --farm redis://HOST:PORT.</Empty>;
  if ('message' in sight) return <Empty icon={Server}>{`${sight.message} ${sight.remedy ?? ''}`}</Empty>;
  const { jobs, workers, farm, chosen } = sight;
  const threads = workers.reduce((sum, worker) => sum + worker.threads, 0);
  const crew = `${farm} has ${counted(workers.length, 'worker')}${threads ? `, with ${counted(threads, 'thread')}` : ''}.`;
  if (jobs.length === 0) return <Empty icon={Server}>{`${crew} Send it a job with kinora render --farm.`}</Empty>;
  return (
    <div class="jobs">
      <div>
        <ul>
          {jobs.map((job) => (
            <li key={job.id} class={job.state} aria-current={job.id === id}>
              <button
                type="button"
                title="Show its workers and its log"
                onClick={() => setId(job.id === id ? '' : job.id)}
              >
                <span class="name">{nameOf(job.output)}</span>
                <span class="state">{stateInWords(job)}</span>
                <progress aria-label="Progress" value={job.done} max={job.total} />
                <span class="note">{`${job.done}/${job.total} ${job.unit}`}</span>
              </button>
              <span class="actions">
                <Actions job={job} onChange={() => setChanges((count) => count + 1)} />
              </span>
            </li>
          ))}
        </ul>
        <p class="note">{crew}</p>
      </div>
      {chosen && <Report job={chosen} />}
    </div>
  );
}
