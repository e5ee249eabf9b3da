// trace(). Compiled code works on four points at a time, and a ray tracer wants many rays at once. So a batch is run
// with black for each ray that has no answer yet, those are traced together, and it is run again.
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import { BATCH } from '../../scene/shaders.ts';
import { GlobalPlane } from '../layout.ts';
import { SHADER_LIMITS } from '../limits.ts';
import { errorAt } from '../syntax/tokens.ts';
import type { Asking } from './asking.ts';
import type { Job } from './job.ts';

/** In the current space. */
export interface Ray {
  readonly lane: number;
  readonly origin: vec.Vec3;
  readonly direction: vec.Vec3;
  color: vec.Vec3;
  distance: number;
}

export class Rays {
  readonly #job: Job;
  /** For each lane, the rays that it has sent, in order, and how many it has sent in this run. */
  #sent: Ray[][] = [];
  readonly #counts = new Int32Array(BATCH);
  #waiting: Ray[] = [];

  constructor(job: Job) {
    this.#job = job;
  }

  forget(): void {
    if (this.#sent.length === 0) return;
    this.#sent = [];
    this.#waiting = [];
    this.#counts.fill(0);
  }

  /** `rayOf` gives a lane's origin and direction. */
  answer(asking: Asking, rayOf: (lane: number) => readonly number[]): void {
    const { stride, batch, setup, liveLanes } = this.#job;
    if (!batch?.trace) {
      asking.answerAll(setup.background);
      return;
    }
    for (let lane = 0; lane < 4; lane += stride) {
      const isLive = asking.isAsking(lane) && asking.firstLane + lane < liveLanes;
      const color = isLive ? this.#colorOf(asking, asking.firstLane + lane, rayOf(lane)) : vec.ZERO;
      for (let i = 0; i < 3 * stride; i++) asking.answer(i % 3, lane + Math.floor(i / 3), color[i % 3]);
    }
  }

  #colorOf({ binding, question }: Asking, lane: number, given: readonly number[]): vec.Vec3 {
    const [origin, way] = [vec.read(given, 0), vec.read(given, 1)];
    if (!given.every(Number.isFinite) || vec.length(way) === 0) return vec.ZERO;
    const direction = vec.normalize(way);
    const index = this.#counts[lane]++;
    if (index >= SHADER_LIMITS.raysPerPoint) {
      const message = `The shader "${binding.code.name}" traces more than ${SHADER_LIMITS.raysPerPoint} rays from one point.`;
      throw errorAt(question.at, message, 'Check that the loop around it ends.');
    }
    this.#sent[lane] ??= [];
    const known = this.#sent[lane][index];
    if (known && vec.distance(known.origin, origin) + vec.distance(known.direction, direction) === 0)
      return known.color;
    this.#sent[lane][index] = { lane, origin, direction, color: vec.ZERO, distance: Infinity };
    this.#waiting.push(this.#sent[lane][index]);
    return vec.ZERO;
  }

  /** Traces the rays that the last run asked for, and tells whether there were any. */
  trace(): boolean {
    const job = this.#job;
    const { batch, view, programs } = job;
    const rays = this.#waiting;
    if (rays.length === 0 || !batch?.trace) return false;
    const { toRenderer } = view;
    const packed = new Float32Array(7 * rays.length);
    for (const [i, { lane, origin, direction }] of rays.entries()) {
      const way = vec.normalize(mat.transformDirection(toRenderer, direction));
      packed.set([job.points[lane], ...mat.transformPoint(toRenderer, origin), ...way], 7 * i);
    }
    const seen = batch.trace(packed, rays.length);
    const scale = mat.largestScale(toRenderer);
    for (const [i, ray] of rays.entries()) {
      ray.color = [seen[4 * i], seen[4 * i + 1], seen[4 * i + 2]];
      ray.distance = seen[4 * i + 3] / scale;
    }
    const goesIn = ({ lane, direction }: Ray): boolean => vec.dot(direction, job.triple(GlobalPlane.Ng, lane)) < 0;
    if (programs.interior) view.attenuate(programs.interior, job, rays.filter(goesIn));
    if (programs.exterior)
      view.attenuate(
        programs.exterior,
        job,
        rays.filter((ray) => !goesIn(ray)),
      );
    this.#waiting = [];
    this.#counts.fill(0);
    return true;
  }
}
