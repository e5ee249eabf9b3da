import type { Problem } from '../math/error.ts';
import type { SoundTrack, StereoBlock } from '../output/sound-track.ts';
import { Mixer, SAMPLE_RATE } from '../render/audio/mixer.ts';
import type { Take } from '../scene/take.ts';

/** Mixing ahead of the reader stops here, to bound memory. */
const MOST_AHEAD = 30 * SAMPLE_RATE;

/** A stretch of a take's sound. */
export class MixedSound implements SoundTrack {
  readonly length: number;
  readonly #from: number;
  readonly #mixer: Mixer;
  #mixed = 0;
  #read = 0;
  /** What is mixed and not yet read: these blocks, of which the first may be begun. */
  readonly #unread: StereoBlock[] = [];

  constructor(take: Take, { from, seconds }: { from: number; seconds: number }) {
    this.length = Math.round(seconds * SAMPLE_RATE);
    this.#from = from;
    this.#mixer = new Mixer(take, from);
  }

  get warnings(): readonly Problem[] {
    return this.#mixer.warnings;
  }

  /**
   * Mixes up to a time of the film before it is read. Pictures are asked for ahead of the encoder: with the sound kept
   * level with them, simulations never have to go back for it.
   */
  mixUpTo(time: number): void {
    const goal = Math.min(this.length, Math.floor((time - this.#from) * SAMPLE_RATE));
    if (goal - this.#read < MOST_AHEAD) this.#mix(goal - this.#mixed);
  }

  read(count: number): StereoBlock {
    this.#read += count;
    this.#mix(this.#read - this.#mixed);
    const block: StereoBlock = [new Float32Array(count), new Float32Array(count)];
    for (let at = 0; at < count; ) {
      const [left, right] = this.#unread[0];
      const taken = Math.min(count - at, left.length);
      block[0].set(left.subarray(0, taken), at);
      block[1].set(right.subarray(0, taken), at);
      if (taken === left.length) this.#unread.shift();
      else this.#unread[0] = [left.subarray(taken), right.subarray(taken)];
      at += taken;
    }
    return block;
  }

  #mix(count: number): void {
    if (count <= 0) return;
    const [left, right] = this.#mixer.read(count);
    this.#unread.push([left.slice(), right.slice()]);
    this.#mixed += count;
  }
}
