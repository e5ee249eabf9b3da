// Hands a batch to a compiled shader, which the host runs. See PointPlane and ShadePlane in src/scene/shaders.ts.
import { runProgram } from '../core/host';
import { elementOf } from '../core/memory';
import {
  add4,
  all4,
  allW,
  choose4,
  div4,
  dot4,
  mad4,
  max4,
  min4,
  mul4,
  saturate4,
  sub4,
  transposeFrom,
} from '../core/simd';
import { BATCH, type Light, POINT_PLANES, type Scene, type Surface } from '../layout';
import type { Facet } from '../tile/canvas';
import { aim, locate } from './directions';
import { alphaOf } from './encode';
import type { Interpolants } from './interpolants';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import { findOpenness, occludeAmbient } from './occlusion';
import { shadow } from './shadows';
import { vetoByLight } from './squares';

const PLANE: usize = usize(BATCH) * 4;
const points = memory.data(POINT_PLANES * i32(PLANE), 64);
const results = memory.data(6 * i32(PLANE), 64);
/** For each of four points, its triangle's normal and which side of it is seen; then the same, transposed. */
const facets = memory.data(64, 16);

/** @inline */
function facetAt(lanes: Lanes, lane: usize): Facet {
  return load<Facet>(changetype<usize>(lanes) + lane, offsetof<Lanes>('facets'));
}

/** @inline */
function interpolantsAt(lanes: Lanes, lane: usize): Interpolants {
  return changetype<Interpolants>(facetAt(lanes, lane).interpolants);
}

/** @inline */
function storeThree(to: usize, x: v128, y: v128, z: v128, factor: v128): void {
  v128.store(to, mul4(x, factor));
  v128.store(to, mul4(y, factor), PLANE);
  v128.store(to, mul4(z, factor), 2 * PLANE);
}

/** A triangle that is seen edge on may face away by a hair. Its normal is leaned so that shaders see the same side. @inline */
function storeFacets(to: usize, lanes: Lanes, side: v128): void {
  const x = v128.load(facets);
  const y = v128.load(facets, 16);
  const z = v128.load(facets, 32);
  const lean = max4(all4(0), sub4(all4(1e-5), dot4(x, y, z, lanes.viewX, lanes.viewY, lanes.viewZ)));
  storeThree(to, mad4(lanes.viewX, lean, x), mad4(lanes.viewY, lean, y), mad4(lanes.viewZ, lean, z), side);
}

function describePoints(scene: Scene, end: usize): void {
  const one = all4(1);
  for (let at = batchLanes, to = points; at < end; at += LANES_BYTES, to += 16) {
    const lanes = changetype<Lanes>(at);
    v128.store(facets, interpolantsAt(lanes, 0).uv);
    v128.store(facets, interpolantsAt(lanes, 4).uv, 16);
    v128.store(facets, interpolantsAt(lanes, 8).uv, 32);
    v128.store(facets, interpolantsAt(lanes, 12).uv, 48);
    transposeFrom(facets, facets);
    const side = v128.load(facets, 48);
    storeThree(to, lanes.positionX, lanes.positionY, lanes.positionZ, one);
    if (scene.perspective) {
      storeThree(to + 3 * PLANE, lanes.positionX, lanes.positionY, lanes.positionZ, one);
    } else {
      const distance = max4(all4(1e-6), div4(f32x4.abs(sub4(all4(scene.eyeZ), lanes.positionZ)), lanes.viewZ));
      storeThree(to + 3 * PLANE, lanes.viewX, lanes.viewY, lanes.viewZ, f32x4.neg(distance));
    }
    storeThree(to + 6 * PLANE, lanes.normalX, lanes.normalY, lanes.normalZ, side);
    storeFacets(to + 9 * PLANE, lanes, side);
    storeThree(to + 12 * PLANE, lanes.red, lanes.green, lanes.blue, one);
    v128.store(to, mul4(scene.perspective ? lanes.positionZ : all4(-1), all4(-1 / scene.focal)), 15 * PLANE);
  }
}

