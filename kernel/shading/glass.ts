// Glass that bends nothing: a faint body of paint, which thickens towards the rim, under a coat that reflects in full.
import { add4, all4, div4, float4, mad4, max4, mul4, saturate4, sub4 } from '../core/simd';
import type { Surface } from '../layout';
import { alphaOf, SHADE_SHIFT } from './encode';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';

/** Before lighting: leaves only as much of the colour as does not let light through. */
export function clearGlass(surface: Surface, end: usize): void {
  const clearness = all4((surface.transmission * (-0.3 * surface.roughness + 0.96)) / 3);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const roots = add4(
      f32x4.sqrt(saturate4(lanes.red)),
      add4(f32x4.sqrt(saturate4(lanes.green)), f32x4.sqrt(saturate4(lanes.blue))),
    );
    const body = sub4(all4(1), mul4(roots, clearness));
    lanes.body = body;
    lanes.red = mul4(lanes.red, body);
    lanes.green = mul4(lanes.green, body);
    lanes.blue = mul4(lanes.blue, body);
  }
}

/** After lighting: makes each point opaque enough to show all the light that it reflects. */
export function finishGlass(end: usize): void {
  const one = all4(1);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const away = saturate4(sub4(one, lanes.facingView));
    const rim = mad4(mul4(mul4(away, away), mul4(away, all4(0.8))), sub4(one, lanes.body), lanes.body);
    const opacity = saturate4(max4(rim, max4(lanes.outRed, max4(lanes.outGreen, lanes.outBlue))));
    const straighten = div4(one, opacity);
    lanes.outRed = mul4(lanes.outRed, straighten);
    lanes.outGreen = mul4(lanes.outGreen, straighten);
    lanes.outBlue = mul4(lanes.outBlue, straighten);
    lanes.alpha = alphaOf(mul4(opacity, float4(i32x4.shr_u(lanes.alpha, 16 + SHADE_SHIFT))));
  }
}
