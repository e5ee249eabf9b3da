/** The rate of all sound that Kinora writes. Opus takes no other. */
export const SAMPLE_RATE = 48_000;

/** Stereo sound that is worked out as it is asked for. */
export interface SoundTrack {
  /** In samples of each channel. */
  readonly length: number;
  /** The left and right samples from `first` on. Blocks are asked for in order, and are valid until the next. */
  read(first: number, count: number): readonly [left: Float32Array, right: Float32Array];
}

/** Left and right by turns. */
export function interleave([left, right]: readonly Float32Array[]): Float32Array {
  const samples = new Float32Array(2 * left.length);
  for (let i = 0; i < left.length; i++) {
    samples[2 * i] = left[i];
    samples[2 * i + 1] = right[i];
  }
  return samples;
}
