// What can be asked of the ray tracer. It imports nothing, so that options are checked without loading the tracer.

/** Curves that bring bright light into the range of a screen. */
export const TONE_MAPS = ['none', 'neutral', 'aces', 'reinhard'] as const;
/** What a picture's file can hold. */
export const PASSES = ['color', 'depth', 'normal', 'id', 'all'] as const;
/** One of `PASSES`. */
export type Pass = (typeof PASSES)[number];

/** The limit of `samples`. */
export const MOST_SAMPLES = 65536;
/** The limit of `bounces`. */
export const MOST_BOUNCES = 64;

/** How final quality is drawn. */
export interface TraceSettings {
  /** The most rays that a pixel sends from the camera: by default, 64. Calm pixels send fewer. */
  readonly samples?: number;
  /** How many times light goes on from one surface to another: by default, 3. Mirrors and glass do not count. */
  readonly bounces?: number;
  /** Whether the grain that is left is smoothed away: by default, it is. */
  readonly denoise?: boolean;
  /** By default, `none`. The background, lines and text keep their colours. */
  readonly toneMap?: (typeof TONE_MAPS)[number];
  /** Stops by which surfaces are brightened before that: by default, 0. */
  readonly exposure?: number;
}

/** What holds where nothing is asked. */
export const DEFAULT_SETTINGS: Required<TraceSettings> = {
  samples: 64,
  bounces: 3,
  denoise: true,
  toneMap: 'none',
  exposure: 0,
};
