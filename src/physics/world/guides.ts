import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Instant } from './state.ts';

/** Points that go where the script says, whatever the forces. */
export interface Guide {
  readonly points: readonly number[];
  /** Whether they stand still until the next cue. */
  readonly isSteady: boolean;
  positions(t: number): readonly Vec3[];
}

/**
 * Fits a cubic to each moving guided point's path over one step. That gives velocities and accelerations which agree
 * with the positions, without ever reading the script on the far side of a cue.
 */
export class Guides {
  readonly #moving: readonly Guide[];
  readonly #points: readonly number[];
  /** The paths at the start, at each third and at the end of the step. */
  readonly #samples: readonly Float64Array[];
  #h = 1;

  constructor(guides: readonly Guide[]) {
    this.#moving = guides.filter(({ isSteady }) => !isSteady);
    this.#points = this.#moving.flatMap(({ points }) => points);
    this.#samples = Array.from({ length: 4 }, () => new Float64Array(3 * this.#points.length));
  }

  get areSteady(): boolean {
    return this.#points.length === 0;
  }

  /** `h` is the step from `from` to `to`, in simulated seconds. */
  fit(from: number, to: number, h: number): void {
    this.#h = h;
    for (const [third, samples] of this.#samples.entries()) {
      let index = 0;
      for (const guide of this.#moving)
        for (const position of guide.positions(from + ((to - from) * third) / 3)) vec.write(samples, index++, position);
    }
  }

  place({ x, v, a }: Instant, fraction: number): void {
    const points = this.#points;
    if (points.length === 0) return;
    const [p0, p1, p2, p3] = this.#samples;
    const u = 3 * fraction;
    const rate = 3 / this.#h;
    for (let k = 0; k < p0.length; k++) {
      const first = p1[k] - p0[k];
      const second = p2[k] - p1[k] - first;
      const third = p3[k] - p2[k] - (p2[k] - p1[k]) - second;
      const at = 3 * points[(k / 3) | 0] + (k % 3);
      x[at] = p0[k] + u * (first + ((u - 1) / 2) * (second + ((u - 2) / 3) * third));
      v[at] = rate * (first + (u - 0.5) * second + ((3 * u * u - 6 * u + 2) / 6) * third);
      a[at] = rate * rate * (second + (u - 1) * third);
    }
  }
}
