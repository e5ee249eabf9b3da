// What a take says of its sound: all that a mixer sees. Times are the take's.
import type { Vec3 } from '../../math/vec3.ts';
import type { Recording } from '../host.ts';

export type Wave = 'sine' | 'triangle' | 'square' | 'sawtooth';

export type Timbre =
  | { readonly kind: 'tone'; readonly wave: Wave }
  /** `from` is the second of the recording at which it starts. */
  | { readonly kind: 'recording'; readonly recording: Recording; readonly loop: boolean; readonly from: number };

export interface Emission {
  /** 0 while it is off stage. */
  readonly amplitude: number;
  /** A tone's cycles, or a recording's own seconds, in one second. */
  readonly rate: number;
  /** Cycles added to a tone's own. */
  readonly phase: number;
}

export interface Listener {
  /** One place for a head, or the left and the right of two microphones. */
  readonly ears: readonly [Vec3] | readonly [Vec3, Vec3];
  /** A unit vector towards a head's right. */
  readonly right: Vec3;
  /** Up to this distance, a sound is as loud as its amplitude says. */
  readonly near: number;
  readonly speedOfSound: number;
}

export interface SoundSource {
  readonly id: string;
  readonly timbre: Timbre;
  readonly start: number;
  /** It is silent from then on. */
  readonly end: number;
  emission(t: number): Emission;
  /** Where it is, and who hears it. Narration is nowhere, and has none. */
  readonly place?: { position(t: number): Vec3; listener(t: number): Listener };
}
