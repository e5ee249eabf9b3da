// trace(). Compiled code works on four points at a time, and a ray tracer wants many rays at once. So a batch is run
// with black for each ray that has no answer yet, those are traced together, and it is run again. Rays are plain
// floats: as objects they cost more than tracing them did.
import * as vec from '../../math/vec3.ts';
import { BATCH, RAY_FLOATS } from '../../scene/shaders.ts';
import { GlobalPlane, planeAt } from '../layout.ts';
import { SHADER_LIMITS } from '../limits.ts';
import { errorAt } from '../syntax/tokens.ts';
import type { Asking } from './asking.ts';
import type { Job } from './job.ts';

/** A ray that has been traced, in the current space. */
export interface Ray {
  readonly origin: vec.Vec3;
  readonly direction: vec.Vec3;
  readonly distance: number;
  color: vec.Vec3;
}

// The floats of a ray's record. Its origin and direction come first, as the shader gave them.
const [DIRECTION, COLOR, WEIGHT, GROUP, RECORD] = [3, 6, 9, 10, 11];
/** A point's rays are weighed in this many groups at most, since each takes a run of the shader. */
const GROUPS = 4;
const [P, CI] = [planeAt(GlobalPlane.P) / 4, planeAt(GlobalPlane.Ci) / 4];

const laneOf = (record: number): number => (record / RECORD) % BATCH;

export class Rays {
  readonly #job: Job;
  /** The first ray of each lane, then the second of each, and so on. */
  #records = new Float32Array(0);
  /** For each lane: how many records it has, how many rays it has sent in this run, and how many of those wait. */
  readonly #known = new Int32Array(BATCH);
  readonly #sent = new Int32Array(BATCH);
  readonly #unanswered = new Int32Array(BATCH);
  readonly #waiting: number[] = [];
  readonly #given = new Float32Array(COLOR);
  readonly #unlit = new Float32Array(3 * BATCH);
  #packed = new Float32Array(0);
  #isOpen = true;

  constructor(job: Job) {
    this.#job = job;
  }

