import type { Problem } from '../../math/error.ts';
import { type Input, KEY, type KeyValue, POINTER } from '../../scene/input/input.ts';
import { Emitter } from '../emitter.ts';
import { Stopped } from './channel.ts';
import type { Moment } from './messages.ts';
import type { Session } from './session.ts';
import { Speaker } from './speaker.ts';

export interface PlaybackEvents {
  /** There is something new to show. */
  readonly moment: Moment;
  /** The time has moved, or it has started or stopped. */
  readonly state: undefined;
  /** The film threw, so it has stopped at the last good moment; or an input was refused. */
  readonly problem: Problem;
}

/** What keeps a playback together with others. */
export interface Conductor {
  /** Where a playing film should be now. With nothing, it goes at its own pace. */
  now(): number | undefined;
  /** It has been played, paused or moved here. */
  steered(): void;
  /** Decides whether and when an input is sent. */
  admit(target: string, value: unknown, finger: string, send: (value: unknown) => void): void;
}

/** The most seconds that pass between two pictures, so that a slow film slows down and does not run away. */
const LONGEST_STEP = 0.25;
const SLACK = 1e-9;

/** The clock of a session: it asks for moments as fast as they can be shown, and plays the sound. */
export class Playback extends Emitter<PlaybackEvents> {
  readonly session: Session;
  /** Whose inputs `send` makes. */
  source = Math.random().toString(36).slice(2, 8);
  /** The stretch that is played over and over, if any. */
  range: readonly [from: number, to: number] | undefined;
  /** Whether the whole film starts again at its end. */
  loops = false;
  /** Whether it waits at the film's pauses. */
  presents = true;
  /** Seconds of the take in one second. There is sound only at 1. */
  rate = 1;
  muted = false;
  /** The moment that was shown last. */
  moment: Moment | undefined;
  conductor: Conductor | undefined;
  readonly #speaker: Speaker;
  #time = 0;
  #isPlaying = false;
  #tickedAt = 0;
  #ticking = 0;
  #isFetching = false;
  #isStale = false;
  #sequence = 0;
  #sentUntil = 0;

