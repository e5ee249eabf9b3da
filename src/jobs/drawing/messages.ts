// What passes between the thread that leads a job and those that draw for it.
import type { Problem } from '../../math/error.ts';
import type { SharedState } from '../../scene/take.ts';
import type { Recipe } from '../open-film.ts';
import type { Canvas, Shot } from './painter.ts';

/** A drawing thread's `workerData`. */
export interface Commission {
  readonly recipe: Recipe;
  readonly canvas: Canvas;
}

export interface Task {
  readonly shot: Shot;
  /** From the leading take, less the facts that this thread was sent before. */
  readonly state: SharedState;
  /** The memory of an earlier picture, to be used again. */
  readonly spare?: ArrayBuffer;
  /** The leader still has this thread's last picture, so one that is the same need not be sent. */
  readonly hasLast?: boolean;
}

export interface Failure extends Problem {
  readonly stack?: string;
}

export interface Printed {
  readonly stream: 'stdout' | 'stderr';
  readonly text: string | Uint8Array;
}

/** One for each task, in their order. If the picture `isHeld`, its bytes are only the spare, coming back. */
export interface Reply {
  readonly outcome:
    | { readonly bytes: Uint8Array<ArrayBuffer>; readonly seconds: number; readonly isHeld?: boolean }
    | { readonly failure: Failure };
  /** Those that are new to the thread. */
  readonly warnings: readonly Problem[];
  /** What the thread had to find out about the whole film, which spares the leader and later threads the same work. */
  readonly facts?: readonly (readonly [string, unknown])[];
  /** What the film printed while this picture was worked out. */
  readonly printed: readonly Printed[];
}
