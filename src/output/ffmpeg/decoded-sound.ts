export interface InterleavedSound {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly samples: Float32Array;
}

/** FFmpeg's names for what may be read. Playlists are not among them: they would have it open other files or hosts. */
export const SOUND_CONTAINERS = 'wav,w64,aiff,caf,au,flac,ogg,mp3,aac,mov,matroska,asf';

/** About an hour and a half of stereo at 48 kHz. */
export const MOST_SOUND_BYTES = 2 ** 31;

export function soundTooLong(): Error {
  return new Error('it is too long: decoded, it would take more than 2 GB');
}

/** Blocks of little-endian floats as one array. */
export function joinSamples(blocks: readonly Uint8Array[]): Float32Array {
  const bytes = new Uint8Array(blocks.reduce((sum, block) => sum + block.length, 0));
  let filled = 0;
  for (const block of blocks) {
    bytes.set(block, filled);
    filled += block.length;
  }
  return new Float32Array(bytes.buffer, 0, bytes.length >>> 2);
}
