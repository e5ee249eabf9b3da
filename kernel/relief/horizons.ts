// Ambient occlusion from the horizon in each of a few directions (Jimenez and others, 2016). Heights are taken above
// each texel's own plane, so that what is flat has none at all.
import { add4, all4, choose4, div4, dot4, loadAll4, mad4, max4, min4, mul4, saturate4, sub4 } from '../core/simd';
import { sceneOf } from '../geometry/placement';
import type { Relief, Scene } from '../layout';
import { NOTHING, offsetOf, passOf, runBytesOf } from './grid';

const DIRECTIONS: i32 = 4;
const STEPS: i32 = 6;
/** So many rows at a time stay in the cache for the whole pattern. */
const BAND_ROWS: i32 = 32;
/** The sine of a rise that is put down to rounding, or to the facets of a smooth surface. */
const LEAST_RISE: f32 = 0.04;
/** An occluder counts in full out to half of the reach, and then fades. */
const FADING: f32 = 4.0 / 3;
/** For each texel of the pattern, its place among the 16 turns and then among the 16 starts. Neighbours differ most. */
const TURNS = memory.data<u8>([0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]);
const STARTS = memory.data<u8>([5, 14, 11, 0, 9, 2, 7, 12, 15, 4, 1, 10, 3, 8, 13, 6]);

/** A way to look, or a step along one. Lengths are in view space, at distance 1. */
@unmanaged
class Step {
  x: f32;
  y: f32;
  /** From the texel's place in a plane. */
  offset: i32;
}

const STEP_BYTES: usize = offsetof<Step>();
const WAY_BYTES: usize = usize(STEPS + 1) * STEP_BYTES;
const ways = memory.data(DIRECTIONS * i32(WAY_BYTES), 16);

/** Four texels. What they see is at `ray * distance`, plus their place on the window if there is no perspective. */
@unmanaged
class Texels {
  distance: v128;
  rayX: v128;
  rayY: v128;
  normalX: v128;
  normalY: v128;
  normalZ: v128;
  /** For the slice in hand: the way along their planes, and what makes a height above those into one within it. */
  tangentX: v128;
  tangentY: v128;
  tangentZ: v128;
  steepening: v128;
}

const texels = changetype<Texels>(memory.data(offsetof<Texels>(), 16));

function planWays(relief: Relief, scene: Scene, column: i32, row: i32): void {
  const runBytes = runBytesOf(relief);
  const turn = (f32(load<u8>(TURNS + 4 * row + column)) + 0.5) / 16;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const angle = ((f32(direction) + turn) * 2 * Mathf.PI) / f32(DIRECTIONS);
    const start = f32((load<u8>(STARTS + 4 * row + column) + 4 * direction) & 15) / 16;
    const way = changetype<Step>(ways + usize(direction) * WAY_BYTES);
    way.x = Mathf.cos(angle);
    way.y = Mathf.sin(angle);
    for (let index = 0; index < STEPS; index++) {
      const share = (f32(index) + start) / f32(STEPS);
      const length = share * share * (relief.reach - f32(STEPS)) + share * f32(STEPS - 1) + 1;
      const across = i32(nearest(way.x * length));
      const up = i32(nearest(way.y * length));
      const step = changetype<Step>(changetype<usize>(way) + usize(index + 1) * STEP_BYTES);
      step.x = f32(across) / (scene.focalAcross * relief.rate);
      step.y = f32(up) / (scene.focal * relief.rate);
      step.offset = offsetOf(runBytes, column + across, -up) - offsetOf(runBytes, column, 0);
    }
  }
}

/** What changes evenly across a plane. @inline */
function flattened(scene: Scene, at: usize): v128 {
  return scene.perspective ? div4(all4(1), v128.load(at)) : v128.load(at);
}

/** How the distance changes with each texel along an axis, on the side where there is no edge or crease. @inline */
function slopeAt(scene: Scene, at: usize, twoBefore: usize, before: usize, after: usize, twoAfter: usize): v128 {
  const back = sub4(flattened(scene, at), flattened(scene, before));
  const on = sub4(flattened(scene, after), flattened(scene, at));
  const bendBefore = f32x4.abs(sub4(back, sub4(flattened(scene, before), flattened(scene, twoBefore))));
  const bendAfter = f32x4.abs(sub4(on, sub4(flattened(scene, twoAfter), flattened(scene, after))));
  const slope = choose4(f32x4.lt(bendBefore, bendAfter), back, on);
  return scene.perspective ? mul4(slope, f32x4.neg(mul4(texels.distance, texels.distance))) : slope;
}

