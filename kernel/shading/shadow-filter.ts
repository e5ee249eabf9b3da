// Percentage-closer filtering over a box of 3x3 texels, which slides smoothly across 4x4 of them. Each texel is
// compared with the receiver's own plane, so little bias is needed.
import {
  add4,
  all4,
  div4,
  dot4,
  first,
  highHalves,
  loadAll4,
  lowHalves,
  mad4,
  max4,
  mul4,
  round4,
  sub4,
  zipHigh,
  zipLow,
} from '../core/simd';
import { TILE_SHIFT, tilesAcross } from '../geometry/bins';
import { type Light, type Pass, type Sheet, TILE } from '../layout';
import type { Lanes } from './lanes';
import { BLANK_PAGE, gatherSeam, PAGE_ROW_BYTES, pageAt, texelOf } from './pages';

/** In texels: how far a receiver is lifted along its normal, and towards the light. */
const NORMAL_BIAS: f32 = 0.4;
const DEPTH_BIAS: f32 = 0.4;
/** How far a receiver may curve up from its plane, as a share of its slope. */
const HOLLOW_BIAS: f32 = 0.3;
/** A receiver's plane is not followed where the light grazes it more than this. */
const LEAST_COSINE: f32 = 0.15;
/** A square that covers more texels than this is not worth looking through. */
const MOST_TEXELS_OF_SQUARE: i32 = 2048;

/** Four points on one sheet. */
@unmanaged
class Lookups {
  /** The first of the 4x4 texels, and how far past it the box starts. */
  left: v128;
  top: v128;
  pastX: v128;
  pastY: v128;
  /** The receiver's plane: its depth at the first texel, and its slopes. */
  depth: v128;
  slopeX: v128;
  slopeY: v128;
}

const lookups = changetype<Lookups>(memory.data(offsetof<Lookups>(), 16));
/** For each point, the weighted sums of its four columns. */
const columns = memory.data(64, 16);

/** @inline */
export function dotRow(row: usize, x: v128, y: v128, z: v128): v128 {
  return dot4(loadAll4(row), loadAll4(row + 4), loadAll4(row + 8), x, y, z);
}

/** @inline */
function applyRow(row: usize, x: v128, y: v128, z: v128): v128 {
  return add4(dotRow(row, x, y, z), loadAll4(row + 12));
}

/** Fills `lookups`. Points far off the sheet are brought to just outside it. @inline */
function project(light: Light, sheet: Sheet, lanes: Lanes): void {
  const pass = changetype<Pass>(sheet.pass);
  const rows = sheet.rows;
  const texel = all4(sheet.texel);
  let lift = mul4(texel, all4(NORMAL_BIAS));
  if (!light.isSun) lift = div4(lift, lanes.nearness);
  const x = mad4(lanes.normalX, lift, lanes.positionX);
  const y = mad4(lanes.normalY, lift, lanes.positionY);
  const z = mad4(lanes.normalZ, lift, lanes.positionZ);
  let across = applyRow(rows, x, y, z);
  let down = applyRow(rows + 16, x, y, z);
  let depth: v128;
  let steepness = div4(all4(-1), max4(all4(LEAST_COSINE), lanes.facingLight));
  if (light.isSun) {
    depth = applyRow(rows + 32, x, y, z);
    depth = add4(mad4(f32x4.abs(depth), all4(2e-6), all4(DEPTH_BIAS)), depth);
  } else {
    depth = div4(all4(1), applyRow(rows + 48, x, y, z));
    across = mul4(across, depth);
    down = mul4(down, depth);
    depth = mul4(depth, all4(pass.depthRate * DEPTH_BIAS + 1.000002));
    steepness = mul4(steepness, mul4(texel, lanes.nearness));
  }
  const startX = f32x4.pmin(all4(1e6), max4(all4(-1e6), sub4(across, all4(1.5))));
  const startY = f32x4.pmin(all4(1e6), max4(all4(-1e6), sub4(down, all4(1.5))));
  const pastX = sub4(startX, f32x4.floor(startX));
  const pastY = sub4(startY, f32x4.floor(startY));
  const slopeX = mul4(dotRow(rows + 64, lanes.normalX, lanes.normalY, lanes.normalZ), steepness);
  const slopeY = mul4(dotRow(rows + 76, lanes.normalX, lanes.normalY, lanes.normalZ), steepness);
  const toFirst = mad4(slopeX, add4(pastX, all4(1)), mul4(slopeY, add4(pastY, all4(1))));
  lookups.left = round4(f32x4.floor(startX));
  lookups.top = round4(f32x4.floor(startY));
  lookups.pastX = pastX;
  lookups.pastY = pastY;
  lookups.depth = mad4(add4(f32x4.abs(slopeX), f32x4.abs(slopeY)), all4(HOLLOW_BIAS), sub4(depth, toFirst));
  lookups.slopeX = slopeX;
  lookups.slopeY = slopeY;
}

