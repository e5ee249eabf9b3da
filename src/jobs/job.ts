import type { Ffmpeg, Video } from '../output/ffmpeg/find.ts';
import type { Size } from '../scene/frame.ts';
import type { DrawingPlan } from './drawing/draw.ts';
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

/** Where an output's pictures come from: this machine, or a farm. */
export interface Supplier {
  /** Whether other machines draw, so that a single picture is worth cutting finely. */
  readonly isSpread: boolean;
  /** In order, each valid until the next is asked for. */
  pictures(plan: DrawingPlan): Promise<AsyncIterable<Uint8Array>>;
  /** Writes the job's target. */
  writeVideo(ffmpeg: Ffmpeg, video: Video, plan: DrawingPlan): Promise<void>;
}

/** What has to be drawn for an output, of which any stretch can be done alone. */
export interface Work {
  readonly plan: DrawingPlan;
  /** How the pictures are encoded, if they are. */
  readonly video?: Video;
  readonly written: Written;
}

/** The module of one kind of output. */
export interface Writer {
  /** Makes it, through `writeWhole` or `writeTogether`. */
  write(job: Job, supplier: Supplier): Promise<Written>;
  /** Only an output that a farm can share has this. It gives the same on every machine. */
  divide?(job: Job): Work;
}

/** The time that a single picture shows. */
export function momentOfJob({ options, take, warnings }: Job): number {
  return timeOf(options.at ?? 0, take, warnings);
}

/** The frames that a film shows. */
export function spanOfJob({ options, take, warnings }: Job, fps = take.fps): Span {
  return spanOf({ from: options.from ?? 0, to: timeOf(options.to ?? 'end', take, warnings), fps });
}
