// Motion blur: the mean of several pictures, in linear light. Only a pixel that changes costs anything, and one that
// never does keeps its very bytes: the sums hold how far the pictures so far, in all, are from the latest.
import { decodeSrgb, encodeSrgb, packColor, unpackColor } from '../core/color';
import { all4, allW, div4, mad4, mul4, sub4 } from '../core/simd';
import { EXPOSURE_BYTES, type Picture, TILE } from '../layout';
import { pixels } from '../tile/canvas';
import { tileIndex } from './recall';

const TILE_BYTES: usize = usize(TILE * TILE) * 4;

/** Linear red, green and blue times alpha, then alpha. @inline */
function lightOf(color: u32): v128 {
  const channels = mul4(unpackColor(color), all4(1.0 / 255));
  return mul4(f32x4.replace_lane(decodeSrgb(channels), 3, 1), allW(channels));
}

/** Tells whether any pixel differs from the latest. */
function addChanges(latest: usize, sums: usize, earlier: f32): bool {
  let hasChanged = false;
  for (let four: usize = 0; four < TILE_BYTES; four += 16) {
    if (!v128.any_true(v128.xor(v128.load(pixels + four), v128.load(latest + four)))) continue;
    hasChanged = true;
    for (let at = four; at < four + 16; at += 4) {
      const change = sub4(lightOf(load<u32>(latest + at)), lightOf(load<u32>(pixels + at)));
      v128.store(sums + (at << 2), mad4(change, all4(earlier), v128.load(sums + (at << 2))));
    }
    v128.store(latest + four, v128.load(pixels + four));
  }
  return hasChanged;
}

/** Turns the tile's pixels into the mean, and leaves the sums clear. */
function develop(sums: usize, count: f32): void {
  for (let at: usize = 0; at < TILE_BYTES; at += 4) {
    const sum = v128.load(sums + (at << 2));
    if (!v128.any_true(sum)) continue;
    v128.store(sums + (at << 2), all4(0));
    const mean = mad4(sum, all4(1 / count), lightOf(load<u32>(pixels + at)));
    const alpha = f32x4.extract_lane(mean, 3) * 255;
    store<u32>(
      pixels + at,
      alpha < 0.5 ? 0 : packColor(f32x4.replace_lane(encodeSrgb(div4(mean, allW(mean))), 3, alpha)),
    );
  }
}

/** Gives the tile the pixels that were last added to the exposure. */
export function takeLatest(picture: Picture): void {
  memory.copy(pixels, picture.exposure + tileIndex(picture) * EXPOSURE_BYTES + 16, TILE_BYTES);
}

/** Adds the tile to the exposure. With the last picture, its pixels become the mean of them all. */
export function exposeTile(picture: Picture): void {
  const hasChanged = picture.exposure + tileIndex(picture) * EXPOSURE_BYTES;
  const latest = hasChanged + 16;
  const sums = latest + TILE_BYTES;
  if (picture.exposed === 0) memory.copy(latest, pixels, TILE_BYTES);
  else if (addChanges(latest, sums, f32(picture.exposed))) store<bool>(hasChanged, true);
  if (!picture.output || !load<bool>(hasChanged)) return;
  develop(sums, f32(picture.exposed + 1));
  store<bool>(hasChanged, false);
}
