// Finds the sheets of a light's shadow map that each point lies on, and dims the light by what they hold.
import {
  add4,
  all4,
  allX,
  choose4,
  first,
  float4,
  floorToInt,
  greatest4,
  max4,
  min4,
  mul4,
  round4,
  saturate4,
  sub4,
} from '../core/simd';
import { CASCADE_RATIO, CASCADES, FACES, type Light, MIDDLE_CASCADE, type Scene } from '../layout';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import { sheetAt } from './pages';
import { dotRow, filterWaiting, lookUp } from './shadow-filter';
import { SOME_DARK, SOME_LIT, shadowOfSquare } from './shadow-squares';
import { greyTints, tintWaiting } from './tint-filter';

/** The share of each cascade over which it fades into the next. */
const FADE: f32 = 0.125;
const CASCADES_PER_OCTAVE = f32(1 / Math.log2(CASCADE_RATIO));
const sheetsOfLanes = memory.data(16, 16);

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

/**
 * Which cascade each point is in, with a fraction for how far through it. A float's bits are close to its logarithm.
 * @inline
 */
function cascadesOf(scene: Scene, lanes: Lanes): v128 {
  const middle = all4(f32(MIDDLE_CASCADE) + 0.5);
  if (!scene.perspective) return middle;
  const octaves = mul4(float4(i32x4.sub(all4(1), lanes.depth)), all4(CASCADES_PER_OCTAVE / f32(1 << 23)));
  return min4(all4(f32(CASCADES) - 0.5), max4(all4(0), add4(octaves, middle)));
}

/** For points that lie on several sheets, or where one cascade fades into the next. */
function lookUpEach(light: Light, lanes: Lanes, sheets: v128, weight: v128): void {
  v128.store(sheetsOfLanes, sheets);
  for (let waiting = i32x4.bitmask(f32x4.gt(weight, all4(0))); waiting; ) {
    const index = load<i32>(sheetsOfLanes + (ctz(waiting) << 2));
    const isOnSheet = i32x4.eq(sheets, i32x4.splat(index));
    waiting &= ~i32x4.bitmask(isOnSheet);
    const sheet = sheetAt(light, index);
    if (sheet.pass) lookUp(light, sheet, lanes, v128.and(weight, isOnSheet));
  }
}

function lookUpPoints(scene: Scene, light: Light, end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    if (!v128.any_true(lanes.strength)) continue;
    const cascades = cascadesOf(scene, lanes);
    const whole = f32x4.floor(cascades);
    const intoFade = sub4(sub4(cascades, whole), all4(1 - FADE));
    let sheets = round4(mul4(whole, all4(f32(FACES))));
    if (!light.isSun) sheets = i32x4.add(sheets, facesOf(scene, lanes));
    if (i32x4.bitmask(v128.and(intoFade, i32x4.eq(sheets, allX(sheets)))) === 15) {
      const sheet = sheetAt(light, i32x4.extract_lane(sheets, 0));
      if (sheet.pass) lookUp(light, sheet, lanes, lanes.strength);
    } else {
      const faded = mul4(lanes.strength, saturate4(mul4(intoFade, all4(1 / FADE))));
      lookUpEach(light, lanes, sheets, sub4(lanes.strength, faded));
      lookUpEach(light, lanes, i32x4.add(sheets, i32x4.splat(FACES)), faded);
    }
  }
}

/** A square that is neither wholly lit nor wholly dark is vetoed, and so is any that is tinted. */
function shadowSquares(scene: Scene, light: Light, end: usize, ofTints: bool): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    if (v128.any_true(lanes.vetoed) || !(first(lanes.strength) > 0)) continue;
    const cascades = cascadesOf(scene, lanes);
    const nearest = floorToInt(-first(greatest4(f32x4.neg(cascades))));
    const farthest = floorToInt(first(greatest4(cascades)) + FADE);
    const faces = light.isSun ? i32x4.splat(0) : facesOf(scene, lanes);
    let found = i32x4.all_true(i32x4.eq(faces, allX(faces))) && farthest - nearest < 2 ? 0 : SOME_LIT | SOME_DARK;
    for (let cascade = nearest; cascade <= farthest && found !== (SOME_LIT | SOME_DARK); cascade++) {
      const sheet = sheetAt(light, cascade * FACES + i32x4.extract_lane(faces, 0));
      found |= sheet.pass ? shadowOfSquare(light, sheet, lanes) : SOME_LIT;
    }
    if (found === SOME_DARK && !ofTints) lanes.strength = all4(0);
    else if (found !== SOME_LIT) lanes.vetoed = i32x4.splat(-1);
  }
}

/** Dims the strength of the light that was last aimed at, and tells whether the points now have tints too. */
export function shadow(scene: Scene, light: Light, end: usize, ofSquares: bool): bool {
  const tinting = changetype<Light>(light.tinting);
  if (ofSquares) {
    shadowSquares(scene, light, end, false);
    if (tinting) shadowSquares(scene, tinting, end, true);
    return false;
  }
  lookUpPoints(scene, light, end);
  filterWaiting();
  if (!tinting) return false;
  lookUpPoints(scene, tinting, end);
  return tintWaiting(end);
}

/** The same for what has no use for a shadow's colour. */
export function shadowInGrey(scene: Scene, light: Light, end: usize, ofSquares: bool): void {
  if (shadow(scene, light, end, ofSquares)) greyTints(end);
}
