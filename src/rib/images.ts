import { clamp } from '../math/scalar.ts';
import type { Image } from '../scene/frame.ts';

/** A picture upside down, since t runs down a RenderMan texture and v runs up a Frame's. */
export function upsideDown({ width, height, pixels }: Image): Image {
  const turned = new Uint8Array(pixels.length);
  for (let row = 0; row < height; row++)
    turned.set(pixels.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  return { width, height, pixels: turned };
}

/** A mesh has no opacity for each vertex, but a texture has one for each pixel. It rises and falls, since it repeats. */
export const OPACITY_RAMP: Image = {
  width: 512,
  height: 1,
  pixels: new Uint8Array(4 * 512).map((_, i) => (i % 4 < 3 ? 255 : Math.min(i >> 2, 511 - (i >> 2)))),
};

/** The texture coordinate at which the ramp has an opacity. */
export const placeInRamp = (opacity: number): number => (255 * clamp(opacity, 0, 1) + 0.5) / OPACITY_RAMP.width;
