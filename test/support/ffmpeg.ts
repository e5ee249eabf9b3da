// The ffmpeg and ffprobe programs, as outside judges of what Kinora writes. Only the corpus tests may use them.
import { execFileSync } from 'node:child_process';

/** What ffmpeg writes to standard output. Arguments are split at spaces, but for the files'. */
export function ffmpeg(inputs: readonly string[], flags: string): Buffer {
  const args = ['-v', 'error', ...inputs.flatMap((input) => ['-i', input]), ...flags.split(' ')];
  return execFileSync('ffmpeg', args, { maxBuffer: 2 ** 30 });
}

export function streamsOf(file: string) {
  const args = ['-v', 'error', '-count_packets', '-show_streams', '-of', 'json', file];
  return JSON.parse(execFileSync('ffprobe', args, { encoding: 'utf8' })).streams;
}
