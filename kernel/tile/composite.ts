// Blends each pixel's fragments in order of depth, in sRGB, over its opaque samples, and averages the samples.
import { OPAQUE, packColor, premultiplied, straightened, unpackColor } from '../core/color';
import { tileArena } from '../core/memory';
import {
  add4,
  all4,
  allW,
  allX,
  allY,
  allZ,
  choose4,
  float4,
  lanesOf,
  loadAll4,
  mad4,
  mul4,
  storeTransposed,
  sub4,
} from '../core/simd';
import { TILE } from '../layout';
import { COLORS, mixedCells, PIXEL_ROW_BYTES, pixelAt, STACK, screen, stackedCells } from './canvas';
import type { Fragment } from './fragments';

/** For the four samples: premultiplied red, green and blue, then the share of light that still gets through. */
const sums = memory.data(64, 16);

/** In one plane the lower rank is in front, and otherwise the nearer. @inline */
function isInFront(a: Fragment, b: Fragment): bool {
  const inOnePlane = abs(a.key - b.key) <= (a.slope + b.slope) * (a.reach + b.reach);
  return inOnePlane && a.rank !== b.rank ? a.rank < b.rank : a.key > b.key;
}

/** Shell's sort, front first. Most stacks are so short that it is plain insertion. */
function sort(list: usize, count: i32): void {
  let gap = 1;
  while (gap * 12 < count) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (let i = gap; i < count; i++) {
      const moving = load<Fragment>(list + (i << 2));
      let to = i;
      for (; to >= gap && isInFront(moving, load<Fragment>(list + ((to - gap) << 2))); to -= gap) {
        store<Fragment>(list + (to << 2), load<Fragment>(list + ((to - gap) << 2)));
      }
      store<Fragment>(list + (to << 2), moving);
    }
  }
}

/** Whether two surfaces cross within the pixel, so that its samples do not agree on the order. */
function surfacesCross(list: usize, count: i32): bool {
  let inFront = all4(Infinity);
  for (let i = 0; i < count; i++) {
    const fragment = load<Fragment>(list + (i << 2));
    if (!fragment.facet) continue;
    if (v128.any_true(f32x4.gt(fragment.depths, inFront))) return true;
    const tolerant = add4(fragment.depths, all4(4 * fragment.slope * fragment.reach));
    inFront = choose4(f32x4.gt(fragment.depths, all4(-Infinity)), tolerant, inFront);
  }
  return false;
}

/** Adds sorted fragments to the sums of some samples. */
function accumulate(list: usize, count: i32, samples: v128): void {
  let red = v128.load(sums);
  let green = v128.load(sums, 16);
  let blue = v128.load(sums, 32);
  let through = v128.load(sums, 48);
  for (let i = 0; i < count; i++) {
    const fragment = load<Fragment>(list + (i << 2));
    const color = unpackColor(fragment.color);
    const present = v128.and(samples, f32x4.gt(fragment.depths, all4(-Infinity)));
    const share = mul4(v128.and(present, through), mul4(allW(color), all4(fragment.alpha * (1 / f32(255)))));
    red = mad4(allX(color), share, red);
    green = mad4(allY(color), share, green);
    blue = mad4(allZ(color), share, blue);
    through = sub4(through, share);
  }
  v128.store(sums, red);
  v128.store(sums, green, 16);
  v128.store(sums, blue, 32);
  v128.store(sums, through, 48);
}

function accumulateStack(cell: usize): void {
  const count = load<i32>(cell, STACK + 4);
  const list = tileArena.reserve(count << 2);
  let fragment = load<Fragment>(cell, STACK);
  for (let i = count - 1; i >= 0; i--, fragment = changetype<Fragment>(fragment.below))
    store<Fragment>(list + (i << 2), fragment);
  sort(list, count);
  if (!surfacesCross(list, count)) {
    accumulate(list, count, i32x4.splat(-1));
    return;
  }
  for (let sample = 0; sample < 4; sample++) {
    for (let i = 0; i < count; i++) {
      const each = load<Fragment>(list + (i << 2));
      const depth = load<f32>(changetype<usize>(each) + (sample << 2));
      if (depth > -Infinity) each.key = depth;
    }
    sort(list, count);
    accumulate(list, count, lanesOf(1 << sample));
  }
}

