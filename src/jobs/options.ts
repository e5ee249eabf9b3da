// The options of `load`, `sample` and `render`, which are also the command line's.
import {
  checkBoolean,
  checkChoice,
  checkFunction,
  checkInteger,
  checkNonNegative,
  checkNumber,
  checkOptions,
  checkString,
  mustBe,
} from '../math/check.ts';
import { checkColor } from '../math/css-color.ts';
import { KinoraError } from '../math/error.ts';
import { PRIMARIES } from '../render/separation.ts';
import { STEREO_MODES } from '../render/stereo.ts';
import { MOST_BOUNCES, MOST_SAMPLES, PASSES, TONE_MAPS } from '../render/trace/settings.ts';
import type { Size } from '../scene/frame.ts';
import { checkFps, checkShutter, checkSize } from '../scene/limits.ts';
import { HIDDEN_LINES, type Look, QUALITIES, STYLES } from './drawing/look.ts';
import { asUsage } from './usage.ts';
import type { WarningListener } from './warnings.ts';

/** Seconds from the film's start, or its end. */
export type Moment = number | 'end';

/** The options of `load`. */
export interface LoadOptions {
  /** Values for the film's `stage.param` and `stage.slider`, by name. */
  readonly params?: Readonly<Record<string, unknown>>;
  /** The file of a recorded take, whose inputs the film is given. */
  readonly input?: string | URL;
  /** Width and height in pixels, in place of the film's own. */
  readonly size?: Size;
  /** Frames a second, in place of the film's own. 29.97 means 30000/1001. */
  readonly fps?: number;
  /** Leaves out the film's background. */
  readonly transparent?: boolean;
}

/** The options of `sample`. */
export interface SampleOptions extends Pick<LoadOptions, 'params' | 'input' | 'size' | 'fps'> {
  /** By default, 0. */
  readonly at?: Moment | readonly Moment[];
  /** Hears of each warning once. By default they are printed. */
  readonly onWarning?: WarningListener;
}

/** How far a render has come, in frames. */
export interface Progress {
  readonly done: number;
  readonly total: number;
  /** How many of those done were left by an earlier run, if any were. */
  readonly resumed?: number;
  /** The id of the job, on a farm. */
  readonly job?: string;
}

/** A farm's workers take the segments of a later one of these first. */
export const PRIORITIES = ['low', 'normal', 'high'] as const;

/** The options of `render`. */
export interface RenderOptions extends LoadOptions, Look {
  /** The time that a single picture shows: by default, 0. */
  readonly at?: Moment;
  /** The stretch of the film to render: by default, all of it. */
  readonly from?: number;
  readonly to?: Moment;
  /** The quality of H.264 and WebM, from 0 to 51. Lower is better and larger; the default is 18 for H.264. */
  readonly crf?: number;
  /** How many threads draw. By default, as many as make it faster. The pixels do not depend on it. */
  readonly workers?: number;
  /** The frames in each segment of a video, or of any film on a farm. */
  readonly segment?: number;
  /** The URL of a farm's Redis, whose workers then draw; or `true` for the one in KINORA_FARM. */
  readonly farm?: string | boolean;
  /** On a farm: by default, `normal`. */
  readonly priority?: (typeof PRIORITIES)[number];
  /** Leaves the job with the farm and writes nothing. The result has its id. */
  readonly detach?: boolean;
  /** Stops the render, which then leaves no file and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Hears of the frames done: first of none, and then after each. */
  readonly onProgress?: (progress: Progress) => void;
  /** Hears of each warning once. By default they are printed. */
  readonly onWarning?: WarningListener;
}

const MOST_WORKERS = 256;

type Checks<Options> = { readonly [Name in keyof Options]-?: (what: string, value: unknown) => unknown };

function checkMoment(what: string, value: unknown): void {
  if (value !== 'end' && typeof value !== 'number') throw mustBe(what, 'a time in seconds, or "end"', value);
  if (value !== 'end') checkNonNegative(what, value);
}

function checkRecord(what: string, value: unknown): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw mustBe(what, '{ name: value }', value);
}

function checkSignal(what: string, value: unknown): void {
  if (!(value instanceof AbortSignal)) throw mustBe(what, 'an AbortSignal', value);
}

function checkStops(what: string, value: unknown): void {
  if (Math.abs(checkNumber(what, value)) > 32) throw mustBe(what, 'from -32 to 32 stops', value);
}

function checkBitDepth(what: string, value: unknown): void {
  if (value !== 8 && value !== 16 && value !== 32) throw mustBe(what, '8, 16 or 32', value);
}

function checkPath(what: string, value: unknown): void {
  if (!(value instanceof URL)) checkString(what, value);
}

function checkFarm(what: string, value: unknown): void {
  // It may hold a password, so the message does not repeat it.
  if (typeof value !== 'string' && typeof value !== 'boolean')
    throw new KinoraError(`${what} must be a URL, as a string.`);
}

const OPENING = { params: checkRecord, input: checkPath, size: checkSize, fps: checkFps };

export const LOAD_CHECKS: Checks<LoadOptions> = { ...OPENING, transparent: checkBoolean };

export const SAMPLE_CHECKS: Checks<SampleOptions> = {
  ...OPENING,
  at: (what, value) => [value].flat().map((moment) => checkMoment(what, moment)),
  onWarning: checkFunction,
};

export const RENDER_CHECKS: Checks<RenderOptions> = {
  ...LOAD_CHECKS,
  at: checkMoment,
  from: checkNonNegative,
  to: checkMoment,
  style: (what, value) => checkChoice(what, value, STYLES),
  hidden: (what, value) => checkChoice(what, value, HIDDEN_LINES),
  paper: (what, value) => checkColor(what, checkString(what, value)),
  quality: (what, value) => checkChoice(what, value, QUALITIES),
  shutter: checkShutter,
  ambientOcclusion: checkBoolean,
  samples: (what, value) => checkInteger(what, value, 1, MOST_SAMPLES),
  bounces: (what, value) => checkInteger(what, value, 0, MOST_BOUNCES),
  denoise: checkBoolean,
  toneMap: (what, value) => checkChoice(what, value, TONE_MAPS),
  exposure: checkStops,
  bitDepth: checkBitDepth,
  pass: (what, value) => checkChoice(what, value, PASSES),
  separation: (what, value) => checkChoice(what, value, PRIMARIES),
  stereo: (what, value) => checkChoice(what, value, STEREO_MODES),
  crf: (what, value) => checkInteger(what, value, 0, 51),
  workers: (what, value) => checkInteger(what, value, 1, MOST_WORKERS),
  segment: (what, value) => checkInteger(what, value, 1, 10_000),
  farm: checkFarm,
  priority: (what, value) => checkChoice(what, value, PRIORITIES),
  detach: checkBoolean,
  signal: checkSignal,
  onProgress: checkFunction,
  onWarning: checkFunction,
};

/** Refuses unknown options and wrong values, as wrong usage. */
export function checkAll<Options extends object>(caller: string, options: Options, checks: Checks<Options>): void {
  const names = Object.keys(checks) as (keyof Options & string)[];
  asUsage(() => {
    checkOptions(caller, options, names);
    for (const name of names) if (options[name] !== undefined) checks[name](`${caller}: ${name}`, options[name]);
  });
}
