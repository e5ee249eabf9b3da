// Between linear light and sRGB. A colour in a word is sRGB with straight alpha, red in the lowest byte.
import type { Scene } from '../layout';
import { power4 } from './power';
import { all4, choose4, float4, mad4, max4, min4, mul4, round4, saturate4 } from './simd';

export const OPAQUE: u32 = 0xff000000;

/** Linear values as sRGB from 0 to 255, within 0.2: so a colour that came from a byte rounds back to it. @inline */
export function encodeSrgb(linear: v128): v128 {
  const value = saturate4(linear);
  const root = f32x4.sqrt(max4(value, all4(0.0031308)));
  let curve = mad4(all4(-78.953518), root, all4(214.94247));
  curve = mad4(curve, root, all4(-240.96445));
  curve = mad4(curve, root, all4(369.22197));
  curve = mad4(curve, root, all4(-9.4368766));
  return min4(curve, mul4(value, all4(12.92 * 255)));
}

/** sRGB from 0 to 1 as linear values, within 0.05 of a byte's step. @inline */
export function decodeSrgb(value: v128): v128 {
  let curve = mad4(all4(0.07868785), value, all4(-0.2855596));
  curve = mad4(curve, value, all4(0.6479451));
  curve = mad4(curve, value, all4(0.5263407));
  curve = mad4(curve, value, all4(0.03178439));
  curve = mad4(curve, value, all4(0.00095478));
  return choose4(f32x4.gt(value, all4(0.04045)), curve, mul4(value, all4(1 / 12.92)));
}

/** The four bytes of a word, as floats. @inline */
export function unpackColor(color: u32): v128 {
  return float4(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(color))));
}

/** @inline */
export function packColor(channels: v128): u32 {
  const integers = round4(channels);
  const shorts = i16x8.narrow_i32x4_s(integers, integers);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(shorts, shorts), 0);
}

/** Linear values as a scene's pixels show them, from 0 to 255. @inline */
export function expose(scene: Scene, linear: v128): v128 {
  if (scene.gamma === 0) return encodeSrgb(linear);
  const gained = saturate4(mul4(linear, all4(scene.gain)));
  return mul4(scene.gamma === 1 ? gained : power4(gained, 1 / scene.gamma), all4(255));
}

/** The word for linear red, green and blue, and an opacity from 0 to 1. @inline */
export function wordOf(scene: Scene, linear: v128, opacity: f32): u32 {
  return packColor(f32x4.replace_lane(expose(scene, linear), 3, opacity * 255));
}

/** Red, green and blue (up to 255) times alpha, then alpha (up to 1). @inline */
export function premultiplied(color: u32): v128 {
  return mul4(f32x4.replace_lane(unpackColor(color), 3, 1), all4(f32(color >> 24) * (1 / f32(255))));
}

/** The reverse of `premultiplied`. @inline */
export function straightened(channels: v128): u32 {
  const alpha = f32x4.extract_lane(channels, 3);
  if (alpha < 0.5 / 255) return 0;
  return packColor(f32x4.replace_lane(mul4(channels, all4(1 / alpha)), 3, alpha * 255));
}
