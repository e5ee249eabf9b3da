// A short cut for a tile with just one see-through thing in it: a pane, a plane that catches shadows, a solid that
// fades. Its layers are peeled off from back to front. Each is shaded as thriftily as an opaque surface, into a veil
// that is laid over the tile; only the pixels at its edges need stacks.
import { OPAQUE, premultiplied, straightened } from '../core/color';
import { all4, first, greatest4, mad4, sub4 } from '../core/simd';
import type { Run, RunList } from '../geometry/bins';
import type { Part } from '../geometry/placement';
import { type Pass, TILE } from '../layout';
import { BEHIND, FACETS, mixedCells, pixelAt, pixels, screen, stackedCells, veil } from './canvas';
import { passedOver } from './cover';
import { push } from './fragments';
import { shadeFacets } from './scan';
import { drawOpaque, drawPeeled, endPatch } from './triangles';

const TILE_BYTES: usize = usize(TILE * TILE) * 4;
/** Each layer goes through all the triangles again, so past this many, stacks are quicker. */
const MOST_LAYERS = 4;

/** The Part that all of a list of triangles comes from, if there is just one. */
export function lonePart(list: RunList): Part | null {
  const part = changetype<Part>(changetype<Run>(list.first).owner);
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
    if (!part.isOneWith(changetype<Part>(run.owner))) return null;
  }
  return part;
}

/** Two pixels of the veil over two opaque ones, with a 16-bit lane for each channel. @inline */
function blendTwo(above: v128, below: v128, opacity: v128): v128 {
  const alpha = i16x8.q15mulr_sat_s(i16x8.shl(v128.shuffle<i16>(above, above, 3, 3, 3, 3, 7, 7, 7, 7), 7), opacity);
  // Doubling makes up for the opacity's being halved, to fit.
  return i16x8.add(below, i16x8.q15mulr_sat_s(i16x8.shl(i16x8.sub(above, below), 1), alpha));
}

/** Lays the veil over the tile's pixels, and leaves it clear. */
function layVeil(opacity: f32): void {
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

/** Puts the last layer's depths BEHIND, and clears the way for the next. */
function beginLayer(): void {
  for (let row = 0; row < TILE; row++) {
    for (let cell = screen.cellAt(0, row), end = screen.cellAt(TILE, row); cell < end; cell += 16) {
      v128.store(cell, v128.load(cell), BEHIND);
      v128.store(cell, all4(Infinity));
      v128.store(cell, i32x4.splat(0), FACETS);
    }
    // The spare cells too, so that loops that overrun find nothing to pass over.
    for (let spare = 0; spare < 4; spare++) v128.store(screen.cellAt(TILE + spare, row), all4(Infinity), BEHIND);
  }
  v128.store(passedOver, i32x4.splat(0));
}

/** Moves the veil into the stacks where a pixel's samples differ, as they must be kept apart until the end. */
function stackVeil(part: Part): void {
  for (let row = 0; row < TILE; row++) {
    for (
      let cells = load<u64>(mixedCells + (row << 3)) | load<u64>(stackedCells + (row << 3));
      cells;
      cells &= cells - 1
    ) {
      const cell = screen.cellAt(i32(ctz(cells)), row);
      const word = veil + (pixelAt(i32(ctz(cells)), row) - pixels);
      if (load<u32>(word) >> 24 === 0) continue;
      const fragment = push(cell, v128.load(cell), part.opacity);
      fragment.color = load<u32>(word);
      fragment.facet = 0;
      fragment.slope = 0;
      fragment.reach = 0;
      fragment.rank = part.draw.rank;
      fragment.key = first(greatest4(fragment.depths));
      store<u32>(word, 0);
    }
  }
}

/**
 * Draws the farthest layers of a list's lone Part, and tells whether that was all. The rest are in front of the
 * depths.
 */
export function drawVeils(pass: Pass, list: RunList, part: Part): bool {
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    // What is flat has just the one layer, which the quicker loops for opaque things can find.
    if (part.isFlat) screen.fill(FACETS, i32x4.splat(0));
    else beginLayer();
    endPatch();
    for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
      const count = i32((run.end - run.start) >> 2);
      if (part.isFlat) drawOpaque(screen, changetype<Part>(run.owner), run.start, count);
      else drawPeeled(screen, changetype<Part>(run.owner), run.start, count);
    }
    shadeFacets(pass, true);
    stackVeil(part);
    layVeil(part.opacity);
    if (part.isFlat || !v128.any_true(v128.load(passedOver))) return true;
  }
  return false;
}
