import { checkFunction } from '../../math/check.ts';
import { callSite, type Site } from '../../math/site.ts';
import { Log } from '../../time/log.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Signal } from '../../time/signal.ts';
import type { Run } from '../run.ts';

/** Events that wait until a handler reads them, the oldest first. */
export class Queue<T> {
  readonly #events: () => readonly { readonly value: { readonly event?: T } }[];
  #taken: number;

  /** @internal */
  constructor(events: () => readonly { readonly value: { readonly event?: T } }[]) {
    this.#events = events;
    this.#taken = events().length;
  }

  /** How many are waiting. */
  get length(): number {
    return this.#events().length - this.#taken;
  }

  /** Takes the oldest, if there is one. */
  take(): T | undefined {
    return this.length > 0 ? this.#events()[this.#taken++].value.event : undefined;
  }

  /** Takes all of them. */
  drain(): T[] {
    return Array.from({ length: this.length }, () => this.take() as T);
  }
}

/** Things that happen at separate times. They can be handled as they come, queued, or read as signals. */
export class Events<T> {
  /** How many there have been. */
  readonly count: Signal<number>;
  /** The latest, if there has been one. */
  readonly last: Signal<T | undefined>;
  /** All so far, the oldest first. */
  readonly history: Signal<readonly T[]>;
  readonly #run: Run;
  readonly #log: Log<{ readonly event?: T; readonly count: number }>;
  readonly #handlers: { readonly handler: (event: T) => void; readonly site: Site }[] = [];

  /** @internal */
  constructor(run: Run) {
    const log = new Log<{ readonly event?: T; readonly count: number }>(run.timeline, { count: 0 });
    const upTo = reuseLast((last: readonly unknown[]): T[] =>
      log.lines.slice(0, last[1] as number).map(({ value }) => value.event as T),
    );
    this.#run = run;
    this.#log = log;
    this.count = log.map(({ count }) => count);
    this.last = log.map(({ event }) => event);
    this.history = log.map(({ count }) => upTo([run.timeline.score.revision, count]));
  }

  /**
   * Calls `handler` for each. While it runs, the stage's `now` is the event's time, and it can add, remove, play,
   * assert and retract as the build function can.
   */
  on(handler: (event: T) => void): this {
    this.#handlers.push({ handler: checkFunction('on: its argument', handler), site: callSite() });
    this.#run.production.desk.hasHandlers = true;
    return this;
  }

  /** Keeps the events from now on, for another event's handler to read. */
  queue(): Queue<T> {
    return new Queue(() => this.#log.lines);
  }

  /** @internal */
  get isHandled(): boolean {
    return this.#handlers.length > 0;
  }

  /** @internal */
  emit(event: T): void {
    const { desk } = this.#run.production;
    this.#log.write(desk.timeIn(this.#run), { event, count: this.#log.lines.length + 1 });
    for (const { handler, site } of [...this.#handlers]) desk.handle(this.#run, site, () => handler(event));
  }
}
