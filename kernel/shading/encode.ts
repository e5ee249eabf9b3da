// The last stage of shading: linear light to sRGB, by a table.
import { encodeSrgb, expose } from '../core/color';
import { add4, all4, mad4, mul4, round4, saturate4, zipHigh, zipLow } from '../core/simd';
import type { Scene } from '../layout';
import { BATCH_GROUPS, batchLanes, LANES_BYTES, type Lanes } from './lanes';

/** Shades have this many bits of fraction, and half a step added so that a shift rounds them. */
export const SHADE_SHIFT: i32 = 7;
/** For each point, red, green, blue and alpha as 16-bit shades. */
export const shades = memory.data(BATCH_GROUPS * 32, 16);

/** Enough that no entry is more than 0.4 of a byte's step from the next. */
const ENTRIES: i32 = 8192;
const table = memory.data(ENTRIES * 2, 16);

for (let entry = 0; entry < ENTRIES; entry += 4) {
  const linear = mul4(add4(all4(f32(entry)), f32x4(0, 1, 2, 3)), all4(1 / f32(ENTRIES - 1)));
  const four = shadesOf(encodeSrgb(linear));
  v128.store64_lane(table + (entry << 1), i16x8.narrow_i32x4_s(four, four), 0);
}

/** Leaves the offset of each value's entry in the low half of its lane. See `round4`. @inline */
function offsetsOf(linear: v128): v128 {
  return i32x4.shl(mad4(saturate4(linear), all4(f32(ENTRIES - 1)), all4(12582912)), 1);
}

/** @inline */
function entryAt(offset: usize, field: usize): usize {
  return table + load<u16>(offset + field);
}

/** Fills in the colours of two points, given the first's lane. @inline */
function lookUpTwo(lane: usize, two: v128): v128 {
  two = v128.load16_lane(entryAt(lane, offsetof<Lanes>('outRed')), two, 0);
  two = v128.load16_lane(entryAt(lane, offsetof<Lanes>('outGreen')), two, 1);
  two = v128.load16_lane(entryAt(lane, offsetof<Lanes>('outBlue')), two, 2);
  two = v128.load16_lane(entryAt(lane + 4, offsetof<Lanes>('outRed')), two, 4);
  two = v128.load16_lane(entryAt(lane + 4, offsetof<Lanes>('outGreen')), two, 5);
  return v128.load16_lane(entryAt(lane + 4, offsetof<Lanes>('outBlue')), two, 6);
}

/** Values from 0 to 255 as shades, in the low half of each lane. @inline */
function shadesOf(values: v128): v128 {
  return round4(mad4(values, all4(f32(1 << SHADE_SHIFT)), all4(f32(1 << (SHADE_SHIFT - 1)))));
}

/** For a scene with an exposure of its own, for which there is no table. */
function encodeExposed(scene: Scene, end: usize): void {
  for (let at = batchLanes, to = shades; at < end; at += LANES_BYTES, to += 32) {
    const lanes = changetype<Lanes>(at);
    const redAndGreen = v128.or(
      shadesOf(expose(scene, lanes.outRed)),
      i32x4.shl(shadesOf(expose(scene, lanes.outGreen)), 16),
    );
    const blueAndAlpha = v128.or(shadesOf(expose(scene, lanes.outBlue)), lanes.alpha);
    v128.store(to, zipLow(redAndGreen, blueAndAlpha));
    v128.store(to, zipHigh(redAndGreen, blueAndAlpha), 16);
  }
}

export function encode(scene: Scene, end: usize): void {
  if (scene.gamma !== 0) {
    encodeExposed(scene, end);
    return;
  }
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    lanes.outRed = offsetsOf(lanes.outRed);
    lanes.outGreen = offsetsOf(lanes.outGreen);
    lanes.outBlue = offsetsOf(lanes.outBlue);
  }
  for (let at = batchLanes, to = shades; at < end; at += LANES_BYTES, to += 32) {
    const alpha = changetype<Lanes>(at).alpha;
    v128.store(to, lookUpTwo(at, v128.shuffle<i32>(alpha, alpha, 0, 0, 1, 1)));
    v128.store(to, lookUpTwo(at + 8, v128.shuffle<i32>(alpha, alpha, 2, 2, 3, 3)), 16);
  }
}

/** Opacities from 0 to 255, as Lanes hold them. @inline */
export function alphaOf(opacity: v128): v128 {
  return i32x4.shl(shadesOf(opacity), 16);
}

/** @inline */
export function fullAlpha(): v128 {
  return i32x4.splat((511 << (SHADE_SHIFT - 1)) << 16);
}

/** The words of colour for two pairs of points. @inline */
export function wordsOf(firstTwo: v128, lastTwo: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.shr_s(firstTwo, SHADE_SHIFT), i16x8.shr_s(lastTwo, SHADE_SHIFT));
}
