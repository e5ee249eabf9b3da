import { constants } from 'node:os';
import { AVERROR_EOF } from 'node-av/constants';
import { FFmpegError } from 'node-av/lib';
import { KinoraError } from '../../math/error.ts';

const AGAIN = -constants.errno.EAGAIN;

/** Throws for a negative result of FFmpeg. One of the system's errors keeps its name in `code`, as Node's own do. */
export function must(result: number, doing: string): void {
  if (result >= 0) return;
  const code = Object.entries(constants.errno).find(([, number]) => number === -result)?.[0];
  throw Object.assign(new KinoraError(`FFmpeg failed at ${doing}: ${FFmpegError.strerror(result)}.`), { code });
}

/** Whether a codec gave a packet or a frame, rather than asking for more input or being finished. */
export function received(result: number, doing: string): boolean {
  if (result >= 0) return true;
  if (result !== AGAIN && result !== AVERROR_EOF) must(result, doing);
  return false;
}
