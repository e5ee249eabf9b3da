import type { SoundSource } from '../../scene/sound/soundtrack.ts';
import { type Hearing, hear, type Situation } from './hearing.ts';
import { type Instrument, instrumentsFor } from './instruments.ts';

export const SAMPLE_RATE = 48_000;
/** Signals are read once in this many samples, on a grid that is fixed in the take's time, and blended in between. */
export const SAMPLES_A_TICK = 120;
const TICK = SAMPLES_A_TICK / SAMPLE_RATE;
/** The share of the way to its goal that a gain goes in a tick, so that a jump takes some 5 ms. */
const GLIDE = 0.6;
/** Ticks after which a gain that glides to 0 is too small to hear. */
const RELEASE_TICKS = 12;
const AS_IT_IS: Hearing = { gain: 1, doppler: 1 };

/** One channel at one tick. */
interface Knot {
  readonly gain: number;
  readonly rate: number;
  readonly playhead: number;
  readonly phase: number;
}

/** Plays one source. It goes forward only, since a playhead is the sum of all its rates so far. */
export class Voice {
  readonly #source: SoundSource;
  readonly #firstTick: number;
  readonly #lastTick: number;
  #instruments: readonly Instrument[] | undefined;
  #tick = Number.NaN;
  #knots: readonly Knot[] = [];
  #situations: Situation[] = [];

  constructor(source: SoundSource) {
    this.#source = source;
    this.#firstTick = Math.floor(source.start / TICK + 1e-6);
    this.#lastTick = Math.ceil(source.end / TICK) + RELEASE_TICKS;
  }

  /** Adds its samples for one tick to each channel. */
  play(tick: number, channels: readonly Float64Array[]): void {
    if (tick < this.#firstTick || tick > this.#lastTick) return;
    if (this.#knots.length === 0) this.#begin();
    while (this.#tick < tick) this.#advance();
    const earlier = this.#knots;
    this.#advance();
    this.#instruments ??= instrumentsFor(this.#source.timbre, this.#source.place !== undefined);
    for (const [channel, samples] of channels.entries()) {
      addBetween(earlier[channel], this.#knots[channel], this.#instruments[channel], samples);
    }
  }

  #begin(): void {
    const { timbre, start } = this.#source;
    this.#tick = this.#firstTick;
    const { amplitude, rate, phase } = this.#source.emission(start);
    const lead = start - this.#tick * TICK;
    // A recording starts on its exact sample, with its attack whole; anything that starts in mid-wave is faded in.
    const isAbrupt = timbre.kind === 'recording' && timbre.from === 0;
    this.#knots = this.#hearings().map(({ gain, doppler }) => ({
      gain: isAbrupt ? gain * amplitude : 0,
      rate: rate * doppler,
      playhead: (timbre.kind === 'recording' ? timbre.from : 0) - lead * rate * doppler,
      phase,
    }));
  }

  #advance(): void {
    this.#tick++;
    const t = this.#tick * TICK;
    const { timbre, emission } = this.#source;
    const isSpent = (knot: Knot): boolean =>
      timbre.kind === 'recording' &&
      !timbre.loop &&
      knot.playhead > timbre.recording.channels[0].length / timbre.recording.sampleRate + TICK;
    if (this.#knots.every(isSpent)) {
      this.#knots = this.#knots.map((knot) => ({ ...knot, gain: 0 }));
      return;
    }
    const { amplitude, rate, phase } = emission(t);
    const hearings = this.#hearings();
    this.#knots = this.#knots.map((last, channel) => {
      const { gain, doppler } = hearings[channel];
      const [goal, turn] = [gain * amplitude, phase - last.phase];
      const glided = last.gain + (goal - last.gain) * GLIDE;
      return {
        gain: Math.abs(glided - goal) < 1e-5 ? goal : glided,
        rate: rate * doppler,
        playhead: last.playhead + ((last.rate + rate * doppler) / 2) * TICK,
        phase: last.phase + (turn - Math.round(turn)),
      };
    });
  }

  #hearings(): readonly Hearing[] {
    const { place } = this.#source;
    if (!place) return [AS_IT_IS, AS_IT_IS];
    const situationAt = (tick: number): Situation => ({
      position: place.position(tick * TICK),
      listener: place.listener(tick * TICK),
    });
    if (this.#situations.length === 0) this.#situations = [situationAt(this.#tick), situationAt(this.#tick)];
    this.#situations = [...this.#situations.slice(-2), situationAt(this.#tick + 1)];
    return [0, 1].map((channel) => hear(this.#situations, channel, TICK));
  }
}

function addBetween(from: Knot, to: Knot, instrument: Instrument, samples: Float64Array): void {
  if (from.gain === 0 && to.gain === 0) return;
  for (let i = 0; i < SAMPLES_A_TICK; i++) {
    const along = i / SAMPLES_A_TICK;
    const rate = from.rate + (to.rate - from.rate) * along;
    const playhead =
      from.playhead + ((from.rate + rate) / 2) * along * TICK + from.phase + (to.phase - from.phase) * along;
    samples[i] += (from.gain + (to.gain - from.gain) * along) * instrument(playhead, rate / SAMPLE_RATE);
  }
}
