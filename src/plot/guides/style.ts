// The sizes and colours of all that axes draw for themselves. Sizes are in pixels.

import type { Color } from '../../math/color.ts';
import { clamp } from '../../math/scalar.ts';
import type { Pen } from '../../scene/content.ts';
import { shrinkingIn } from '../../scene/text/default-size.ts';
import type { Typeset } from '../../scene/text/typeset.ts';
import { type Typesetter, warnOfMissing } from '../../scene/text/typesetter.ts';

/** Words at a size. */
export interface Words {
  readonly typeset: Typeset;
  readonly em: number;
  readonly width: number;
  readonly height: number;
}

/** How words are made to fit: broken into lines of at most `room` pixels, and then shrunk by `scale`. */
export interface Fit {
  readonly room?: number;
  readonly scale?: number;
}

/** The height of ticks' numbers in a picture 1080 high. */
const EM = 27;
const ROLES = { tick: 1, legend: 1.05, label: 1.16, title: 1.42 } as const;
/** Below this scale, text shrinks more slowly than the picture, and so stays legible. */
const SMALL_PICTURE = 0.6;

export class Style {
  readonly em: number;
  readonly ink: Color;
  /** For axes and their numbers, and for grids. */
  readonly muted: Color;
  readonly lineWidth: number;
  readonly tickLength: number;
  /** Between a tick and its number, and between those and the label. */
  readonly gap: number;
  readonly #pen: Pen;
  readonly #typesetter: Typesetter;

  constructor(pen: Pen, typesetter: Typesetter, textScale: number) {
    const { pixelScale, look, theme } = pen;
    this.em =
      EM * textScale * shrinkingIn(pen.size, pixelScale) * Math.max(pixelScale, Math.sqrt(pixelScale * SMALL_PICTURE));
    this.ink = look.color ?? theme.ink;
    this.muted = this.ink.mix(theme.background, 0.2);
    this.lineWidth = Math.max(1, 1.8 * pixelScale);
    this.tickLength = 0.32 * this.em;
    this.gap = 0.3 * this.em;
    this.#pen = pen;
    this.#typesetter = typesetter;
  }

  words(text: string, role: keyof typeof ROLES, { room = Infinity, scale = 1 }: Fit = {}): Words {
    const [whole, full] = [this.#typesetter.set(text), this.em * ROLES[role]];
    const typeset = full * whole.advance > room ? this.#typesetter.set(text, { wrap: room / full }) : whole;
    const em = full * scale;
    warnOfMissing(this.#pen, typeset);
    return { typeset, em, width: em * typeset.advance, height: em * (typeset.ascent + typeset.descent - 0.15) };
  }
}

/** From 0 at `from` to 1 at `to`, and level beyond them. */
export function ramp(from: number, to: number, value: number): number {
  return clamp((value - from) / (to - from), 0, 1);
}
