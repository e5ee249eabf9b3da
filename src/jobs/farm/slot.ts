import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { KinoraError, type Problem } from '../../math/error.ts';
import { PACKAGE_ROOT } from '../installation.ts';
import type { Range } from '../segments/ranges.ts';
import type { Delivery } from './delivery.ts';

/** A segment to draw. */
export interface SlotTask {
  /** Only the first task of a process has it. */
  readonly delivery?: Delivery;
  readonly range: Range;
  /** A serialised `SharedState` for its first picture, or nothing. */
  readonly state: Uint8Array;
  /** The file to write. */
  readonly path: string;
}

/** What the process says of it. */
export type SlotNews =
  | { readonly done: number }
  | { readonly warning: Problem }
  | { readonly problem: Problem; readonly isFilms: boolean }
  | { readonly isWhole: true };

/** A mistake in the film, which every worker would meet again. */
export class FilmError extends KinoraError {}

/** A worker's end of one drawing process. */
export class Slot {
  /** The shipment that its process has open. */
  shipment?: string;
  /** The pictures done of the segment in hand. */
  done = 0;
  #child?: ChildProcess;

  /** Ends its process. A new one starts at once, unless the worker is stopping, so that it is warm for the next job. */
  reset({ isLast = false } = {}): void {
    this.#child?.kill('SIGKILL');
    [this.#child, this.shipment] = [undefined, undefined];
    if (isLast) return;
    // A film has no need of the farm's password.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('KINORA_FARM')));
    const child = fork(join(PACKAGE_ROOT, 'dist', 'slot.js'), {
      env,
      execArgv: [],
      serialization: 'advanced',
      // The last is for lifeline.ts.
      stdio: ['ignore', 2, 2, 'ipc', 'pipe'],
    });
    this.#child = child.on('error', () => {});
  }

  /** Whether its process has the shipment open. If it has another, or has died, a fresh one takes its place. */
  prepare(shipment: string): boolean {
    if (!this.#child?.connected || (this.shipment ?? shipment) !== shipment) this.reset();
    return this.shipment === shipment;
  }

  /** Draws a segment, and gives the film's new warnings. After a failure the slot must be reset. */
  draw(shipment: string, task: SlotTask, signal: AbortSignal): Promise<Problem[]> {
    signal.throwIfAborted();
    const child = this.#child as ChildProcess;
    const warnings: Problem[] = [];
    this.shipment = shipment;
    return new Promise<Problem[]>((settle, fail) => {
      signal.addEventListener('abort', () => fail(signal.reason));
      child.on('exit', (status, by) =>
        fail(new KinoraError(`The drawing process ended with ${by ?? `status ${status}`}.`)),
      );
      child.on('message', (news: SlotNews) => {
        if ('done' in news) this.done = news.done;
        else if ('warning' in news) warnings.push(news.warning);
        else if ('isWhole' in news) settle(warnings);
        else if ('problem' in news) {
          const { message, remedy, location } = news.problem;
          fail(new (news.isFilms ? FilmError : KinoraError)(message, { remedy, at: location }));
        }
      });
      child.send(task, (error) => error && fail(error));
    }).finally(() => child.removeAllListeners('exit').removeAllListeners('message'));
  }
}
