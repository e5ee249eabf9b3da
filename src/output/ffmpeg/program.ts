// FFmpeg as a program on the PATH, for systems where its library does not load.
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { KinoraError } from '../../math/error.ts';
import { timeOfFrame } from '../frame-rate.ts';
import { writeWav } from '../wav.ts';
import { BT709, type Codec } from './codecs.ts';
import {
  type InterleavedSound,
  joinSamples,
  MOST_SOUND_BYTES,
  SOUND_CONTAINERS,
  soundTooLong,
} from './decoded-sound.ts';
import type { Video, VideoSegment } from './find.ts';

const SYSTEM_ERRORS = { ENOSPC: /No space left/, EFBIG: /File too large|SIGXFSZ/, EDQUOT: /quota exceeded/ };
const MOST_COMPLAINT = 2000;

export function isInstalled(): boolean {
  return spawnSync('ffmpeg', ['-version'], { stdio: 'ignore' }).status === 0;
}

interface Run {
  readonly child: ChildProcessWithoutNullStreams;
  /** Once it has ended: what went wrong, if anything did. */
  readonly failure: Promise<Error | undefined>;
}

function run(options: readonly string[]): Run {
  // In a group of its own, so that Ctrl-C reaches Kinora alone, which then stops it.
  const child = spawn('ffmpeg', ['-v', 'error', '-nostdin', ...options], { detached: process.platform !== 'win32' });
  let complaint = '';
  child.stderr.on('data', (text) => {
    complaint = `${complaint}${text}`.slice(-MOST_COMPLAINT);
  });
  // If it dies, its own words say more than the broken pipe does.
  child.stdin.on('error', () => {});
  const failure = new Promise<Error | undefined>((settle) => {
    child.on('error', settle).on('close', (status, signal) => {
      const words = complaint.trim() || `it ended with ${signal ?? `status ${status}`}`;
      const code = Object.entries(SYSTEM_ERRORS).find(([, pattern]) => pattern.test(words))?.[0];
      // Before version 6.1, it exits with 0 when it cannot write the end of a file.
      settle(status === 0 && !code ? undefined : Object.assign(new KinoraError(`ffmpeg failed: ${words}`), { code }));
    });
  });
  return { child, failure };
}

function flagsOf(options: Codec['options'], stream = ''): string[] {
  return Object.entries(options).flatMap(([name, value]) => [`-${name}${stream}`, value]);
}

/** Through a file: with two pipes, ffmpeg may wait on one while Kinora waits on the other. */
async function soundFlags(path: string, { sound, encoding }: Video): Promise<string[]> {
  if (!sound) return [];
  await writeWav(`${path}.wav`, sound);
  return ['-i', `file:${path}.wav`, ...flagsOf({ c: encoding.sound.name, ...encoding.sound.options }, ':a')];
}

function videoFlags({ encoding, size, rate }: Video, sound: readonly string[]): string[] {
  const { picture, pixelFormat } = encoding;
  const input = { f: 'rawvideo', pix_fmt: pixelFormat, s: size.join('x'), framerate: `${rate.frames}/${rate.seconds}` };
  return [
    // The input is tagged too, lest ffmpeg convert its colours to those of the output.
    ...flagsOf({ ...input, ...BT709, i: 'pipe:0' }),
    ...sound,
    ...flagsOf({ c: picture.name, pix_fmt: pixelFormat, ...picture.options }, ':v'),
    ...flagsOf({ ...encoding.containerOptions, f: encoding.container }),
  ];
}

export async function writeVideo(path: string, video: Video, pictures: AsyncIterable<Uint8Array>): Promise<void> {
  const { child, failure } = run([...videoFlags(video, await soundFlags(path, video)), `file:${path}`]);
  try {
    for await (const planes of pictures) {
      if (await new Promise((done) => child.stdin.write(planes, done))) break;
    }
    child.stdin.end();
  } catch (thrown) {
    child.kill('SIGKILL');
    await failure;
    throw thrown;
  }
  const error = await failure;
  if (error) throw error;
}

export async function joinVideo(path: string, video: Video, segments: AsyncIterable<VideoSegment>): Promise<void> {
  const { encoding, rate } = video;
  const sound = await soundFlags(path, video);
  // Each start is rounded, and not each length, so that no error adds up.
  const microseconds = (frame: number): number => Math.round(1e6 * timeOfFrame(frame, rate));
  const lines: string[] = [];
  for await (const { path: file, first, end } of segments) {
    const quoted = `'file:${file.replaceAll("'", "'\\''")}'`;
    lines.push(`file ${quoted}\nduration ${microseconds(end) - microseconds(first)}us\n`);
  }
  await writeFile(`${path}.txt`, lines);
  const input = flagsOf({ f: 'concat', safe: '0', auto_convert: '0', i: `file:${path}.txt` });
  const output = flagsOf({ 'c:v': 'copy', ...encoding.containerOptions, f: encoding.container });
  const error = await run([...input, ...sound, ...output, `file:${path}`]).failure;
  if (error) throw error;
}

export async function decodeSound(path: string): Promise<InterleavedSound> {
  const input = flagsOf({ format_whitelist: SOUND_CONTAINERS, i: `file:${path}` });
  // Sun's format is the simplest that tells the rate and the channels before its samples.
  const { child, failure } = run([...input, ...flagsOf({ map: '0:a:0', 'c:a': 'pcm_f32be', f: 'au' }), 'pipe:1']);
  const blocks: Buffer[] = [];
  let length = 0;
  for await (const block of child.stdout) {
    length += block.length;
    if (length > MOST_SOUND_BYTES) throw soundTooLong();
    blocks.push(block);
  }
  const error = await failure;
  if (error) throw error;
  const file = Buffer.concat(blocks);
  const samples = joinSamples([file.subarray(file.readUInt32BE(4)).swap32()]);
  return { sampleRate: file.readUInt32BE(16), channelCount: file.readUInt32BE(20), samples };
}
