// Which clips a model plays, and the pose that they give each of its parts.
import { checkBoolean, checkInteger, checkNumber, checkString } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import { suggest } from '../../math/suggest.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { integral } from '../../time/ode/ode.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { INSTANT } from '../../time/timeline.ts';
import { rotationOf, valueAt } from './channel.ts';
import type { Channel, Clip, Part } from './data.ts';

/** A clip's name or number, counting from 0; several, which play together; or `false` for none. */
export type ClipChoice = string | number | readonly (string | number)[] | false;

/** How a clip is played. It starts when the model comes on stage. */
export interface PlayOptions {
  /** 1 unless given. A negative one plays it backwards, from its end. */
  readonly speed?: Varying<number>;
  /** True unless given. Otherwise it holds its last pose. */
  readonly loop?: boolean;
  /** In place of `speed`, the moment of the clip to show, in seconds. */
  readonly time?: Varying<number>;
}

function findClip(clips: readonly Clip[], choice: string | number): Clip {
  if (clips.length === 0) {
    throw new KinoraError(`The model has no clip ${JSON.stringify(choice)}.`, {
      remedy: 'Its file holds no animation.',
    });
  }
  if (typeof choice === 'number') return clips[checkInteger("the clip's number", choice, 0, clips.length - 1)];
  const wanted = checkString('the clip', choice).toLowerCase();
  const clip = clips.find(({ name }) => name === choice) ?? clips.find(({ name }) => name.toLowerCase() === wanted);
  if (clip) return clip;
  const names = clips.map(({ name }) => name);
  throw new KinoraError(`The model has no clip "${choice}".`, { remedy: suggest(choice, names) });
}

export function chooseClips(clips: readonly Clip[], choice: ClipChoice | undefined): readonly Clip[] {
  if (choice === undefined) return clips.slice(0, 1);
  return choice === false ? [] : [choice].flat().map((one) => findClip(clips, one));
}

/** The seconds of clip that have been played by `t`, for a model that came on at `since`. */
type Clock = (t: number, since: number) => number;

function clockOf({ speed, time }: PlayOptions, duration: number): Clock {
  if (time !== undefined) {
    if (speed !== undefined)
      throw new KinoraError('speed and time cannot both be given.', { remedy: 'Keep one of them.' });
    const moment = checked('model: time', time, checkNumber);
    return (t) => moment.at(t);
  }
  const rate = checked('model: speed', speed ?? 1, checkNumber);
  if (rate.isConstant) return (t, since) => (rate.at(t) < 0 ? duration : 0) + rate.at(t) * (t - since);
  const played = integral(rate);
  return (t, since) => played.at(t) - played.at(since);
}

type Channels = Partial<Record<Channel['property'], Channel>>;

export class Playback {
  readonly duration: number;
  readonly #channels = new Map<number, Channels>();
  readonly #clock: Clock;
  readonly #loops: boolean;

  constructor(clips: readonly Clip[], options: PlayOptions = {}) {
    this.duration = clips.reduce((longest, { duration }) => Math.max(longest, duration), 0);
    for (const channel of clips.flatMap(({ channels }) => channels)) {
      this.#channels.set(channel.part, { ...this.#channels.get(channel.part), [channel.property]: channel });
    }
    this.#clock = clockOf(options, this.duration);
    this.#loops = checkBoolean('model: loop', options.loop ?? true);
  }

  /** The moment of the clip. The instant at which a round ends still belongs to it. */
  momentAt(t: number, since: number): number {
    const { duration } = this;
    const played = this.#clock(t, since);
    const isWithin = played >= 0 && played <= duration;
    if (isWithin || !this.#loops || duration === 0) return clamp(played, 0, duration);
    return played - duration * (Math.ceil((played - INSTANT) / duration) - 1);
  }

  moves(index: number): boolean {
    return this.#channels.has(index);
  }

  /** From a part's coordinates to its parent's. */
  matrixOf(part: Part, index: number, moment: number): Mat4 {
    const { position, rotation, scale } = this.#channels.get(index) ?? {};
    const turn = rotation ? valueAt(rotation, moment) : part.rotation;
    return mat.compose({
      position: position ? (valueAt(position, moment) as Vec3) : part.position,
      rotation: turn && rotationOf(turn),
      scale: scale ? (valueAt(scale, moment) as Vec3) : part.scale,
    });
  }

  weightsOf(part: Part, index: number, moment: number): readonly number[] {
    const channel = this.#channels.get(index)?.weights;
    return channel ? valueAt(channel, moment) : (part.weights ?? []);
  }
}

/** No clip: each part as the file places it. */
export function atRest(): Playback {
  return new Playback([]);
}
