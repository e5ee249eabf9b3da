// A short cut for the commonest see-through thing: one flat sheet, such as a pane or a plane that catches shadows.
// It cannot overlap itself, so it needs no stacks: it is drawn like an opaque surface, then laid over the tile.
import { OPAQUE, premultiplied, straightened } from '../core/color';
import { all4, mad4, sub4 } from '../core/simd';
import type { Run, RunList } from '../geometry/bins';
import type { Part } from '../geometry/placement';
import { TILE } from '../layout';
import { pixels, veil } from './canvas';

const TILE_BYTES: usize = usize(TILE * TILE) * 4;

/** The Part that all of a list of triangles comes from, if that is flat. What was clipped from it counts as the same. */
export function loneFlatPart(list: RunList): Part | null {
  const part = changetype<Part>(changetype<Run>(list.first).owner);
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
    const other = changetype<Part>(run.owner);
    if (other.draw !== part.draw || other.instance !== part.instance) return null;
  }
  return part.mesh.halfX === 0 || part.mesh.halfY === 0 || part.mesh.halfZ === 0 ? part : null;
}

/** Two pixels of the veil over two opaque ones, with a 16-bit lane for each channel. @inline */
function blendTwo(above: v128, below: v128, opacity: v128): v128 {
  const alpha = i16x8.q15mulr_sat_s(i16x8.shl(v128.shuffle<i16>(above, above, 3, 3, 3, 3, 7, 7, 7, 7), 7), opacity);
  // Doubling makes up for the opacity's being halved, to fit.
  return i16x8.add(below, i16x8.q15mulr_sat_s(i16x8.shl(i16x8.sub(above, below), 1), alpha));
}

/** Lays the veil over the tile's pixels, and leaves it clear. */
export function layVeil(opacity: f32): void {
  const scaled = i16x8.splat(i16(nearest((opacity * 16384 * 256) / 255)));
  const alphas = i32x4.splat(OPAQUE);
  for (let at: usize = 0; at < TILE_BYTES; at += 16) {
    const above = v128.load(veil + at);
    if (!v128.any_true(v128.and(above, alphas))) continue;
    const below = v128.load(pixels + at);
    if (v128.any_true(v128.andnot(alphas, below))) {
      for (let one = at; one < at + 16; one += 4) {
        const color = load<u32>(veil + one);
        const behind = premultiplied(load<u32>(pixels + one));
        const alpha = all4((opacity * f32(color >> 24)) / 255);
        if (color >> 24)
          store<u32>(pixels + one, straightened(mad4(sub4(premultiplied(color | OPAQUE), behind), alpha, behind)));
      }
    } else {
      const low = blendTwo(i16x8.extend_low_i8x16_u(above), i16x8.extend_low_i8x16_u(below), scaled);
      const high = blendTwo(i16x8.extend_high_i8x16_u(above), i16x8.extend_high_i8x16_u(below), scaled);
      v128.store(pixels + at, v128.or(i8x16.narrow_i16x8_u(low, high), alphas));
    }
    v128.store(veil + at, i32x4.splat(0));
  }
}
