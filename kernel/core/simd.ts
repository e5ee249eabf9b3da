// Short names for arithmetic on four floats at once.

/** @inline */
export function all4(value: f32): v128 {
  return f32x4.splat(value);
}

/** @inline */
export function add4(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

/** @inline */
export function sub4(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

/** @inline */
export function mul4(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** @inline */
export function div4(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

/** `a * b + c`, rounded twice. @inline */
export function mad4(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

/** One instruction, unlike `f32x4.min`. If either is NaN it gives `a`. @inline */
export function min4(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

/** If either is NaN it gives `a`. @inline */
export function max4(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

/** Into 0 to 1, and NaN to 0. @inline */
export function saturate4(value: v128): v128 {
  return min4(all4(1), max4(all4(0), value));
}

/** @inline */
export function dot4(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return mad4(ax, bx, mad4(ay, by, mul4(az, bz)));
}

/** @inline */
export function choose4(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

/**
 * The nearest integers, within ±2^22. Adding 1.5 * 2^23 leaves them in the low bits, far quicker than converting.
 * @inline
 */
export function round4(value: v128): v128 {
  const shift = all4(12582912);
  return i32x4.sub(add4(value, shift), shift);
}

/** @inline */
export function float4(integers: v128): v128 {
  return f32x4.convert_i32x4_s(integers);
}

/** @inline */
export function loadAll4(at: usize): v128 {
  return v128.load32_splat(at);
}

/** The words at four offsets from an address. @inline */
export function gather4(base: usize, offsets: v128): v128 {
  let words = v128.load32_zero(base + i32x4.extract_lane(offsets, 0));
  words = v128.load32_lane(base + i32x4.extract_lane(offsets, 1), words, 1);
  words = v128.load32_lane(base + i32x4.extract_lane(offsets, 2), words, 2);
  return v128.load32_lane(base + i32x4.extract_lane(offsets, 3), words, 3);
}

/** @inline */
export function allX(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 0, 0, 0, 0);
}

/** @inline */
export function allY(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 1, 1, 1);
}

/** @inline */
export function allZ(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 2, 2, 2, 2);
}

/** @inline */
export function allW(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 3, 3, 3, 3);
}

/** a0, b0, a1, b1. @inline */
export function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

/** a2, b2, a3, b3. @inline */
export function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

/** a0, a1, b0, b1. @inline */
export function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

/** a2, a3, b2, b3. @inline */
export function highHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** Stores four vectors: the first lanes of a, b, c and d, then their second lanes, and so on. @inline */
export function storeTransposed(at: usize, a: v128, b: v128, c: v128, d: v128): void {
  const abLow = zipLow(a, b);
  const cdLow = zipLow(c, d);
  const abHigh = zipHigh(a, b);
  const cdHigh = zipHigh(c, d);
  v128.store(at, lowHalves(abLow, cdLow));
  v128.store(at, highHalves(abLow, cdLow), 16);
  v128.store(at, lowHalves(abHigh, cdHigh), 32);
  v128.store(at, highHalves(abHigh, cdHigh), 48);
}

/** The same for four vectors in memory, which may be the very ones that it replaces. @inline */
export function transposeFrom(to: usize, from: usize): void {
  storeTransposed(to, v128.load(from), v128.load(from, 16), v128.load(from, 32), v128.load(from, 48));
}

/** The greatest lane, in every lane. @inline */
export function greatest4(v: v128): v128 {
  const pairs = max4(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return max4(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

/** @inline */
export function total4(v: v128): f32 {
  const pairs = add4(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return first(add4(pairs, allY(pairs)));
}

/** @inline */
export function first(v: v128): f32 {
  return f32x4.extract_lane(v, 0);
}

/** Sets the lanes whose bits are set. @inline */
export function lanesOf(bits: i32): v128 {
  const each = i32x4(1, 2, 4, 8);
  return i32x4.eq(v128.and(i32x4.splat(bits), each), each);
}

/** The lesser, without the cost of `min`'s care for NaN. @inline */
export function lesser(a: f32, b: f32): f32 {
  return first(min4(all4(a), all4(b)));
}

/** @inline */
export function greater(a: f32, b: f32): f32 {
  return first(max4(all4(a), all4(b)));
}

/** NaN gives `least`. @inline */
export function clamp(value: f32, least: f32, most: f32): f32 {
  return first(min4(all4(most), max4(all4(least), all4(value))));
}

/** The integer at or below a value within ±2^22. @inline */
export function floorToInt(value: f32): i32 {
  return reinterpret<i32>(floor(value) + 12582912) - 0x4b400000;
}

/** @inline */
export function mix4(from: v128, to: v128, share: v128): v128 {
  return mad4(sub4(to, from), share, from);
}
