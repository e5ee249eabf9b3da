// How numbers become colours, for the marks of a chart and for its colour bars.
import { checkBoolean, checkOptions, checkString } from '../math/check.ts';
import type { Vec2 } from '../math/vec3.ts';
import { checked, type Signal, type Varying, type VaryingPair } from '../time/signal.ts';
import { type Colormap, type ColormapLike, checkColormap, paint } from './colormaps.ts';
import { fractionAlong, rangeCheck, type Scale } from './scale.ts';

/** How values become colours. */
export interface ColormapOptions {
  /** `'viridis'` unless given. */
  readonly colors?: ColormapLike;
  /** Unless given, it covers the whole film, and is even about zero for a diverging map. */
  readonly range?: VaryingPair;
  readonly log?: boolean;
  /** Runs the colours the other way. */
  readonly reverse?: boolean;
  /** Written beside the colour bar. */
  readonly label?: Varying<string>;
  /** Whether the axes show a colour bar: they do unless told. */
  readonly bar?: boolean;
}

/** The colours alone, or with more said about them. */
export type ColormapChoice = ColormapLike | ColormapOptions;

export interface ColorRule {
  readonly map?: Colormap;
  readonly range?: Signal<Vec2>;
  readonly log: boolean;
  readonly label?: Signal<string>;
  readonly bar: boolean;
}

function reversed({ diverges, at }: Colormap): Colormap {
  return { diverges, at: (fraction) => at(1 - fraction) };
}

export function readColorRule(caller: string, given: ColormapChoice = {}): ColorRule {
  const what = `${caller}: colormap`;
  const options = (typeof given === 'object' && !Array.isArray(given) ? given : { colors: given }) as ColormapOptions;
  const known = ['colors', 'range', 'log', 'reverse', 'label', 'bar'] as const;
  const { colors, range, log = false, reverse = false, label, bar = true } = checkOptions(what, options, known);
  const map = colors === undefined ? undefined : checkColormap(what, colors);
  return {
    map: checkBoolean(`${what}.reverse`, reverse) ? reversed(map ?? VIRIDIS) : map,
    log: checkBoolean(`${what}.log`, log),
    range: range === undefined ? undefined : checked(`${what}.range`, range, rangeCheck(log)),
    label: label === undefined ? undefined : checked(`${what}.label`, label, checkString),
    bar: checkBoolean(`${what}.bar`, bar),
  };
}

export interface ColorScale extends Scale {
  readonly map: Colormap;
}

export function colorsOf(values: ArrayLike<number>, scale: ColorScale): Float32Array {
  return paint(values, scale.map, fractionAlong(scale));
}

const VIRIDIS = checkColormap('the default colour map', 'viridis');

function partOfViridis(from: number, to: number): Colormap {
  return { diverges: false, at: (fraction) => VIRIDIS.at(from + (to - from) * fraction) };
}

/** Lines and dots would be lost in one end of the map or the other, according to the background. */
export const DEFAULT_MAPS: Readonly<Record<'areas' | 'onDark' | 'onLight', Colormap>> = {
  areas: VIRIDIS,
  onDark: partOfViridis(0.2, 1),
  onLight: partOfViridis(0, 0.88),
};
