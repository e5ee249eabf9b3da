import { AskingHost } from '../../jobs/page/asking-host.ts';
import type { Ask } from '../../jobs/page/questions.ts';
import { inSource } from '../../jobs/page/run-script.ts';
import { KinoraError, type Problem } from '../../math/error.ts';
import { Mixer, SAMPLE_RATE } from '../../render/audio/mixer.ts';
import type { LiveTake } from '../../scene/input/live-take.ts';
import { openTake } from '../../scene/open-take.ts';
import { FrameSender } from '../session/frame-post.ts';
import type { TakeInfo, Tasks } from '../session/messages.ts';

import type { ServeOptions } from './serve.ts';

/** A problem as plain data, at the user's own line. */
export const located = ({ message, remedy, location }: Problem): Problem => ({
  message,
  remedy,
  location: inSource(location),
});

function infoOf(take: LiveTake): TakeInfo {
  const { duration, fps, size, up, controls, wants, pauses, runsOn, errors, warnings } = take;
  const problems = { errors: errors.map(located), warnings: warnings.map(located) };
  return { duration, fps, size, up, hasSound: take.sounds.length > 0, controls, wants, pauses, runsOn, ...problems };
}

/** Holds a worker's take, and does its tasks. */
export class Projectionist implements Tasks {
  readonly #options: ServeOptions;
  readonly #ask: Ask;
  readonly #sender = new FrameSender();
  #opened?: LiveTake;
  #told?: string;
  #mix?: { readonly mixer: Mixer; revision: number; next: number };

  constructor(options: ServeOptions, ask: Ask) {
    this.#options = options;
    this.#ask = ask;
  }

  get #take(): LiveTake {
    if (this.#opened) return this.#opened;
    throw new KinoraError('No film is open.');
  }

  /** What holds for the take, if that has changed since it was last asked. */
  news(): TakeInfo | undefined {
    const info = this.#opened && infoOf(this.#opened);
    const [before, now] = [this.#told, JSON.stringify(info)];
    this.#told = now;
    return before === now ? undefined : info;
  }

  open: Tasks['open'] = async (file, settings, inputs) => {
    const { film, host } = await new AskingHost(this.#ask, this.#options.link).loadFilm(file);
    const take = await openTake(film, { ...settings, host });
    if (inputs.length > 0) await take.give(inputs);
    this.#opened = take;
    this.#mix = undefined;
  };

  moment: Tasks['moment'] = (time) => {
    const take = this.#take;
    const values = Object.fromEntries(take.controls.map(({ name }) => [name, take.read(name, time)]));
    const frame = take.at(time);
    return { values, hasShaders: frame.views.some(({ shading }) => shading), parcel: this.#sender.wrap(frame) };
  };

  picture: Tasks['picture'] = async (time, size, viewpoint) =>
    (await import('./picture.ts')).pictureOf(this.#take.at(time), size, viewpoint);

  sample: Tasks['sample'] = (time) => this.#take.sample(time);

  give: Tasks['give'] = (inputs) => this.#take.give(inputs);

  drop: Tasks['drop'] = (inputs) => this.#take.drop(inputs);

  sound: Tasks['sound'] = (first, count) => {
    const take = this.#take;
    if (this.#mix?.next !== first) {
      this.#mix = { mixer: new Mixer(take, first / SAMPLE_RATE), revision: take.revision, next: first };
    }
    if (this.#mix.revision !== take.revision) this.#mix.mixer.listenTo(take);
    this.#mix.revision = take.revision;
    this.#mix.next += count;
    return this.#mix.mixer.read(count);
  };

  call: Tasks['call'] = (name, args) => {
    const service = this.#options.services?.[name];
    if (!service) throw new KinoraError(`The worker has no service called "${name}".`);
    return service(this.#take, ...(args as never[]));
  };
}
