export type StereoBlock = readonly [left: Float32Array, right: Float32Array];

/** Stereo sound at the mixer's rate, which is worked out as it is asked for. */
export interface SoundTrack {
  /** In samples of each channel. */
  readonly length: number;
  /** The next samples. */
  read(count: number): StereoBlock;
}

/** Left and right by turns. */
export function interleave([left, right]: StereoBlock): Float32Array {
  const samples = new Float32Array(2 * left.length);
  for (let i = 0; i < left.length; i++) {
    samples[2 * i] = left[i];
    samples[2 * i + 1] = right[i];
  }
  return samples;
}
