// `--input`: a recording, as the settings of a take.
import { readFile } from 'node:fs/promises';
import { decodeText } from '../formats/text-file.ts';
import { KinoraError } from '../math/error.ts';
import { shownPath } from '../output/paths.ts';
import type { LiveTake } from '../scene/input/live-take.ts';
import { misfitError } from '../scene/input/misfits.ts';
import { type RecordedTake, readRecording } from '../scene/input/recording.ts';
import type { TakeOptions } from '../scene/take.ts';

/** Seconds for which a recording that does not say how long it ran goes on after its last input. */
const RUN_OUT = 1;

/** Reads a take's file, by its full path. */
export async function loadRecording(file: string): Promise<RecordedTake> {
  const bytes = await readFile(file).catch(({ code, message }: NodeJS.ErrnoException) => {
    const reason = code === 'ENOENT' ? 'does not exist' : `cannot be read: ${message}`;
    throw new KinoraError(`The recording ${shownPath(file)} ${reason}.`, {
      remedy: "Give the file that a page's Save take button wrote.",
    });
  });
  return readRecording(decodeText(bytes, file), file);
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
