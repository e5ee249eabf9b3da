import type { Size } from '../scene/frame.ts';
import type { OpenFilm } from './open-film.ts';
import type { RenderOptions } from './options.ts';
import { type Span, spanOf, timeOf } from './timing.ts';
import type { Warnings } from './warnings.ts';

/** A film that is open, and what is to be made of it. */
export interface Job extends OpenFilm {
  /** The output's full path. */
  readonly target: string;
  /** Its extension in lower case, without the dot. */
  readonly format: string;
  readonly options: RenderOptions;
  readonly warnings: Warnings;
}

export interface Written {
  readonly frames: number;
  readonly size: Size;
  readonly fps: number;
}

/** Makes one kind of output, through `writeWhole` or `writeTogether`. */
export type Writer = (job: Job) => Promise<Written>;

/** The time that a single picture shows. */
export function momentOfJob({ options, take, warnings }: Job): number {
  return timeOf(options.at ?? 0, take, warnings);
}

/** The frames that a film shows. */
export function spanOfJob({ options, take, warnings }: Job, fps = take.fps): Span {
  return spanOf({ from: options.from ?? 0, to: timeOf(options.to ?? 'end', take, warnings), fps });
}
