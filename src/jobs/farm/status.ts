// What a farm says of its jobs and workers, as plain data: `kinora jobs --json` prints it, and the studio shows it.
import type { Problem } from '../../math/error.ts';

export type JobState = 'waiting' | 'running' | 'done' | 'failed' | 'cancelled';

/** The exit status of a render that ended so. */
export const COMPLETION_CODES: Partial<Record<JobState, number>> = { done: 0, failed: 1, cancelled: 130 };

/** A job, in a list. */
export interface JobSummary {
  readonly id: string;
  readonly state: JobState;
  /** Null until it has ended. */
  readonly code: number | null;
  /** The paths on the machine that sent it. */
  readonly film: string;
  readonly output: string;
  readonly priority: string;
  readonly done: number;
  readonly total: number;
  readonly unit: 'frames' | 'tiles';
  /** The version of Kinora that sent it. */
  readonly kinora: string;
  /** In ISO 8601. */
  readonly submitted: string;
  /** What waits in Redis to be fetched, and whether that is so much that the workers have paused. */
  readonly heldBytes: number;
  readonly isHeld: boolean;
  readonly problem?: Problem;
}

/** A job, in full. */
export interface JobDetails extends JobSummary {
  /** Each worker that has drawn some of it or is doing so, with the segments that it has finished. */
  readonly workers: readonly { readonly name: string; readonly segments: number; readonly isBusy: boolean }[];
  readonly log: readonly { readonly time: string; readonly text: string }[];
}

/** A worker that is alive. */
export interface WorkerStatus {
  readonly name: string;
  readonly kinora: string;
  readonly node: string;
  readonly threads: number;
  /** Whether its last segment failed, other than by an error in the film. */
  readonly isFailing: boolean;
  /** The segments in hand, with the pictures done of each. */
  readonly doing: readonly { readonly job: string; readonly index: number; readonly done: number }[];
}

/** A farm at a glance. */
export interface FarmStatus {
  readonly jobs: readonly JobSummary[];
  readonly workers: readonly WorkerStatus[];
}

/** What a job's state is called where people read it. */
export function stateInWords({ state, isHeld }: JobSummary): string {
  return isHeld && state === 'running' ? 'held' : state;
}
