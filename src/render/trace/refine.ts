// A picture that gets better while it is looked at.
import type { Size } from '../../scene/frame.ts';

/** The picture so far. */
export interface Refinement {
  /** All of it, in sRGB with straight alpha. It is drawn over in the next step. */
  readonly pixels: Uint8Array;
  /** Of the rows that were last drawn; 0 for the rasteriser's picture. */
  readonly samples: number;
  /** From 0 to 1, by the work that has been done. */
  readonly done: number;
}

interface Work {
  readonly size: Size;
  readonly samples: number;
  readonly signal?: AbortSignal;
  sketch(): Uint8Array;
  band(rows: readonly [number, number], samples: number): Uint8Array;
}

/** The denoiser traces 34 rows around a band, so a thinner one would be mostly waste. */
const BAND_ROWS = 64;
/** Each round has this many times the samples of the last, so all the earlier ones add a third to the cost. */
const GROWTH = 4;

/** Rounds of ever more samples, each from the middle of the picture outwards. It ends early if it is aborted. */
export async function* refinements({
  size: [width, height],
  samples,
  signal,
  sketch,
  band,
}: Work): AsyncGenerator<Refinement> {
  const pixels = sketch().slice();
  const rounds = [samples];
  while (rounds[0] >= GROWTH) rounds.unshift(Math.floor(rounds[0] / GROWTH));
  const fromMiddle = (top: number): number => Math.abs(2 * top + BAND_ROWS - height);
  const tops = Array.from({ length: Math.ceil(height / BAND_ROWS) }, (_, i) => i * BAND_ROWS);
  tops.sort((a, b) => fromMiddle(a) - fromMiddle(b));
  const total = tops.length * rounds.reduce((sum, count) => sum + count);
  let done = 0;
  yield { pixels, samples: 0, done };
  for (const count of rounds) {
    for (const top of tops) {
      await new Promise((resume) => setTimeout(resume));
      if (signal?.aborted) return;
      pixels.set(band([top, Math.min(height, top + BAND_ROWS)], count), 4 * width * top);
      done += count;
      yield { pixels, samples: count, done: done / total };
    }
  }
}