/** How long a unit at distance 1 is at other distances. @inline */
export function spreadOf(scene: Scene, distances: v128): v128 {
  return scene.perspective ? distances : all4(1);
}

/** The normal is square to a step along each axis, and on the eye's side. @inline */
function setNormal(scene: Scene, rate: f32, slopeX: v128, slopeY: v128): void {
  const spread = spreadOf(scene, texels.distance);
  const steepest = all4(1e4);
  const x = max4(f32x4.neg(steepest), min4(steepest, div4(mul4(slopeX, all4(scene.focalAcross * rate)), spread)));
  const y = max4(f32x4.neg(steepest), min4(steepest, div4(mul4(slopeY, all4(-scene.focal * rate)), spread)));
  const z = mad4(x, texels.rayX, mad4(y, texels.rayY, all4(1)));
  const shorten = div4(all4(1), f32x4.sqrt(dot4(x, y, z, x, y, z)));
  texels.normalX = mul4(x, shorten);
  texels.normalY = mul4(y, shorten);
  texels.normalZ = mul4(z, shorten);
}

/**
 * How high the horizon is above the texels' planes: the sine of its angle, or past upright, 2 less that. What is far
 * off counts for less, so that nothing has a halo. @inline
 */
function riseAlong(scene: Scene, way: usize, at: usize, perSquaredReach: v128): v128 {
  let rise = all4(LEAST_RISE);
  for (let step = way + STEP_BYTES; step < way + WAY_BYTES; step += STEP_BYTES) {
    const distance = v128.load(at + changetype<Step>(step).offset);
    const spread = spreadOf(scene, distance);
    const z = sub4(texels.distance, distance);
    const x = sub4(mul4(loadAll4(step), spread), mul4(texels.rayX, z));
    const y = sub4(mul4(loadAll4(step + 4), spread), mul4(texels.rayY, z));
    const squared = dot4(x, y, z, x, y, z);
    const weight = saturate4(sub4(all4(FADING), mul4(squared, perSquaredReach)));
    const height = dot4(x, y, z, texels.normalX, texels.normalY, texels.normalZ);
    const sine = min4(all4(1), div4(mul4(height, texels.steepening), f32x4.sqrt(squared)));
    const overhangs = v128.and(
      f32x4.lt(dot4(x, y, z, texels.tangentX, texels.tangentY, texels.tangentZ), all4(0)),
      f32x4.gt(sine, all4(LEAST_RISE)),
    );
    rise = max4(rise, mul4(weight, choose4(overhangs, sub4(all4(2), sine), sine)));
  }
  return min4(rise, mul4(sub4(rise, all4(LEAST_RISE)), all4(2)));
}

/** For an angle with a sine from 0 to 1: the angle, less its sine times its cosine (Abramowitz and Stegun, 4.4.45). @inline */
function segmentOf(sine: v128): v128 {
  const series = mad4(
    mad4(mad4(all4(-0.0187293), sine, all4(0.074261)), sine, all4(-0.2121144)),
    sine,
    all4(1.5707288),
  );
  const both = mad4(sine, f32x4.sqrt(add4(all4(1), sine)), series);
  return sub4(all4(1.5707288), mul4(both, f32x4.sqrt(sub4(all4(1), sine))));
}

