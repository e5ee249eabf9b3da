import type { Problem } from '../math/error.ts';
import type { SoundTrack, StereoBlock } from '../output/sound-track.ts';
import { Mixer, SAMPLE_RATE } from '../render/audio/mixer.ts';
import type { Take } from '../scene/take.ts';

function joined(first: Float32Array, second: Float32Array): Float32Array {
  const both = new Float32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** A stretch of a take's sound. */
export class MixedSound implements SoundTrack {
  readonly length: number;
  readonly #from: number;
  readonly #mixer: Mixer;
  #mixed = 0;
  #unread: StereoBlock = [new Float32Array(), new Float32Array()];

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
    this.#mix(Math.min(this.length, Math.floor((time - this.#from) * SAMPLE_RATE)) - this.#mixed);
  }

  read(count: number): StereoBlock {
    this.#mix(count - this.#unread[0].length);
    const [left, right] = this.#unread;
    this.#unread = [left.subarray(count), right.subarray(count)];
    return [left.subarray(0, count), right.subarray(0, count)];
  }

  #mix(count: number): void {
    if (count <= 0) return;
    const [left, right] = this.#mixer.read(count);
    this.#unread = [joined(this.#unread[0], left), joined(this.#unread[1], right)];
    this.#mixed += count;
  }
}
