// How much of a light reaches each point: percentage-closer filtering over a box of 3x3 texels, which slides
// smoothly across 4x4 of them. Each texel is compared with the receiver's own plane, so little bias is needed.
import {
  add4,
  all4,
  choose4,
  div4,
  dot4,
  float4,
  loadAll4,
  mad4,
  max4,
  min4,
  mul4,
  round4,
  saturate4,
  sub4,
  total4,
} from '../core/simd';
import {
  CASCADE_RATIO,
  CASCADES,
  FACES,
  type Light,
  MIDDLE_CASCADE,
  type Pass,
  type Scene,
  type Sheet,
  TILE,
} from '../layout';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import { BLANK_PAGE, gatherSeam, PAGE_ROW_BYTES, pageOf, sheetAt, texelOf } from './pages';

/** The share of each cascade over which it fades into the next. */
const FADE: f32 = 0.125;
/** In texels: how far a receiver is lifted along its normal, and towards the light. */
const NORMAL_BIAS: f32 = 0.4;
const DEPTH_BIAS: f32 = 0.4;
/** A receiver's plane is not followed where the light grazes it more than this. */
const LEAST_COSINE: f32 = 0.08;

/** Four look-ups in one sheet. */
@unmanaged
class Lookups {
  /** The first of the 4x4 texels, and how far past it the box starts. */
  left: v128;
  top: v128;
  pastX: v128;
  pastY: v128;
  depth: v128;
  slopeX: v128;
  slopeY: v128;
  shadowed: v128;
}

const lookups = changetype<Lookups>(memory.data(offsetof<Lookups>(), 16));

/** @inline */
function dotRow(row: usize, x: v128, y: v128, z: v128): v128 {
  return dot4(loadAll4(row), loadAll4(row + 4), loadAll4(row + 8), x, y, z);
}

/** @inline */
function applyRow(row: usize, x: v128, y: v128, z: v128): v128 {
  return add4(dotRow(row, x, y, z), loadAll4(row + 12));
}

/** The share of one look-up's box that is nearer to the light than the receiver. @inline */
function filter(texels: usize, lane: usize): f32 {
  const pastX = loadAll4(lane + offsetof<Lookups>('pastX'));
  const pastY = loadAll4(lane + offsetof<Lookups>('pastY'));
  const offsets = f32x4(-1, 0, 1, 2);
  // The plane counts only where it rises towards the light: a hollow must not shadow itself.
  const riseX = max4(all4(0), mul4(sub4(offsets, pastX), loadAll4(lane + offsetof<Lookups>('slopeX'))));
  const riseY = max4(all4(0), mul4(sub4(offsets, pastY), loadAll4(lane + offsetof<Lookups>('slopeY'))));
  const depths = add4(riseX, loadAll4(lane + offsetof<Lookups>('depth')));
  const one = all4(1);
  const row0 = f32x4.gt(v128.load(texels), add4(depths, v128.shuffle<f32>(riseY, riseY, 0, 0, 0, 0)));
  const row1 = f32x4.gt(v128.load(texels, PAGE_ROW_BYTES), add4(depths, v128.shuffle<f32>(riseY, riseY, 1, 1, 1, 1)));
  const row2 = f32x4.gt(
    v128.load(texels, 2 * PAGE_ROW_BYTES),
    add4(depths, v128.shuffle<f32>(riseY, riseY, 2, 2, 2, 2)),
  );
  const row3 = f32x4.gt(
    v128.load(texels, 3 * PAGE_ROW_BYTES),
    add4(depths, v128.shuffle<f32>(riseY, riseY, 3, 3, 3, 3)),
  );
  const columns = add4(
    add4(v128.and(row0, sub4(one, pastY)), v128.and(row1, one)),
    add4(v128.and(row2, one), v128.and(row3, pastY)),
  );
  return total4(mul4(columns, mad4(pastX, f32x4(-1, 0, 0, 1), f32x4(1, 1, 1, 0))));
}