/** @inline */
function channelOf(colors: v128, shift: i32): v128 {
  return float4(v128.and(i32x4.shr_u(colors, shift), i32x4.splat(255)));
}

/** The colour of a pixel with any fragments, over any samples. */
function blendInFull(cell: usize, isStacked: bool, behind: v128): u32 {
  v128.store(sums, all4(0));
  v128.store(sums, all4(0), 16);
  v128.store(sums, all4(0), 32);
  v128.store(sums, all4(1), 48);
  if (isStacked) accumulateStack(cell);
  const through = v128.load(sums, 48);
  const share = mul4(through, mul4(channelOf(behind, 24), all4(1 / f32(255))));
  storeTransposed(
    sums,
    mad4(channelOf(behind, 0), share, v128.load(sums)),
    mad4(channelOf(behind, 8), share, v128.load(sums, 16)),
    mad4(channelOf(behind, 16), share, v128.load(sums, 32)),
    add4(sub4(all4(1), through), share),
  );
  const total = add4(add4(v128.load(sums), v128.load(sums, 16)), add4(v128.load(sums, 32), v128.load(sums, 48)));
  return straightened(mul4(total, all4(0.25)));
}

/** The mean of a cell's samples. @inline */
function resolve(cell: usize): u32 {
  const samples = v128.load(cell, COLORS);
  const pairs = i16x8.add(i16x8.extend_low_i8x16_u(samples), i16x8.extend_high_i8x16_u(samples));
  const total = i16x8.add(i16x8.add(pairs, v128.shuffle<f64>(pairs, pairs, 1, 0)), i16x8.splat(2));
  const mean = u32(i32x4.extract_lane(i8x16.narrow_i16x8_u(i16x8.shr_u(total, 2), total), 0));
  return i16x8.extract_lane_u(total, 3) === 4 * 255 + 2 ? mean : blendInFull(cell, false, samples);
}

/** @inline */
function blendStack(cell: usize, pixel: usize, isMixed: bool): u32 {
  const top = load<Fragment>(cell, STACK);
  if (top.below || !i32x4.all_true(f32x4.gt(top.depths, all4(-Infinity)))) {
    return blendInFull(cell, true, isMixed ? v128.load(cell, COLORS) : loadAll4(pixel));
  }
  // One fragment over all the samples is the same as that fragment over their mean.
  const behind = isMixed ? resolve(cell) : load<u32>(pixel);
  const alpha = all4(top.alpha * f32(top.color >> 24) * (1 / f32(255)));
  if (behind >= OPAQUE)
    return packColor(mad4(sub4(unpackColor(top.color | OPAQUE), unpackColor(behind)), alpha, unpackColor(behind)));
  return straightened(
    mad4(sub4(premultiplied(top.color | OPAQUE), premultiplied(behind)), alpha, premultiplied(behind)),
  );
}

/** Finishes the pixels that are mixed or stacked, and unmarks them. */
export function composite(): void {
  for (let row = 0; row < TILE; row++) {
    const mixed = load<u64>(mixedCells + (row << 3));
    const stacked = load<u64>(stackedCells + (row << 3));
    store<u64>(mixedCells + (row << 3), 0);
    store<u64>(stackedCells + (row << 3), 0);
    for (let cells = mixed & ~stacked; cells; cells &= cells - 1) {
      const column = i32(ctz(cells));
      store<u32>(pixelAt(column, row), resolve(screen.cellAt(column, row)));
    }
    for (let cells = stacked; cells; cells &= cells - 1) {
      const column = i32(ctz(cells));
      const pixel = pixelAt(column, row);
      store<u32>(pixel, blendStack(screen.cellAt(column, row), pixel, ((mixed >> column) & 1) !== 0));
    }
  }
}

/** On a coarse screen each sample is a pixel, so the mixed cells need only be put in their places. */
export function spreadCoarseCells(): void {
  for (let row = 0; row < TILE / 2; row++) {
    for (let cells = load<u64>(mixedCells + (row << 3)); cells; cells &= cells - 1) {
      const column = i32(ctz(cells));
      const samples = v128.load(screen.cellAt(column, row), COLORS);
      v128.store64_lane(pixelAt(2 * column, 2 * row), samples, 0);
      v128.store64_lane(pixelAt(2 * column, 2 * row) + PIXEL_ROW_BYTES, samples, 1);
    }
    store<u64>(mixedCells + (row << 3), 0);
  }
}
