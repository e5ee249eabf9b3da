// Bookkeeping for the caches of signals. It says when a remembered value may be used again; it is no part of any
// scene, and no value depends on it.

interface Evaluation {
  /** How many times any signal has been read. A function during which it grew depends on signals. */
  reads: number;
  /** Changes with any score, and inside a trial. A value is reused only in the context that it was computed in. */
  context: number;
  /** Changes with any score, but not inside a trial. */
  revision: number;
  /** Changes with any score, but not with live input. */
  edition: number;
  /** The earliest time ahead at which a signal that was read jumps or bends. An integrator resets it, then reads it. */
  nextBreak: number;
  /** The latest time of the take at which an input would change what was read. A simulation resets it likewise. */
  reach: number;
  /** How many simulations are in the middle of a step. */
  steps: number;
}

export const evaluation: Evaluation = {
  reads: 0,
  context: 0,
  revision: 0,
  edition: 0,
  nextBreak: Infinity,
  reach: -Infinity,
  steps: 0,
};

let latestContext = 0;

export function forgetRememberedValues(): void {
  evaluation.context = ++latestContext;
  evaluation.revision++;
}

/** Runs `work` while signals give provisional values, as inside an ODE step, so that none is remembered outside. */
export function inTrial<T>(work: () => T): T {
  const outer = evaluation.context;
  evaluation.context = ++latestContext;
  try {
    return work();
  } finally {
    evaluation.context = outer;
  }
}

/** Runs `work` that is done once and kept. It reads other times, whose breaks say nothing of the one being read. */
export function aside<T>(work: () => T): T {
  const { nextBreak } = evaluation;
  try {
    return work();
  } finally {
    evaluation.nextBreak = nextBreak;
  }
}

/** A result with what working it out noted, so that using it again can note the same. */
export interface Noted<T> {
  readonly value: T;
  readonly nextBreak: number;
  readonly reach: number;
}

/** Runs `work` without passing on what it notes. `heed` does that. */
export function noting<T>(work: () => T): Noted<T> {
  const { nextBreak, reach } = evaluation;
  [evaluation.nextBreak, evaluation.reach] = [Infinity, -Infinity];
  try {
    return { value: work(), nextBreak: evaluation.nextBreak, reach: evaluation.reach };
  } finally {
    [evaluation.nextBreak, evaluation.reach] = [nextBreak, reach];
  }
}

export function heed<T>({ value, nextBreak, reach }: Noted<T>): T {
  noteBreak(nextBreak);
  noteReach(reach);
  return value;
}

/** Tells whoever simulates that what it has read depends on the inputs up to a time of the take. */
export function noteReach(time: number): void {
  if (time > evaluation.reach) evaluation.reach = time;
}

/** Tells whoever integrates the signal being read that it is smooth only until `time`. */
export function noteBreak(time: number): void {
  if (time < evaluation.nextBreak) evaluation.nextBreak = time;
}
