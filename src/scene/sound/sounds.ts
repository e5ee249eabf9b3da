import { checkBoolean, checkChoice, checkNonNegative, checkNumber, checkPositive } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import { TAU } from '../../math/scalar.ts';
import { Constant, type Varying } from '../../time/signal.ts';
import { loadAsset } from '../assets.ts';
import type { Content } from '../content.ts';
import type { Recording } from '../host.ts';
import { Node, nodeOf } from '../node.ts';
import type { Placed } from '../placed.ts';
import { readSettings } from '../settings.ts';
import { listenerAt } from './listener.ts';
import type { Emission, SoundSource, Timbre, Wave } from './soundtrack.ts';

const SILENCE: Emission = { amplitude: 0, rate: 0, phase: 0 };

/** What fades a node fades its sound. */
function fadeOf(placed: Placed, t: number): number {
  return placed.opacity(t) * (placed.parent ? fadeOf(placed.parent, t) : 1);
}

/** When a node, or one above it, is taken off stage. */
function lastMomentOf(placed: Placed): number {
  return Math.min(placed.until, placed.parent ? lastMomentOf(placed.parent) : Infinity);
}

interface Voice<V> {
  readonly timbre: Timbre;
  readonly isPlaced: boolean;
  emission(values: V): Emission;
}

function sourceOf<V>(placed: Placed, { timbre, isPlaced, emission }: Voice<V>): SoundSource {
  const { run, space } = placed;
  const { timeline } = run;
  /** A function of the node's own time, kept to its stay on stage, as one of the take's. */
  const timed =
    <T>(f: (own: number) => T) =>
    (t: number): T => {
      const own = Math.max(placed.since, Math.min(timeline.fromTake(t), lastMomentOf(placed)));
      try {
        return f(own);
      } catch (thrown) {
        throw placed.explain(thrown, own);
      }
    };
  const emit = timed((t) => {
    const own = emission(placed.values(t) as V);
    return { ...own, amplitude: placed.isVisible(t) ? own.amplitude * fadeOf(placed, t) : 0 };
  });
  const position = timed((t) => mat.origin(placed.worldMatrix(t)));
  return {
    id: placed.id,
    timbre,
    get start(): number {
      return timeline.convert(placed.since, timeline.score.root);
    },
    get end(): number {
      return timeline.convert(lastMomentOf(placed), timeline.score.root);
    },
    emission: (t) => (run.isPlaying(t) ? emit(t) : { ...SILENCE, rate: emit(t).rate }),
    place: isPlaced ? { position, listener: (t) => listenerAt(space, t) } : undefined,
  };
}

function sounding<V>(voice: Voice<V>): (placed: Placed) => void {
  return (placed) => placed.run.timeline.score.journal.append(placed.run.production.sounds, sourceOf(placed, voice));
}

/** The options of `tone`. */
export interface ToneOptions {
  /** In hertz: 440 unless given. */
  readonly frequency?: Varying<number>;
  /** From 0 to 1, as heard from close by: 0.5 unless given. */
  readonly amplitude?: Varying<number>;
  /** In radians. */
  readonly phase?: Varying<number>;
  /** `'sine'` unless given. */
  readonly wave?: Wave;
}

/** A note that sounds from the node's place for as long as it is on stage. Its options change without clicks. */
export function tone(options: ToneOptions = {}): Node {
  type Values = { frequency: number; amplitude: number; phase: number };
  const rules = { frequency: [checkNonNegative, 440], amplitude: [checkNumber, 0.5], phase: [checkNumber, 0] } as const;
  const settings = readSettings<Values>('tone', options, rules, ['wave']);
  const wave = checkChoice('tone: wave', options.wave ?? 'sine', ['sine', 'triangle', 'square', 'sawtooth']);
  const emission = ({ frequency, amplitude, phase }: Values): Emission => ({
    amplitude,
    rate: frequency,
    phase: phase / TAU,
  });
  return nodeOf({
    kind: 'tone',
    settings,
    mount: sounding({ timbre: { kind: 'tone', wave }, isPlaced: true, emission }),
  });
}

/** The options of `narration` and `sound`. */
export interface SoundOptions {
  /** What its samples are multiplied by: 1 unless given. */
  readonly amplitude?: Varying<number>;
  /** How fast, and so how high, it plays: 2 is an octave up. */
  readonly pitch?: Varying<number>;
  readonly loop?: boolean;
  /** Seconds to skip at its start. */
  readonly from?: number;
}

/** A sound file as a node. It plays from when it is added. */
export class Sound extends Node {
  /** Seconds that it takes to play once, at its pitch if that is fixed. */
  readonly duration: number;

  /** @internal */
  constructor(content: Content, duration: number) {
    super(content);
    this.duration = duration;
  }
}

function recorded(kind: 'sound' | 'narration', path: string, options: SoundOptions): Promise<Sound> {
  type Values = { amplitude: number; pitch: number };
  const settings = readSettings<Values>(kind, options, { amplitude: [checkNumber, 1], pitch: [checkPositive, 1] }, [
    'loop',
    'from',
  ]);
  const loop = checkBoolean(`${kind}: loop`, options.loop ?? false);
  const from = checkNonNegative(`${kind}: from`, options.from ?? 0);
  const pitch = settings.pitch.signal instanceof Constant ? settings.pitch.signal.value : 1;
  const soundOf = (recording: Recording): Sound => {
    const duration = Math.max(0, recording.channels[0].length / recording.sampleRate - from) / pitch;
    const register = sounding<Values>({
      timbre: { kind: 'recording', recording, loop, from },
      isPlaced: kind === 'sound',
      emission: (values) => ({ amplitude: values.amplitude, rate: values.pitch, phase: 0 }),
    });
    const mount = (placed: Placed): void => {
      register(placed);
      // A film with no duration goes on until the recording is over.
      if (!loop) placed.run.timeline.cue(kind, { start: placed.since, lasts: duration, site: placed.spec.site });
    };
    return new Sound({ kind, settings, mount } as Content, duration);
  };
  return loadAsset(kind, path, async (host) => soundOf(await host.decodeSound(await host.read(path), path)));
}

/** A sound file that is heard from the node's place, with distance, direction and Doppler shift. */
export function sound(path: string, options: SoundOptions = {}): Promise<Sound> {
  return recorded('sound', path, options);
}

/** A sound file that is heard as it is, wherever the listener may be. */
export function narration(path: string, options: SoundOptions = {}): Promise<Sound> {
  return recorded('narration', path, options);
}