  get isWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  /** The lanes hold other points now. */
  forget(): void {
    if (this.#records.length === 0) return;
    this.#known.fill(0);
    this.#unanswered.fill(0);
    this.#waiting.length = 0;
  }

  /** Before each run. Unless it `isOpen`, a ray that is new stays black, and is never traced. */
  rewind(isOpen: boolean): void {
    this.#isOpen = isOpen;
    if (this.#records.length > 0) this.#sent.fill(0);
  }

  /** `direction` and `origin` are places among the question's floats. With no origin, rays start at P. */
  answer(asking: Asking, direction: number, origin?: number): void {
    const { stride, batch, setup, liveLanes, machine } = this.#job;
    if (!batch?.trace) {
      asking.answerAll(setup.background);
      return;
    }
    const given = this.#given;
    for (let lane = 0, own = asking.firstLane; lane < 4; lane += stride, own += stride) {
      for (let k = 0; k < 3; k++) {
        given[k] = origin === undefined ? machine.floats[P + k * BATCH + own] : asking.float(origin + k, lane);
        given[DIRECTION + k] = asking.float(direction + k, lane);
      }
      const at = asking.isAsking(lane) && own < liveLanes ? this.#recordFor(asking, own) : -1;
      for (let k = 0; k < 3; k++)
        for (let i = lane; i < lane + stride; i++) asking.answer(k, i, at < 0 ? 0 : this.#records[at + COLOR + k]);
    }
  }

  /** The record of the ray that was just given, or -1 if it is not to have one. */
  #recordFor({ binding, question }: Asking, lane: number): number {
    const given = this.#given;
    const speed = given[3] * given[3] + given[4] * given[4] + given[5] * given[5];
    if (!(speed > 0) || !Number.isFinite(speed + given[0] + given[1] + given[2])) return -1;
    const index = this.#sent[lane]++;
    if (index >= SHADER_LIMITS.raysPerPoint) {
      const message = `The shader "${binding.code.name}" traces more than ${SHADER_LIMITS.raysPerPoint} rays from one point.`;
      throw errorAt(question.at, message, 'Check that the loop around it ends.');
    }
    const at = (index * BATCH + lane) * RECORD;
    let isKnown = index < this.#known[lane];
    for (let k = 0; isKnown && k < COLOR; k++) isKnown = this.#records[at + k] === given[k];
    if (isKnown || !this.#isOpen) return isKnown ? at : -1;
    if (at >= this.#records.length) {
      const larger = new Float32Array(2 * (index + 1) * BATCH * RECORD);
      larger.set(this.#records);
      this.#records = larger;
    }
    const records = this.#records;
    for (let k = 0; k < COLOR; k++) records[at + k] = given[k];
    this.#paint(at, 0);
    records[at + WEIGHT] = 1;
    records[at + GROUP] = this.#unanswered[lane]++ % GROUPS;
    this.#known[lane] = Math.max(this.#known[lane], index + 1);
    this.#waiting.push(at);
    return at;
  }

  #paint(at: number, grey: number): void {
    for (let k = 0; k < 3; k++) this.#records[at + COLOR + k] = grey;
  }

  /**
   * Finds what each waiting ray counts for, by running the shader again with white for it. Faint ones can then be left
   * out, which keeps glass from doubling the rays at each surface. A point's only ray is taken to count in full.
   */
  weigh(run: () => void): void {
    const [records, unlit, unanswered, { machine }] = [this.#records, this.#unlit, this.#unanswered, this.#job];
    const forks = this.#waiting.filter((at) => unanswered[laneOf(at)] > 1);
    if (forks.length > 0) unlit.set(machine.floats.subarray(CI, CI + 3 * BATCH));
    for (let group = 0; group < GROUPS; group++) {
      const members = forks.filter((at) => records[at + GROUP] === group);
      if (members.length === 0) return;
      for (const at of members) this.#paint(at, 1);
      this.rewind(false);
      run();
      for (const at of members) {
        let most = 0;
        for (let i = laneOf(at); i < 3 * BATCH; i += BATCH)
          most = Math.max(most, Math.abs(machine.floats[CI + i] - unlit[i]));
        records[at + WEIGHT] = Math.min(1, most);
        this.#paint(at, 0);
      }
    }
  }

  /** Traces the rays that wait. */
  trace(): void {
    const { batch, view, programs } = this.#job;
    const [records, waiting] = [this.#records, this.#waiting];
    const seen = batch?.trace?.(this.#pack(), waiting.length) as Float32Array;
    for (let i = 0; i < waiting.length; i++)
      for (let k = 0; k < 3; k++) records[waiting[i] + COLOR + k] = seen[4 * i + k];
    for (const [volume, isInterior] of [
      [programs.interior, true],
      [programs.exterior, false],
    ] as const) {
      if (!volume) continue;
      const crossing = waiting.flatMap((at, i) => {
        const [origin, way, color] = [0, 1, 2].map((part) => vec.read(records.subarray(at, at + RECORD), part));
        const goesIn = vec.dot(way, this.#job.triple(GlobalPlane.Ng, laneOf(at))) < 0;
        const distance = seen[4 * i + 3] * view.scale;
        return goesIn === isInterior ? [{ at, origin, direction: vec.normalize(way), distance, color }] : [];
      });
      view.attenuate(volume, this.#job, crossing);
      for (const { at, color } of crossing) records.set(color, at + COLOR);
    }
    waiting.length = 0;
    this.#unanswered.fill(0);
  }

  /** The waiting rays, as `Batch.trace` takes them. */
  #pack(): Float32Array {
    const [records, waiting, { points, view }] = [this.#records, this.#waiting, this.#job];
    const m = view.toRenderer;
    if (this.#packed.length < RAY_FLOATS * waiting.length)
      this.#packed = new Float32Array(2 * RAY_FLOATS * waiting.length);
    const packed = this.#packed;
    for (let i = 0, to = 0; i < waiting.length; i++, to += RAY_FLOATS) {
      const at = waiting[i];
      const way = at + DIRECTION;
      const shorten = view.scale / Math.sqrt(records[way] ** 2 + records[way + 1] ** 2 + records[way + 2] ** 2);
      packed[to] = points[laneOf(at)];
      for (let k = 0; k < 3; k++) {
        packed[to + 1 + k] = m[k] * records[at] + m[4 + k] * records[at + 1] + m[8 + k] * records[at + 2] + m[12 + k];
        packed[to + 4 + k] =
          (m[k] * records[way] + m[4 + k] * records[way + 1] + m[8 + k] * records[way + 2]) * shorten;
      }
      packed[to + 7] = records[at + WEIGHT];
    }
    return packed;
  }
}