/** For each column of a point's texels, how much of it is nearer to the light than the receiver. @inline */
function filter(texels: usize, lane: usize): v128 {
  const slopeY = loadAll4(lane + offsetof<Lookups>('slopeY'));
  const depths0 = mad4(
    loadAll4(lane + offsetof<Lookups>('slopeX')),
    f32x4(0, 1, 2, 3),
    loadAll4(lane + offsetof<Lookups>('depth')),
  );
  const depths1 = add4(depths0, slopeY);
  const depths2 = add4(depths1, slopeY);
  const row0 = f32x4.lt(depths0, v128.load(texels));
  const row1 = f32x4.lt(depths1, v128.load(texels, PAGE_ROW_BYTES));
  const row2 = f32x4.lt(depths2, v128.load(texels, 2 * PAGE_ROW_BYTES));
  const row3 = f32x4.lt(add4(depths2, slopeY), v128.load(texels, 3 * PAGE_ROW_BYTES));
  // A true comparison is -1. The box leaves the first row as it enters the last.
  const whole = f32x4.convert_i32x4_s(i32x4.add(row0, i32x4.add(row1, row2)));
  return sub4(mul4(f32x4.convert_i32x4_s(i32x4.sub(row0, row3)), loadAll4(lane + offsetof<Lookups>('pastY'))), whole);
}

/** How shadowed the points are whose bits are in `wanted`, from 0 to 1. The others get 0. */
export function shadowOfPoints(light: Light, sheet: Sheet, lanes: Lanes, wanted: i32): v128 {
  const pass = changetype<Pass>(sheet.pass);
  project(light, sheet, lanes);
  const beyond = v128.or(
    i32x4.sub(i32x4.splat(pass.right - 4), lookups.left),
    i32x4.sub(i32x4.splat(pass.bottom - 4), lookups.top),
  );
  wanted &= ~i32x4.bitmask(v128.or(beyond, v128.or(lookups.left, lookups.top)));
  if (!wanted) return all4(0);
  for (let at = columns; at < columns + 64; at += 16) v128.store(at, all4(0));
  const across = tilesAcross(pass);
  do {
    const index = ctz(wanted);
    const lane = changetype<usize>(lookups) + (index << 2);
    const left = load<i32>(lane, offsetof<Lookups>('left'));
    const top = load<i32>(lane, offsetof<Lookups>('top'));
    const isOnSeam = (((left ^ (left + 3)) | (top ^ (top + 3))) & TILE) !== 0;
    const texels = isOnSeam
      ? gatherSeam(sheet, left, top)
      : texelOf(pageAt(sheet, across, left >> TILE_SHIFT, top >> TILE_SHIFT), left, top);
    v128.store(columns + (index << 4), filter(texels, lane));
    wanted &= wanted - 1;
  } while (wanted);

  const abLow = zipLow(v128.load(columns), v128.load(columns, 16));
  const cdLow = zipLow(v128.load(columns, 32), v128.load(columns, 48));
  const abHigh = zipHigh(v128.load(columns), v128.load(columns, 16));
  const cdHigh = zipHigh(v128.load(columns, 32), v128.load(columns, 48));
  const leftmost = lowHalves(abLow, cdLow);
  const whole = add4(leftmost, add4(highHalves(abLow, cdLow), lowHalves(abHigh, cdHigh)));
  return div4(mad4(sub4(highHalves(abHigh, cdHigh), leftmost), lookups.pastX, whole), all4(9));
}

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
  project(light, sheet, lanes);
  // Starting on a multiple of four keeps each vector within its page.
  const left = -greatestOf(i32x4.neg(lookups.left)) & ~3;
  const top = -greatestOf(i32x4.neg(lookups.top));
  const right = greatestOf(lookups.left) + 3;
  const bottom = greatestOf(lookups.top) + 3;
  const lastX = min(right, pass.right - 1);
  const lastY = min(bottom, pass.bottom - 1);
  let found = left < 0 || top < 0 || right > lastX || bottom > lastY ? SOME_LIT : 0;
  if (max(left, 0) > lastX || max(top, 0) > lastY) return found;
  if ((lastX - max(left, 0)) * (lastY - max(top, 0)) > MOST_TEXELS_OF_SQUARE) return SOME_LIT | SOME_DARK;
  for (let y = max(top, 0); y <= lastY; y = (y | (TILE - 1)) + 1) {
    for (let x = max(left, 0); x <= lastX; x = (x | (TILE - 1)) + 1) {
      const page = pageAt(sheet, tilesAcross(pass), x >> TILE_SHIFT, y >> TILE_SHIFT);
      found |=
        page === BLANK_PAGE ? SOME_LIT : compareBox(page, x, y, min(lastX, x | (TILE - 1)), min(lastY, y | (TILE - 1)));
    }
  }
  return found;
}
