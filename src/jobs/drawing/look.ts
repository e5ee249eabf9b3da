import type { Primary } from '../../render/separation.ts';
import type { StereoMode } from '../../render/stereo.ts';
import type { Pass, TraceSettings } from '../../render/trace/settings.ts';

export const STYLES = ['shaded', 'flat', 'wire', 'points', 'lines'] as const;
export const HIDDEN_LINES = ['removed', 'dashed'] as const;
export const QUALITIES = ['draft', 'standard', 'final'] as const;

/** How a film is drawn. */
export interface Look extends TraceSettings {
  /** By default, `shaded`. */
  readonly style?: (typeof STYLES)[number];
  /** What the style `lines` does with hidden lines. By default they are removed. */
  readonly hidden?: (typeof HIDDEN_LINES)[number];
  /** The background of a line drawing, an SVG or a PDF, as a CSS colour. */
  readonly paper?: string;
  /** `draft` is quicker and rougher, and `final` is ray traced. By default, `standard`. */
  readonly quality?: (typeof QUALITIES)[number];
  /** Blurs what moves, over this share of each frame's time. Final quality has the film's own by default. */
  readonly shutter?: number;
  /** Darkens creases and contacts. Final quality has this anyway, from its indirect light. */
  readonly ambientOcclusion?: boolean;
  /** Of a PNG or an EXR file: 8 or 16, and 16 or 32. The first is the default. */
  readonly bitDepth?: 8 | 16 | 32;
  /** What a PNG or an EXR file holds: by default, `color`. Only EXR can hold `all`. */
  readonly pass?: Pass;
  /** Shows one primary alone, in grey. */
  readonly separation?: Primary;
  /** Shows both eyes' pictures, or one of them, within the output's size. */
  readonly stereo?: StereoMode;
}

/** The look alone, which can cross threads where the other options cannot. */
export function lookOf(look: Look): Look {
  const { style, hidden, paper, quality, separation, stereo, shutter, ambientOcclusion } = look;
  const { samples, bounces, denoise, toneMap, exposure, bitDepth, pass } = look;
  const traced = { samples, bounces, denoise, toneMap, exposure, bitDepth, pass };
  return { style, hidden, paper, quality, separation, stereo, shutter, ambientOcclusion, ...traced };
}
