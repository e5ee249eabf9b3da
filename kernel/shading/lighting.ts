// glTF's metal-roughness model: Lambert under a GGX coat with height-correlated masking and Schlick's Fresnel,
// and with the energy that single scattering loses put back.
import { elementOf } from '../core/memory';
import { power4 } from '../core/power';
import {
  add4,
  all4,
  allX,
  allY,
  allZ,
  div4,
  dot4,
  loadAll4,
  mad4,
  max4,
  min4,
  mul4,
  saturate4,
  sub4,
} from '../core/simd';
import type { Light, Scene, Surface } from '../layout';
import { screen } from '../tile/canvas';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';

/** What a non-metal reflects head on. */
const DIELECTRIC: f32 = 0.04;
const LEAST_ROUGHNESS: f32 = 0.045;
/** How much brighter than its mean an ambient light with a sky is from above, and dimmer from below. */
const SKY_CONTRAST: f32 = 0.3;
export const OVER_PI: f32 = 0.31830987;

/** @inline */
function inverseLength(x: v128, y: v128, z: v128): v128 {
  return div4(all4(1), f32x4.sqrt(add4(dot4(x, y, z, x, y, z), all4(1e-37))));
}

/** Finds each point in view space from its pixel and depth, and the way from it to the eye. */
export function locate(scene: Scene, end: usize): void {
  const perPixel = all4(1 / scene.focal);
  const perColumn = all4(1 / scene.focalAcross);
  const cornerX = all4(scene.cornerX + f32(screen.left) / scene.focalAcross);
  const cornerY = all4(scene.cornerY - f32(screen.top) / scene.focal);
  const upright: f32 = 1 / sqrt<f32>(1 + scene.leanX * scene.leanX + scene.leanY * scene.leanY);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const x = mad4(lanes.x, perColumn, cornerX);
    const y = sub4(cornerY, mul4(lanes.y, perPixel));
    if (scene.perspective) {
      const distance = div4(all4(1), max4(all4(1e-30), lanes.depth));
      const inverse = div4(all4(-1), f32x4.sqrt(mad4(x, x, mad4(y, y, all4(1)))));
      lanes.positionX = mul4(x, distance);
      lanes.positionY = mul4(y, distance);
      lanes.positionZ = f32x4.neg(distance);
      lanes.viewX = mul4(x, inverse);
      lanes.viewY = mul4(y, inverse);
      lanes.viewZ = f32x4.neg(inverse);
    } else {
      const z = mul4(lanes.depth, perPixel);
      lanes.positionX = sub4(x, mul4(z, all4(scene.leanX)));
      lanes.positionY = sub4(y, mul4(z, all4(scene.leanY)));
      lanes.positionZ = z;
      lanes.viewX = all4(-scene.leanX * upright);
      lanes.viewY = all4(-scene.leanY * upright);
      lanes.viewZ = all4(upright);
    }
    const shorten = inverseLength(lanes.normalX, lanes.normalY, lanes.normalZ);
    lanes.normalX = mul4(lanes.normalX, shorten);
    lanes.normalY = mul4(lanes.normalY, shorten);
    lanes.normalZ = mul4(lanes.normalZ, shorten);
  }
}

/** @inline */
function quartic(coefficients: usize, x: v128): v128 {
  const high = mad4(mad4(loadAll4(coefficients), x, loadAll4(coefficients + 4)), x, loadAll4(coefficients + 8));
  return mad4(mad4(high, x, loadAll4(coefficients + 12)), x, loadAll4(coefficients + 16));
}

/** What a metal reflects of even light, given what a white one and a black one reflect in a single bounce. @inline */
function metalAlbedo(color: v128, white: v128, black: v128): v128 {
  const meanFresnel = mad4(color, all4(20.0 / 21), all4(1.0 / 21));
  return div4(mad4(color, sub4(white, black), black), sub4(all4(1), mul4(sub4(all4(1), white), meanFresnel)));
}

/** @inline */
function towardsSky(scene: Scene, x: v128, y: v128, z: v128): v128 {
  return dot4(all4(scene.skyX), all4(scene.skyY), all4(scene.skyZ), x, y, z);
}

/**
 * How bright a sky looks in a reflection, by the cosine to it: a graded room with a soft box overhead, whose edge
 * roughness blurs. It is brighter than the light that it gives, as a metal has nothing else to show. @inline
 */
