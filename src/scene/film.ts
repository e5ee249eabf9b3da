import { checkChoice, checkFunction, checkOptions } from '../math/check.ts';
import type { Color } from '../math/color.ts';
import { type ColorLike, checkColor } from '../math/css-color.ts';
import { callSite, type Site } from '../math/site.ts';
import { checked, type Signal, type Varying } from '../time/signal.ts';
import type { Size } from './frame.ts';
import { checkFps, checkSeconds, checkShutter, checkSize } from './limits.ts';
import type { Stage } from './stage.ts';

export const DEFAULT_SIZE: Size = [1920, 1080];

/** The options of `film`. */
export interface FilmOptions {
  /** In seconds. Without it, the film ends with its score. */
  readonly duration?: number;
  /** Frames a second: 30 unless given. */
  readonly fps?: number;
  /** In pixels: `[1920, 1080]` unless given. */
  readonly size?: Size;
  readonly background?: Varying<ColorLike>;
  /** The axis that points up, for cameras and for shapes that stand or lie: `'y'` unless given. */
  readonly up?: 'y' | 'z';
  /** The share of each frame's time over which final quality blurs what moves: 0 unless given. Cinema's is 0.5. */
  readonly shutter?: number;
}

/** Writes a film's score. It runs once for each take, and may be async. */
export type Build = (stage: Stage) => unknown;

/** A description of something that moves. It holds no state, so any number of takes can be opened from it. */
export class Film {
  /** @internal */
  readonly options: Omit<FilmOptions, 'background'> & { readonly background?: Signal<Color> };
  /** @internal */
  readonly build: Build;
  /** @internal */
  readonly site: Site = callSite();

  /** @internal */
  constructor(options: FilmOptions, build: Build) {
    const known = ['duration', 'fps', 'size', 'background', 'up', 'shutter'] as const;
    const { duration, fps, size, background, up, shutter } = checkOptions('film', options, known);
    this.options = {
      duration: duration === undefined ? undefined : checkSeconds('film: duration', duration),
      fps: fps === undefined ? undefined : checkFps('film: fps', fps),
      size: size === undefined ? undefined : checkSize('film: size', size),
      background: background === undefined ? undefined : checked('film: background', background, checkColor),
      up: up === undefined ? undefined : checkChoice('film: up', up, ['y', 'z'] as const),
      shutter: shutter === undefined ? undefined : checkShutter('film: shutter', shutter),
    };
    this.build = checkFunction('film: its last argument', build);
  }
}

/** A film, from the function that builds it: `export default film((stage) => { … })`. */
export function film(build: Build): Film;
export function film(options: FilmOptions, build: Build): Film;
export function film(first: FilmOptions | Build, build?: Build): Film {
  if (typeof first === 'function' && build === undefined) return new Film({}, first);
  return new Film(first as FilmOptions, build as Build);
}

export function isFilm(value: unknown): value is Film {
  return value instanceof Film;
}
