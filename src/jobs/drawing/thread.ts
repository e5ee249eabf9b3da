import { Worker } from 'node:worker_threads';
import { asKinoraError } from '../../math/error.ts';
import type { SharedState } from '../../scene/take.ts';
import type { Commission, Failure, Reply, Task } from './messages.ts';

/** Left alone, V8 doubles the room for new objects a minute into a long film, for no gain in speed. */
const LIMITS = { maxYoungGenerationSizeMb: 24 };

function deathBy(error: Error): Failure {
  if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') {
    return {
      message: 'A drawing thread ran out of memory.',
      remedy: 'Make the scene lighter, or allow more with NODE_OPTIONS=--max-old-space-size=8192.',
    };
  }
  const { message, remedy, location } = asKinoraError(error);
  return { message, remedy, location, stack: error.stack };
}

/** The leader's end of a drawing thread. Every task gets a reply, even if the thread dies. */
export class DrawingThread {
  readonly #worker: Worker;
  readonly #waiting: ((reply: Reply) => void)[] = [];
  readonly #factsSent = new Set<string>();
  #death?: Failure;

  constructor(program: string, commission: Commission) {
    // Flags such as --input-type or --watch describe the program that called `render`, and would stop a thread.
    this.#worker = new Worker(program, { workerData: commission, execArgv: [], resourceLimits: LIMITS })
      .on('message', (reply: Reply) => this.#waiting.shift()?.(reply))
      .on('error', (error) => this.#die(deathBy(error)))
      .on('exit', (status) =>
        this.#die({
          message: `A drawing thread ended before its work was done, with status ${status}.`,
          remedy: 'See that the film does not call process.exit().',
        }),
      );
  }

  /** The tasks that it has yet to answer. */
  get load(): number {
    return this.#waiting.length;
  }

  draw({ shot, state, spare, hasLast }: Task): Promise<Reply> {
    return new Promise((answer) => {
      this.#waiting.push(answer);
      if (this.#death) this.#die(this.#death);
      else
        this.#worker.postMessage(
          { shot, state: this.#news(state), spare, hasLast } satisfies Task,
          spare ? [spare] : [],
        );
    });
  }

  /** Ends it at once, even in the middle of a picture. */
  async stop(): Promise<void> {
    await this.#worker.terminate();
  }

  #news({ facts, ...state }: SharedState): SharedState {
    const unsent = [...facts].filter(([name]) => !this.#factsSent.has(name));
    for (const [name] of unsent) this.#factsSent.add(name);
    return { ...state, facts: new Map(unsent) };
  }

  #die(failure: Failure): void {
    this.#death ??= failure;
    for (const answer of this.#waiting.splice(0))
      answer({ outcome: { failure: this.#death }, warnings: [], printed: [] });
  }
}
