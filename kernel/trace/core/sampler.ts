// Low-discrepancy numbers: Sobol's first two dimensions, shuffled and scrambled afresh for each pair that is drawn
// (Burley, "Practical hash-based Owen scrambling", 2020). That is done once, into a table; a pixel then flips digits
// of its own, which keeps the strata. Time plays no part, so what stands still has the same grain in every frame.
import { all4, float4, mul4 } from '../../core/simd';

const SETS: u32 = 64;
const POINTS: u32 = 1024;
/** Sets are a cache line further apart than they need be, or their starts would all compete for the same lines. */
const SET_BYTES: u32 = POINTS * 16 + 64;

let table: usize = 0;
let filled: u32 = 0;

/** @inline */
export function hash(value: u32): u32 {
  let mixed = (value ^ (value >> 16)) * 0x21f0aaad;
  mixed = (mixed ^ (mixed >> 15)) * 0x735a2d97;
  return mixed ^ (mixed >> 15);
}

function reversed(value: u32): u32 {
  let bits = ((value >> 1) & 0x55555555) | ((value & 0x55555555) << 1);
  bits = ((bits >> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  return bswap<u32>(((bits >> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4));
}

/** Flips each digit by a hash of those above it. */
function scrambled(value: u32, seed: u32): u32 {
  let bits = reversed(value) + seed;
  bits ^= bits * 0x6c50b47c;
  bits ^= bits * 0xb82f1e52;
  bits ^= bits * 0xc7afe638;
  return reversed(bits ^ (bits * 0x8d22f6e6));
}

function secondDimension(index: u32): u32 {
  let value: u32 = 0;
  for (let rest = index, digit: u32 = 1 << 31; rest; rest >>= 1, digit ^= digit >> 1) if (rest & 1) value ^= digit;
  return value;
}

function storePair(at: usize, index: u32, seed: u32): void {
  const shuffled = scrambled(index, hash(seed));
  store<u32>(at, scrambled(reversed(shuffled), hash(seed + 1)));
  store<u32>(at, scrambled(secondDimension(shuffled), hash(seed + 2)), 4);
}

/** Makes ready for so many samples of a pixel. */
export function prepareSamples(count: u32): void {
  if (!table) table = heap.alloc(SETS * SET_BYTES);
  for (; filled < min(count, POINTS); filled++) {
    for (let set: u32 = 0; set < SETS; set++) {
      storePair(table + set * SET_BYTES + filled * 16, filled, set * 8 + 1);
      storePair(table + set * SET_BYTES + filled * 16 + 8, filled, set * 8 + 5);
    }
  }
}

/** Four numbers from 0 to 1: two pairs, each of which is spread evenly over a pixel's samples. @inline */
export function sample4(pixel: u32, index: u32, dimension: u32): v128 {
  const point = v128.load(table + ((dimension + pixel) % SETS) * SET_BYTES + (index % POINTS) * 16);
  const seed = i32x4.splat(hash(pixel + dimension * 0x9e3779b9 + (index / POINTS) * 0x85ebca6b));
  const flips = i32x4.mul(seed, i32x4(0x2c1b3c6d, 0x297a2d39, 0x68e31da5, 0x1b56c4e9));
  return mul4(float4(i32x4.shr_u(v128.xor(point, flips), 8)), all4(1.0 / 0x1000000));
}

/**
 * Where in its pixel a sample lies, among at most `count`. All pixels have the same places, which leaves no grain along
 * edges. With Gray's code, four of them are the rotated grid.
 */
export function placeInPixel(index: u32, count: u32): v128 {
  const x = reversed(index);
  const y = secondDimension(index);
  const unused = clz(max<u32>(count, 2) - 1);
  const strata = i32x4.shr_u(i32x4(x ^ (x >> 1), y ^ (y >> 1) ^ (1 << 30), 0, 0), unused);
  return mul4(f32x4.add(float4(strata), all4(0.5)), all4(1 / f32(u32(1) << (32 - unused))));
}
