import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KinoraError } from '../math/error.ts';
import type { InterleavedSound } from '../output/ffmpeg/decoded-sound.ts';
import { type Ffmpeg, findFfmpeg } from '../output/ffmpeg/find.ts';
import type { Recording } from '../scene/host.ts';
import { decodeWav } from './decode-wav.ts';

function separate({ sampleRate, channelCount, samples }: InterleavedSound): Recording {
  const channels = Array.from({ length: channelCount }, () => new Float32Array(samples.length / channelCount));
  for (const [index, channel] of channels.entries()) {
    for (let i = 0; i < channel.length; i++) channel[i] = samples[i * channelCount + index];
  }
  return { sampleRate, channels };
}

async function decodeByFfmpeg(ffmpeg: Ffmpeg, bytes: Uint8Array): Promise<InterleavedSound> {
  // Through a file, because some formats keep their index at the end and cannot be read from a pipe.
  const folder = mkdtempSync(join(tmpdir(), 'kinora-'));
  try {
    const path = join(folder, 'sound');
    writeFileSync(path, bytes);
    return await ffmpeg.decodeSound(path);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function decodeSound(bytes: Uint8Array, name: string): Promise<Recording> {
  const refuse = (cause: unknown): never => {
    // FFmpeg's words come last, after the name of the temporary file.
    const reason = (cause as Error).message.replace(/^.*: |\.$/gs, '');
    throw new KinoraError(`Cannot read ${name} as sound (${reason}).`, {
      remedy: 'Use a whole WAV, MP3, M4A, FLAC, Ogg, Opus or AIFF file.',
      cause,
    });
  };
  const plain = await Promise.resolve(bytes).then(decodeWav).catch(refuse);
  return separate(plain ?? (await decodeByFfmpeg(await findFfmpeg(`read ${name}`), bytes).catch(refuse)));
}
