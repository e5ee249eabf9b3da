/** Frames in so many seconds, as a container stores it. */
export interface FrameRate {
  readonly frames: number;
  readonly seconds: number;
}

const NTSC_RATES = [24, 30, 48, 60, 120];
const LARGEST_DENOMINATOR = 1001;

/** The fraction that a rate stands for: 29.97 is television's 30000/1001. */
export function frameRateOf(fps: number): FrameRate {
  const nominal = NTSC_RATES.find((rate) => Math.abs(fps - rate / 1.001) < 0.005);
  if (nominal) return { frames: 1000 * nominal, seconds: 1001 };
  for (let seconds = 1; seconds <= LARGEST_DENOMINATOR; seconds++) {
    const frames = Math.round(fps * seconds);
    if (frames > 0 && Math.abs(frames - fps * seconds) < 1e-6) return { frames, seconds };
  }
  return { frames: Math.max(1, Math.round(fps * 10_000)), seconds: 10_000 };
}

/** When a frame starts, with a single rounding. */
export function timeOfFrame(frame: number, { frames, seconds }: FrameRate): number {
  return (frame * seconds) / frames;
}
