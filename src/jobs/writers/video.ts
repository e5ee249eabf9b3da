import { basename } from 'node:path';
import { KinoraError, problem } from '../../math/error.ts';
import { type Container, encodingOf } from '../../output/ffmpeg/codecs.ts';
import { findFfmpeg, type Video } from '../../output/ffmpeg/find.ts';
import { timeOfFrame } from '../../output/frame-rate.ts';
import type { Size } from '../../scene/frame.ts';
import { framesOf } from '../drawing/draw.ts';
import type { Shot } from '../drawing/painter.ts';
import { type Job, type Supplier, spanOfJob, type Work, type Written } from '../job.ts';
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

/** Its frames, and how they are encoded. */
export function divide(job: Job): Work & { readonly video: Video } {
  const { transparent, crf, quality } = job.options;
  const encoding = encodingOf(job.format as Container, { transparent, crf, hurried: quality === 'draft' });
  if (crf !== undefined && !('crf' in encoding.picture.options)) {
    throw new UsageError('A transparent .mov is ProRes 4444, which has no use for --crf.', { remedy: 'Leave it out.' });
  }
  const [span, size] = [spanOfJob(job), videoSize(job)];
  const consumerSeconds = SECONDS_A_PIXEL * size[0] * size[1];
  return {
    plan: { ...framesOf(span), size, packing: encoding.pixelFormat, consumerSeconds },
    video: { encoding, size, rate: span.rate },
    written: { frames: span.count, size, fps: job.take.fps },
  };
}

/** An MP4, a WebM or a QuickTime file, with the film's sound. */
export async function write(job: Job, supplier: Supplier): Promise<Written> {
  const { take, target, options } = job;
  const { plan, video, written } = divide(job);
  const ffmpeg = await findFfmpeg(`write ${basename(target)}`);
  const stretch = { from: options.from ?? 0, seconds: timeOfFrame(plan.count, video.rate) };
  const sound = take.sounds.length > 0 ? new MixedSound(take, stretch) : undefined;
  const shot = (index: number): Shot => {
    sound?.mixUpTo(plan.shot(index).time);
    return plan.shot(index);
  };
  await supplier.writeVideo(ffmpeg, { ...video, sound }, supplier.isSpread ? plan : { ...plan, shot });
  job.warnings.add(...(sound?.warnings ?? []));
  return written;
}
