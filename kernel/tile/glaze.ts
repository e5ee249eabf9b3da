// Points, and outlines that face the eye, have one depth each: they are sprites. Drawn from front to back, they
// need no stacks. They add up in a glaze, four pixels at a time, which is laid over the finished tile.
import { OPAQUE, premultiplied, straightened } from '../core/color';
import { all4, float4, loadAll4, mad4, max4, min4, mul4, round4, sub4 } from '../core/simd';
import { TILE } from '../layout';
import { FACETS, pixelAt, ROW_CELLS, screen, stackedCells } from './canvas';
import { depthsShown, FAINTEST_MARK, isShown, mark, stackMark } from './marks';

const ROW_BYTES: usize = usize(ROW_CELLS) * 4;
/** The planes: the share of light that gets through, then premultiplied red, green and blue. */
const RED: usize = usize(TILE) * ROW_BYTES + 64;
const GREEN: usize = 2 * RED;
const BLUE: usize = 3 * RED;
const glaze = memory.data(i32(4 * RED), 64);
for (let at = glaze; at < glaze + RED; at += 16) v128.store(at, all4(1));

/** The sprite being drawn. `mark` holds the rest. */
@unmanaged
export class Sprite {
  /** Its colour's channels, from 0 to 255. */
  color: v128;
  depth: f32;
  /** It is surely hidden by what is nearer than this. */
  hiddenBy: f32;
  /** A point's centre, from the tile's corner. An outline has infinity, as each of its pixels is its own centre. */
  x: f32;
  y: f32;
}

export const sprite = changetype<Sprite>(memory.data(offsetof<Sprite>(), 16));
/** The inclusive box of pixels that may have been glazed, with its right and bottom negated. */
const touched = memory.data(16, 16);
const alphas = memory.data(16, 16);
/** The screen's depths have been drawn, or at least cleared. */
let hasDepths = false;

export function beginGlaze(withDepths: bool): void {
  hasDepths = withDepths;
  v128.store(touched, i32x4.splat(TILE));
}

/** @inline */
export function touch(box: v128): void {
  v128.store(touched, i32x4.min_s(v128.load(touched), i32x4.mul(box, i32x4(1, 1, -1, -1))));
}

/**
 * For a pixel that something else may partly hide, or that has a stack for the sprite to join. Returns what to glaze.
 */
function glazeWithCare(column: i32, row: i32, alpha: f32): f32 {
  const cell = screen.cellAt(column, row);
  const isPoint = sprite.x < Infinity;
  const dx: f32 = isPoint ? sprite.x - f32(column) : 0.5;
  const dy: f32 = isPoint ? sprite.y - f32(row) : 0.5;
  let shown = depthsShown(cell, all4(sprite.depth), dx, dy);
  if (!((load<u64>(stackedCells + (row << 3)) >> column) & 1)) {
    return alpha * 0.25 * f32(popcnt(i32x4.bitmask(f32x4.gt(shown, all4(-Infinity)))));
  }
  // Other marks have hidden what is behind them with no regard to rank, so that is left to the sorting.
  shown = v128.bitselect(all4(sprite.depth), shown, i32x4.eq(v128.load(cell, FACETS), i32x4.splat(0)));
  if (!isShown(shown)) return 0;
  stackMark(cell, shown, sprite.depth, alpha, isPoint ? abs(dx - 0.5) + abs(dy - 0.5) + 1 : 0.5);
  return alpha;
}

/** What is left of the opacities of four pixels by what else is in them. @inline */
function testDepths(column: i32, row: i32, alpha: v128): v128 {
  const cell = screen.cellAt(column, row);
  const a = v128.load(cell);
  const b = v128.load(cell, 16);
  const c = v128.load(cell, 32);
  const d = v128.load(cell, 48);
  const nearest = max4(max4(a, b), max4(c, d));
  const clearOf = mark.isCoverable ? sprite.depth * 2 - sprite.hiddenBy : sprite.depth + mark.slack;
  const isStacked = ((load<u64>(stackedCells + (row << 3)) >> column) & 15) !== 0;
  if (!isStacked && i32x4.all_true(f32x4.lt(nearest, all4(clearOf)))) return alpha;
  if (i32x4.all_true(f32x4.gt(min4(min4(a, b), min4(c, d)), all4(sprite.hiddenBy)))) return all4(0);
  v128.store(alphas, alpha);
  for (let lane = 0; lane < 4; lane++) {
    const own = load<f32>(alphas + (lane << 2));
    store<f32>(alphas + (lane << 2), own > FAINTEST_MARK ? glazeWithCare(column + lane, row, own) : 0);
  }
  return v128.load(alphas);
}