function studio(height: v128, roughness: v128): v128 {
  const ramp = saturate4(add4(div4(sub4(height, all4(0.15)), mad4(roughness, all4(2.2), all4(0.2))), all4(0.5)));
  const softBox = mul4(mul4(ramp, ramp), mad4(ramp, all4(-2), all4(3)));
  return mad4(softBox, all4(2.2), mad4(height, all4(0.9), all4(1.4)));
}

/** The red, green and blue of the ambient light that reaches a surface, over pi. */
export function ambientOn(scene: Scene, surface: Surface): v128 {
  let sum = all4(0);
  for (let index = 0; index < scene.ambientCount; index++) {
    const light = elementOf<Light>(scene.ambients, index);
    if (!(light.channel & surface.unlitBy)) sum = add4(sum, f32x4(light.red, light.green, light.blue, 0));
  }
  return mul4(sum, all4(OVER_PI));
}

/** Works out what all lights share, and starts the sum with what is emitted and what ambient light gives. */
export function beginLighting(scene: Scene, surface: Surface, end: usize): void {
  const roughness = all4(max(surface.roughness, LEAST_ROUGHNESS));
  const metalness = surface.metalness;
  const ambient = ambientOn(scene, surface);
  const curves = surface.energyCurves;
  const hasSky = scene.skyX !== 0 || scene.skyY !== 0 || scene.skyZ !== 0;
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const facing = dot4(lanes.normalX, lanes.normalY, lanes.normalZ, lanes.viewX, lanes.viewY, lanes.viewZ);
    const cosine = max4(all4(0), facing);
    const rough = min4(all4(1), add4(roughness, lanes.curvature));
    const width = mul4(mul4(rough, rough), mul4(rough, rough));
    lanes.facingView = facing;
    lanes.width = width;
    lanes.viewMasking = f32x4.sqrt(mad4(sub4(all4(1), width), mul4(cosine, cosine), width));
    lanes.lost = quartic(curves + 20, cosine);
    const entering = quartic(curves, cosine);
    let diffuse = entering;
    let mirrored = all4(1);
    if (hasSky) {
      const upward = towardsSky(scene, lanes.normalX, lanes.normalY, lanes.normalZ);
      const reflected = sub4(
        mul4(add4(facing, facing), upward),
        towardsSky(scene, lanes.viewX, lanes.viewY, lanes.viewZ),
      );
      diffuse = mul4(diffuse, mad4(upward, all4(SKY_CONTRAST), all4(1)));
      mirrored = studio(reflected, rough);
    }
    const coat = mul4(sub4(all4(1), entering), mad4(mirrored, all4(0.5), all4(0.5)));
    let red = mad4(lanes.red, diffuse, coat);
    let green = mad4(lanes.green, diffuse, coat);
    let blue = mad4(lanes.blue, diffuse, coat);
    if (metalness > 0) {
      const single = div4(all4(1), add4(all4(1), lanes.lost));
      const bias = quartic(curves + 40, cosine);
      red = mad4(sub4(mul4(metalAlbedo(lanes.red, single, bias), mirrored), red), all4(metalness), red);
      green = mad4(sub4(mul4(metalAlbedo(lanes.green, single, bias), mirrored), green), all4(metalness), green);
      blue = mad4(sub4(mul4(metalAlbedo(lanes.blue, single, bias), mirrored), blue), all4(metalness), blue);
    }
    lanes.outRed = mad4(red, allX(ambient), all4(surface.emissiveRed));
    lanes.outGreen = mad4(green, allY(ambient), all4(surface.emissiveGreen));
    lanes.outBlue = mad4(blue, allZ(ambient), all4(surface.emissiveBlue));
  }
}

/** Finds the way to a light and how much of it arrives, shadows aside. Tells whether any does. */
export function aim(light: Light, end: usize): bool {
  const lightX = all4(light.x);
  const lightY = all4(light.y);
  const lightZ = all4(light.z);
  let reached = all4(0);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    let x = lightX;
    let y = lightY;
    let z = lightZ;
    let falloff = all4(1);
    if (!light.isSun) {
      x = sub4(x, lanes.positionX);
      y = sub4(y, lanes.positionY);
      z = sub4(z, lanes.positionZ);
      const nearness = inverseLength(x, y, z);
      x = mul4(x, nearness);
      y = mul4(y, nearness);
      z = mul4(z, nearness);
      lanes.nearness = nearness;
      falloff = mul4(nearness, nearness);
      if (light.coneRate > 0) {
        const cosine = dot4(x, y, z, all4(light.axisX), all4(light.axisY), all4(light.axisZ));
        const inside = saturate4(mul4(sub4(cosine, all4(light.coneEdge)), all4(light.coneRate)));
        falloff = mul4(falloff, mul4(mul4(inside, inside), mad4(inside, all4(-2), all4(3))));
      }
    }
    const facing = dot4(x, y, z, lanes.normalX, lanes.normalY, lanes.normalZ);
    const strength = mul4(max4(all4(0), facing), falloff);
    lanes.lightX = x;
    lanes.lightY = y;
    lanes.lightZ = z;
    lanes.facingLight = facing;
    lanes.strength = strength;
    reached = max4(reached, strength);
  }
  return v128.any_true(reached);
}

