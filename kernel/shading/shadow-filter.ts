// Percentage-closer filtering over a box of 3x3 texels, which slides smoothly across 4x4 of them. Each texel is
// compared with the receiver's own plane, so little bias is needed.
import {
  add4,
  all4,
  div4,
  dot4,
  gather4,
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
import { BATCH_GROUPS, type Lanes } from './lanes';
import { BLANK_PAGE, joinPage, PAGE_ROW_BYTES, PAGE_ROW_TEXELS } from './pages';
import { noteJoinedPages, noting } from './reads';

/** In texels: how far a receiver is lifted along its normal, and towards the light. */
const NORMAL_BIAS: f32 = 0.4;
const DEPTH_BIAS: f32 = 0.4;
/** How far a receiver may curve up from its plane, as a share of its slope. */
const HOLLOW_BIAS: f32 = 0.3;
/** A receiver's plane is not followed where the light grazes it more than this. */
const LEAST_COSINE: f32 = 0.15;

/** Four points on one sheet. */
@unmanaged
export class Lookups {
  /** The first of the 4x4 texels, and how far past it the box starts. */
  left: v128;
  top: v128;
  pastX: v128;
  pastY: v128;
  /** The receiver's plane: its depth at the first texel, and its slopes. */
  depth: v128;
  slopeX: v128;
  slopeY: v128;
  /** The address of the first texel, and how much strength a full shadow takes away. */
  texels: v128;
  weight: v128;
  lanes: Lanes;
}

export const LOOKUPS_BYTES: usize = (offsetof<Lookups>() + 15) & ~15;
/** A group may wait for a sheet for each of its points, in each of two cascades. */
export const waiting = memory.data(8 * BATCH_GROUPS * i32(LOOKUPS_BYTES), 16);
let waitingEnd = waiting;

/** @inline */
export function dotRow(row: usize, x: v128, y: v128, z: v128): v128 {
  return dot4(loadAll4(row), loadAll4(row + 4), loadAll4(row + 8), x, y, z);
}

/** @inline */
function applyRow(row: usize, x: v128, y: v128, z: v128): v128 {
  return add4(dotRow(row, x, y, z), loadAll4(row + 12));
}

/** Fills `lookups`. Points far off the sheet are brought to just outside it. @inline */
export function project(lookups: Lookups, light: Light, sheet: Sheet, lanes: Lanes): void {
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
function filter(lane: usize): v128 {
  const texels = load<usize>(lane, offsetof<Lookups>('texels'));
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

function joinPages(sheet: Sheet, slots: v128): void {
  joinPage(sheet, i32x4.extract_lane(slots, 0) >> 2);
  joinPage(sheet, i32x4.extract_lane(slots, 1) >> 2);
  joinPage(sheet, i32x4.extract_lane(slots, 2) >> 2);
  joinPage(sheet, i32x4.extract_lane(slots, 3) >> 2);
}

/** Finds the texels for the points that have some weight, and leaves them waiting for `filterWaiting`. @inline */
export function lookUp(light: Light, sheet: Sheet, lanes: Lanes, weight: v128): void {
  const pass = changetype<Pass>(sheet.pass);
  const lookups = changetype<Lookups>(waitingEnd);
  project(lookups, light, sheet, lanes);
  const left = lookups.left;
  const top = lookups.top;
  const beyond = v128.or(i32x4.sub(i32x4.splat(pass.right - 4), left), i32x4.sub(i32x4.splat(pass.bottom - 4), top));
  const isIdle = v128.or(i32x4.shr_s(v128.or(beyond, v128.or(left, top)), 31), f32x4.le(weight, all4(0)));
  // Idle points get the index -1, which is that of a blank page.
  const indices = i32x4.add(
    i32x4.mul(i32x4.shr_s(top, TILE_SHIFT), i32x4.splat(tilesAcross(pass))),
    i32x4.shr_s(left, TILE_SHIFT),
  );
  const slots = i32x4.shl(v128.or(indices, isIdle), 2);
  const within = i32x4.splat(TILE - 1);
  lookups.texels = i32x4.shl(
    i32x4.add(i32x4.mul(v128.and(top, within), i32x4.splat(PAGE_ROW_TEXELS)), v128.and(left, within)),
    2,
  );
  lookups.weight = weight;
  lookups.lanes = lanes;
  if (noting) noteJoinedPages(sheet, slots);
  let pages = gather4(sheet.joinedPages, slots);
  if (!i32x4.all_true(pages)) {
    joinPages(sheet, slots);
    pages = gather4(sheet.joinedPages, slots);
  }
  lookups.texels = i32x4.add(lookups.texels, pages);
  waitingEnd += usize(v128.any_true(v128.xor(pages, i32x4.splat(i32(BLANK_PAGE))))) * LOOKUPS_BYTES;
}

/** The end of the Lookups that are `waiting`, which the caller must now deal with. @inline */
export function takeWaiting(): usize {
  const end = waitingEnd;
  waitingEnd = waiting;
  return end;
}

/** Dims the light at all the points that were looked up. With no branches, its misses of the cache overlap. */
export function filterWaiting(): void {
  for (let at = waiting, end = takeWaiting(); at < end; at += LOOKUPS_BYTES) {
    const lookups = changetype<Lookups>(at);
    const a = filter(at);
    const b = filter(at + 4);
    const c = filter(at + 8);
    const d = filter(at + 12);
    const leftmost = lowHalves(zipLow(a, b), zipLow(c, d));
    const inner = add4(highHalves(zipLow(a, b), zipLow(c, d)), lowHalves(zipHigh(a, b), zipHigh(c, d)));
    const rightmost = highHalves(zipHigh(a, b), zipHigh(c, d));
    const shadowed = mul4(mad4(sub4(rightmost, leftmost), lookups.pastX, add4(leftmost, inner)), all4(1.0 / 9));
    lookups.lanes.strength = sub4(lookups.lanes.strength, mul4(lookups.weight, shadowed));
  }
}
