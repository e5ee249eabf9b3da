// How a node looks. Each property passes down the tree until a node has its own.
import { checkBoolean, checkChoice, checkNonNegative, checkNumber, checkPositive, mustBe } from '../math/check.ts';
import { Color } from '../math/color.ts';
import { type ColorLike, checkColor } from '../math/css-color.ts';
import { clamp } from '../math/scalar.ts';
import type { Signal, Varying } from '../time/signal.ts';
import type { Image, ShaderCall, SurfaceStyle } from './frame.ts';
import { PLAIN_MATERIAL } from './frame-defaults.ts';
import type { SettingRules } from './settings.ts';
import type { BoundShader } from './shaders.ts';

/** The metal-roughness model of glTF. */
export interface MaterialOptions {
  /** From 0, a sharp highlight, to 1, matt: 0.5 unless given. */
  readonly roughness?: Varying<number>;
  /** From 0 to 1: 0 unless given. */
  readonly metalness?: Varying<number>;
  /** From 0 to 1, clear glass that its colour tints: 0 unless given. Only final quality bends what is behind it. */
  readonly transmission?: Varying<number>;
  /** The glass's index of refraction: 1.5 unless given. Water's is 1.33. */
  readonly ior?: Varying<number>;
  /** Light that it gives off, added to what it reflects. */
  readonly emissive?: Varying<ColorLike>;
  /** Shows its colour as it is, whatever the lights. */
  readonly unlit?: Varying<boolean>;
  /** A picture, from `await image(path)`, that multiplies the colour. */
  readonly texture?: Varying<Image>;
}

export interface Finish {
  readonly roughness: number;
  readonly metalness: number;
  readonly transmission?: number;
  readonly ior?: number;
  readonly emissive: Color;
  readonly unlit: boolean;
  readonly texture?: Image;
}

/** A named pattern, or lengths in pixels that are drawn and skipped by turns. */
export type Dash = 'solid' | 'dashed' | 'dotted' | 'dot-dash' | readonly number[];

/** How lines are drawn. */
export interface StrokeOptions {
  /** In pixels. Unless given, it suits the picture's height. */
  readonly width?: Varying<number>;
  readonly dash?: Varying<Dash>;
}

/** The options of a node's `edges`. */
export interface EdgeOptions {
  /** Unless given, it contrasts with the shape. */
  readonly color?: Varying<ColorLike>;
  /** In pixels. */
  readonly width?: Varying<number>;
}

/** A shader with its values at one time. */
export interface UsedShader {
  readonly bound: BoundShader;
  readonly parameters: ShaderCall['parameters'];
  readonly shadingRate?: number;
}

/** What `await shader(path)` gives, as far as a node needs to know it. */
export interface SurfaceShader {
  readonly name: string;
  /** @internal */
  readonly look: LookSignals;
}

/** The inherited properties at one time. One that nobody set is absent. */
export interface Look {
  readonly color?: Color;
  readonly finish?: Finish;
  readonly shadows?: boolean;
  readonly style?: SurfaceStyle;
  readonly edges?: { readonly color?: Color; readonly width?: number } | false;
  readonly width?: number;
  readonly dash?: Dash;
  readonly layer?: number;
  readonly onTop?: boolean;
  readonly surfaceShader?: UsedShader;
  readonly displacementShader?: UsedShader;
  readonly volumeShader?: UsedShader;
  readonly pickable?: boolean;
}

export type LookSignals = { readonly [K in keyof Look]: Signal<Look[K]> };

/** A number that is kept between 0 and 1, since an easing may overshoot. */
export function checkFraction(what: string, value: unknown): number {
  return clamp(checkNumber(what, value), 0, 1);
}

export function checkImage(what: string, value: unknown): Image {
  const { width, height, pixels } = (value ?? {}) as Image;
  if (pixels instanceof Uint8Array && width > 0 && pixels.length === 4 * width * height) return value as Image;
  throw mustBe(what, 'a picture from await image(path), or { width, height, pixels } with RGBA bytes', value);
}

function checkDash(what: string, value: unknown): Dash {
  if (!Array.isArray(value)) return checkChoice(what, value, ['solid', 'dashed', 'dotted', 'dot-dash'] as const);
  const period = value.reduce((sum: number, length) => sum + checkNonNegative(`${what}: each length`, length), 0);
  if (value.length % 2 === 0 && period >= 1) return value;
  throw mustBe(what, 'pairs of lengths, drawn and skipped, that add up to a pixel or more', value);
}

export function checkStyle(what: string, value: unknown): SurfaceStyle {
  return checkChoice(what, value, ['shaded', 'flat', 'wire', 'points']);
}

/** That of window glass. */
export const USUAL_IOR = 1.5;

/** An index of refraction. One below 1 makes a bubble. */
export function checkIor(what: string, value: unknown): number {
  if (checkNumber(what, value) >= 0.2 && (value as number) <= 5) return value as number;
  throw mustBe(what, 'an index of refraction from 0.2 to 5, such as 1.5 for glass', value);
}

export const PLAIN_FINISH: Finish = {
  roughness: PLAIN_MATERIAL.roughness,
  metalness: PLAIN_MATERIAL.metalness,
  emissive: new Color(0, 0, 0),
  unlit: false,
};

export const FINISH_RULES: SettingRules<Finish> = {
  roughness: [checkFraction, PLAIN_FINISH.roughness],
  metalness: [checkFraction, PLAIN_FINISH.metalness],
  transmission: [checkFraction],
  ior: [checkIor],
  emissive: [checkColor, PLAIN_FINISH.emissive],
  unlit: [checkBoolean, PLAIN_FINISH.unlit],
  texture: [checkImage],
};

export const STROKE_RULES: SettingRules<Pick<Look, 'width' | 'dash'>> = {
  width: [checkNonNegative],
  dash: [checkDash],
};

export const EDGE_RULES: SettingRules<{ color?: Color; width?: number }> = {
  color: [checkColor],
  width: [checkPositive],
};
