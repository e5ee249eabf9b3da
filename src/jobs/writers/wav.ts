import { problem } from '../../math/error.ts';
import type { StereoBlock } from '../../output/sound-track.ts';
import { writeWhole } from '../../output/staging.ts';
import { writeWav } from '../../output/wav.ts';
import { SAMPLE_RATE } from '../../render/audio/mixer.ts';
import { type Job, spanOfJob, type Written } from '../job.ts';
import { MixedSound } from '../mixed-sound.ts';

/** The sound alone. Its progress is told in the frames that it goes with. */
export async function write(job: Job): Promise<Written> {
  const { take, options, warnings } = job;
  if (take.sounds.length === 0) {
    warnings.add(problem('The film has no sound, so the file is silent.', { remedy: 'Add a tone() or a sound().' }));
  }
  const { count: total, from, to } = spanOfJob(job);
  const sound = new MixedSound(take, { from, seconds: to - from });
  let written = 0;
  const read = (count: number): StereoBlock => {
    options.signal?.throwIfAborted();
    options.onProgress?.({ done: Math.floor((written / SAMPLE_RATE) * take.fps), total });
    written += count;
    return sound.read(count);
  };
  await writeWhole(job.target, (path) => writeWav(path, { length: sound.length, read }));
  options.onProgress?.({ done: total, total });
  warnings.add(...sound.warnings);
  return { frames: total, size: job.size, fps: take.fps };
}
