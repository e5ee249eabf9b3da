import { checkNumber } from './check.ts';
import { KinoraError } from './error.ts';
import { clamp, mix } from './scalar.ts';
import type { Vec3 } from './vec3.ts';
import * as vec from './vec3.ts';

/** Red, green and blue in linear light, as Frames hold them. */
export type LinearRgb = Vec3;

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** A colour in sRGB, with channels from 0 to 1. It blends in Oklab, so that the way between two looks even. */
export class Color {
  readonly r: number;
  readonly g: number;
  readonly b: number;
  readonly alpha: number;

  constructor(r: number, g: number, b: number, alpha = 1) {
    this.r = clamp(r, 0, 1);
    this.g = clamp(g, 0, 1);
    this.b = clamp(b, 0, 1);
    this.alpha = clamp(alpha, 0, 1);
  }

  static fromLinear([r, g, b]: LinearRgb, alpha = 1): Color {
    return new Color(linearToSrgb(r), linearToSrgb(g), linearToSrgb(b), alpha);
  }

  static fromOklab([lightness, a, b]: Vec3, alpha = 1): Color {
    const long = (lightness + 0.3963377773761749 * a + 0.2158037573099136 * b) ** 3;
    const medium = (lightness - 0.1055613458156586 * a - 0.0638541728258133 * b) ** 3;
    const short = (lightness - 0.0894841775298119 * a - 1.2914855480194092 * b) ** 3;
    const red = 4.076741636075957 * long - 3.3077115392580616 * medium + 0.2309699031821044 * short;
    const green = -1.2684379732850317 * long + 2.6097573492876887 * medium - 0.3413193760026573 * short;
    const blue = -0.0041960761386756 * long - 0.7034186179359362 * medium + 1.7076146940746117 * short;
    return Color.fromLinear([red, green, blue], alpha);
  }

  toLinear(): LinearRgb {
    return [srgbToLinear(this.r), srgbToLinear(this.g), srgbToLinear(this.b)];
  }

  toOklab(): Vec3 {
    const [r, g, b] = this.toLinear();
    const long = Math.cbrt(0.412221469470763 * r + 0.5363325372617348 * g + 0.0514459932675022 * b);
    const medium = Math.cbrt(0.2119034958178252 * r + 0.6806995506452344 * g + 0.1073969535369406 * b);
    const short = Math.cbrt(0.0883024591900564 * r + 0.2817188391361215 * g + 0.6299787016738222 * b);
    return [
      0.210454268309314 * long + 0.7936177747023054 * medium - 0.0040720430116193 * short,
      1.9779985324311684 * long - 2.42859224204858 * medium + 0.450593709617411 * short,
      0.0259040424655478 * long + 0.7827717124575296 * medium - 0.8086757549230774 * short,
    ];
  }

  mix(other: Color, amount: number): Color {
    if (amount === 0 || amount === 1) return amount === 0 ? this : other;
    return Color.fromOklab(vec.mix(this.toOklab(), other.toOklab(), amount), mix(this.alpha, other.alpha, amount));
  }

  /** `#rrggbb`, or `#rrggbbaa` if it is not opaque. */
  toString(): string {
    const channels = this.alpha < 1 ? [this.r, this.g, this.b, this.alpha] : [this.r, this.g, this.b];
    return `#${channels
      .map((value) =>
        Math.round(value * 255)
          .toString(16)
          .padStart(2, '0'),
      )
      .join('')}`;
  }

  toJSON(): string {
    return this.toString();
  }
}

const LEAST_MISTAKEN = 16;

function outOfScale(css: string): KinoraError {
  return new KinoraError(`${css.slice(0, 3)}: its arguments go from 0 to 1.`, {
    remedy: `For the numbers of CSS, write the colour as a string: '${css}'.`,
  });
}

/** A colour from red, green, blue and opacity, each from 0 to 1, in sRGB. */
export function rgb(r: number, g: number, b: number, alpha = 1): Color {
  const check = (value: number): number => checkNumber('rgb: each argument', value);
  // A computed value may overshoot, so only what looks like bytes is refused.
  if (Math.max(r, g, b) >= LEAST_MISTAKEN && [r, g, b].every(Number.isInteger)) throw outOfScale(`rgb(${r} ${g} ${b})`);
  return new Color(check(r), check(g), check(b), check(alpha));
}

function hslChannel(sector: number, lightness: number, reach: number): number {
  const wrapped = sector - 12 * Math.floor(sector / 12);
  return lightness - reach * clamp(Math.min(wrapped - 3, 9 - wrapped), -1, 1);
}

/** A colour from hue, saturation, lightness and opacity, each from 0 to 1. The hue wraps round. */
export function hsl(hue: number, saturation: number, lightness: number, alpha = 1): Color {
  if (Math.min(saturation, lightness) >= LEAST_MISTAKEN) throw outOfScale(`hsl(${hue} ${saturation}% ${lightness}%)`);
  const sector = 12 * checkNumber('hsl: the hue', hue);
  const level = clamp(checkNumber('hsl: the lightness', lightness), 0, 1);
  const reach = clamp(checkNumber('hsl: the saturation', saturation), 0, 1) * Math.min(level, 1 - level);
  return new Color(
    hslChannel(sector, level, reach),
    hslChannel(sector + 8, level, reach),
    hslChannel(sector + 4, level, reach),
    checkNumber('hsl: the opacity', alpha),
  );
}
