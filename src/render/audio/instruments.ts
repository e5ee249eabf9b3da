import { clamp, TAU } from '../../math/scalar.ts';
import type { Timbre, Wave } from '../../scene/sound/soundtrack.ts';

/** The sample at a playhead, which moves by `step` for each one: in cycles for a tone, in seconds for a recording. */
export type Instrument = (playhead: number, step: number) => number;

/** Rounds off a jump from -1 to 1 at phase 0, which would otherwise alias (a polynomial band-limited step). */
function roundedStep(phase: number, step: number): number {
  if (phase < step) return -((1 - phase / step) ** 2);
  return phase > 1 - step ? (1 + (phase - 1) / step) ** 2 : 0;
}

const WAVES: Readonly<Record<Wave, Instrument>> = {
  sine: (phase) => Math.sin(TAU * phase),
  triangle: (phase) => 1 - 4 * Math.abs(((phase + 0.25) % 1) - 0.5),
  square: (phase, step) => (phase < 0.5 ? 1 : -1) + roundedStep(phase, step) - roundedStep((phase + 0.5) % 1, step),
  sawtooth: (phase, step) => 2 * ((phase + 0.5) % 1) - 1 - roundedStep((phase + 0.5) % 1, step),
};

const LOBES = 6;
const STEPS_A_LOBE = 512;
/** Played faster than this, a recording is no longer filtered in full, which would cost ever more. */
const WIDEST_FILTER = 8;

/** One side of a Lanczos kernel. */
const KERNEL = Float64Array.from({ length: LOBES * STEPS_A_LOBE + 2 }, (_, i) => {
  const x = (Math.PI * i) / STEPS_A_LOBE;
  return i === 0 ? 1 : (LOBES * Math.sin(x) * Math.sin(x / LOBES)) / (x * x);
});

function sampler(samples: Float32Array, sampleRate: number, loop: boolean): Instrument {
  const { length } = samples;
  return (playhead, step) => {
    const middle = playhead * sampleRate;
    const width = clamp(step * sampleRate, 1, WIDEST_FILTER);
    let [sum, weights] = [0, 0];
    for (let i = Math.ceil(middle - LOBES * width); i <= middle + LOBES * width; i++) {
      const along = (Math.abs(i - middle) / width) * STEPS_A_LOBE;
      const entry = Math.floor(along);
      const weight = KERNEL[entry] + (KERNEL[entry + 1] - KERNEL[entry]) * (along - entry);
      weights += weight;
      if (i >= 0 && (i < length || loop)) sum += weight * samples[i % length];
    }
    return sum / weights;
  };
}

function mixedDown(channels: readonly Float32Array[]): Float32Array {
  if (channels.length === 1) return channels[0];
  return channels[0].map((_, i) => channels.reduce((sum, channel) => sum + channel[i], 0) / channels.length);
}

/** What plays the left and the right channel. A placed recording comes from one point, and so is mixed to mono. */
export function instrumentsFor(timbre: Timbre, isPlaced: boolean): readonly [Instrument, Instrument] {
  if (timbre.kind === 'tone') {
    const wave = WAVES[timbre.wave];
    // Above half the sample rate a tone cannot be heard, and must not fold back down.
    const play: Instrument = (cycles, step) => (step < 0.5 ? wave(cycles - Math.floor(cycles), step) : 0);
    return [play, play];
  }
  const { channels, sampleRate } = timbre.recording;
  const [left, right = left] = (isPlaced || channels.length > 2 ? [mixedDown(channels)] : channels).map((samples) =>
    sampler(samples, sampleRate, timbre.loop && samples.length > 0),
  );
  return [left, right];
}
