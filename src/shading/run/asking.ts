// A question from compiled code, about four lanes.
import type { Vec3 } from '../../math/vec3.ts';
import { ANSWER, QUESTION } from '../layout.ts';
import type { Question } from '../program.ts';
import { stringOfNumber } from '../strings.ts';
import type { Binding } from './binding.ts';
import type { Job } from './job.ts';

export type Service = (asking: Asking) => void;
export type Services = Readonly<Record<string, Service>>;

export class Asking {
  readonly job: Job;
  readonly binding: Binding;
  readonly question: Question;
  /** The first of its lanes, among those of the batch. */
  readonly firstLane: number;
  /** In an illuminance loop, an address within the record of the light. */
  readonly record: number;

  constructor(job: Job, binding: Binding, question: Question, group: number, record: number) {
    this.job = job;
    this.binding = binding;
    this.question = question;
    this.firstLane = group / 4;
    this.record = record;
  }

  isAsking(lane: number): boolean {
    return this.job.machine.integers[QUESTION / 4 + lane] !== 0;
  }

  /** The first lane that asks, which speaks for all about what is uniform. */
  get speaker(): number {
    for (let lane = 0; lane < 3; lane++) if (this.isAsking(lane)) return lane;
    return 3;
  }

  /** One float of the arguments, counting through them all. */
  float(index: number, lane: number): number {
    return this.job.machine.floats[QUESTION / 4 + 4 + 4 * index + lane];
  }

  triple(index: number, lane: number): Vec3 {
    return [this.float(index, lane), this.float(index + 1, lane), this.float(index + 2, lane)];
  }

  text(index: number, lane: number = this.speaker): string {
    return stringOfNumber(this.float(index, lane));
  }

  answer(index: number, lane: number, value: number): void {
    this.job.machine.floats[ANSWER / 4 + 4 * index + lane] = value;
  }

  /** The same floats for every lane. */
  answerAll(values: ArrayLike<number>): void {
    for (let i = 0; i < 4 * values.length; i++) this.answer(i >> 2, i & 3, values[i >> 2]);
  }
}