/**
 * Adds the sprite, with these opacities, behind what four pixels have. Those past the tile's edge must have 0. @inline
 */
export function glazeFour(column: i32, row: i32, alpha: v128): void {
  const at = glaze + usize(row) * ROW_BYTES + (column << 2);
  const through = v128.load(at);
  if (hasDepths) {
    alpha = v128.and(alpha, f32x4.gt(through, all4(FAINTEST_MARK)));
    if (!v128.any_true(alpha)) return;
    alpha = testDepths(column, row, alpha);
  }
  const share = v128.and(mul4(through, alpha), f32x4.gt(through, all4(FAINTEST_MARK)));
  const color = changetype<usize>(sprite);
  v128.store(at, sub4(through, share));
  v128.store(at, mad4(loadAll4(color), share, v128.load(at, RED)), RED);
  v128.store(at, mad4(loadAll4(color + 4), share, v128.load(at, GREEN)), GREEN);
  v128.store(at, mad4(loadAll4(color + 8), share, v128.load(at, BLUE)), BLUE);
}

/** Takes the glaze off the pixels with stacks, which have the sprites among their fragments. */
export function unglazeStacks(): void {
  for (let row = load<i32>(touched, 4); row <= -load<i32>(touched, 12); row++) {
    for (let cells = load<u64>(stackedCells + (row << 3)); cells; cells &= cells - 1) {
      const at = glaze + usize(row) * ROW_BYTES + (usize(ctz(cells)) << 2);
      store<f32>(at, 1);
      store<f32>(at, 0, RED);
      store<f32>(at, 0, GREEN);
      store<f32>(at, 0, BLUE);
    }
  }
}

/** One channel of four opaque pixels under the glaze, in its place in their words. @inline */
function glazed(below: v128, shift: i32, through: v128, color: v128): v128 {
  const channel = float4(v128.and(i32x4.shr_u(below, shift), i32x4.splat(255)));
  return i32x4.shl(round4(mad4(channel, through, color)), shift);
}

function layOnSeeThrough(at: usize, pixel: usize): void {
  const through = load<f32>(at);
  if (through === 1) return;
  const above = f32x4(load<f32>(at, RED), load<f32>(at, GREEN), load<f32>(at, BLUE), 1 - through);
  store<u32>(pixel, straightened(mad4(premultiplied(load<u32>(pixel)), all4(through), above)));
}

/** Lays the glaze over the tile's pixels, and leaves it clear. */
export function layGlaze(): void {
  const opaque = i32x4.splat(OPAQUE);
  for (let row = load<i32>(touched, 4); row <= -load<i32>(touched, 12); row++) {
    for (let column = load<i32>(touched) & ~3, last = -load<i32>(touched, 8); column <= last; column += 4) {
      const at = glaze + usize(row) * ROW_BYTES + (column << 2);
      const through = v128.load(at);
      if (i32x4.all_true(f32x4.eq(through, all4(1)))) continue;
      const pixel = pixelAt(column, row);
      const below = v128.load(pixel);
      if (v128.any_true(v128.andnot(opaque, below))) {
        for (let lane: usize = 0; lane < 16; lane += 4) layOnSeeThrough(at + lane, pixel + lane);
      } else {
        const redAndGreen = v128.or(
          glazed(below, 0, through, v128.load(at, RED)),
          glazed(below, 8, through, v128.load(at, GREEN)),
        );
        v128.store(pixel, v128.or(redAndGreen, v128.or(glazed(below, 16, through, v128.load(at, BLUE)), opaque)));
      }
      v128.store(at, all4(1));
      v128.store(at, all4(0), RED);
      v128.store(at, all4(0), GREEN);
      v128.store(at, all4(0), BLUE);
    }
  }
}
