// Plain WAV files are read here, which needs no FFmpeg and spares the time to load it.
import { type InterleavedSound, MOST_SOUND_BYTES, soundTooLong } from '../output/ffmpeg/decoded-sound.ts';

const [INTEGERS, FLOATS, EXTENSIBLE] = [1, 3, 0xfffe];

/** By the kind of number and its bytes. */
const READERS: Readonly<Record<string, (data: Buffer, at: number) => number>> = {
  [`${INTEGERS} 1`]: (data, at) => (data[at] - 128) / 128,
  [`${INTEGERS} 2`]: (data, at) => data.readInt16LE(at) / 2 ** 15,
  [`${INTEGERS} 3`]: (data, at) => data.readIntLE(at, 3) / 2 ** 23,
  [`${INTEGERS} 4`]: (data, at) => data.readInt32LE(at) / 2 ** 31,
  [`${FLOATS} 4`]: (data, at) => data.readFloatLE(at),
  [`${FLOATS} 8`]: (data, at) => data.readDoubleLE(at),
};

/** A recorder that was cut off leaves a length past the end of the file, so a chunk may be shorter than it says. */
function findChunk(file: Buffer, name: string): Buffer | undefined {
  for (let at = 12; at + 8 <= file.length; ) {
    const length = file.readUInt32LE(at + 4);
    if (file.toString('latin1', at, at + 4) === name) return file.subarray(at + 8, at + 8 + length);
    at += 8 + length + (length % 2);
  }
  return undefined;
}

/** The sound in a WAV file of uncompressed samples. For any other file, nothing. */
export function decodeWav(bytes: Uint8Array): InterleavedSound | undefined {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!/^RIFF.{4}WAVE/s.test(file.toString('latin1', 0, 12))) return undefined;
  const [format, data] = [findChunk(file, 'fmt '), findChunk(file, 'data')];
  if (!format || !data || format.length < 16) return undefined;
  const kind = format.readUInt16LE(format.readUInt16LE(0) === EXTENSIBLE && format.length >= 26 ? 24 : 0);
  const [channelCount, sampleRate] = [format.readUInt16LE(2), format.readUInt32LE(4)];
  const width = format.readUInt16LE(12) / channelCount;
  const read = READERS[`${kind} ${width}`];
  if (!read || sampleRate === 0 || data.length < width * channelCount) return undefined;
  if ((4 * data.length) / width > MOST_SOUND_BYTES) throw soundTooLong();
  const samples = new Float32Array(Math.floor(data.length / width / channelCount) * channelCount);
  for (let i = 0; i < samples.length; i++) {
    const sample = Math.fround(read(data, i * width));
    if (Number.isFinite(sample)) samples[i] = sample;
  }
  return { sampleRate, channelCount, samples };
}
