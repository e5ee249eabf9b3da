import type { Rect } from '../../scene/frame.ts';
import { BATCH, type BoundShader } from '../../scene/shaders.ts';
import { GlobalPlane, planeAt } from '../layout.ts';
import type { Job } from './job.ts';

const [P, CI, OI, ALPHA, S, T, U, V, DU, DV] = (
  ['P', 'Ci', 'Oi', 'alpha', 's', 't', 'u', 'v', 'du', 'dv'] as const
).map((name) => planeAt(GlobalPlane[name]) / 4);

/** P is the middle of the pixel in raster space, and s and t go from 0 to 1 across the view and down it. */
export function runImager(job: Job, shader: BoundShader, pixels: Float32Array, [left, top, width, height]: Rect): void {
  job.begin(undefined, {});
  const imager = job.bind(shader);
  const [wide, high] = job.camera.size;
  const stride = imager.code.needs.has('neighbours') ? 4 : 1;
  Object.assign(job, { stride, hasDerivatives: imager.code.needs.has('derivatives') });
  const { floats } = job.machine;
  floats
    .fill(1 / wide, DU, DU + BATCH)
    .fill(1 / high, DV, DV + BATCH)
    .fill(0, P + 2 * BATCH, P + 3 * BATCH);
  for (let first = 0; first < width * height; first += BATCH / stride) {
    const count = Math.min(BATCH / stride, width * height - first);
    job.laneCount = (count * stride + 3) & ~3;
    for (let lane = 0; lane < job.laneCount; lane++) {
      const pixel = first + Math.min(Math.floor(lane / stride), count - 1);
      floats[P + lane] = left + (pixel % width) + 0.5 + ((lane % stride) & 1);
      floats[P + BATCH + lane] = top + Math.floor(pixel / width) + 0.5 + ((lane % stride) >> 1);
      floats[S + lane] = floats[U + lane] = floats[P + lane] / wide;
      floats[T + lane] = floats[V + lane] = floats[P + BATCH + lane] / high;
      floats[ALPHA + lane] = pixels[4 * pixel + 3];
      for (let k = 0; k < 3; k++) {
        floats[CI + k * BATCH + lane] = pixels[4 * pixel + k];
        floats[OI + k * BATCH + lane] = pixels[4 * pixel + 3];
      }
    }
    job.run(imager);
    for (let i = 0, lane = 0; i < count; i++, lane += stride) {
      const at = 4 * (first + i);
      // Some imagers set only Oi, and others only alpha.
      const opacity = (floats[OI + lane] + floats[OI + BATCH + lane] + floats[OI + 2 * BATCH + lane]) / 3;
      pixels[at + 3] = floats[ALPHA + lane] === pixels[at + 3] ? opacity : floats[ALPHA + lane];
      for (let k = 0; k < 3; k++) pixels[at + k] = floats[CI + k * BATCH + lane];
    }
  }
}