/** Says where each point is in its mesh. */
function placePoints(end: usize): void {
  for (let at = batchLanes, to = points + 16 * PLANE; at < end; at += LANES_BYTES) {
    for (let lane: usize = 0; lane < 16; lane += 4, to += 4) {
      const facet = facetAt(changetype<Lanes>(at), lane);
      const from = changetype<Interpolants>(facet.interpolants);
      const x = v128.load32_splat(at + lane + offsetof<Lanes>('x'));
      const y = v128.load32_splat(at + lane + offsetof<Lanes>('y'));
      const plane = mad4(from.planeY, y, mad4(from.planeX, x, from.plane));
      const weights = min4(all4(4), max4(all4(-3), div4(plane, allW(plane))));
      store<f32>(to, f32(facet.part.weights ? facet.part.source : facet.triangle));
      store<f32>(to, f32x4.extract_lane(weights, 0), PLANE);
      store<f32>(to, f32x4.extract_lane(weights, 1), 2 * PLANE);
      store<f32>(to, f32(facet.part.instance), 3 * PLANE);
    }
  }
}

/** Any shader may take light from behind, so the normals are turned to the light that was last aimed at. */
function faceLight(end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const sign = v128.and(lanes.facingLight, all4(-0.0));
    lanes.normalX = v128.xor(lanes.normalX, sign);
    lanes.normalY = v128.xor(lanes.normalY, sign);
    lanes.normalZ = v128.xor(lanes.normalZ, sign);
    lanes.facingLight = f32x4.abs(lanes.facingLight);
    lanes.strength = all4(1);
  }
}

/** Fills three planes with the shares of a light's red, green and blue that its shadows leave. */
function findVisibility(scene: Scene, light: Light, surface: Surface, end: usize, ofSquares: bool, plane: usize): void {
  const isShadowed = light.sheets !== 0 && surface.receivesShadows;
  if (!isShadowed && !ofSquares) return;
  aim(light, end);
  if (ofSquares) vetoByLight(light, end);
  if (!isShadowed) return;
  if (surface.isDetailed) faceLight(end);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    lanes.strength = v128.and(f32x4.gt(lanes.strength, all4(0)), all4(1));
  }
  const isTinted = shadow(scene, light, end, ofSquares);
  for (let at = batchLanes; at < end; at += LANES_BYTES, plane += 16) {
    const lanes = changetype<Lanes>(at);
    v128.store(plane, isTinted ? mul4(lanes.strength, lanes.tintRed) : lanes.strength);
    v128.store(plane, isTinted ? mul4(lanes.strength, lanes.tintGreen) : lanes.strength, PLANE);
    v128.store(plane, isTinted ? mul4(lanes.strength, lanes.tintBlue) : lanes.strength, 2 * PLANE);
  }
}

/** A fragment has one opacity. It is raised where that lets it add as much light as the shader says. */
function takeResults(surface: Surface, end: usize): void {
  for (let at = batchLanes, from = results; at < end; at += LANES_BYTES, from += 16) {
    const lanes = changetype<Lanes>(at);
    const red = v128.load(from);
    const green = v128.load(from, PLANE);
    const blue = v128.load(from, 2 * PLANE);
    let straighten = all4(1);
    if (surface.seeThrough) {
      const sum = add4(v128.load(from, 3 * PLANE), add4(v128.load(from, 4 * PLANE), v128.load(from, 5 * PLANE)));
      const opacity = saturate4(max4(mul4(sum, all4(1.0 / 3)), max4(red, max4(green, blue))));
      straighten = choose4(f32x4.gt(opacity, all4(1e-6)), div4(all4(1), opacity), all4(0));
      lanes.alpha = alphaOf(mul4(opacity, all4(255)));
    }
    lanes.outRed = mul4(red, straighten);
    lanes.outGreen = mul4(green, straighten);
    lanes.outBlue = mul4(blue, straighten);
  }
}

export function shadeByProgram(scene: Scene, surface: Surface, groups: i32, ofSquares: bool): void {
  const end = batchLanes + usize(groups) * LANES_BYTES;
  locate(scene, end);
  const isOccluded = findOpenness(scene, surface, end, ofSquares);
  describePoints(scene, end);
  if (surface.hasPattern) placePoints(end);
  if (ofSquares) {
    const width = all4(surface.roughness * surface.roughness * surface.roughness * surface.roughness);
    for (let at = batchLanes; at < end; at += LANES_BYTES) changetype<Lanes>(at).width = width;
  }
  for (let index = 0; index < scene.lightCount; index++) {
    const light = elementOf<Light>(scene.lights, index);
    if (!(light.channel & surface.unlitBy))
      findVisibility(scene, light, surface, end, ofSquares, scene.visibilities + usize(index) * 3 * PLANE);
  }
  runProgram(surface.program, 4 * groups, points, results);
  takeResults(surface, end);
  if (isOccluded) occludeAmbient(surface, end);
}