  constructor(session: Session) {
    super();
    this.session = session;
    this.#speaker = new Speaker(session);
    session.on('change', () => this.#isPlaying || this.#refresh());
    session.on('drop', (ids) => {
      if (!ids.some(({ source }) => source.startsWith(this.source))) return;
      this.#sentUntil = Math.min(this.#sentUntil, session.inputs.at(-1)?.time ?? 0);
    });
    session.on('problem', () => this.#stop());
  }

  get time(): number {
    return this.#time;
  }

  get playing(): boolean {
    return this.#isPlaying;
  }

  /** Whether it stands at one of the film's pauses. */
  get waiting(): boolean {
    return !this.#isPlaying && this.presents && (this.session.info?.pauses.includes(this.#time) ?? false);
  }

  /** Where playing stops. A film that answers to input has no end, and one of a single frame is a still. */
  get end(): number {
    const { info } = this.session;
    return (
      this.range?.[1] ?? (info?.runsOn ? Infinity : info && info.duration * info.fps > 1 + SLACK ? info.duration : 0)
    );
  }

  play(): void {
    this.#speaker.wake();
    if (this.#isPlaying || !this.session.info) return;
    if (this.#time >= this.end - SLACK) this.#time = this.range?.[0] ?? 0;
    this.#start();
    this.conductor?.steered();
  }

  pause(): void {
    if (!this.#isPlaying) return;
    this.#stop();
    this.conductor?.steered();
  }

  /** Does as its conductor says. */
  follow(time: number, isPlaying: boolean): void {
    if (!this.session.info) return;
    this.#moveTo(isPlaying ? Math.min(time, this.end) : time);
    if (!isPlaying || time >= this.end) this.#stop();
    else if (!this.#isPlaying) this.#start();
  }

  /** Plays a film that has been touched, since its answer takes time; but not on from a presenter's pause. */
  stir(): void {
    if (this.session.info?.runsOn && !this.waiting) this.play();
  }

  toggle(): void {
    if (this.#isPlaying) this.pause();
    else this.play();
  }

  seek(time: number): void {
    if (!Number.isFinite(time)) return;
    this.#moveTo(Math.max(0, time));
    this.conductor?.steered();
  }

  /** Stops, some whole frames on or back. */
  step(frames: number): void {
    const { fps = 30, duration = 0, runsOn } = this.session.info ?? {};
    this.pause();
    this.seek(Math.min((Math.round(this.#time * fps) + frames) / fps, runsOn ? Infinity : duration));
  }

  /** The next input of this source, which has yet to be given. Each further pointer needs a `finger` of its own. */
  inputAt(time: number, target: string, value: unknown, finger = ''): Input {
    this.#sentUntil = Math.max(this.#sentUntil, time);
    return { time, source: this.source + finger, sequence: this.#sequence++, target, value };
  }

  /** Whether `send` would record over this source's later inputs. */
  get replaying(): boolean {
    return this.#time < this.#sentUntil;
  }

  /** Gives the film an input at the present time. As on a tape, it replaces what this source did later. */
  send(target: string, value: unknown, finger = ''): void {
    const give = (given: unknown): void => {
      if (this.replaying) this.#recordOver();
      this.session.give([this.inputAt(this.#time, target, given, finger)]).catch((thrown) => this.#tell(thrown));
    };
    this.#speaker.wake();
    if (this.conductor) this.conductor.admit(target, value, finger, give);
    else give(value);
  }

  close(): void {
    this.#stop();
    this.#speaker.close();
  }

  #start(): void {
    this.#isPlaying = true;
    this.#tickedAt = performance.now();
    this.#ticking = requestAnimationFrame(this.#tick);
    this.emit('state', undefined);
  }

  #stop(): void {
    if (!this.#isPlaying) return;
    this.#isPlaying = false;
    cancelAnimationFrame(this.#ticking);
    this.#speaker.hush();
    this.#refresh();
    this.emit('state', undefined);
  }

  #moveTo(time: number): void {
    this.#time = time;
    this.#refresh();
    this.emit('state', undefined);
  }

  /** Drops this source's later inputs, and lets go now of what they would have let go of. */
  #recordOver(): void {
    const { session } = this;
    const later = session.inputs.filter(({ time, source }) => time > this.#time && source.startsWith(this.source));
    const releases = new Map<string, Input>();
    for (const { source, target, value } of later) {
      const finger = source.slice(this.source.length);
      const key = target === KEY ? (value as KeyValue).key : undefined;
      if ((target !== POINTER && key === undefined) || releases.has(`${source} ${key}`)) continue;
      const release = key === undefined ? { phase: 'leave' } : { key, down: false };
      releases.set(`${source} ${key}`, this.inputAt(this.#time, target, release, finger));
    }
    this.#sentUntil = 0;
    Promise.all([session.drop(later), session.give([...releases.values()])]).catch((thrown) => this.#tell(thrown));
  }

  readonly #tick = (): void => {
    this.#ticking = requestAnimationFrame(this.#tick);
    if (this.#isFetching) return;
    const now = performance.now();
    const step = this.rate * Math.min((now - this.#tickedAt) / 1000, LONGEST_STEP);
    const reached = Math.max(this.#time, this.conductor?.now() ?? this.#time + step);
    this.#tickedAt = now;
    const pause = this.presents ? this.session.info?.pauses.find((time) => time > this.#time) : undefined;
    const stop = Math.min(this.end, pause ?? Infinity);
    const repeats = stop !== pause && stop > 0 && (this.loops || this.range !== undefined);
    if (reached < stop) this.#moveTo(reached);
    else if (repeats) this.seek(this.range?.[0] ?? 0);
    else {
      this.#time = stop;
      this.#stop();
    }
    if (this.#isPlaying && this.rate === 1 && !this.muted) void this.#speaker.follow(this.#time, stop);
    else this.#speaker.hush();
  };

  /** One moment is asked for at a time, and times that go by meanwhile are skipped. */
  async #refresh(): Promise<void> {
    this.#isStale = true;
    if (this.#isFetching || !this.session.info) return;
    this.#isFetching = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        const moment = await this.session.moment(this.#time).catch((thrown) => this.#fail(thrown));
        if (!moment) continue;
        this.moment = moment;
        this.emit('moment', moment);
      }
    } finally {
      this.#isFetching = false;
    }
  }

  #fail(thrown: Problem): undefined {
    if (!(thrown instanceof Stopped)) this.#stop();
    this.#tell(thrown);
  }

  #tell(thrown: Problem): void {
    if (!(thrown instanceof Stopped)) this.emit('problem', thrown);
  }
}
