// The filter of shadow-filter.ts, over the colours that see-through things leave of a light.
import { add4, all4, choose4, div4, float4, loadAll4, mad4, max4, mul4, sub4, transposeFrom } from '../core/simd';
import { FARTHEST_DEPTHS, FIRST_TINTS, LAST_TINTS } from '../tile/tints';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import { PAGE_BYTES, PAGE_ROW_BYTES } from './pages';
import { LOOKUPS_BYTES, type Lookups, takeWaiting, waiting } from './shadow-filter';

/** The red, green and blue that are lost at each of four points; then the same, transposed. */
const losses = memory.data(64, 16);

/** What a row of four texels takes from the light at some depths, summed as four channels. @inline */
function lossInRow(texels: usize, depths: v128, pastX: v128): v128 {
  const isBehindAll = f32x4.lt(depths, v128.load(texels, FARTHEST_DEPTHS * PAGE_BYTES));
  const left = choose4(
    isBehindAll,
    v128.load(texels, LAST_TINTS * PAGE_BYTES),
    v128.load(texels, FIRST_TINTS * PAGE_BYTES),
  );
  const lost = v128.andnot(f32x4.lt(depths, v128.load(texels)), left);
  const low = i16x8.extend_low_i8x16_u(lost);
  const high = i16x8.extend_high_i8x16_u(lost);
  const leftmost = i32x4.extend_low_i16x8_u(low);
  const three = i32x4.add(i32x4.extend_low_i16x8_u(i16x8.add(low, high)), i32x4.extend_high_i16x8_u(low));
  return mad4(float4(i32x4.sub(i32x4.extend_high_i16x8_u(high), leftmost)), pastX, float4(three));
}

function lossAt(lane: usize): v128 {
  const texels = load<usize>(lane, offsetof<Lookups>('texels'));
  const pastX = loadAll4(lane + offsetof<Lookups>('pastX'));
  const slopeX = loadAll4(lane + offsetof<Lookups>('slopeX'));
  const slopeY = loadAll4(lane + offsetof<Lookups>('slopeY'));
  let depths = mad4(slopeX, f32x4(0, 1, 2, 3), loadAll4(lane + offsetof<Lookups>('depth')));
  const top = lossInRow(texels, depths, pastX);
  let sum = top;
  for (let row: usize = 1; row < 3; row++) {
    depths = add4(depths, slopeY);
    sum = add4(sum, lossInRow(texels + row * PAGE_ROW_BYTES, depths, pastX));
  }
  const bottom = lossInRow(texels + 3 * PAGE_ROW_BYTES, add4(depths, slopeY), pastX);
  return mad4(sub4(bottom, top), loadAll4(lane + offsetof<Lookups>('pastY')), sum);
}

/** Gives a batch its tints from the points that were looked up, and tells whether there were any. */
export function tintWaiting(end: usize): bool {
  const last = takeWaiting();
  if (last === waiting) return false;
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    changetype<Lanes>(at).tintRed = all4(1);
    changetype<Lanes>(at).tintGreen = all4(1);
    changetype<Lanes>(at).tintBlue = all4(1);
  }
  for (let at = waiting; at < last; at += LOOKUPS_BYTES) {
    for (let lane: usize = 0; lane < 16; lane += 4) v128.store(losses + (lane << 2), lossAt(at + lane));
    transposeFrom(losses, losses);
    const lanes = changetype<Lookups>(at).lanes;
    const share = div4(
      max4(all4(0), changetype<Lookups>(at).weight),
      mul4(max4(all4(1e-30), lanes.strength), all4(-9 * 255)),
    );
    lanes.tintRed = mad4(v128.load(losses), share, lanes.tintRed);
    lanes.tintGreen = mad4(v128.load(losses, 16), share, lanes.tintGreen);
    lanes.tintBlue = mad4(v128.load(losses, 32), share, lanes.tintBlue);
  }
  return true;
}

/** Dims the light by the mean of each point's tints. */
export function greyTints(end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    lanes.strength = mul4(
      lanes.strength,
      mul4(add4(lanes.tintRed, add4(lanes.tintGreen, lanes.tintBlue)), all4(1.0 / 3)),
    );
  }
}
