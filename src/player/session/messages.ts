// What a session and its worker say to each other.
import type { Answer, Question } from '../../jobs/page/questions.ts';
import type { Problem } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Frame, Size } from '../../scene/frame.ts';
import type { Control } from '../../scene/input/control.ts';
import type { Input } from '../../scene/input/input.ts';
import type { Wants } from '../../scene/input/live-take.ts';
import type { Sample, TakeOptions } from '../../scene/take.ts';
import type { Viewpoint } from '../viewport/develop.ts';
import type { FrameParcel } from './frame-post.ts';

/** How a film is opened, as plain data. */
export type OpenSettings = Pick<TakeOptions, 'params' | 'size' | 'fps' | 'transparent' | 'defaultBackground'>;

/** What holds for the whole of a take. Inputs can change it. See `LiveTake`. */
export interface TakeInfo {
  readonly duration: number;
  readonly fps: number;
  readonly size: Size;
  readonly up: Vec3;
  readonly hasSound: boolean;
  readonly controls: readonly Control[];
  readonly wants: Wants;
  readonly pauses: readonly number[];
  readonly runsOn: boolean;
  readonly errors: readonly Problem[];
  readonly warnings: readonly Problem[];
}

/** All that is shown at one time. */
export interface Moment {
  readonly time: number;
  readonly frame: Frame;
  /** What each control shows, by its name. */
  readonly values: Readonly<Record<string, unknown>>;
  /** The Frame has only stand-ins for the film's shaders. See `Session.picture`. */
  readonly hasShaders: boolean;
}

export type InputId = Pick<Input, 'source' | 'sequence'>;

/** What a worker can be asked to do. It does one at a time, in order. */
export interface Tasks {
  open(file: string, settings: OpenSettings, inputs: readonly Input[]): Promise<void>;
  moment(time: number): { readonly parcel: FrameParcel } & Omit<Moment, 'time' | 'frame'>;
  picture(time: number, size: Size, viewpoint: Viewpoint): Promise<Uint8Array>;
  sample(time: number): Sample;
  give(inputs: readonly Input[]): Promise<void>;
  drop(inputs: readonly InputId[]): Promise<void>;
  /** The left and right channels, from one sample of the take onward. */
  sound(first: number, count: number): [Float32Array, Float32Array];
  call(service: string, args: readonly unknown[]): unknown;
}

export type ToWorker =
  | { readonly type: 'task'; readonly id: number; readonly name: keyof Tasks; readonly args: readonly unknown[] }
  | { readonly type: 'answer'; readonly id: number; readonly answer: Answer };

export type FromWorker =
  | { readonly type: 'ready' }
  /** It has `info` if that has changed. */
  | { readonly type: 'done'; readonly id: number; readonly answer: Answer; readonly info?: TakeInfo }
  | { readonly type: 'question'; readonly id: number; readonly question: Question };
