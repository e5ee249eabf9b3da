import { type Problem, problem } from '../../math/error.ts';
import { clamp } from '../../math/scalar.ts';
import type { SoundSource } from '../../scene/sound/soundtrack.ts';
import type { Take } from '../../scene/take.ts';
import { SAMPLE_RATE, SAMPLES_A_TICK, Voice } from './voice.ts';

export { SAMPLE_RATE };

/** Mixes a take's sound, from a time onward. A sample is the same wherever the mix began, and in whatever blocks. */
export class Mixer {
  #voices = new Map<SoundSource, Voice>();
  readonly #mixed = [new Float64Array(SAMPLES_A_TICK), new Float64Array(SAMPLES_A_TICK)];
  #mixedTick = Number.NaN;
  #nextSample: number;
  #peak = { level: 1, time: 0 };

  constructor(take: Take, from = 0) {
    this.listenTo(take);
    this.#nextSample = Math.round(from * SAMPLE_RATE);
  }

  /** Takes up the sounds that a live take has now. Those that it had before play on unbroken. */
  listenTo({ sounds }: Take): void {
    this.#voices = new Map(sounds.map((source) => [source, this.#voices.get(source) ?? new Voice(source)]));
  }

  /** The next `count` samples of the left and the right channel, from -1 to 1, at `SAMPLE_RATE`. */
  read(count: number): [left: Float32Array, right: Float32Array] {
    const block: [Float32Array, Float32Array] = [new Float32Array(count), new Float32Array(count)];
    for (let i = 0; i < count; i++, this.#nextSample++) {
      const tick = Math.floor(this.#nextSample / SAMPLES_A_TICK);
      if (tick !== this.#mixedTick) this.#mix(tick);
      for (let channel = 0; channel < 2; channel++) {
        const sample = this.#mixed[channel][this.#nextSample - tick * SAMPLES_A_TICK];
        if (Math.abs(sample) > this.#peak.level)
          this.#peak = { level: Math.abs(sample), time: this.#nextSample / SAMPLE_RATE };
        block[channel][i] = clamp(sample, -1, 1);
      }
    }
    return block;
  }

  /** Says so if what has been read was too loud. Resampling alone can overshoot a full-scale recording a little. */
  get warnings(): readonly Problem[] {
    const { level, time } = this.#peak;
    if (level < 1.05) return [];
    const message = `The sound is clipped: at t = ${time.toFixed(2)} it is ${level.toFixed(1)} times as loud as can be.`;
    return [problem(message, { remedy: 'Lower the amplitudes.' })];
  }

  #mix(tick: number): void {
    for (const channel of this.#mixed) channel.fill(0);
    for (const voice of this.#voices.values()) voice.play(tick, this.#mixed);
    this.#mixedTick = tick;
  }
}
