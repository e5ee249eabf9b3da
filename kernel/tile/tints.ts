// What see-through things do to a light. Each texel keeps the depths of the nearest and the farthest of them, and the
// colour that is left behind each: which is exact for two layers, and for anything behind them all.
import { packColor } from '../core/color';
import { add4, all4, choose4, mad4, max4, min4, mul4, saturate4, sub4 } from '../core/simd';
import type { Part } from '../geometry/placement';
import { TILE } from '../layout';
import { type Canvas, ROW_BYTES } from './canvas';

/** After the nearest depths come these. Colours are words of linear bytes. */
export const FARTHEST_DEPTHS: usize = 1;
export const FIRST_TINTS: usize = 2;
export const LAST_TINTS: usize = 3;
export const TINT_PLANES: i32 = 4;
export const TINT_PLANE_BYTES: usize = ROW_BYTES * usize(TILE / 2);

/** The word for the triangle in hand, four times. */
const tint = memory.data(16, 16);

export function clearTints(canvas: Canvas): void {
  canvas.fill(FARTHEST_DEPTHS * TINT_PLANE_BYTES, all4(Infinity));
  canvas.fill(LAST_TINTS * TINT_PLANE_BYTES, i32x4.splat(-1));
}

function colorOfTriangle(part: Part, triangle: usize): v128 {
  const mesh = part.mesh;
  if (!mesh.colors) return mesh.faceColors ? mul4(part.color, v128.load(mesh.faceColors + triangle * 12)) : part.color;
  let sum = all4(0);
  for (let corner = mesh.indices + triangle * 12, end = corner + 12; corner < end; corner += 4)
    sum = add4(sum, v128.load(mesh.colors + load<u32>(corner) * 12));
  return mul4(mul4(part.color, sum), all4(1.0 / 3));
}

/** As in the ray tracer, where a solid of glass has its colour after both of its surfaces. */
export function chooseTint(part: Part, triangle: i32): void {
  const one = all4(1);
  const opacity = all4(part.opacity);
  let color = saturate4(colorOfTriangle(part, usize(part.weights ? part.source : triangle)));
  const isGlass = part.draw.clearness > 0;
  if (isGlass) color = mul4(part.isFlat ? color : f32x4.sqrt(color), all4(part.draw.clearness));
  const through = mul4(mad4(sub4(color, one), opacity, one), isGlass ? one : sub4(one, opacity));
  v128.store(tint, i32x4.splat(packColor(mul4(through, all4(255)))));
}

/** Products of bytes, over 255 and rounded. @inline */
function overFull(products: v128): v128 {
  const rounded = i16x8.add(products, i16x8.splat(128));
  return i16x8.shr_u(i16x8.add(rounded, i16x8.shr_u(rounded, 8)), 8);
}

/** As `visit`. Nothing is ever won. @inline */
export function tintCell(cell: usize, depths: v128): v128 {
  const own = v128.load(tint);
  const nearest = v128.load(cell);
  const first = cell + FIRST_TINTS * TINT_PLANE_BYTES;
  const farthest = cell + FARTHEST_DEPTHS * TINT_PLANE_BYTES;
  const last = cell + LAST_TINTS * TINT_PLANE_BYTES;
  v128.store(cell, max4(nearest, depths));
  v128.store(first, choose4(f32x4.gt(depths, nearest), own, v128.load(first)));
  v128.store(farthest, min4(v128.load(farthest), depths));
  const filter = v128.or(own, f32x4.ne(depths, depths));
  const low = overFull(i16x8.extmul_low_i8x16_u(v128.load(last), filter));
  const high = overFull(i16x8.extmul_high_i8x16_u(v128.load(last), filter));
  v128.store(last, i8x16.narrow_i16x8_u(low, high));
  return i32x4.splat(0);
}
