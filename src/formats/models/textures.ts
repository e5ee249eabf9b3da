// Pictures reworked for Frames, whose one texture repeats, is filtered and multiplies colour and opacity.
import { byIdentity } from '../../geometry/memo.ts';
import { type LinearRgb, srgbToLinear } from '../../math/color.ts';
import type { Image } from '../../scene/frame.ts';

const MEAN_SAMPLES = 16_411;

/** The mean of each of red, green and blue, after `decode` has taken it from a fraction. */
export function meanOf({ pixels }: Image, decode: (value: number) => number = (value) => value): LinearRgb {
  const total = pixels.length / 4;
  const count = Math.min(total, MEAN_SAMPLES);
  const sums: [number, number, number] = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    const at = 4 * Math.floor((i * total) / count);
    for (let channel = 0; channel < 3; channel++) sums[channel] += decode(pixels[at + channel] / 255) / count;
  }
  return sums;
}

export const meanColorOf: (image: Image) => LinearRgb = byIdentity((image) => meanOf(image, srgbToLinear));

export const isOpaque: (image: Image) => boolean = byIdentity(({ pixels }) => {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] < 255) return false;
  return true;
});

/** Opaque wherever its alpha reaches `cutoff`, and clear elsewhere. */
export function cutOut(image: Image, cutoff: number): Image {
  if (isOpaque(image) && cutoff <= 1) return image;
  const pixels = image.pixels.slice();
  for (let at = 3; at < pixels.length; at += 4) pixels[at] = pixels[at] >= 255 * cutoff ? 255 : 0;
  return { ...image, pixels };
}

/** Part of the way to white, with its alpha kept. */
export function paled(image: Image, amount: number): Image {
  const pixels = image.pixels.slice();
  for (let at = 0; at < pixels.length; at++) if (at % 4 < 3) pixels[at] += Math.round((255 - pixels[at]) * amount);
  return { ...image, pixels };
}

/** The picture made of these columns and rows of another. */
export function rearranged({ width, pixels }: Image, columns: readonly number[], rows: readonly number[]): Image {
  const result = new Uint8Array(4 * columns.length * rows.length);
  let to = 0;
  for (const row of rows) {
    for (const column of columns) {
      const from = 4 * (row * width + column);
      for (let channel = 0; channel < 4; channel++) result[to++] = pixels[from + channel];
    }
  }
  return { width: columns.length, height: rows.length, pixels: result };
}
