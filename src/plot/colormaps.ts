import * as d3 from 'd3-scale-chromatic';
import { byIdentity } from '../geometry/memo.ts';
import { checkChoice, checkNumber, checkRange, mustBe } from '../math/check.ts';
import type { Color } from '../math/color.ts';
import { type ColorLike, checkColor } from '../math/css-color.ts';
import { clamp } from '../math/scalar.ts';
import type { Vec2 } from '../math/vec3.ts';
import type { Theme } from '../scene/content.ts';
import { fractionAlong } from './scale.ts';

type SequentialName =
  'viridis' | 'magma' | 'inferno' | 'plasma' | 'cividis' | 'turbo' | 'blues' | 'greens' | 'reds' | 'greys' | 'cyclic';
type DivergingName = 'blue-red' | 'purple-orange' | 'brown-green' | 'spectral';

const SEQUENTIAL: Record<SequentialName, (fraction: number) => string> = {
  viridis: d3.interpolateViridis,
  magma: d3.interpolateMagma,
  inferno: d3.interpolateInferno,
  plasma: d3.interpolatePlasma,
  cividis: d3.interpolateCividis,
  turbo: d3.interpolateTurbo,
  blues: d3.interpolateBlues,
  greens: d3.interpolateGreens,
  reds: d3.interpolateReds,
  greys: d3.interpolateGreys,
  cyclic: d3.interpolateRainbow,
};

const DIVERGING: Record<DivergingName, (fraction: number) => string> = {
  'blue-red': (fraction: number) => d3.interpolateRdBu(1 - fraction),
  'purple-orange': d3.interpolatePuOr,
  'brown-green': d3.interpolateBrBG,
  spectral: (fraction: number) => d3.interpolateSpectral(1 - fraction),
};

const NAMED = { ...SEQUENTIAL, ...DIVERGING };

/** A colour map by name, or colours that are spread evenly from the least value to the greatest. */
export type ColormapLike = SequentialName | DivergingName | readonly ColorLike[];

export interface Colormap {
  /** Whether its middle stands for zero. */
  readonly diverges: boolean;
  at(fraction: number): Color;
}

export function checkColormap(what: string, value: unknown): Colormap {
  if (!Array.isArray(value)) {
    const name = checkChoice(what, value, Object.keys(NAMED) as (keyof typeof NAMED)[]);
    return { diverges: name in DIVERGING, at: (fraction) => checkColor(what, NAMED[name](clamp(fraction, 0, 1))) };
  }
  if (value.length < 2) throw mustBe(what, 'a name, or two colours or more', value);
  const stops = value.map((color) => checkColor(what, color));
  return {
    diverges: false,
    at(fraction): Color {
      const place = clamp(fraction, 0, 1) * (stops.length - 1);
      const first = Math.min(Math.floor(place), stops.length - 2);
      return stops[first].mix(stops[first + 1], place - first);
    },
  };
}

const SHADES = 256;

const shadesOf = byIdentity((map: Colormap) =>
  Float32Array.from(Array.from({ length: SHADES }, (_, i) => map.at((i + 0.5) / SHADES).toLinear()).flat()),
);

/** Linear colours, packed, for values of which `fractionOf` gives the place in a map. */
export function paint(values: ArrayLike<number>, map: Colormap, fractionOf: (value: number) => number): Float32Array {
  const shades = shadesOf(map);
  const colors = new Float32Array(3 * values.length);
  for (let i = 0; i < values.length; i++) {
    const at = 3 * (clamp(fractionOf(values[i]) * SHADES, 0, SHADES - 1) | 0);
    colors[3 * i] = shades[at];
    colors[3 * i + 1] = shades[at + 1];
    colors[3 * i + 2] = shades[at + 2];
  }
  return colors;
}

/** A function from a number to its colour, for any node's `color`: `colormap('magma', [0, 100])(37)`. */
export function colormap(colors: ColormapLike = 'viridis', range: Vec2 = [0, 1]): (value: number) => Color {
  const map = checkColormap('colormap: the colours', colors);
  const fractionOf = fractionAlong({ range: checkRange('colormap: the range', range), log: false });
  return (value) => map.at(fractionOf(checkNumber('colormap: the value', value)) || 0);
}

export function isDark({ background, ink }: Theme): boolean {
  return ink.toOklab()[0] > background.toOklab()[0];
}

// Neighbours differ in lightness as well as in hue, for colour-blind readers and grey print.
const ON_DARK = ['#58aefc', '#ffa94d', '#3fd0a0', '#ff6f8b', '#b99cff', '#f2dd5c', '#5fdcec', '#b4bcc8'];
const ON_LIGHT = ['#1c6bc9', '#e8790c', '#0d9168', '#d02f55', '#7a4fd0', '#a88700', '#1299b3', '#5d6673'];

const DASHES = [undefined, 'dashed', 'dotted', 'dot-dash'] as const;

/** Once the palette is used up, lines are told apart by their dashes. */
export function seriesDash(index: number): (typeof DASHES)[number] {
  return DASHES[Math.floor(index / ON_DARK.length) % DASHES.length];
}

/** The colour of the nth series of a figure. Shading darkens what is lit, which therefore starts bright. */
export function seriesColor(index: number, theme: Theme, isLit: boolean): Color {
  const palette = isLit || isDark(theme) ? ON_DARK : ON_LIGHT;
  return checkColor('a palette', palette[index % palette.length]);
}
