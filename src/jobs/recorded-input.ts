// `--input`: a recording, as the settings of a take.
import { readFile } from 'node:fs/promises';
import { KinoraError } from '../math/error.ts';
import { shownPath } from '../output/paths.ts';
import type { LiveTake } from '../scene/input/live-take.ts';
import { misfitError } from '../scene/input/misfits.ts';
import { type RecordedTake, readRecording } from '../scene/input/recording.ts';
import type { TakeOptions } from '../scene/take.ts';

/** Seconds for which a recording that does not say how long it ran goes on after its last input. */
const RUN_OUT = 1;

function decode(bytes: Uint8Array): string {
  const encoding =
    bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

export async function loadRecording(file: string): Promise<RecordedTake> {
  const text = await readFile(file)
    .then(decode)
    .catch(({ code, message }: NodeJS.ErrnoException) => {
      throw new KinoraError(
        `The recording ${shownPath(file)} ${code === 'ENOENT' ? 'does not exist' : `cannot be read: ${message}`}.`,
        {
          remedy: "Give the file that a page's Save take button wrote.",
        },
      );
    });
  return readRecording(text, file);
}

/** `params` that are given replace the recording's. */
export function settingsOf(
  { inputs, duration, params: recorded }: RecordedTake,
  params: TakeOptions['params'],
): TakeOptions {
  const lasts = duration ?? inputs.reduce((end, { time }) => Math.max(end, time + RUN_OUT), 0);
  return { inputs, lasts, params: { ...recorded, ...params } };
}

/** Refuses a take whose inputs were meant for another film. */
export function checkFit({ errors, inputs }: LiveTake, file: string, { film }: RecordedTake): void {
  const error = misfitError(errors, inputs, file, film);
  if (error) throw error;
}
