import { open } from 'node:fs/promises';
import { KinoraError } from '../math/error.ts';
import { SAMPLE_RATE } from '../render/audio/mixer.ts';
import { interleave, type SoundTrack } from './sound-track.ts';

const BYTES_A_SAMPLE = 4;
const HEADER_BYTES = 44;
/** A WAV file counts its bytes in 32 bits, which last a little longer than this. */
const MOST_HOURS = 6;

function header(length: number): Buffer {
  const bytes = Buffer.alloc(HEADER_BYTES);
  bytes.write('RIFF____WAVEfmt ', 'latin1');
  bytes.writeUInt32LE(HEADER_BYTES - 8 + length * BYTES_A_SAMPLE, 4);
  bytes.writeUInt32LE(16, 16);
  bytes.writeUInt16LE(1, 20); // whole numbers
  bytes.writeUInt16LE(2, 22); // channels
  bytes.writeUInt32LE(SAMPLE_RATE, 24);
  bytes.writeUInt32LE(SAMPLE_RATE * BYTES_A_SAMPLE, 28);
  bytes.writeUInt16LE(BYTES_A_SAMPLE, 32);
  bytes.writeUInt16LE(16, 34); // bits
  bytes.write('data', 36, 'latin1');
  bytes.writeUInt32LE(length * BYTES_A_SAMPLE, 40);
  return bytes;
}

const toInteger = (sample: number): number => Math.round(32767 * Math.max(-1, Math.min(1, sample)));

/** Writes 16-bit stereo, a second at a time. */
export async function writeWav(path: string, sound: SoundTrack): Promise<void> {
  if (sound.length > MOST_HOURS * 3600 * SAMPLE_RATE) {
    throw new KinoraError(`A .wav file holds at most ${MOST_HOURS} hours of sound.`, {
      remedy: 'Render it in parts, with --from and --to.',
    });
  }
  const file = await open(path, 'w');
  try {
    await file.appendFile(header(sound.length));
    for (let first = 0; first < sound.length; first += SAMPLE_RATE) {
      const block = interleave(sound.read(Math.min(SAMPLE_RATE, sound.length - first)));
      await file.appendFile(new Uint8Array(new Int16Array(block.map(toInteger)).buffer));
    }
  } finally {
    await file.close();
  }
}
