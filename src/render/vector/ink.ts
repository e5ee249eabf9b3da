import { Color, type LinearRgb, linearToSrgb } from '../../math/color.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Paint } from './drawing.ts';

/** The Oklab lightness above which black stands out better than white. */
const LIGHT = 0.57;
/** Ink this near to the paper, in Oklab, cannot be seen on it. */
const FAINT = 0.07;
/** Colours of this much chroma are known by their hue, and keep it on new paper; greys swap dark for light. */
const VIVID = 0.08;

const FEW_SHADES = 8;

const oklab = (color: LinearRgb): vec.Vec3 => Color.fromLinear(color).toOklab();

export function isLight(color: LinearRgb): boolean {
  return oklab(color)[0] > LIGHT;
}

/** A colour that was chosen for one background, on paper that is light where that was dark, or the reverse. */
function reversed(color: LinearRgb, background: LinearRgb, paper: LinearRgb): LinearRgb {
  const [lightness, a, b] = oklab(color);
  const [from, to] = [oklab(background), oklab(paper)];
  const [oldInk, newInk] = to[0] > LIGHT ? [0.95, 0] : [0.2, 1];
  const strength = clamp((lightness - from[0]) / (oldInk - from[0]), 0, 1);
  const grey = vec.mix(to, [newInk, 0, 0], strength);
  const legible = to[0] > LIGHT ? Math.min(lightness, to[0] - 0.36) : Math.max(lightness, to[0] + 0.36);
  const dimming = Math.min(1, legible / lightness);
  const vividness =
    clamp((2 * Math.hypot(a, b)) / VIVID - 1, 0, 1) * Math.min(1, vec.distance([lightness, a, b], from) / FAINT);
  return Color.fromOklab(vec.mix(grey, [legible, a * dimming, b * dimming], vividness)).toLinear();
}

/** Turns a Frame's colours into paints for some paper. Paints that look the same are the same object. */
export class Ink {
  readonly paper: LinearRgb;
  private readonly background: LinearRgb;
  private readonly isReversed: boolean;
  private readonly isStrict: boolean;
  private readonly known = new Map<number, Paint>();
  private readonly chosen = new Map<number, LinearRgb>();

  /** `strict` gives the pen's colour to whatever would be lost on the paper, now that no surface is behind it. */
  constructor(background: LinearRgb, paper: LinearRgb, { strict }: { readonly strict: boolean }) {
    this.background = background;
    this.paper = paper;
    this.isReversed = isLight(background) !== isLight(paper);
    this.isStrict = strict;
  }

  /** Black or white, whichever stands out. */
  pen(opacity: number): Paint {
    return this.intern(isLight(this.paper) ? vec.ZERO : vec.ONE, opacity);
  }

  paint(color: LinearRgb, opacity: number): Paint {
    const key = keyOf(color);
    const chosen = this.chosen.get(key) ?? this.choose(color);
    this.chosen.set(key, chosen);
    return this.intern(chosen, opacity);
  }

  /** The ink for something with colours of its own. Many shades are a scale of data, and are kept as they are. */
  forColors(colors: Float32Array | undefined): Ink {
    const shades = new Set<number>();
    for (let i = 0; colors && i < colors.length / 3 && shades.size <= FEW_SHADES; i++)
      shades.add(keyOf(vec.read(colors, i)));
    return shades.size > FEW_SHADES ? new Ink(this.paper, this.paper, { strict: false }) : this;
  }

  /** A paint behind something translucent. */
  dimmed(paint: Paint, light: number): Paint {
    return light === 1 ? paint : this.intern(paint.color, paint.opacity * light);
  }

  private choose(given: LinearRgb): LinearRgb {
    const color = this.isReversed ? reversed(given, this.background, this.paper) : given;
    return this.isStrict && vec.distance(oklab(color), oklab(this.paper)) < FAINT ? this.pen(1).color : color;
  }

  private intern(color: LinearRgb, opacity: number): Paint {
    const percent = Math.round(100 * clamp(opacity, 0, 1));
    const key = keyOf(color) * 128 + percent;
    const paint = this.known.get(key) ?? { color, opacity: percent / 100 };
    this.known.set(key, paint);
    return paint;
  }
}

/** The colour as 24 bits of sRGB. */
function keyOf(color: LinearRgb): number {
  return color.reduce((key, value) => 256 * key + Math.round(255 * linearToSrgb(clamp(value, 0, 1))), 0);
}
