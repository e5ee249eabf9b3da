// Runs a surface shader, and the volume before it, on the points that are in the lanes.
import { BATCH, type Batch, ResponsePlane, ShadePlane } from '../../scene/shaders.ts';
import { GlobalPlane, LightPlane, planeAt } from '../layout.ts';
import type { Binding } from './binding.ts';
import type { Job } from './job.ts';

/** Each further round is for rays that depend on what others saw. */
const MOST_ROUNDS = 16;
const CI = planeAt(GlobalPlane.Ci) / 4;

function deliver({ machine: { floats }, points, liveLanes, stride, isInOrder }: Job, { shades, count }: Batch): void {
  if (isInOrder) {
    shades.set(floats.subarray(CI, CI + (ShadePlane.count - 1) * BATCH + count));
    return;
  }
  for (let lane = 0; lane < liveLanes; lane += stride)
    for (let at = 0; at < ShadePlane.count * BATCH; at += BATCH) shades[at + points[lane]] = floats[CI + at + lane];
}

/** Adds to three planes of the ambient lights' record. */
function brighten(job: Job, plane: number, light: number): void {
  const { floats } = job.machine;
  const first = job.recordAt(0) / 4 + plane * BATCH;
  for (let at = first; at < first + 3 * BATCH; at += BATCH)
    for (let lane = 0; lane < job.laneCount; lane++) floats[at + lane] += light;
}

/** Writes to some planes how much the colour has grown since it was delivered, for each unit of some light. */
function noteGrowth(job: Job, { shades }: Batch, planes: Float32Array, first: number, light: number): void {
  const { machine, points, liveLanes, stride } = job;
  for (let lane = 0; lane < liveLanes; lane += stride) {
    for (let at = 0; at < 3 * BATCH; at += BATCH) {
      const growth = machine.floats[CI + at + lane] - shades[at + points[lane]];
      planes[first * BATCH + at + points[lane]] = Math.max(0, growth) / light;
    }
  }
}

/** A shader that has no `diffuse` takes bounced light as it takes ambient light. */
function measureResponses(job: Job, batch: Batch, surface: Binding, runAgain: () => void): void {
  if (!batch.responses) return;
  const { planes, ambient, hasBounces } = batch.responses;
  const isDiffuse = surface.code.needs.has('diffuse');
  if (isDiffuse && hasBounces) {
    brighten(job, LightPlane.bounced, 1);
    runAgain();
    brighten(job, LightPlane.bounced, -1);
    noteGrowth(job, batch, planes, ResponsePlane.bounced, 1);
  }
  if (isDiffuse && ambient === 0) return;
  brighten(job, LightPlane.Cl, ambient || 1);
  runAgain();
  noteGrowth(job, batch, planes, ResponsePlane.ambient, ambient || 1);
  if (!isDiffuse) noteGrowth(job, batch, planes, ResponsePlane.bounced, ambient || 1);
}

/** If it `isLit`, the lights run first. */
export function runSurface(
  job: Job,
  batch: Batch,
  surface: Binding,
  volume: Binding | undefined,
  isLit: boolean,
): void {
  const { rays } = job;
  const run = (isOpen: boolean): void => {
    rays.rewind(isOpen);
    job.run(surface);
    if (rays.isWaiting) rays.weigh(() => job.run(surface));
    else if (volume) job.run(job.bind(volume.shader));
  };
  rays.forget();
  if (isLit) job.light();
  run(true);
  for (let round = 1; rays.isWaiting; round++) {
    rays.trace();
    run(round < MOST_ROUNDS);
  }
  deliver(job, batch);
  if (isLit) measureResponses(job, batch, surface, () => run(false));
}
