// Points, directions and colours in the first three lanes of a vector. The fourth may hold anything.
import { add4, all4, allX, allY, allZ, first, greater, mad4, max4, mul4, sub4, zipHigh, zipLow } from '../../core/simd';

export const PI: f32 = f32(Math.PI);
export const OVER_PI: f32 = f32(1 / Math.PI);

/** @inline */
export function second(v: v128): f32 {
  return f32x4.extract_lane(v, 1);
}

/** @inline */
export function third(v: v128): f32 {
  return f32x4.extract_lane(v, 2);
}

/** @inline */
export function fourth(v: v128): f32 {
  return f32x4.extract_lane(v, 3);
}

/** @inline */
export function withFourth(v: v128, value: f32): v128 {
  return f32x4.replace_lane(v, 3, value);
}

/** Three floats, with 0 after them, as whatever is there in memory may be a slow number. @inline */
export function loadTriple(at: usize): v128 {
  return v128.and(v128.load(at), i32x4(-1, -1, -1, 0));
}

/** @inline */
export function times(v: v128, factor: f32): v128 {
  return mul4(v, all4(factor));
}

/** `from + direction * length`. @inline */
export function along(from: v128, direction: v128, length: f32): v128 {
  return mad4(direction, all4(length), from);
}

/** @inline */
export function blend(a: v128, b: v128, share: f32): v128 {
  return mad4(sub4(b, a), all4(share), a);
}

/** The dot product, in every lane. @inline */
export function dotAll(a: v128, b: v128): v128 {
  const products = mul4(a, b);
  return add4(add4(allX(products), allY(products)), allZ(products));
}

/** @inline */
export function dot(a: v128, b: v128): f32 {
  const products = mul4(a, b);
  return first(products) + second(products) + third(products);
}

/** @inline */
function rotated(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 2, 0, 3);
}

/** @inline */
export function cross(a: v128, b: v128): v128 {
  return rotated(sub4(mul4(a, rotated(b)), mul4(rotated(a), b)));
}

/** @inline */
export function normalize(v: v128): v128 {
  return f32x4.div(v, f32x4.sqrt(dotAll(v, v)));
}

/** @inline */
export function largest(v: v128): f32 {
  return first(max4(max4(v, allY(v)), allZ(v)));
}

/** Three columns, weighted by a vector. @inline */
export function combine(x: v128, y: v128, z: v128, weights: v128): v128 {
  return mad4(x, allX(weights), mad4(y, allY(weights), mul4(z, allZ(weights))));
}

/** The dot products of a vector with three others. @inline */
export function project(x: v128, y: v128, z: v128, v: v128): v128 {
  const low = zipLow(mul4(x, v), mul4(y, v));
  const high = zipHigh(mul4(x, v), mul4(y, v));
  const last = v128.and(mul4(z, v), i32x4(-1, -1, -1, 0));
  const pair = add4(v128.shuffle<f32>(low, last, 0, 1, 4, 7), v128.shuffle<f32>(low, last, 2, 3, 5, 7));
  return add4(pair, v128.shuffle<f32>(high, last, 0, 1, 6, 7));
}

/** The mean of a colour's channels, which unlike luminance does not slight blue. @inline */
export function brightness(color: v128): f32 {
  return dot(color, all4(1.0 / 3));
}

/** @inline */
export function isFinite3(v: v128): bool {
  return (i32x4.bitmask(f32x4.lt(f32x4.abs(v), all4(Infinity))) & 7) === 7;
}

/** A unit vector square to a unit normal, with no branch (Duff and others, 2017). @inline */
export function tangentOf(normal: v128): v128 {
  const sign = copysign<f32>(1, third(normal));
  const a: f32 = -1 / (sign + third(normal));
  const x = first(normal);
  return f32x4(sign * x * x * a + 1, sign * x * second(normal) * a, -sign * x, 0);
}

/** The cosine and the sine of a share of a turn, to within 1e-5. @inline */
export function circle(turns: f32): v128 {
  const shifted = add4(all4(turns), f32x4(0, -0.25, 0, 0));
  const x = sub4(all4(0.25), f32x4.abs(sub4(shifted, f32x4.nearest(shifted))));
  const squared = mul4(x, x);
  const high = mad4(mad4(all4(39.7), squared, all4(-76.575)), squared, all4(81.6022));
  const sines = mul4(x, mad4(mad4(high, squared, all4(-41.34168)), squared, all4(6.283185)));
  return v128.and(sines, i32x4(-1, -1, 0, 0));
}

/** A point of the unit disc, spread evenly by the first two lanes. @inline */
export function disc(random: v128): v128 {
  return times(circle(second(random)), sqrt<f32>(first(random)));
}

/** The first two lanes of `flat`, laid in the plane square to a unit normal. @inline */
export function across(normal: v128, flat: v128): v128 {
  const tangent = tangentOf(normal);
  return mad4(tangent, allX(flat), mul4(cross(normal, tangent), allY(flat)));
}

/** The other side of a right triangle whose hypotenuse is 1. @inline */
export function complement(side: f32): f32 {
  return sqrt<f32>(greater(0, -side * side + 1));
}
