import { closeSync, openSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { isNumbered, numberedName } from '../../output/numbered.ts';
import { pngOfImage } from '../../output/png-image.ts';
import { writeTogether } from '../../output/staging.ts';
import { RibWriter } from '../../rib/write/writer.ts';
import { type Job, momentOfJob, spanOfJob, type Written } from '../job.ts';
import { lossesOfFrame, lossOfSound } from '../losses.ts';

/** Lines are gathered up to this many characters before they go to the file. */
const BATCH = 1 << 20;

function append(file: number, lines: Iterable<string>): void {
  let batch = '';
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < BATCH) continue;
    writeFileSync(file, batch);
    batch = '';
  }
  writeFileSync(file, batch);
}

/** The film as RIB frames, in one file or in one each, with its textures beside them. */
export async function write(job: Job): Promise<Written> {
  const { target, take, options, warnings } = job;
  const moment = options.at === undefined ? undefined : momentOfJob(job);
  const { first, count, timeOf } = moment === undefined ? spanOfJob(job) : { first: 0, count: 1, timeOf: () => moment };
  const name = basename(target, extname(target)).replace(/%\d*d/, '') || 'frame';
  const writer = new RibWriter({ name, fps: take.fps });
  if (moment === undefined) warnings.add(...lossOfSound(job));
  const inEach = isNumbered(target) ? 1 : count;
  await writeTogether(target, async (folder) => {
    for (let start = 0; start < count; start += inEach) {
      const file = openSync(
        join(folder, isNumbered(target) ? numberedName(target, first + start) : basename(target)),
        'w',
      );
      try {
        append(file, writer.header(inEach));
        for (let i = start; i < start + inEach; i++) {
          options.signal?.throwIfAborted();
          const frame = take.at(timeOf(i));
          warnings.add(...lossesOfFrame(frame, job.format));
          append(file, writer.frame(frame, first + i + 1));
          options.onProgress?.({ done: i + 1, total: count });
          // An interrupt is heard only between turns of the event loop.
          await new Promise(setImmediate);
        }
      } finally {
        closeSync(file);
      }
    }
    for (const [file, image] of writer.textures) writeFileSync(join(folder, file), await pngOfImage(image));
  });
  for (const warning of writer.warnings) warnings.add(warning);
  return { frames: count, size: take.size, fps: take.fps };
}
