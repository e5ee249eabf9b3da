// Runs the stages of shading over a batch, leaving its colours in `shades`.
import { elementOf } from '../core/memory';
import { add4, all4, div4, mad4, max4, mul4, saturate4, sub4 } from '../core/simd';
import type { Haze, Light, Scene, Surface, Surroundings } from '../layout';
import { beginLighting } from './ambient';
import { aim, locate, narrowBeam } from './directions';
import { alphaOf, encode, shades } from './encode';
import { clearGlass, finishGlass } from './glass';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import { reflect } from './metal-roughness';
import type { Level } from './mipmaps';
import { findOpenness, occludeAmbient, occludeLight } from './occlusion';
import { shadeByProgram } from './programs';
import { applyHaze, beginReflectance, reflectByReflectance } from './renderman';
import { shadow, shadowInGrey } from './shadows';
import { vetoByLight } from './squares';
import { addSurroundings } from './surroundings';
import { applyTexture } from './texture';

function illuminate(scene: Scene, surface: Surface, end: usize, ofSquares: bool): void {
  if (surface.transmission > 0) clearGlass(surface, end);
  if (surface.reflectance) beginReflectance(scene, surface, end);
  else beginLighting(scene, surface, end);
  if (scene.surroundings) addSurroundings(changetype<Surroundings>(scene.surroundings), surface, end);
  const isOccluded = findOpenness(scene, surface, end, ofSquares);
  if (isOccluded) occludeAmbient(surface, end);
  for (let index = 0; index < scene.lightCount; index++) {
    const light = elementOf<Light>(scene.lights, index);
    if (light.channel & surface.unlitBy) continue;
    const reaches = aim(light, end);
    if (ofSquares) vetoByLight(light, end);
    if (!reaches) continue;
    if (light.beam > 0) narrowBeam(light, end);
    if (isOccluded && !light.sheets) occludeLight(end);
    const isTinted = light.sheets !== 0 && surface.receivesShadows && shadow(scene, light, end, ofSquares);
    if (surface.reflectance) reflectByReflectance(light, surface, end, isTinted);
    else reflect(light, surface, end, isTinted);
  }
  if (surface.transmission > 0) finishGlass(end);
}

function showAsItIs(surface: Surface, end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    lanes.outRed = add4(lanes.red, all4(surface.emissiveRed));
    lanes.outGreen = add4(lanes.green, all4(surface.emissiveGreen));
    lanes.outBlue = add4(lanes.blue, all4(surface.emissiveBlue));
  }
}

/** Adds a light's strength, weighted by its brightness, to one field of each group. */
function tally(light: Light, field: usize, end: usize): void {
  const brightness = all4(light.red + light.green + light.blue);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    v128.store(at + field, mad4(changetype<Lanes>(at).strength, brightness, v128.load(at + field)));
  }
}

/** Black, as opaque as the share that is blocked of the light that can cast shadows. */
function catchShadows(scene: Scene, surface: Surface, end: usize, ofSquares: bool): void {
  locate(scene, end);
  const isOccluded = findOpenness(scene, surface, end, ofSquares);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    changetype<Lanes>(at).outRed = all4(0);
    changetype<Lanes>(at).outGreen = all4(0);
    changetype<Lanes>(at).width = all4(1);
  }
  for (let index = 0; index < scene.lightCount; index++) {
    const light = elementOf<Light>(scene.lights, index);
    if (!light.sheets || !aim(light, end)) continue;
    if (ofSquares) vetoByLight(light, end);
    tally(light, offsetof<Lanes>('outRed'), end);
    shadowInGrey(scene, light, end, ofSquares);
    tally(light, offsetof<Lanes>('outGreen'), end);
  }
  for (let at = batchLanes, to = shades; at < end; at += LANES_BYTES, to += 32) {
    const lanes = changetype<Lanes>(at);
    let blocked = div4(sub4(lanes.outRed, lanes.outGreen), max4(all4(1e-37), lanes.outRed));
    if (isOccluded) blocked = mad4(sub4(blocked, all4(1)), lanes.openness, all4(1));
    const alpha = alphaOf(mul4(saturate4(blocked), all4(255)));
    v128.store(to, v128.shuffle<i32>(all4(0), alpha, 0, 4, 1, 5));
    v128.store(to, v128.shuffle<i32>(all4(0), alpha, 2, 6, 3, 7), 16);
  }
}

/** The batch's points must have been gathered. With `ofSquares`, each group is the corners of a square. */
export function shade(scene: Scene, surface: Surface, groups: i32, ofSquares: bool): void {
  const end = batchLanes + usize(groups) * LANES_BYTES;
  if (surface.shadowOnly) {
    catchShadows(scene, surface, end, ofSquares);
    return;
  }
  if (surface.program) {
    shadeByProgram(scene, surface, groups, ofSquares);
    encode(scene, end);
    return;
  }
  if (surface.texture) applyTexture(changetype<Level>(surface.texture), groups, scene.textureProbes);
  if (!surface.unlit || surface.haze) locate(scene, end);
  if (surface.unlit) showAsItIs(surface, end);
  else illuminate(scene, surface, end, ofSquares);
  if (surface.haze) applyHaze(scene, changetype<Haze>(surface.haze), end);
  encode(scene, end);
}
