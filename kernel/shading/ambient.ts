// The start of the metal-roughness model: what a surface emits, and what it gives back of ambient light.
import { elementOf } from '../core/memory';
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
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';

const LEAST_ROUGHNESS: f32 = 0.045;
/** How much brighter than its mean an ambient light with a sky is from above, and dimmer from below. */
const SKY_CONTRAST: f32 = 0.3;
export const OVER_PI: f32 = 0.31830987;

/** @inline */
export function quartic(coefficients: usize, x: v128): v128 {
  const high = mad4(mad4(loadAll4(coefficients), x, loadAll4(coefficients + 4)), x, loadAll4(coefficients + 8));
  return mad4(mad4(high, x, loadAll4(coefficients + 12)), x, loadAll4(coefficients + 16));
}

/** What a metal reflects of even light, given what a white one and a black one reflect in a single bounce. @inline */
export function metalAlbedo(color: v128, white: v128, black: v128): v128 {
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