/** The share of the light that is hidden, by its cosine, in slices about the line of sight. */
function occlusionAt(scene: Scene, at: usize, reach: f32): v128 {
  const one = all4(1);
  const shorten = div4(all4(-1), f32x4.sqrt(mad4(texels.rayX, texels.rayX, mad4(texels.rayY, texels.rayY, one))));
  const viewX = mul4(texels.rayX, shorten);
  const viewY = mul4(texels.rayY, shorten);
  const viewZ = f32x4.neg(shorten);
  const facing = dot4(viewX, viewY, viewZ, texels.normalX, texels.normalY, texels.normalZ);
  const far = mul4(spreadOf(scene, texels.distance), all4(reach));
  const perSquaredReach = div4(all4(FADING), mul4(far, far));
  let sum = all4(0);
  for (let way = ways; way < ways + usize(DIRECTIONS) * WAY_BYTES; way += WAY_BYTES) {
    // The slice's axes are the way to the eye and one square to that, along which the normal is `leaning`.
    const askew = mad4(loadAll4(way), viewX, mul4(loadAll4(way + 4), viewY));
    const lengthen = div4(one, f32x4.sqrt(sub4(one, mul4(askew, askew))));
    const towards = mad4(loadAll4(way), texels.normalX, mul4(loadAll4(way + 4), texels.normalY));
    const leaning = mul4(sub4(towards, mul4(askew, facing)), lengthen);
    const outwards = mul4(facing, lengthen);
    const backwards = mad4(outwards, askew, leaning);
    texels.tangentX = sub4(mul4(loadAll4(way), outwards), mul4(viewX, backwards));
    texels.tangentY = sub4(mul4(loadAll4(way + 4), outwards), mul4(viewY, backwards));
    texels.tangentZ = f32x4.neg(mul4(viewZ, backwards));
    texels.steepening = div4(one, f32x4.sqrt(mad4(facing, facing, mul4(leaning, leaning))));
    const rise = riseAlong(scene, way, at, perSquaredReach);
    if (!v128.any_true(rise)) continue;
    const sine = saturate4(min4(rise, sub4(all4(2), rise)));
    const segment = choose4(f32x4.gt(rise, one), sub4(all4(Mathf.PI), segmentOf(sine)), segmentOf(sine));
    sum = add4(sum, max4(all4(0), mad4(facing, mul4(sine, sine), mul4(leaning, segment))));
  }
  return mul4(sum, all4(1 / f32(DIRECTIONS)));
}

/** Fills three planes within the margin: the occlusions, which still show the pattern, and the distances' slopes. */
export function findHorizons(relief: Relief, slopesX: usize, slopesY: usize): void {
  const pass = passOf(relief);
  const scene = sceneOf(pass);
  const runBytes = runBytesOf(relief);
  const perColumn: f32 = 1 / (scene.focalAcross * relief.rate);
  const perRow: f32 = 1 / (scene.focal * relief.rate);
  for (let band = relief.margin; band < pass.bottom - relief.margin; band += BAND_ROWS) {
    for (let place = 0; place < 16; place++) {
      planWays(relief, scene, place & 3, place >> 2);
      for (let y = band + (place >> 2); y < min(band + BAND_ROWS, pass.bottom - relief.margin); y += 4) {
        texels.rayY = all4(scene.perspective ? scene.cornerY - (f32(y) + 0.5 - relief.originY) * perRow : scene.leanY);
        for (let x = relief.margin + (place & 3); x < pass.right - relief.margin; x += 16) {
          const offset = offsetOf(runBytes, x, y);
          const at = relief.distances + offset;
          texels.distance = v128.load(at);
          if (!v128.any_true(f32x4.lt(texels.distance, all4(NOTHING)))) continue;
          const columns = add4(all4(f32(x) - relief.originX), f32x4(0.5, 4.5, 8.5, 12.5));
          texels.rayX = scene.perspective ? mad4(columns, all4(perColumn), all4(scene.cornerX)) : all4(scene.leanX);
          const row = relief.distances + 4 * y * runBytes;
          const slopeX = slopeAt(
            scene,
            at,
            row + offsetOf(runBytes, x - 2, 0),
            row + offsetOf(runBytes, x - 1, 0),
            row + offsetOf(runBytes, x + 1, 0),
            row + offsetOf(runBytes, x + 2, 0),
          );
          const slopeY = slopeAt(scene, at, at - 8 * runBytes, at - 4 * runBytes, at + 4 * runBytes, at + 8 * runBytes);
          v128.store(slopesX + offset, slopeX);
          v128.store(slopesY + offset, slopeY);
          setNormal(scene, relief.rate, slopeX, slopeY);
          v128.store(
            relief.occlusions + offset,
            v128.and(occlusionAt(scene, at, relief.reach * perRow), f32x4.lt(texels.distance, all4(NOTHING))),
          );
        }
      }
    }
  }
}
