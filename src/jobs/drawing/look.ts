import type { Primary } from '../../render/separation.ts';
import type { StereoMode } from '../../render/stereo.ts';

export const STYLES = ['shaded', 'flat', 'wire', 'points', 'lines'] as const;
export const HIDDEN_LINES = ['removed', 'dashed'] as const;
export const QUALITIES = ['draft', 'standard'] as const;

/** How a film is drawn. */
export interface Look {
  /** By default, `shaded`. */
  readonly style?: (typeof STYLES)[number];
  /** What the style `lines` does with hidden lines. By default they are removed. */
  readonly hidden?: (typeof HIDDEN_LINES)[number];
  /** The background of a line drawing, an SVG or a PDF, as a CSS colour. */
  readonly paper?: string;
  /** `draft` is quicker and rougher. By default, `standard`. */
  readonly quality?: (typeof QUALITIES)[number];
  /** Shows one primary alone, in grey. */
  readonly separation?: Primary;
  /** Shows both eyes' pictures, or one of them, within the output's size. */
  readonly stereo?: StereoMode;
}

/** The look alone, which can cross threads where the other options cannot. */
export function lookOf({ style, hidden, paper, quality, separation, stereo }: Look): Look {
  return { style, hidden, paper, quality, separation, stereo };
}
