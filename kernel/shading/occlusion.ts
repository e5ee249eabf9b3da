// Dims ambient light by the occlusion in a scene's Relief, of whose texels each point heeds only those on its own surface.
import {
  add4,
  all4,
  div4,
  dot4,
  first,
  floorToInt,
  gather4,
  mad4,
  max4,
  min4,
  mix4,
  mul4,
  round4,
  saturate4,
  sub4,
} from '../core/simd';
import type { Relief, Scene, Surface } from '../layout';
import { offsetOf, passOf, runBytesOf } from '../relief/grid';
import { spreadOf } from '../relief/horizons';
import { surveyRelief } from '../relief/smooth';
import { screen } from '../tile/canvas';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';

/** The most that the occlusion may vary within a square that is shaded at its corners. */
const EVEN_RANGE: f32 = 0.015;

/** Whether it is even between the corners of a square, given in texels. */
function isEvenWithin(relief: Relief, x: v128, y: v128): bool {
  const runBytes = runBytesOf(relief);
  const left = floorToInt(first(x));
  const right = floorToInt(f32x4.extract_lane(x, 3)) + 1;
  let least = all4(1);
  let most = all4(0);
  for (let row = floorToInt(first(y)); row <= floorToInt(f32x4.extract_lane(y, 3)) + 1; row++) {
    for (let column = left; column <= right; column++) {
      const value = v128.load32_splat(relief.occlusions + offsetOf(runBytes, column, row));
      least = min4(least, value);
      most = max4(most, value);
    }
    if (first(sub4(most, least)) > EVEN_RANGE) return false;
  }
  return true;
}

function opennessAt(scene: Scene, relief: Relief, lanes: Lanes, x: v128, y: v128): v128 {
  const one = all4(1);
  const left = f32x4.floor(x);
  const top = f32x4.floor(y);
  const facing = dot4(lanes.normalX, lanes.normalY, lanes.normalZ, lanes.viewX, lanes.viewY, lanes.viewZ);
  const spread = spreadOf(scene, f32x4.neg(lanes.positionZ));
  const strictness = div4(mul4(max4(all4(0.05), facing), all4(-0.5 * scene.focal * relief.rate)), spread);
  let sum = all4(0);
  let total = all4(1e-5);
  for (let corner = 0; corner < 4; corner++) {
    const column = i32x4.add(round4(left), i32x4.splat(corner & 1));
    const row = i32x4.add(round4(top), i32x4.splat(corner >> 1));
    const run = i32x4.add(i32x4.shl(row, 2), v128.and(column, i32x4.splat(3)));
    const offsets = i32x4.add(i32x4.mul(run, i32x4.splat(runBytesOf(relief))), v128.and(column, i32x4.splat(~3)));
    const across = corner & 1 ? sub4(x, left) : sub4(add4(left, one), x);
    const down = corner & 2 ? sub4(y, top) : sub4(add4(top, one), y);
    const off = f32x4.abs(add4(gather4(relief.distances, offsets), lanes.positionZ));
    const weight = mul4(mad4(across, down, all4(0.002)), saturate4(mad4(off, strictness, all4(2))));
    sum = mad4(gather4(relief.occlusions, offsets), weight, sum);
    total = add4(total, weight);
  }
  return sub4(one, div4(sum, total));
}

/** Gives the points, which must have been located, their openness. Tells whether they have any use for that. */
export function findOpenness(scene: Scene, surface: Surface, end: usize, ofSquares: bool): bool {
  const relief = changetype<Relief>(scene.relief);
  if (!relief || !(surface.receivesShadows || surface.shadowOnly)) return false;
  if (!relief.distances) surveyRelief(relief);
  const rate = all4(relief.rate);
  const lastX = all4(f32(passOf(relief).right - 2));
  const lastY = all4(f32(passOf(relief).bottom - 2));
  const originX = all4(f32(screen.left) * relief.rate + relief.originX - 0.5);
  const originY = all4(f32(screen.top) * relief.rate + relief.originY - 0.5);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const x = min4(lastX, max4(all4(0), mad4(lanes.x, rate, originX)));
    const y = min4(lastY, max4(all4(0), mad4(lanes.y, rate, originY)));
    if (ofSquares && !isEvenWithin(relief, x, y)) lanes.vetoed = i32x4.splat(-1);
    lanes.openness = opennessAt(scene, relief, lanes, x, y);
  }
  return true;
}

/** Dims all the light so far, but for what is emitted. */
export function occludeAmbient(surface: Surface, end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    lanes.outRed = mix4(all4(surface.emissiveRed), lanes.outRed, lanes.openness);
    lanes.outGreen = mix4(all4(surface.emissiveGreen), lanes.outGreen, lanes.openness);
    lanes.outBlue = mix4(all4(surface.emissiveBlue), lanes.outBlue, lanes.openness);
  }
}

/** A light with no shadows of its own stands for light from all around, and is occluded as that is. */
export function occludeLight(end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    lanes.strength = mul4(lanes.strength, lanes.openness);
  }
}
