// From light to what a screen shows.
import { power4 } from '../../core/power';
import { add4, all4, choose4, div4, mad4, max4, min4, mul4, saturate4 } from '../../core/simd';
import { blend, combine, largest, times } from '../core/vector';
import { shot } from '../light/path';

/** In the order of TONE_MAPS. */
enum ToneMap {
  None = 0,
  Neutral = 1,
  Aces = 2,
}

/** Khronos's PBR Neutral, which keeps colours as they are up to 0.76, and then rolls off to white. */
function neutral(color: v128): v128 {
  const least = -largest(f32x4.neg(color));
  const lowered = add4(color, all4(least < 0.08 ? least * least * 6.25 - least : -0.04));
  const peak = largest(lowered);
  if (peak < 0.76) return lowered;
  const lower: f32 = -0.0576 / (peak - 0.52) + 1;
  return blend(all4(lower), times(lowered, lower / peak), 1 / ((peak - lower) * 0.15 + 1));
}

/** Stephen Hill's fit of the ACES curve, brightened as three.js has it. */
function aces(color: v128): v128 {
  const v = combine(
    f32x4(0.59719, 0.076, 0.0284, 0),
    f32x4(0.35458, 0.90834, 0.13383, 0),
    f32x4(0.04823, 0.01566, 0.83777, 0),
    times(color, 1.0 / 0.6),
  );
  const fitted = div4(
    mad4(v, add4(v, all4(0.0245786)), all4(-0.000090537)),
    mad4(v, mad4(v, all4(0.983729), all4(0.432951)), all4(0.238081)),
  );
  return saturate4(
    combine(
      f32x4(1.60475, -0.10208, -0.00327, 0),
      f32x4(-0.53108, 1.10813, -0.07276, 0),
      f32x4(-0.07367, -0.00605, 1.07602, 0),
      fitted,
    ),
  );
}

/** Light, exposed and tone mapped, and still linear. @inline */
export function toned(light: v128): v128 {
  const color = max4(all4(0), times(light, shot.gain));
  if (shot.toneMap === ToneMap.None) return color;
  if (shot.toneMap === ToneMap.Neutral) return neutral(color);
  return shot.toneMap === ToneMap.Aces ? aces(color) : div4(color, add4(color, all4(1)));
}

/** Through the sRGB curve, which goes on past 1, or through the view's own. @inline */
export function encoded(color: v128): v128 {
  const value = min4(max4(all4(0), color), all4(shot.pixelCeiling));
  if (shot.gamma !== 0) return shot.gamma === 1 ? value : power4(value, 1 / shot.gamma);
  const curve = mad4(power4(value, 1.0 / 2.4), all4(1.055), all4(-0.055));
  return choose4(f32x4.gt(value, all4(0.0031308)), curve, mul4(value, all4(12.92)));
}

export function shown(light: v128): v128 {
  return encoded(toned(light));
}
