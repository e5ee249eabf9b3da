// Plays a take's sound. It is mixed in the worker by the mixer that makes sound tracks, so it is placed and shifted
// in pitch just as in a video, and is queued here.
import { SAMPLE_RATE } from '../../render/audio/voice.ts';
import type { Session } from './session.ts';

/** In seconds. */
const LEAD = 0.4;
/** What input can still change is not mixed ahead, and is heard this much late: more where pictures are slow. */
const [LEAST_DELAY, MOST_DELAY] = [0.08, 0.4];
/** How far the picture's clock may stray from the sound's before the sound starts again. */
const DRIFT = 0.08;

export class Speaker {
  readonly #session: Session;
  #context?: AudioContext;
  /** An unbroken stretch of sound. `offset` is the context's time less the take's. */
  #run?: { readonly output: GainNode; readonly offset: number; readonly delay: number; next: number };
  #isMixing = false;
  #delay = LEAST_DELAY;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Browsers allow sound only once this has been called in answer to the user. A handler may add the first sound. */
  wake(): void {
    if (!this.#session.info?.hasSound && !this.#session.info?.runsOn) return;
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.#context.state === 'suspended') void this.#context.resume();
  }

  /** Keeps the queue filled from the time that is shown, but not past `end`. */
  async follow(time: number, end: number): Promise<void> {
    const [context, info] = [this.#context, this.#session.info];
    if (context?.state !== 'running' || !info?.hasSound || this.#isMixing) return;
    const offset = context.currentTime - time;
    if (this.#run && Math.abs(offset - this.#run.offset) > DRIFT) this.hush();
    const isLive = info.runsOn || info.controls.length > 0;
    if (!this.#run) {
      const delay = isLive ? this.#delay : 0;
      this.#run = { output: new GainNode(context), offset, delay, next: Math.round(time * SAMPLE_RATE) };
      this.#run.output.connect(context.destination);
    }
    const run = this.#run;
    const first = run.next;
    const count = Math.round(Math.min(end, time + (isLive ? 0 : LEAD)) * SAMPLE_RATE) - first;
    if (count <= 0) return;
    run.next += count;
    this.#isMixing = true;
    // What the film throws is told when its picture is drawn.
    const channels = await this.#session.sound(first, count).catch(() => undefined);
    this.#isMixing = false;
    if (!channels || run !== this.#run) return;
    const buffer = context.createBuffer(2, count, SAMPLE_RATE);
    for (const [index, samples] of channels.entries()) buffer.getChannelData(index).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(run.output);
    // Blocks meet without a click only if they start on whole samples.
    const start = (Math.round((run.offset + run.delay) * SAMPLE_RATE) + first) / SAMPLE_RATE;
    source.start(Math.max(start, 0), Math.max(0, context.currentTime - start));
    if (isLive && start < context.currentTime && this.#delay < MOST_DELAY) {
      this.#delay = Math.min(MOST_DELAY, 1.5 * this.#delay);
      this.#run = undefined;
    }
  }

  /** Fades out what is queued. */
  hush(): void {
    const output = this.#run?.output;
    this.#run = undefined;
    if (!output) return;
    output.gain.setTargetAtTime(0, output.context.currentTime, 0.005);
    setTimeout(() => output.disconnect(), 100);
  }

  close(): void {
    this.hush();
    void this.#context?.close();
    this.#context = undefined;
  }
}
