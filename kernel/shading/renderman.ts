// RenderMan's standard surfaces and atmospheres. See Reflectance and Haze in src/scene/frame.ts.
import { power4, twoTo4 } from '../core/power';
import { add4, all4, allX, allY, allZ, div4, dot4, mad4, max4, mul4, saturate4, sub4 } from '../core/simd';
import type { Haze, Light, Reflectance, Scene, Surface } from '../layout';
import { ambientOn, OVER_PI } from './ambient';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';

/** As `beginLighting`. */
export function beginReflectance(scene: Scene, surface: Surface, end: usize): void {
  const reflectance = changetype<Reflectance>(surface.reflectance);
  const ambient = mul4(ambientOn(scene, surface), all4(reflectance.ambient));
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const facing = dot4(lanes.normalX, lanes.normalY, lanes.normalZ, lanes.viewX, lanes.viewY, lanes.viewZ);
    const glow = mul4(mad4(mul4(facing, facing), all4(0.8), all4(0.2)), all4(reflectance.facing));
    lanes.facingView = facing;
    lanes.width = all4(2 / (reflectance.exponent + 2));
    lanes.outRed = mad4(lanes.red, add4(allX(ambient), glow), all4(surface.emissiveRed));
    lanes.outGreen = mad4(lanes.green, add4(allY(ambient), glow), all4(surface.emissiveGreen));
    lanes.outBlue = mad4(lanes.blue, add4(allZ(ambient), glow), all4(surface.emissiveBlue));
  }
}

/** @inline */
function reflectChannel(color: v128, diffuse: v128, highlight: v128, specular: f32, tinted: bool): v128 {
  return mad4(color, diffuse, mul4(tinted ? mul4(highlight, color) : highlight, all4(specular)));
}

/** As `reflect`. */
export function reflectByReflectance(light: Light, surface: Surface, end: usize, isTinted: bool): void {
  const reflectance = changetype<Reflectance>(surface.reflectance);
  const tinted = reflectance.tinted;
  const shines = reflectance.specularRed !== 0 || reflectance.specularGreen !== 0 || reflectance.specularBlue !== 0;
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const diffuse = mul4(lanes.strength, all4(reflectance.diffuse));
    let highlight = all4(0);
    if (shines) {
      const between = dot4(lanes.lightX, lanes.lightY, lanes.lightZ, lanes.viewX, lanes.viewY, lanes.viewZ);
      const halfLength = f32x4.sqrt(max4(all4(1e-6), mad4(between, all4(2), all4(2))));
      const facingHalf = saturate4(div4(add4(lanes.facingLight, lanes.facingView), halfLength));
      // The strength has the light's cosine in it, which this highlight has not.
      highlight = mul4(
        power4(facingHalf, reflectance.exponent),
        div4(lanes.strength, max4(all4(1e-20), lanes.facingLight)),
      );
    }
    let red = reflectChannel(lanes.red, diffuse, highlight, reflectance.specularRed, tinted);
    let green = reflectChannel(lanes.green, diffuse, highlight, reflectance.specularGreen, tinted);
    let blue = reflectChannel(lanes.blue, diffuse, highlight, reflectance.specularBlue, tinted);
    if (isTinted) {
      red = mul4(red, lanes.tintRed);
      green = mul4(green, lanes.tintGreen);
      blue = mul4(blue, lanes.tintBlue);
    }
    lanes.outRed = mad4(red, all4(light.red * OVER_PI), lanes.outRed);
    lanes.outGreen = mad4(green, all4(light.green * OVER_PI), lanes.outGreen);
    lanes.outBlue = mad4(blue, all4(light.blue * OVER_PI), lanes.outBlue);
  }
}

/** The points must have been located. */
export function applyHaze(scene: Scene, haze: Haze, end: usize): void {
  const unit = all4(f32(scene.unit / haze.length));
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const depth = sub4(all4(scene.eyeZ), lanes.positionZ);
    const share = haze.isFog
      ? sub4(all4(1), twoTo4(mul4(mul4(div4(depth, lanes.viewZ), unit), all4(f32(-Math.LOG2E)))))
      : saturate4(mad4(depth, unit, all4(f32(-haze.start / haze.length))));
    lanes.outRed = mad4(sub4(all4(haze.red), lanes.outRed), share, lanes.outRed);
    lanes.outGreen = mad4(sub4(all4(haze.green), lanes.outGreen), share, lanes.outGreen);
    lanes.outBlue = mad4(sub4(all4(haze.blue), lanes.outBlue), share, lanes.outBlue);
  }
}
