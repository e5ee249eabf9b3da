import type { Image } from '../scene/frame.ts';
import { encodePng } from './png.ts';

/** A texture as a PNG file. */
export function pngOfImage({ width, height, pixels }: Image): Uint8Array {
  return encodePng(pixels, { size: [width, height], alpha: true });
}
