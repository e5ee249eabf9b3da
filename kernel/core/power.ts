// Powers of four floats at once, good to about one part in 10^5.
import { add4, all4, div4, float4, mad4, max4, min4, mul4, round4, sub4 } from './simd';

/** For positive values. @inline */
function logarithm4(value: v128): v128 {
  // The value is 2^exponent times something between the square roots of 1/2 and 2, for which a series is quick.
  const exponent = i32x4.shr_s(i32x4.sub(value, all4(f32(Math.SQRT1_2))), 23);
  const rest = i32x4.sub(value, i32x4.shl(exponent, 23));
  const t = div4(sub4(rest, all4(1)), add4(rest, all4(1)));
  const squared = mul4(t, t);
  const series = mad4(mad4(mad4(squared, all4(1.0 / 7), all4(0.2)), squared, all4(1.0 / 3)), squared, all4(1));
  return mad4(mul4(series, t), all4(f32(2 * Math.LOG2E)), float4(exponent));
}

/** 2 to a power. @inline */
export function twoTo4(power: v128): v128 {
  const bounded = min4(all4(120), max4(all4(-120), power));
  const whole = round4(bounded);
  const x = mul4(sub4(bounded, float4(whole)), all4(f32(Math.LN2)));
  const high = mad4(mad4(mad4(x, all4(1.0 / 120), all4(1.0 / 24)), x, all4(1.0 / 6)), x, all4(0.5));
  return i32x4.add(mad4(mad4(high, x, all4(1)), x, all4(1)), i32x4.shl(whole, 23));
}

/** A base of 0 or less counts as all but 0. */
export function power4(base: v128, exponent: f32): v128 {
  return twoTo4(mul4(logarithm4(max4(all4(1e-37), base)), all4(exponent)));
}
