import sharp from 'sharp';
import { KinoraError } from '../math/error.ts';
import type { Image } from '../scene/frame.ts';

const MOST_PIXELS = 16384 ** 2;

/** Any picture that libvips reads, turned as its camera meant, in sRGB with straight alpha. */
export async function decodeImage(bytes: Uint8Array, name: string): Promise<Image> {
  try {
    const { data, info } = await sharp(bytes, { limitInputPixels: MOST_PIXELS, autoOrient: true, failOn: 'error' })
      .toColourspace('srgb')
      .ensureAlpha()
      .raw({ depth: 'uchar' })
      .toBuffer({ resolveWithObject: true });
    return {
      width: info.width,
      height: info.height,
      pixels: new Uint8Array(data.buffer, data.byteOffset, data.length),
    };
  } catch (cause) {
    const [reason] = (cause as Error).message.split('\n');
    throw new KinoraError(`Cannot read ${name} as a picture (${reason.trim()}).`, {
      remedy: 'Use a whole PNG, JPEG, WebP, GIF, TIFF, AVIF or SVG file of up to 16384 x 16384 pixels.',
      cause,
    });
  }
}
