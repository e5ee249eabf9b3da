import { type Answer, type Ask, problemOf } from '../../jobs/page/questions.ts';
import { KinoraError, type Problem } from '../../math/error.ts';
import { FrameReceiver } from './frame-post.ts';
import type { FromWorker, TakeInfo, Tasks, ToWorker } from './messages.ts';

/** Why a task was never finished: its worker was stopped. */
export class Stopped extends KinoraError {}

/** A problem as an error, whose place is not taken from this thread's stack. */
export function errorOf({ message, remedy, location, ...more }: Problem, Kind = KinoraError): KinoraError {
  return Object.assign(new Kind(message, { remedy }), { location, ...more });
}

/** One worker, and the tasks that it has yet to finish. */
export class Channel {
  readonly frames = new FrameReceiver();
  readonly #worker: Worker;
  readonly #waiting = new Map<number, { done(answer: Answer): void; fail(error: Error): void }>();
  /** Tasks that were given before the worker listened. */
  #early: ToWorker[] | undefined = [];
  #count = 0;
  #heardAt = performance.now();
  #end?: Problem;

  constructor(worker: Worker, ask: Ask, onInfo: (info: TakeInfo) => void) {
    this.#worker = worker;
    worker.onerror = ({ message }) => {
      if (this.#early) this.stop({ message: `The film's worker could not start. ${message ?? ''}`.trim() });
    };
    worker.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
      this.#heardAt = performance.now();
      if (data.type === 'ready') {
        for (const task of this.#early ?? []) worker.postMessage(task);
        this.#early = undefined;
      } else if (data.type === 'question') {
        const answer = await ask(data.question).catch((thrown) => ({
          problem: { message: problemOf(thrown).message },
        }));
        worker.postMessage({ type: 'answer', id: data.id, answer } satisfies ToWorker);
      } else {
        if (data.info) onInfo(data.info);
        this.#waiting.get(data.id)?.done(data.answer);
        this.#waiting.delete(data.id);
      }
    };
  }

  get isStopped(): boolean {
    return this.#end !== undefined;
  }

  /** The number of the task that it was given last. */
  get latest(): number {
    return this.#count;
  }

  /** Whether a task still waits for an earlier one to finish. */
  isQueued(id: number): boolean {
    return this.#waiting.has(id - 1);
  }

  /** For how many seconds it has had work, and said nothing. */
  get silence(): number {
    return this.#waiting.size > 0 && !this.#early ? (performance.now() - this.#heardAt) / 1000 : 0;
  }

  run<Name extends keyof Tasks>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (this.#end) return Promise.reject(errorOf(this.#end, Stopped));
    if (this.#waiting.size === 0) this.#heardAt = performance.now();
    return new Promise((resolve, fail) => {
      const task: ToWorker = { type: 'task', id: ++this.#count, name, args };
      if (this.#early) this.#early.push(task);
      else this.#worker.postMessage(task);
      const done = (answer: Answer): void =>
        'value' in answer ? resolve(answer.value as never) : fail(errorOf(answer.problem));
      this.#waiting.set(task.id, { done, fail });
    });
  }

  /** Ends the worker, whatever it is doing. Its tasks, and any later ones, fail for the reason given. */
  stop(reason: Problem): void {
    this.#end ??= reason;
    this.#worker.terminate();
    for (const { fail } of this.#waiting.values()) fail(errorOf(reason, Stopped));
    this.#waiting.clear();
  }
}
