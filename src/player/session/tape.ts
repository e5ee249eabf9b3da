import type { Input } from '../../scene/input/input.ts';
import type { Playback } from './playback.ts';

/** Leaves of all the inputs only each slider's last, at the start. */
export function rewind(playback: Playback): void {
  const { session } = playback;
  const { inputs } = session;
  const sliders = new Set(session.info?.controls.filter(({ kind }) => kind === 'slider').map(({ name }) => name));
  if (inputs.every(({ time, target }) => time === 0 && sliders.has(target))) return;
  const latest = new Map<string, Input>(inputs.map((input) => [input.target, input]));
  const kept = inputs.filter((input) => sliders.has(input.target) && latest.get(input.target) === input);
  // A stopped worker has been told of already.
  session.drop(inputs).catch(() => undefined);
  session.give(kept.map(({ target, value }) => playback.inputAt(0, target, value))).catch(() => undefined);
}

/**
 * What becomes of a viewer's inputs when the film goes back. They are kept where they were given, to be seen again, in
 * a recording and in a film that answers to more than sliders. Otherwise the sliders stay where the viewer left them.
 */
export class Tape {
  readonly #playback: Playback;
  #state: 'blank' | 'recording' | 'recorded' = 'blank';
  #lastTime = 0;
  /** The latest time that has been played, or that has an input. */
  #reached = 0;

  constructor(playback: Playback) {
    this.#playback = playback;
    const { session } = playback;
    for (const { time } of session.inputs) [this.#state, this.#reached] = ['recorded', time];
    playback.on('state', () => {
      const wentBack = playback.time < this.#lastTime;
      this.#lastTime = playback.time;
      this.#reached = Math.max(this.#reached, playback.time);
      if (this.#state === 'recording' && (wentBack || (!playback.playing && playback.time >= playback.end)))
        this.#state = 'recorded';
      if (wentBack && this.#state === 'blank' && !session.info?.runsOn) rewind(this.#playback);
    });
  }

  get isRecording(): boolean {
    return this.#state === 'recording';
  }

  /** How long the take is so far. */
  get length(): number {
    const { duration = 0, runsOn } = this.#playback.session.info ?? {};
    return runsOn ? Math.max(duration, this.#reached) : duration;
  }

  /** Starts the film again for a new take, with the sliders as they are. */
  record(): void {
    rewind(this.#playback);
    this.#startAgain('recording');
  }

  stop(): void {
    this.#state = 'recorded';
    this.#playback.pause();
  }

  /** Starts the film again with no input. */
  erase(): void {
    const { session } = this.#playback;
    session.drop(session.inputs).catch(() => undefined);
    this.#startAgain('blank');
  }

  #startAgain(state: 'blank' | 'recording'): void {
    [this.#state, this.#lastTime, this.#reached] = [state, 0, 0];
    this.#playback.seek(0);
    this.#playback.play();
  }
}
