import { linearToSrgb, srgbToLinear } from '../math/color.ts';
import type { Options } from './scene.ts';

/**
 * What a channel of a file's colour is in a Frame. As a film, a file has its own Exposure and its numbers stand.
 * As a model it is shown through the sRGB curve, and they are changed so as to look the same.
 */
export function toneOf({ exposure, isSrgb }: Options, isModel: boolean): (value: number) => number {
  if (!isModel || isSrgb) return (value) => value;
  return (value) => srgbToLinear(Math.max(0, value) ** (1 / exposure.gamma));
}

/** For each byte of a texture's file, the byte that a Frame, whose textures are in sRGB, needs. */
export function textureCurveOf(options: Options, isModel: boolean): Uint8ClampedArray {
  const tone = toneOf(options, isModel);
  const curve = (byte: number): number => (options.isSrgb ? byte : 255 * linearToSrgb(tone(byte / 255)));
  return Uint8ClampedArray.from({ length: 256 }, (_, byte) => curve(byte));
}
