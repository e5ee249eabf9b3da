import type { Size } from './frame.ts';

export interface FilmOptions {
  readonly duration?: number;
  readonly fps?: number;
  readonly size?: Size;
}

/** A description of something that moves. It holds no state: `openTake` opens it. */
export interface Film {
  readonly options: FilmOptions;
}
