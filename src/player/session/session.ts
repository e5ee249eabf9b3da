import type { Ask } from '../../jobs/page/questions.ts';
import { KinoraError, type Problem } from '../../math/error.ts';
import type { Size } from '../../scene/frame.ts';
import { compareInputs, type Input, idOfInput } from '../../scene/input/input.ts';
import type { Sample } from '../../scene/take.ts';
import { Emitter } from '../emitter.ts';
import type { Viewpoint } from '../viewport/develop.ts';
import { Channel } from './channel.ts';
import type { InputId, Moment, OpenSettings, TakeInfo } from './messages.ts';

export interface SessionOptions {
  /** Starts a worker that calls `serveTakes`. */
  readonly startWorker: () => Worker;
  readonly ask: Ask;
  /** After this many seconds at one task, the film is taken to loop for ever, and is stopped. By default 60. */
  readonly patience?: number;
}

export interface SessionEvents {
  /** A film has been opened. */
  readonly open: TakeInfo;
  /** `info` has changed, as it can when a handler runs or throws. */
  readonly info: TakeInfo;
  /** What the take shows may have changed. */
  readonly change: undefined;
  /** Inputs that it did not have before, from anyone, as soon as they are given. */
  readonly input: readonly Input[];
  readonly drop: readonly InputId[];
  /** Whether the film has kept the worker for so long that the user should be told. */
  readonly busy: boolean;
  /** The worker was stopped, and there is no take until the next `open`. */
  readonly problem: Problem;
}

/** In seconds. */
const BUSY_AFTER = 1.5;
const WATCH_EVERY = 0.25;

const ENDLESS: Problem = {
  message: 'The film took too long, and was stopped.',
  remedy: 'Look for a loop that never ends.',
};

const REOPENED: Problem = { message: 'The film was opened again.' };

/** A take that lives in a worker. Tasks are done in the order given, and reject with KinoraErrors. */
export class Session extends Emitter<SessionEvents> {
  readonly #options: SessionOptions;
  readonly #inputs = new Map<string, Input>();
  readonly #watch = setInterval(() => this.#checkOnWorker(), 1000 * WATCH_EVERY);
  #channel?: Channel;
  #info?: TakeInfo;
  #guesses: readonly Input[] = [];
  #isBusy = false;
  /** The latest `open` that is under way. It is stuck if the worker hangs before it comes to it. */
  #opening?: { readonly id: number; isStuck: boolean };

  constructor(options: SessionOptions) {
    super();
    this.#options = options;
  }

  /** Of the film that was last opened with success. */
  get info(): TakeInfo | undefined {
    return this.#info;
  }

  /** In the order in which they take effect. They outlast `open`. */
  get inputs(): Input[] {
    return [...this.#inputs.values()].sort(compareInputs);
  }

  get inputCount(): number {
    return this.#inputs.size;
  }

  /**
   * Opens a film, by its path for `ask`. If that fails, the take from before is kept. A worker that is busy is
   * replaced, and its tasks reject with `Stopped`.
   */
  async open(file: string, settings: OpenSettings = {}): Promise<TakeInfo> {
    if (this.#channel && this.#channel.silence > BUSY_AFTER) this.#channel.stop(REOPENED);
    if (!this.#channel || this.#channel.isStopped) {
      this.#channel = new Channel(this.#options.startWorker(), this.#options.ask, (info) => {
        this.#info = info;
        this.emit('info', info);
      });
    }
    const done = this.#channel.run('open', file, settings, this.inputs);
    const opening = { id: this.#channel.latest, isStuck: false };
    this.#opening = opening;
    try {
      await done;
    } catch (thrown) {
      if (opening.isStuck) return await this.open(file, settings);
      throw thrown;
    } finally {
      if (this.#opening === opening) this.#opening = undefined;
    }
    const info = this.#info as TakeInfo;
    this.emit('open', info);
    this.emit('change', undefined);
    return info;
  }

  /** Geometry that has not changed since the last moment is the same object. */
  async moment(time: number): Promise<Moment> {
    const channel = this.#open();
    const { parcel, ...rest } = await channel.run('moment', time);
    return { time, frame: channel.frames.unwrap(parcel), ...rest };
  }

  /** The RGBA of a moment, drawn by the rasteriser with all its shaders. */
  async picture(time: number, size: Size, viewpoint: Viewpoint): Promise<Uint8Array> {
    return this.#open().run('picture', time, size, viewpoint);
  }

  async sample(time: number): Promise<Sample> {
    return this.#open().run('sample', time);
  }

  /** The left and right channels, from one sample of the take onward. */
  async sound(first: number, count: number): Promise<[Float32Array, Float32Array]> {
    return this.#open().run('sound', first, count);
  }

  /** Runs one of the services that the worker was made with. */
  async call<Result>(service: string, ...args: unknown[]): Promise<Result> {
    return (await this.#open().run('call', service, args)) as Result;
  }

  /** Adds inputs, one's own or others', of any times. Those that it has are ignored; if one is malformed, all are. */
  async give(inputs: readonly Input[]): Promise<void> {
    const fresh = inputs.filter((input) => !this.#inputs.has(idOfInput(input)));
    if (fresh.length === 0) return;
    for (const input of fresh) this.#inputs.set(idOfInput(input), input);
    const giving = this.#hasTake ? this.#channel?.run('give', fresh) : undefined;
    this.emit('input', fresh);
    await giving?.catch((thrown) => {
      if (this.#hasTake) for (const input of fresh) this.#inputs.delete(idOfInput(input));
      throw thrown;
    });
    this.emit('change', undefined);
  }

  /** Takes inputs away, as if they had never been given. */
  async drop(inputs: readonly InputId[]): Promise<void> {
    const known = inputs.filter((input) => this.#inputs.delete(idOfInput(input)));
    if (known.length === 0) return;
    const dropping = this.#hasTake ? this.#channel?.run('drop', known) : undefined;
    this.emit('drop', known);
    await dropping;
    this.emit('change', undefined);
  }

  /** Has the take count on inputs that are only expected, in place of the last such. They are not among `inputs`. */
  foresee(guesses: readonly Input[]): void {
    const [earlier, channel] = [this.#guesses, this.#hasTake ? this.#channel : undefined];
    if (!channel || earlier.length + guesses.length === 0) return;
    this.#guesses = guesses;
    Promise.all([channel.run('drop', earlier), channel.run('give', guesses)]).then(
      () => this.emit('change', undefined),
      () => undefined,
    );
  }

  /** Stops a film that seems to loop for ever, without waiting for its patience to run out. */
  stop(): void {
    this.#channel?.stop(ENDLESS);
    this.emit('problem', ENDLESS);
  }

  close(): void {
    clearInterval(this.#watch);
    this.#channel?.stop({ message: 'The film was closed.' });
  }

  get #hasTake(): boolean {
    return this.#channel?.isStopped === false && (this.#info ?? this.#opening) !== undefined;
  }

  #open(): Channel {
    if (this.#channel) return this.#channel;
    throw new KinoraError('No film is open.');
  }

  #checkOnWorker(): void {
    const silence = this.#channel?.silence ?? 0;
    if (silence > BUSY_AFTER && this.#opening && this.#channel?.isQueued(this.#opening.id)) {
      this.#opening.isStuck = true;
      this.#channel.stop(REOPENED);
    } else if (silence > (this.#options.patience ?? 60)) this.stop();
    if (this.#isBusy === silence > BUSY_AFTER) return;
    this.#isBusy = !this.#isBusy;
    this.emit('busy', this.#isBusy);
  }
}
