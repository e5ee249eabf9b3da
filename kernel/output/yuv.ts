// A tile's pixels as 4:2:0 YUV: BT.709 in limited range, with each chroma sample the mean of 2x2 pixels.
import { TILE } from '../layout';
import { PIXEL_ROW_BYTES, pixels } from '../tile/canvas';

export const luma = memory.data(TILE * TILE, 16);
export const blueChroma = memory.data((TILE * TILE) / 4, 16);
export const redChroma = memory.data((TILE * TILE) / 4, 16);

const RED: f64 = 0.2126;
const BLUE: f64 = 0.0722;
const GREEN: f64 = 1 - RED - BLUE;
/** Weights have 15 bits of fraction. */
const LUMA_SCALE: f64 = (32768.0 * 219) / 255;
const CHROMA_SCALE: f64 = (32768.0 * 112) / 255;

/** @inline */
function weights(low: f64, high: f64): v128 {
  return i32x4.splat((i32(nearest(high)) << 16) | (i32(nearest(low)) & 0xffff));
}

/** Red and blue, as the 16-bit halves of each lane. @inline */
function redsAndBlues(at: usize): v128 {
  return v128.and(v128.load(at), i16x8.splat(255));
}

/** Green and alpha, likewise. @inline */
function greens(at: usize): v128 {
  return i16x8.shr_u(v128.load(at), 8);
}

/** @inline */
function lumaOfFour(at: usize): v128 {
  const ofRedAndBlue = i32x4.dot_i16x8_s(redsAndBlues(at), weights(RED * LUMA_SCALE, BLUE * LUMA_SCALE));
  const ofGreen = i32x4.dot_i16x8_s(greens(at), weights(GREEN * LUMA_SCALE, 0));
  return i32x4.shr_s(i32x4.add(i32x4.add(ofRedAndBlue, ofGreen), i32x4.splat(33 << 14)), 15);
}

/** @inline */
function storeLumaOfEight(to: usize, at: usize): void {
  const shorts = i16x8.narrow_i32x4_s(lumaOfFour(at), lumaOfFour(at + 16));
  v128.store64_lane(to, i8x16.narrow_i16x8_u(shorts, shorts), 0);
}

/** @inline */
function addNeighbours(left: v128, right: v128): v128 {
  return i16x8.add(v128.shuffle<i32>(left, right, 0, 2, 4, 6), v128.shuffle<i32>(left, right, 1, 3, 5, 7));
}

/** From the sums of four pixels. @inline */
function chroma(redAndBlue: v128, redAndBlueWeights: v128, green: v128, greenWeights: v128): v128 {
  const sum = i32x4.add(i32x4.dot_i16x8_s(redAndBlue, redAndBlueWeights), i32x4.dot_i16x8_s(green, greenWeights));
  return i32x4.shr_s(i32x4.add(sum, i32x4.splat(257 << 16)), 17);
}

export function convertToYuv(): void {
  for (let row: usize = 0; row < usize(TILE); row += 2) {
    for (let column: usize = 0; column < usize(TILE); column += 8) {
      const above = pixels + row * PIXEL_ROW_BYTES + (column << 2);
      const below = above + PIXEL_ROW_BYTES;
      storeLumaOfEight(luma + row * TILE + column, above);
      storeLumaOfEight(luma + (row + 1) * TILE + column, below);
      const redAndBlue = addNeighbours(
        i16x8.add(redsAndBlues(above), redsAndBlues(below)),
        i16x8.add(redsAndBlues(above + 16), redsAndBlues(below + 16)),
      );
      const green = addNeighbours(
        i16x8.add(greens(above), greens(below)),
        i16x8.add(greens(above + 16), greens(below + 16)),
      );
      const blue = chroma(
        redAndBlue,
        weights((-RED / (1 - BLUE)) * CHROMA_SCALE, CHROMA_SCALE),
        green,
        weights((-GREEN / (1 - BLUE)) * CHROMA_SCALE, 0),
      );
      const red = chroma(
        redAndBlue,
        weights(CHROMA_SCALE, (-BLUE / (1 - RED)) * CHROMA_SCALE),
        green,
        weights((-GREEN / (1 - RED)) * CHROMA_SCALE, 0),
      );
      const shorts = i16x8.narrow_i32x4_s(blue, red);
      const bytes = i8x16.narrow_i16x8_u(shorts, shorts);
      const offset = (row * TILE) / 4 + column / 2;
      v128.store32_lane(blueChroma + offset, bytes, 0);
      v128.store32_lane(redChroma + offset, bytes, 1);
    }
  }
}