/** Dims a spot that was last aimed at by its beam. */
export function narrowBeam(light: Light, end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const cosine = dot4(
      lanes.lightX,
      lanes.lightY,
      lanes.lightZ,
      all4(light.axisX),
      all4(light.axisY),
      all4(light.axisZ),
    );
    lanes.strength = mul4(lanes.strength, power4(cosine, light.beam));
  }
}

/** What one channel of a partly metal surface reflects. @inline */
function metallic(color: v128, metalness: v128, lost: v128, diffuse: v128, headOn: v128, grazing: v128): v128 {
  const reflectance = mad4(sub4(color, all4(DIELECTRIC)), metalness, all4(DIELECTRIC));
  return mad4(mad4(reflectance, headOn, grazing), mad4(reflectance, lost, all4(1)), mul4(color, diffuse));
}

/** Adds what the surface reflects of the light that was last aimed at. */
export function reflect(light: Light, surface: Surface, end: usize): void {
  const one = all4(1);
  const isMetal = surface.metalness > 0;
  const metalness = all4(surface.metalness);
  const diffuseShare = all4((1 - surface.metalness) * (1 - DIELECTRIC));
  const lightRed = all4(light.red * OVER_PI);
  const lightGreen = all4(light.green * OVER_PI);
  const lightBlue = all4(light.blue * OVER_PI);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    // The half vector is never formed: all that is needed of it follows from three cosines.
    const between = dot4(lanes.lightX, lanes.lightY, lanes.lightZ, lanes.viewX, lanes.viewY, lanes.viewZ);
    const halfSquared = max4(all4(1e-6), mad4(between, all4(0.5), all4(0.5)));
    const sum = mul4(add4(lanes.facingLight, lanes.facingView), all4(0.5));
    const width = lanes.width;
    const narrow = sub4(one, width);
    const peak = mul4(width, halfSquared);
    const spread = max4(peak, sub4(halfSquared, mul4(mul4(sum, sum), narrow)));
    const toLight = max4(all4(1e-6), lanes.facingLight);
    const lightMasking = f32x4.sqrt(mad4(narrow, mul4(toLight, toLight), width));
    const masking = mad4(toLight, lanes.viewMasking, mul4(max4(all4(0), lanes.facingView), lightMasking));
    const coat = div4(mul4(peak, halfSquared), max4(all4(1e-30), mul4(mul4(spread, spread), add4(masking, masking))));
    const away = sub4(one, f32x4.sqrt(halfSquared));
    const fresnel = mul4(mul4(mul4(away, away), mul4(away, away)), away);

    const strength = lanes.strength;
    const passing = mul4(sub4(one, fresnel), strength);
    const diffuse = mul4(passing, diffuseShare);
    const headOn = mul4(passing, coat);
    const grazing = mul4(mul4(fresnel, strength), coat);
    if (isMetal) {
      lanes.outRed = mad4(metallic(lanes.red, metalness, lanes.lost, diffuse, headOn, grazing), lightRed, lanes.outRed);
      lanes.outGreen = mad4(
        metallic(lanes.green, metalness, lanes.lost, diffuse, headOn, grazing),
        lightGreen,
        lanes.outGreen,
      );
      lanes.outBlue = mad4(
        metallic(lanes.blue, metalness, lanes.lost, diffuse, headOn, grazing),
        lightBlue,
        lanes.outBlue,
      );
    } else {
      const gloss = mul4(mad4(headOn, all4(DIELECTRIC), grazing), mad4(lanes.lost, all4(DIELECTRIC), one));
      lanes.outRed = mad4(mad4(lanes.red, diffuse, gloss), lightRed, lanes.outRed);
      lanes.outGreen = mad4(mad4(lanes.green, diffuse, gloss), lightGreen, lanes.outGreen);
      lanes.outBlue = mad4(mad4(lanes.blue, diffuse, gloss), lightBlue, lanes.outBlue);
    }
  }
}
