import type { Site } from '../../math/site.ts';

/** Something that happens when a quantity falls below zero. */
export interface SystemEvent {
  level(t: number, y: Float64Array): number;
  /** Overwrites the state. Without it, the solution stops there. */
  readonly change?: (t: number, y: Float64Array) => void;
}

/** A system of first-order differential equations. */
export interface OdeSystem {
  readonly size: number;
  /** Before this time it stands at its first state. */
  readonly start: number;
  readonly site: Site;
  readonly events?: readonly SystemEvent[];
  initial(out: Float64Array): void;
  rate(t: number, y: Float64Array, out: Float64Array): void;
  /** Called at each cue. It may overwrite the state. */
  restart?(t: number, y: Float64Array): void;
  /** Called after each step. It may overwrite numbers whose rate is 0. */
  settle?(t: number, y: Float64Array): void;
  /** What a message calls one number of the state. */
  nameOf(index: number): string;
}

export const METHODS = ['auto', 'explicit', 'stiff'] as const;

/** How closely, and by what method, a system is solved. */
export interface Accuracy {
  /** The error allowed in each step, as a share of the largest that each number has been. 1e-10 unless given. */
  readonly tolerance?: number;
  /** `'auto'`, the default, is explicit until the system turns out to be stiff. */
  readonly method?: (typeof METHODS)[number];
  /** In seconds. Unless given, 1/16 s, or 1/64 of the time since the start if that is more. */
  readonly longestStep?: number;
}

/** One try at a step, which a method fills in. */
export interface Trial {
  readonly t: number;
  readonly h: number;
  readonly y: Float64Array;
  /** At its start. */
  readonly rate: Float64Array;
  /** A typical size of each number. */
  readonly sizes: Float64Array;
  readonly tolerance: number;
  /** Fills `out`, with NaN if it cannot. */
  rateAt(t: number, y: Float64Array, out: Float64Array): void;
  readonly end: Float64Array;
  readonly error: Float64Array;
}

export interface Method {
  /** Its error estimate goes as this power of the step. */
  readonly order: number;
  /** How much more than the tolerance its estimate may be, since the result is of a higher order. */
  readonly slack: number;
  /** Fills in the trial's end and error, with NaN if it fails. */
  attempt(trial: Trial): void;
  /** The terms of the `Span` of the last attempt. */
  writeTerms(trial: Trial, terms: Float64Array): void;
  /** The last step times the fastest rate of decay. */
  stiffness(trial: Trial): number;
}
