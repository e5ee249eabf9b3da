// Looks a texture up, between the texels of two of its levels. A pixel's samples do the rest of the filtering.
import { decodeSrgb, unpackColor } from '../../core/color';
import { elementOf } from '../../core/memory';
import { all4, allW, clamp, div4, first, max4 } from '../../core/simd';
import type { Level } from '../../shading/mipmaps';
import { blend, fourth, second, withFourth } from '../core/vector';

/** @inline */
function texelAt(level: Level, x: i32, y: i32): v128 {
  return unpackColor(load<u32>(level.texels + (usize((y % level.height) * level.width + (x % level.width)) << 2)));
}

function between(level: Level, u: f32, v: f32): v128 {
  const x = (clamp(u - floor(u), 0, 1) + 1) * f32(level.width) - 0.5;
  const y = (-clamp(v - floor(v), 0, 1) + 2) * f32(level.height) - 0.5;
  const left = i32(x);
  const top = i32(y);
  const upper = blend(texelAt(level, left, top), texelAt(level, left + 1, top), x - f32(left));
  const lower = blend(texelAt(level, left, top + 1), texelAt(level, left + 1, top + 1), x - f32(left));
  return blend(upper, lower, y - f32(top));
}

/** The linear colour and the opacity at a place, over a width that is a share of the texture's. */
export function lookUp(texture: Level, place: v128, width: f32): v128 {
  const texels = width * sqrt<f32>(f32(texture.width) * f32(texture.height));
  const depth = clamp(Mathf.log2(texels), 0, f32(texture.smaller));
  const index = i32(depth);
  let texel = between(elementOf<Level>(changetype<usize>(texture), index), first(place), second(place));
  if (depth > f32(index)) {
    const coarser = between(elementOf<Level>(changetype<usize>(texture), index + 1), first(place), second(place));
    texel = blend(texel, coarser, depth - f32(index));
  }
  return withFourth(decodeSrgb(div4(texel, max4(allW(texel), all4(1e-3)))), fourth(texel) / 255);
}
