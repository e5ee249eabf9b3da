// Divides a range of boxes in two by the surface area heuristic, over bins (Wald, 2007). The fourth lane sorts by size,
// which is the only way to part a floor from the things that stand on it.
import { add4, all4, div4, max4, min4, mul4, round4, sub4 } from '../../core/simd';
import { dot, largest, withFourth } from '../core/vector';

/** A box is its least corner, whose fourth lane says which box it is, and then its greatest. */
export const BOX_BYTES: usize = 32;
/** Makes an index an ordinary float, on which arithmetic is quick. */
const TAG: i32 = 1 << 30;

/** @inline */
export function storeBox(at: usize, low: v128, high: v128, index: i32): void {
  v128.store(at, i32x4.replace_lane(low, 3, index | TAG));
  v128.store(at, withFourth(high, 0), 16);
}

/** @inline */
export function indexOfBox(at: usize): i32 {
  return load<i32>(at, 12) ^ TAG;
}

/** @inline */
function keyOf(low: v128, high: v128): v128 {
  return withFourth(add4(low, high), largest(sub4(high, low)));
}

/** Half the area. @inline */
export function areaOf(low: v128, high: v128): f32 {
  const size = withFourth(sub4(high, low), 0);
  return dot(size, v128.shuffle<f32>(size, size, 1, 2, 0, 3));
}

/** Boxes that stand together, with the bounds of themselves and of their keys. */
@unmanaged
export class Range {
  low: v128;
  high: v128;
  lowKey: v128;
  highKey: v128;
  start: usize;
  end: usize;

  /** @inline */
  get count(): i32 {
    return i32((this.end - this.start) / BOX_BYTES);
  }

  cover(start: usize, end: usize): void {
    let low = all4(Infinity);
    let high = all4(-Infinity);
    let lowKey = low;
    let highKey = high;
    for (let at = start; at < end; at += BOX_BYTES) {
      const key = keyOf(v128.load(at), v128.load(at, 16));
      low = min4(low, v128.load(at));
      high = max4(high, v128.load(at, 16));
      lowKey = min4(lowKey, key);
      highKey = max4(highKey, key);
    }
    this.low = low;
    this.high = high;
    this.lowKey = lowKey;
    this.highKey = highKey;
    this.start = start;
    this.end = end;
  }
}

@unmanaged
class Bin {
  low: v128;
  high: v128;
  count: i32;
  /** That of all the bins from this one on. */
  cost: f32;
}

const MOST_BINS: i32 = 16;
const bins = memory.data(4 * MOST_BINS * 64, 64);

/** @inline */
function binAt(axis: i32, index: i32): Bin {
  return changetype<Bin>(bins + ((axis * MOST_BINS + index) << 6));
}

/** @inline */
function addTo(bin: Bin, low: v128, high: v128): void {
  bin.low = min4(bin.low, low);
  bin.high = max4(bin.high, high);
  bin.count++;
}

/** @inline */
function binsOf(at: usize, lowKey: v128, rate: v128): v128 {
  const place = mul4(sub4(keyOf(v128.load(at), v128.load(at, 16)), lowKey), rate);
  return v128.and(round4(sub4(place, all4(0.499))), i32x4.splat(MOST_BINS - 1));
}

function fillBins(range: Range, count: i32, rate: v128): void {
  for (let axis = 0; axis < 4; axis++) {
    for (let index = 0; index < count; index++) {
      const bin = binAt(axis, index);
      bin.low = all4(Infinity);
      bin.high = all4(-Infinity);
      bin.count = 0;
    }
  }
  const lowKey = range.lowKey;
  for (let at = range.start, end = range.end; at < end; at += BOX_BYTES) {
    const low = v128.load(at);
    const high = v128.load(at, 16);
    const indices = binsOf(at, lowKey, rate);
    addTo(binAt(0, i32x4.extract_lane(indices, 0)), low, high);
    addTo(binAt(1, i32x4.extract_lane(indices, 1)), low, high);
    addTo(binAt(2, i32x4.extract_lane(indices, 2)), low, high);
    addTo(binAt(3, i32x4.extract_lane(indices, 3)), low, high);
  }
}

/** Four things cost as much to test as one. An empty side is no split at all. @inline */
function costOf(low: v128, high: v128, count: i32): f32 {
  return count ? areaOf(low, high) * f32((count + 3) >> 2) : Infinity;
}

/** The axis times MOST_BINS, plus the first bin of the second part; or 0 if the bins part nothing. */
function cheapestCut(count: i32): i32 {
  let cut = 0;
  let least: f32 = Infinity;
  for (let axis = 0; axis < 4; axis++) {
    for (let step = -1; step <= 1; step += 2) {
      let low = all4(Infinity);
      let high = all4(-Infinity);
      let total = 0;
      for (let index = step < 0 ? count - 1 : 0, left = count - 1; left > 0; index += step, left--) {
        const bin = binAt(axis, index);
        low = min4(low, bin.low);
        high = max4(high, bin.high);
        total += bin.count;
        const cost = costOf(low, high, total);
        if (step < 0) bin.cost = cost;
        else if (cost + binAt(axis, index + 1).cost < least) {
          least = cost + binAt(axis, index + 1).cost;
          cut = axis * MOST_BINS + index + 1;
        }
      }
    }
  }
  return cut;
}

/** Gives where the second part starts. Every box is swapped, as a branch here would be guessed wrong half the time. */
function partition(range: Range, rate: v128, cut: i32): usize {
  const lowKey = range.lowKey;
  const bound = i32x4.splat(cut % MOST_BINS);
  const axis = cut / MOST_BINS;
  let middle = range.start;
  for (let at = range.start, end = range.end; at < end; at += BOX_BYTES) {
    const isFirst = (i32x4.bitmask(i32x4.lt_s(binsOf(at, lowKey, rate), bound)) >> axis) & 1;
    const low = v128.load(at);
    const high = v128.load(at, 16);
    v128.store(at, v128.load(middle));
    v128.store(at, v128.load(middle, 16), 16);
    v128.store(middle, low);
    v128.store(middle, high, 16);
    middle += isFirst * BOX_BYTES;
  }
  return middle;
}

/** Leaves the first part in `range`, and puts the second in `rest`. Where it must be `even`, it cuts in the middle. */
export function split(range: Range, rest: Range, even: bool): void {
  const count = min(MOST_BINS, 4 + (range.count >> 3));
  const extent = sub4(range.highKey, range.lowKey);
  const rate = v128.and(div4(all4(f32(count) - 0.01), extent), f32x4.gt(extent, all4(1e-30)));
  if (!even) fillBins(range, count, rate);
  const cut = even ? 0 : cheapestCut(count);
  const middle = cut ? partition(range, rate, cut) : range.start + usize(range.count >> 1) * BOX_BYTES;
  rest.cover(middle, range.end);
  range.cover(range.start, middle);
}
