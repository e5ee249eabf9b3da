import type { Image } from '../scene/frame.ts';

/** A picture upside down, since t runs down a RenderMan texture and v runs up a Frame's. */
export function upsideDown({ width, height, pixels }: Image): Image {
  const turned = new Uint8Array(pixels.length);
  for (let row = 0; row < height; row++)
    turned.set(pixels.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  return { width, height, pixels: turned };
}
