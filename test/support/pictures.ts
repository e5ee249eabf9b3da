import sharp from 'sharp';
import type { Image } from '../../src/scene/frame.ts';

/** A picture file as RGBA, read by a decoder that is not Kinora's. */
export async function readPicture(file: string | Uint8Array): Promise<Image> {
  const { data, info } = await sharp(file).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: new Uint8Array(data) };
}

/** Red, green, blue and alpha. */
export function pixelAt({ width, pixels }: Image, x: number, y: number): number[] {
  return [...pixels.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
}

/** The mean and the greatest difference between two lists of samples. */
export function difference(a: ArrayLike<number>, b: ArrayLike<number>): { mean: number; most: number } {
  if (a.length !== b.length) throw new Error(`Cannot compare ${a.length} samples with ${b.length}.`);
  let [sum, most] = [0, 0];
  for (let i = 0; i < a.length; i++) {
    sum += Math.abs(a[i] - b[i]);
    most = Math.max(most, Math.abs(a[i] - b[i]));
  }
  return { mean: sum / a.length, most };
}

/** The share of the pixels that differ from the top left one, which is taken for the background. */
export function coverage({ pixels }: Image): number {
  const words = new Uint32Array(pixels.slice().buffer);
  return words.filter((word) => word !== words[0]).length / words.length;
}
