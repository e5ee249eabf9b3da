// Runs the stages of shading over a batch, leaving a word of colour for each point in `colors`.
import { encodeSrgb } from '../core/color';
import { elementOf } from '../core/memory';
import { add4, all4, div4, mad4, max4, mul4, round4, saturate4, sub4 } from '../core/simd';
import type { Light, Scene, Surface } from '../layout';
import { BATCH_GROUPS, batchLanes, LANES_BYTES, type Lanes } from './lanes';
import { aim, beginLighting, locate, reflect } from './lighting';
import type { Level } from './mipmaps';
import { applyShadows } from './shadows';
import { applyTexture } from './texture';

export const colors = memory.data(BATCH_GROUPS * 16, 16);

function illuminate(scene: Scene, surface: Surface, end: usize): void {
  locate(scene, end);
  beginLighting(scene, surface, end);
  for (let index = 0; index < scene.lightCount; index++) {
    const light = elementOf<Light>(scene.lights, index);
    if (!aim(light, end)) continue;
    if (light.sheets && surface.receivesShadows) applyShadows(scene, light, end);
    reflect(light, surface, end);
  }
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
function catchShadows(scene: Scene, end: usize): void {
  locate(scene, end);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    changetype<Lanes>(at).outRed = all4(0);
    changetype<Lanes>(at).outGreen = all4(0);
  }
  for (let index = 0; index < scene.lightCount; index++) {
    const light = elementOf<Light>(scene.lights, index);
    if (!light.sheets || !aim(light, end)) continue;
    tally(light, offsetof<Lanes>('outRed'), end);
    applyShadows(scene, light, end);
    tally(light, offsetof<Lanes>('outGreen'), end);
  }
  for (let at = batchLanes, to = colors; at < end; at += LANES_BYTES, to += 16) {
    const lanes = changetype<Lanes>(at);
    const blocked = div4(sub4(lanes.outRed, lanes.outGreen), max4(all4(1e-37), lanes.outRed));
    v128.store(to, i32x4.shl(round4(mul4(saturate4(blocked), all4(255))), 24));
  }
}

function encode(end: usize): void {
  for (let at = batchLanes, to = colors; at < end; at += LANES_BYTES, to += 16) {
    const lanes = changetype<Lanes>(at);
    const red = round4(encodeSrgb(lanes.outRed));
    const green = i32x4.shl(round4(encodeSrgb(lanes.outGreen)), 8);
    const blue = i32x4.shl(round4(encodeSrgb(lanes.outBlue)), 16);
    v128.store(to, v128.or(v128.or(red, green), v128.or(blue, lanes.alpha)));
  }
}

/** The batch's points must have been gathered. */
export function shade(scene: Scene, surface: Surface, groups: i32): void {
  const end = batchLanes + usize(groups) * LANES_BYTES;
  if (surface.shadowOnly) {
    catchShadows(scene, end);
    return;
  }
  if (surface.texture) applyTexture(changetype<Level>(surface.texture), groups, scene.textureProbes);
  if (surface.unlit) showAsItIs(surface, end);
  else illuminate(scene, surface, end);
  encode(end);
}