/** How shadowed the points are whose bits are in `wanted`, from 0 to 1. The others get 0. @inline */
function lookUp(light: Light, sheet: Sheet, lanes: Lanes, wanted: i32): v128 {
  const pass = changetype<Pass>(sheet.pass);
  const rows = sheet.rows;
  const texel = all4(sheet.texel);
  const lift = light.isSun ? mul4(texel, all4(NORMAL_BIAS)) : div4(mul4(texel, all4(NORMAL_BIAS)), lanes.nearness);
  const x = mad4(lanes.normalX, lift, lanes.positionX);
  const y = mad4(lanes.normalY, lift, lanes.positionY);
  const z = mad4(lanes.normalZ, lift, lanes.positionZ);
  const inverseW = light.isSun ? all4(1) : div4(all4(1), applyRow(rows + 48, x, y, z));
  const startX = mad4(applyRow(rows, x, y, z), inverseW, all4(-1.5));
  const startY = mad4(applyRow(rows + 16, x, y, z), inverseW, all4(-1.5));
  const isAcross = v128.and(f32x4.ge(startX, all4(0)), f32x4.lt(startX, all4(f32(pass.right - 4))));
  const isDown = v128.and(f32x4.ge(startY, all4(0)), f32x4.lt(startY, all4(f32(pass.bottom - 4))));
  wanted &= i32x4.bitmask(v128.and(isAcross, isDown));
  if (!wanted) return all4(0);

  const depth = mul4(applyRow(rows + 32, x, y, z), inverseW);
  const step = mad4(f32x4.abs(depth), all4(pass.depthRate * DEPTH_BIAS + 2e-6), all4(pass.depthStep * DEPTH_BIAS));
  const steepness = div4(
    light.isSun ? all4(-1) : mul4(f32x4.neg(texel), lanes.nearness),
    max4(all4(LEAST_COSINE), lanes.facingLight),
  );
  lookups.left = round4(f32x4.floor(startX));
  lookups.top = round4(f32x4.floor(startY));
  lookups.pastX = sub4(startX, f32x4.floor(startX));
  lookups.pastY = sub4(startY, f32x4.floor(startY));
  lookups.depth = add4(depth, step);
  lookups.slopeX = mul4(dotRow(rows + 64, lanes.normalX, lanes.normalY, lanes.normalZ), steepness);
  lookups.slopeY = mul4(dotRow(rows + 76, lanes.normalX, lanes.normalY, lanes.normalZ), steepness);
  lookups.shadowed = all4(0);
  for (; wanted; wanted &= wanted - 1) {
    const lane = changetype<usize>(lookups) + (ctz(wanted) << 2);
    const left = load<i32>(lane, offsetof<Lookups>('left'));
    const top = load<i32>(lane, offsetof<Lookups>('top'));
    let texels: usize;
    if (max(left & (TILE - 1), top & (TILE - 1)) > TILE - 4) {
      texels = gatherSeam(sheet, left, top);
    } else {
      const page = pageOf(sheet, left, top);
      if (page === BLANK_PAGE) continue;
      texels = texelOf(page, left, top);
    }
    store<f32>(lane, filter(texels, lane), offsetof<Lookups>('shadowed'));
  }
  return mul4(lookups.shadowed, all4(1 / f32(9)));
}

/** The face of a cube about a lamp that each point is seen through: +X, -X, +Y, -Y, +Z, -Z of the world. @inline */
function facesOf(scene: Scene, lanes: Lanes): v128 {
  const x = dotRow(scene.worldAxes, lanes.lightX, lanes.lightY, lanes.lightZ);
  const y = dotRow(scene.worldAxes + 12, lanes.lightX, lanes.lightY, lanes.lightZ);
  const z = dotRow(scene.worldAxes + 24, lanes.lightX, lanes.lightY, lanes.lightZ);
  const isY = f32x4.gt(f32x4.abs(y), f32x4.abs(x));
  const isZ = f32x4.gt(f32x4.abs(z), max4(f32x4.abs(x), f32x4.abs(y)));
  const axis = choose4(isZ, i32x4.splat(4), v128.and(isY, i32x4.splat(2)));
  return i32x4.sub(axis, f32x4.gt(choose4(isZ, z, choose4(isY, y, x)), all4(0)));
}

/** Which cascade each point is in, with a fraction for how far through it. A float's bits are close to its logarithm. @inline */
function cascadesOf(scene: Scene, lanes: Lanes, perOctave: f32): v128 {
  const middle = all4(f32(MIDDLE_CASCADE) + 0.5);
  if (!scene.perspective) return middle;
  const octaves = mul4(float4(i32x4.sub(all4(1), lanes.depth)), all4(perOctave / f32(1 << 23)));
  return min4(all4(f32(CASCADES) - 0.5), max4(all4(0), add4(octaves, middle)));
}

const sheetsOfLanes = memory.data(16, 16);
const CASCADES_PER_OCTAVE = f32(1 / Math.log2(CASCADE_RATIO));

/** Dims the strength of the light that was last aimed at. */
export function applyShadows(scene: Scene, light: Light, end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const reached = i32x4.bitmask(f32x4.gt(lanes.strength, all4(0)));
    if (!reached) continue;
    const cascades = cascadesOf(scene, lanes, CASCADES_PER_OCTAVE);
    const whole = f32x4.floor(cascades);
    const faded = saturate4(mul4(sub4(sub4(cascades, whole), all4(1 - FADE)), all4(1 / FADE)));
    let sheets = round4(mul4(whole, all4(f32(FACES))));
    if (!light.isSun) sheets = i32x4.add(sheets, facesOf(scene, lanes));

    // The low four bits wait for their own cascade, and the high four for the next.
    let waiting = reached | ((reached & i32x4.bitmask(f32x4.gt(faded, all4(0)))) << 4);
    let shadowed = all4(0);
    v128.store(sheetsOfLanes, sheets);
    do {
      const bit = ctz(waiting);
      const own = load<i32>(sheetsOfLanes + ((bit & 3) << 2));
      const wanted = i32x4.bitmask(i32x4.eq(sheets, i32x4.splat(own))) & (waiting >> (bit & 4));
      waiting &= ~(wanted << (bit & 4));
      const sheet = sheetAt(light, bit < 4 ? own : own + FACES);
      if (sheet.pass)
        shadowed = mad4(lookUp(light, sheet, lanes, wanted), bit < 4 ? sub4(all4(1), faded) : faded, shadowed);
    } while (waiting);
    lanes.strength = mul4(lanes.strength, sub4(all4(1), shadowed));
  }
}
