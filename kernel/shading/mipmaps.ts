// A texture is a table of levels, each half the size of the last. Texels are sRGB, premultiplied by alpha.
import { decodeSrgb, encodeSrgb, packColor, unpackColor } from '../core/color';
import { allocate, elementOf } from '../core/memory';
import { all4, allW, div4, mad4, max4, mul4 } from '../core/simd';

@unmanaged
export class Level {
  texels: usize;
  width: i32;
  height: i32;
  /** How many levels follow it. */
  smaller: i32;
}

const TABLE_BYTES: usize = 32 * offsetof<Level>();

/** A texture with room for every level, in one block. The caller fills the first, at `texels`, with straight alpha. */
export function allocateTexture(width: i32, height: i32): Level {
  const count = 32 - clz(max(width, height));
  let texels: usize = 0;
  for (let index = 0; index < count; index++) texels += usize(max(1, width >> index)) * max(1, height >> index);
  const texture = allocate(TABLE_BYTES + (texels << 2));
  for (let index = 0, at = texture + TABLE_BYTES; index < count; index++) {
    const level = elementOf<Level>(texture, index);
    level.texels = at;
    level.width = max(1, width >> index);
    level.height = max(1, height >> index);
    level.smaller = count - 1 - index;
    at += usize(level.width * level.height) << 2;
  }
  return changetype<Level>(texture);
}

export function texelsOf(texture: Level): usize {
  return texture.texels;
}

/** Averages a box of texels in linear light, each by its alpha. */
function average(from: Level, left: i32, top: i32, right: i32, bottom: i32): u32 {
  let sum = all4(0);
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const texel = unpackColor(load<u32>(from.texels + (usize(y * from.width + x) << 2)));
      const linear = decodeSrgb(div4(texel, max4(allW(texel), all4(1))));
      sum = mad4(f32x4.replace_lane(linear, 3, 1), allW(texel), sum);
    }
  }
  const color = f32x4.replace_lane(encodeSrgb(div4(sum, max4(allW(sum), all4(1)))), 3, 255);
  return packColor(mul4(color, div4(allW(sum), all4(f32((right - left) * (bottom - top)) * 255))));
}

/** Whether the square of four texels at an address is of one colour, as most of an atlas is. @inline */
function isPlain(at: usize, rowBytes: usize): bool {
  const above = load<u64>(at);
  return above === load<u64>(at + rowBytes) && u32(above) === u32(above >> 32);
}

/** One row. The rasteriser exports it only so that it is not inlined: an engine optimises a function between its calls. */
export function shrink(from: Level, to: Level, y: i32): void {
  const isHalved = from.width === 2 * to.width && from.height === 2 * to.height;
  const top = i32((i64(y) * from.height) / to.height);
  const bottom = i32((i64(y + 1) * from.height) / to.height);
  for (let x = 0, left = 0; x < to.width; x++) {
    const right = isHalved ? left + 2 : i32((i64(x + 1) * from.width) / to.width);
    const corner = from.texels + (usize(top * from.width + left) << 2);
    const isCopied = isHalved && isPlain(corner, usize(from.width) << 2);
    const texel = isCopied ? load<u32>(corner) : average(from, left, top, right, bottom);
    store<u32>(to.texels + (usize(y * to.width + x) << 2), texel);
    left = right;
  }
}

/** Makes the smaller levels, and tells whether any texel is less than opaque. */
export function buildMipmaps(texture: Level): bool {
  let seeThrough = false;
  for (let at = texture.texels, end = at + (usize(texture.width * texture.height) << 2); at < end; at += 4) {
    const texel = load<u32>(at);
    if (texel >> 24 === 255) continue;
    seeThrough = true;
    store<u32>(at, packColor(mul4(f32x4.replace_lane(unpackColor(texel), 3, 255), all4(f32(texel >> 24) / 255))));
  }
  for (let index = 0; index < texture.smaller; index++) {
    const to = elementOf<Level>(changetype<usize>(texture), index + 1);
    for (let y = 0; y < to.height; y++) shrink(elementOf<Level>(changetype<usize>(texture), index), to, y);
  }
  return seeThrough;
}
