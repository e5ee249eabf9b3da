import type { Volume } from '../../geometry/marching-cubes.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';

/** A cubic lattice about the origin. In its own coordinates, samples are one unit apart and start at 0. */
export class Lattice {
  readonly across: number;
  readonly count: number;
  /** How far it reaches each way, and the distance between samples. */
  readonly reach: number;
  readonly cell: number;
  readonly toOwn: Mat4;
  /** The steps in an array of samples to the next along X, Y and Z. */
  readonly strides: readonly number[];

  constructor(across: number, reach: number) {
    this.across = across;
    this.count = across ** 3;
    this.reach = reach;
    this.cell = (2 * reach) / (across - 1);
    const [scale, middle] = [1 / this.cell, (across - 1) / 2];
    this.toOwn = mat.withOrigin(mat.scaling([scale, scale, scale]), [middle, middle, middle]);
    this.strides = [1, across, across * across];
  }

  volumeOf(values: Float32Array): Volume {
    const { across, reach } = this;
    return {
      values,
      counts: [across, across, across],
      bounds: [
        [-reach, -reach, -reach],
        [reach, reach, reach],
      ],
    };
  }

  /** The value between samples, at a point that is not in its own coordinates. Each sample may hold `width` values. */
  sample(values: ArrayLike<number>, x: number, y: number, z: number, width = 1, channel = 0): number {
    const { across, reach, cell } = this;
    const u = clamp((x + reach) / cell, 0, across - 1.001);
    const v = clamp((y + reach) / cell, 0, across - 1.001);
    const w = clamp((z + reach) / cell, 0, across - 1.001);
    const first = width * ((u | 0) + across * ((v | 0) + across * (w | 0))) + channel;
    const s = u - (u | 0);
    const t = v - (v | 0);
    const row = width * across;
    let sum = 0;
    for (let layer = 0, at = first; layer < 2; layer++, at += row * across) {
      const low = values[at] + s * (values[at + width] - values[at]);
      const high = values[at + row] + s * (values[at + row + width] - values[at + row]);
      sum += (low + t * (high - low)) * (layer ? w - (w | 0) : 1 - w + (w | 0));
    }
    return sum;
  }
}
