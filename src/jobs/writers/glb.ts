import { writeFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { GlbBuilder } from '../../formats/export/gltf/glb.ts';
import { pngOfImage } from '../../output/png-image.ts';
import { writeWhole } from '../../output/staging.ts';
import { type Job, momentOfJob, spanOfJob, type Written } from '../job.ts';
import { lossesOfFrame, lossOfSound } from '../losses.ts';

/** The film as a model with an animation, or with `--at`, one moment of it. */
export async function write(job: Job): Promise<Written> {
  const { take, options, warnings, size } = job;
  const span = options.at === undefined ? spanOfJob(job) : undefined;
  // A last key at the very end gives the animation the film's length.
  const times = span ? [...Array.from({ length: span.count }, (_, i) => span.timeOf(i)), span.to] : [momentOfJob(job)];
  if (span) warnings.add(...lossOfSound(job));
  const builder = new GlbBuilder({
    up: take.up,
    aspect: size[0] / size[1],
    withCamera: take.hasCamera,
    encodePng: pngOfImage,
  });
  for (const [done, t] of [...new Set(times)].entries()) {
    options.signal?.throwIfAborted();
    options.onProgress?.({ done, total: times.length });
    const frame = take.at(t);
    warnings.add(...lossesOfFrame(frame, job.format));
    builder.add(frame);
    await setImmediate();
  }
  const bytes = await builder.finish();
  await writeWhole(job.target, (path) => writeFile(path, bytes));
  options.onProgress?.({ done: times.length, total: times.length });
  return { frames: span?.count ?? 1, size, fps: take.fps };
}
