import { basename } from 'node:path';
import { KinoraError, problem } from '../../math/error.ts';
import { type Container, encodingOf } from '../../output/ffmpeg/codecs.ts';
import { findFfmpeg } from '../../output/ffmpeg/find.ts';
import { timeOfFrame } from '../../output/frame-rate.ts';
import { writeWhole } from '../../output/staging.ts';
import type { Size } from '../../scene/frame.ts';
import { draw, framesOf } from '../drawing/draw.ts';
import type { Shot } from '../drawing/painter.ts';
import { type Job, spanOfJob, type Written } from '../job.ts';
import { MixedSound } from '../mixed-sound.ts';
import { UsageError } from '../usage.ts';

const MOST_PIXELS = 16384 * 8192;
const SECONDS_A_PIXEL = 10e-9;

/** Video keeps one colour for each 2x2 pixels, and so needs an even width and height. */
function videoSize({ size, warnings }: Job): Size {
  if (size[0] * size[1] > MOST_PIXELS) {
    throw new KinoraError(`${size.join('x')} is too large for video, which has at most the pixels of 16384x8192.`, {
      remedy: 'Choose a smaller size, or write frame%04d.png.',
    });
  }
  const even: Size = [size[0] + (size[0] % 2), size[1] + (size[1] % 2)];
  if (even[0] !== size[0] || even[1] !== size[1]) {
    warnings.add(problem(`Video needs an even width and height, so ${size.join('x')} is padded to ${even.join('x')}.`));
  }
  return even;
}

export async function write(job: Job): Promise<Written> {
  const { take, target, options } = job;
  const { transparent, crf, quality } = options;
  const encoding = encodingOf(job.format as Container, { transparent, crf, hurried: quality === 'draft' });
  if (crf !== undefined && !('crf' in encoding.picture.options)) {
    throw new UsageError('A transparent .mov is ProRes 4444, which has no use for --crf.', { remedy: 'Leave it out.' });
  }
  const { writeVideo } = await findFfmpeg(`write ${basename(target)}`);
  const [span, size] = [spanOfJob(job), videoSize(job)];
  const { rate, from, count } = span;
  const sound = take.sounds.length > 0 ? new MixedSound(take, { from, seconds: timeOfFrame(count, rate) }) : undefined;
  const shot = (index: number): Shot => {
    sound?.mixUpTo(span.timeOf(index));
    return framesOf(span).shot(index);
  };
  const consumerSeconds = SECONDS_A_PIXEL * size[0] * size[1];
  const pictures = draw(job, { count, shot, size, packing: encoding.pixelFormat, consumerSeconds });
  await writeWhole(target, (path) => writeVideo(path, { encoding, size, rate, sound }, pictures));
  job.warnings.add(...(sound?.warnings ?? []));
  return { frames: count, size, fps: take.fps };
}
