// The first look at triangles, four at a time. Most go no further: they face away, or fall between the samples.
import { all4, float4, highHalves, lowHalves, mul4, storeTransposed, sub4, zipLow } from '../core/simd';
import type { Part } from './placement';
import { OUTSIDE } from './vertices';

/** The most triangles that one survey takes. */
export const SURVEY_LENGTH: i32 = 256;
/** Columns of samples are 2^4 subpixels apart at four to a pixel, and 2^6 at one. */
export const FINE_PITCH: i32 = 4;
export const COARSE_PITCH: i32 = 6;

/** The numbers of the triangles that passed. */
export const survivors = memory.data((SURVEY_LENGTH + 4) * 4, 16);
/** For every triangle surveyed, the first and last columns and rows of samples in its box. */
export const sampleBoxes = memory.data(SURVEY_LENGTH * 16, 16);

/** The address of a triangle's corner. @inline */
export function cornerOf(vertices: usize, triple: usize, corner: usize): usize {
  return vertices + (load<u32>(triple + (corner << 2)) << 4);
}

/** @inline */
function placeOf(vertices: usize, triple: usize, corner: usize): v128 {
  return v128.load64_zero(cornerOf(vertices, triple, corner));
}

/**
 * Surveys `count` triangles from `start`, against a window of samples (an inclusive box), and returns how many
 * passed. With `forBinning` it fills `sampleBoxes`, and passes those that need clipping. @inline
 */
export function survey(part: Part, start: i32, count: i32, window: v128, pitch: i32, forBinning: bool): i32 {
  const vertices = part.vertices;
  const facing = all4(part.facing);
  const half = i32x4.splat(1 << (pitch - 1));
  const justUnderHalf = i32x4.splat((1 << (pitch - 1)) - 1);
  const windowLeft = v128.shuffle<i32>(window, window, 0, 0, 0, 0);
  const windowTop = v128.shuffle<i32>(window, window, 1, 1, 1, 1);
  const windowRight = v128.shuffle<i32>(window, window, 2, 2, 2, 2);
  const windowBottom = v128.shuffle<i32>(window, window, 3, 3, 3, 3);
  let out = survivors;
  for (let done = 0; done < count; done += 4) {
    // Past the end, the last triangle stands in.
    const last = min(count - done, 4) - 1;
    const a = part.indices + usize(start + done) * 12;
    const b = a + min(1, last) * 12;
    const c = a + min(2, last) * 12;
    const d = a + last * 12;
    const ab0 = zipLow(placeOf(vertices, a, 0), placeOf(vertices, b, 0));
    const cd0 = zipLow(placeOf(vertices, c, 0), placeOf(vertices, d, 0));
    const ab1 = zipLow(placeOf(vertices, a, 1), placeOf(vertices, b, 1));
    const cd1 = zipLow(placeOf(vertices, c, 1), placeOf(vertices, d, 1));
    const ab2 = zipLow(placeOf(vertices, a, 2), placeOf(vertices, b, 2));
    const cd2 = zipLow(placeOf(vertices, c, 2), placeOf(vertices, d, 2));
    const x0 = lowHalves(ab0, cd0);
    const y0 = highHalves(ab0, cd0);
    const x1 = lowHalves(ab1, cd1);
    const y1 = highHalves(ab1, cd1);
    const x2 = lowHalves(ab2, cd2);
    const y2 = highHalves(ab2, cd2);

    // Rounding the two products can make their difference zero, but cannot give it the wrong sign.
    const area = sub4(
      mul4(float4(i32x4.sub(x1, x0)), float4(i32x4.sub(y2, y0))),
      mul4(float4(i32x4.sub(x2, x0)), float4(i32x4.sub(y1, y0))),
    );
    const leastX = i32x4.min_s(x0, i32x4.min_s(x1, x2));
    const leastY = i32x4.min_s(y0, i32x4.min_s(y1, y2));
    const left = i32x4.max_s(windowLeft, i32x4.shr_s(i32x4.add(leastX, justUnderHalf), pitch));
    const top = i32x4.max_s(windowTop, i32x4.shr_s(i32x4.add(leastY, justUnderHalf), pitch));
    const right = i32x4.min_s(windowRight, i32x4.shr_s(i32x4.sub(i32x4.max_s(x0, i32x4.max_s(x1, x2)), half), pitch));
    const bottom = i32x4.min_s(windowBottom, i32x4.shr_s(i32x4.sub(i32x4.max_s(y0, i32x4.max_s(y1, y2)), half), pitch));
    const missesSamples = v128.or(i32x4.gt_s(left, right), i32x4.gt_s(top, bottom));
    let fails = v128.or(f32x4.lt(mul4(area, facing), all4(0)), missesSamples);
    if (forBinning) {
      const needsClipping = i32x4.eq(leastX, i32x4.splat(OUTSIDE));
      fails = v128.andnot(fails, needsClipping);
      storeTransposed(sampleBoxes + (done << 4), v128.or(left, needsClipping), top, right, bottom);
    }

    // Each number is written, and the cursor moves on only past those that passed: no branch to mispredict.
    const passes = ~i32x4.bitmask(fails) & ((2 << last) - 1);
    store<i32>(out, start + done);
    out += (passes & 1) << 2;
    store<i32>(out, start + done + 1);
    out += (passes & 2) << 1;
    store<i32>(out, start + done + 2);
    out += passes & 4;
    store<i32>(out, start + done + 3);
    out += (passes & 8) >> 1;
  }
  return i32((out - survivors) >> 2);
}
