import type { Bounds } from '../math/bounds.ts';
import type { Problem } from '../math/error.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Frame, Size } from './frame.ts';
import type { Host } from './host.ts';
import type { Input } from './input/input.ts';
import type { SoundSource } from './sound/soundtrack.ts';

/** What one take has worked out and others need not: it survives `structuredClone`. */
export interface SharedState {
  /** The time that it is for. */
  readonly time: number;
  /** What holds for the whole film, such as the automatic camera's framing. */
  readonly facts: ReadonlyMap<string, unknown>;
  /** Simulations' states, by their ids. */
  readonly checkpoints: ReadonlyMap<string, Uint8Array>;
}

export interface TakeOptions {
  readonly host?: Host;
  /** Values for `stage.param` and `stage.slider`. A string is read as the type of the default. */
  readonly params?: Readonly<Record<string, unknown>>;
  /** Replace the film's own. */
  readonly size?: Size;
  readonly fps?: number;
  /** The background where the film names none, such as white for a figure on paper. */
  readonly defaultBackground?: string;
  /** Leaves out the film's background. */
  readonly transparent?: boolean;
  /** What people did while it ran. */
  readonly inputs?: readonly Input[];
  /** Makes it at least this many seconds long, as a recording may be. */
  readonly lasts?: number;
}

/** Where a named node is at one time, in the world. */
export interface ObjectSample {
  readonly visible: boolean;
  readonly position: Vec3;
  readonly rotation: readonly [number, number, number, number];
  readonly scale: Vec3;
  /** For a node with nothing to draw, its position twice. */
  readonly bounds: Bounds;
  readonly properties: Readonly<Record<string, unknown>>;
}

/** Where everything is at one time, as `kinora sample` prints it. */
export interface Sample {
  readonly t: number;
  readonly objects: Readonly<Record<string, ObjectSample>>;
  readonly values: Readonly<Record<string, unknown>>;
}

/** One opening of a film. Its methods are pure, never wait, and throw KinoraErrors. */
export interface Take {
  readonly duration: number;
  readonly fps: number;
  readonly size: Size;
  /** Each distinct warning so far. It grows as times are visited. */
  readonly warnings: readonly Problem[];
  /** @internal What a mixer needs. A silent film has none. */
  readonly sounds: readonly SoundSource[];
  /** @internal */
  readonly up: Vec3;
  /** @internal Whether the film sets a camera, and does not leave it all to the automatic one. */
  readonly hasCamera: boolean;
  at(t: number): Frame;
  sample(t: number): Sample;
  /**
   * @internal Runs simulations up to `t`, and gives what another take of the same film needs to show `t` without
   * running them. It is quick for a film with no simulation, once the facts are known.
   */
  share(t: number): SharedState;
  /** @internal */
  adopt(state: SharedState): void;
  /** @internal What it has found to hold for the whole film. Those of another take of it may be added. */
  readonly facts: Map<string, unknown>;
}
