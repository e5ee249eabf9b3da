// glTF's metal-roughness model: Lambert under a GGX coat with height-correlated masking and Schlick's Fresnel,
// and with the energy that single scattering loses put back.
import { add4, all4, div4, dot4, mad4, max4, mul4, sub4 } from '../core/simd';
import type { Light, Surface } from '../layout';
import { OVER_PI } from './ambient';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';

/** What a non-metal reflects head on. */
const DIELECTRIC: f32 = 0.04;

/** What one channel of a partly metal surface reflects. @inline */
function metallic(color: v128, metalness: v128, lost: v128, diffuse: v128, headOn: v128, grazing: v128): v128 {
  const reflectance = mad4(sub4(color, all4(DIELECTRIC)), metalness, all4(DIELECTRIC));
  return mad4(mad4(reflectance, headOn, grazing), mad4(reflectance, lost, all4(1)), mul4(color, diffuse));
}

/** Adds what the surface reflects of the light that was last aimed at. */
export function reflect(light: Light, surface: Surface, end: usize, isTinted: bool): void {
  const one = all4(1);
  const isMetal = surface.metalness > 0;
  const metalness = all4(surface.metalness);
  const diffuseShare = all4((1 - surface.metalness) * (1 - DIELECTRIC));
  const red = all4(light.red * OVER_PI);
  const green = all4(light.green * OVER_PI);
  const blue = all4(light.blue * OVER_PI);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    if (!v128.any_true(lanes.strength)) continue;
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
    const lightRed = isTinted ? mul4(red, lanes.tintRed) : red;
    const lightGreen = isTinted ? mul4(green, lanes.tintGreen) : green;
    const lightBlue = isTinted ? mul4(blue, lanes.tintBlue) : blue;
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
