// Pictures with alpha, as WebM and ProRes want them: planar, BT.709 in limited range. Opaque video needs none of this,
// since the rasteriser writes its YUV itself.
import type { Size } from '../scene/frame.ts';

/** Gives memory of so many bytes, which need not be clear. */
export type Room = (bytes: number) => ArrayBuffer;

const [KR, KG, KB] = [0.2126, 0.7152, 0.0722];
const LUMA_SCALE = 219 / 255;
const BLUE_SCALE = 224 / 255 / (2 * (1 - KB));
const RED_SCALE = 224 / 255 / (2 * (1 - KR));

/** Eight bits, with one colour for each 2x2 pixels. It is weighted by their alpha, so that edges get no dark fringe. */
export function toYuva420(rgba: Uint8Array, [width, height]: Size, room: Room): Uint8Array {
  const count = width * height;
  const planes = new Uint8Array(room(2.5 * count));
  let chroma = count;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2, chroma++) {
      let blue = 0;
      let red = 0;
      let weight = 0;
      for (let corner = 0; corner < 4; corner++) {
        const i = (y + (corner >> 1)) * width + x + (corner & 1);
        const luma = KR * rgba[4 * i] + KG * rgba[4 * i + 1] + KB * rgba[4 * i + 2];
        const alpha = rgba[4 * i + 3];
        planes[i] = 16.5 + LUMA_SCALE * luma;
        planes[1.5 * count + i] = alpha;
        blue += alpha * (rgba[4 * i + 2] - luma);
        red += alpha * (rgba[4 * i] - luma);
        weight += alpha;
      }
      planes[chroma] = 128.5 + (BLUE_SCALE * blue) / (weight || 1);
      planes[chroma + count / 4] = 128.5 + (RED_SCALE * red) / (weight || 1);
    }
  }
  return planes;
}

/** Ten bits in little-endian words, with a colour for every pixel. */
export function toYuva444(rgba: Uint8Array, room: Room): Uint8Array {
  const count = rgba.length / 4;
  const planes = new Uint16Array(room(8 * count));
  for (let i = 0; i < count; i++) {
    const luma = KR * rgba[4 * i] + KG * rgba[4 * i + 1] + KB * rgba[4 * i + 2];
    planes[i] = 64.5 + 4 * LUMA_SCALE * luma;
    planes[count + i] = 512.5 + 4 * BLUE_SCALE * (rgba[4 * i + 2] - luma);
    planes[2 * count + i] = 512.5 + 4 * RED_SCALE * (rgba[4 * i] - luma);
    planes[3 * count + i] = 0.5 + (1023 / 255) * rgba[4 * i + 3];
  }
  return new Uint8Array(planes.buffer);
}
