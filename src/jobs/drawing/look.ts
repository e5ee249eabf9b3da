import type { StereoMode } from '../../render/stereo.ts';

export const STYLES = ['shaded', 'flat', 'wire', 'points'] as const;
export const QUALITIES = ['draft', 'standard'] as const;

/** How a film is drawn. */
export interface Look {
  /** By default, `shaded`. */
  readonly style?: (typeof STYLES)[number];
  /** `draft` is quicker and rougher. By default, `standard`. */
  readonly quality?: (typeof QUALITIES)[number];
  /** Shows both eyes' pictures, or one of them, within the output's size. */
  readonly stereo?: StereoMode;
}

/** The look alone, which can cross threads where the other options cannot. */
export function lookOf({ style, quality, stereo }: Look): Look {
  return { style, quality, stereo };
}
