// Whether a square of pixels is wholly lit, wholly in shadow, or neither.
import { add4, all4, first, highHalves, mad4 } from '../core/simd';
import { TILE_SHIFT } from '../geometry/bins';
import { type Light, type Pass, type Sheet, TILE } from '../layout';
import type { Lanes } from './lanes';
import { BLANK_PAGE, pageAt, texelOf } from './pages';
import { type Lookups, project } from './shadow-filter';

/** A square that covers more texels than this is not worth looking through. */
const MOST_TEXELS_OF_SQUARE: i32 = 2048;
/** Up to this many, it may still be seen to lie on blank pages alone. */
const MOST_BLANK_TEXELS: i32 = 64 * TILE * TILE;

const lookups = changetype<Lookups>(memory.data(offsetof<Lookups>(), 16));

/** What some texels do to a square, as bits. */
export const SOME_LIT: i32 = 1;
export const SOME_DARK: i32 = 2;

/** Compares an inclusive box of one page's texels with the plane of the first point. @inline */
function compareBox(page: usize, left: i32, top: i32, right: i32, bottom: i32): i32 {
  const slopeX = first(lookups.slopeX);
  const slopeY = first(lookups.slopeY);
  const stride = all4(4 * slopeX);
  const atCorner =
    first(lookups.depth) +
    slopeX * f32(left - i32x4.extract_lane(lookups.left, 0)) +
    slopeY * f32(top - i32x4.extract_lane(lookups.top, 0));
  let starts = mad4(all4(slopeX), f32x4(0, 1, 2, 3), all4(atCorner));
  let found = 0;
  for (let y = top; y <= bottom && found !== (SOME_LIT | SOME_DARK); y++) {
    let depths = starts;
    let any = i32x4.splat(0);
    let all = i32x4.splat(-1);
    for (let at = texelOf(page, left, y), last = texelOf(page, right, y); at <= last; at += 16) {
      const dark = f32x4.lt(depths, v128.load(at));
      any = v128.or(any, dark);
      all = v128.and(all, dark);
      depths = add4(depths, stride);
    }
    found |= i32(i32x4.bitmask(all) !== 15) | (i32(i32x4.bitmask(any) !== 0) << 1);
    starts = add4(starts, all4(slopeY));
  }
  return found;
}

/** @inline */
function greatestOf(integers: v128): i32 {
  const pairs = i32x4.max_s(integers, highHalves(integers, integers));
  return max(i32x4.extract_lane(pairs, 0), i32x4.extract_lane(pairs, 1));
}

/** Looks at every texel that any pixel of a square would, given its corners. */
export function shadowOfSquare(light: Light, sheet: Sheet, lanes: Lanes): i32 {
  const pass = changetype<Pass>(sheet.pass);
  project(lookups, light, sheet, lanes);
  // Starting on a multiple of four keeps each vector within its page.
  const left = -greatestOf(i32x4.neg(lookups.left)) & ~3;
  const top = -greatestOf(i32x4.neg(lookups.top));
  const right = greatestOf(lookups.left) + 3;
  const bottom = greatestOf(lookups.top) + 3;
  const lastX = min(right, pass.right - 1);
  const lastY = min(bottom, pass.bottom - 1);
  let found = left < 0 || top < 0 || right > lastX || bottom > lastY ? SOME_LIT : 0;
  if (max(left, 0) > lastX || max(top, 0) > lastY) return found;
  const texels = (lastX - max(left, 0)) * (lastY - max(top, 0));
  if (texels > MOST_BLANK_TEXELS) return SOME_LIT | SOME_DARK;
  for (let y = max(top, 0); y <= lastY; y = (y | (TILE - 1)) + 1) {
    for (let x = max(left, 0); x <= lastX; x = (x | (TILE - 1)) + 1) {
      const page = pageAt(sheet, x >> TILE_SHIFT, y >> TILE_SHIFT);
      if (page !== BLANK_PAGE && texels > MOST_TEXELS_OF_SQUARE) return SOME_LIT | SOME_DARK;
      found |=
        page === BLANK_PAGE ? SOME_LIT : compareBox(page, x, y, min(lastX, x | (TILE - 1)), min(lastY, y | (TILE - 1)));
    }
  }
  return found;
}
