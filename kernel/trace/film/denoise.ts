// Smooths the grain of soft shadows and of indirect light, with ever wider steps of a small filter that stops at edges
// (Dammertz, 2010), and at any difference that the grain's own variance cannot explain (Schied, 2017). What is smoothed
// is the ratio to the unshadowed light or to the albedo, so textures and highlights are untouched. No frame looks at
// another, and no weight jumps, so nothing flickers that does not move.
import { tileArena } from '../../core/memory';
import { add4, all4, div4, greater, lesser, mad4, max4, mul4, sub4 } from '../../core/simd';
import { along, brightness, dot, fourth, times, withFourth } from '../core/vector';
import type { Scene } from '../layout';
import { shot } from '../light/path';
import { DIM, indexOf, pixelAt, plateAt, window } from './pixels';

const WIDEST_STEP: i32 = 8;
/** How far from a pixel its result can come from. */
export const DENOISE_REACH: i32 = 2 * WIDEST_STEP + 1;

/** One pixel of one plate. */
@unmanaged
class Cell {
  /** With its depth last, in a measure by which a surface at 45 degrees recedes by 1 for each pixel. */
  normal: v128;
  /** How much its ratio counts in each channel; last, how quickly its depth changes. It is all 0 for an empty cell. */
  trust: v128;
  /** The ratio, with its variance last: before a pass and after it, by turns. */
  even: v128;
  odd: v128;
}

const CELL_BYTES: usize = 64;

let cells: usize = 0;
let firstRow = 0;
let endRow = 0;

/** Takes its memory from the tile's arena. */
export function beginDenoising(rows: i32): void {
  cells = tileArena.take(usize(rows * (window.right - window.left)) * CELL_BYTES);
}

/** @inline */
function cellAt(x: i32, y: i32): Cell {
  return changetype<Cell>(cells + usize((y - firstRow) * (window.right - window.left) + x - window.left) * CELL_BYTES);
}

/** @inline */
function isWithin(x: i32, y: i32): bool {
  return x >= window.left && x < window.right && y >= firstRow && y < endRow;
}

/** The ratio, with its mean square last, goes to `odd`. Tells whether there is any of it. */
function fillCells(plate: i32, ofShadows: bool): bool {
  const scene = changetype<Scene>(shot.scenes);
  let any = all4(0);
  for (let y = firstRow; y < endRow; y++) {
    for (let x = window.left; x < window.right; x++) {
      const cell = cellAt(x, y);
      cell.trust = all4(0);
      cell.normal = all4(0);
      cell.odd = all4(0);
      const pixel = pixelAt(indexOf(x, y));
      const sum = plateAt(indexOf(x, y), plate);
      if (!(pixel.plates & (1 << plate)) || !(fourth(sum.albedo) > 1e-6)) continue;
      const rate: f32 = 1 / fourth(sum.albedo);
      const divisor = times(ofShadows ? sum.clean : sum.albedo, rate);
      const distance = fourth(sum.normal) * rate;
      const depth = (scene.perspective ? Mathf.log(distance + 1e-30) : distance) / scene.pixelY;
      cell.normal = withFourth(times(sum.normal, 1 / sqrt<f32>(dot(sum.normal, sum.normal) + 1e-30)), depth);
      cell.trust = withFourth(max4(all4(1e-4), div4(divisor, add4(divisor, all4(0.1)))), 1);
      cell.odd = div4(times(ofShadows ? sum.lost : sum.bounced, rate), withFourth(add4(divisor, all4(DIM)), 1));
      any = v128.or(any, cell.odd);
    }
  }
  return v128.any_true(any);
}

/** @inline */
function riseTo(cell: Cell, x: i32, y: i32): f32 {
  return isWithin(x, y) && fourth(cellAt(x, y).trust) > 0 ? abs(fourth(cellAt(x, y).normal) - fourth(cell.normal)) : 20;
}

/** A few samples say little of their own variance, so those of the pixels around are counted in. */
function estimateVariances(ofShadows: bool): void {
  for (let y = firstRow; y < endRow; y++) {
    for (let x = window.left; x < window.right; x++) {
      const cell = cellAt(x, y);
      cell.even = cell.odd;
      if (fourth(cell.trust) === 0) continue;
      let moments = all4(0);
      let total: f32 = 0;
      for (let row = y - 1; row <= y + 1; row++) {
        for (let column = x - 1; column <= x + 1; column++) {
          if (!isWithin(column, row)) continue;
          const other = cellAt(column, row);
          const weight = brightness(other.trust);
          moments = along(moments, other.odd, weight);
          total += weight;
        }
      }
      // Well spread samples do better than chance, and the more so the fewer dimensions they cover.
      const count = pixelAt(indexOf(x, y)).count;
      const worth = count * sqrt<f32>(ofShadows ? count : sqrt<f32>(count));
      const mean = times(moments, 1 / total);
      cell.even = withFourth(cell.odd, greater(0, fourth(mean) - brightness(mul4(mean, mean))) / worth);
      const slope =
        lesser(riseTo(cell, x - 1, y), riseTo(cell, x + 1, y)) + lesser(riseTo(cell, x, y - 1), riseTo(cell, x, y + 1));
      cell.trust = withFourth(cell.trust, slope + 1);
    }
  }
}

/** `from` is the offset of the field that is read. `leniency` is how many variances of difference halve a weight. @inline */
function smoothed(x: i32, y: i32, step: i32, from: usize, leniency: f32): v128 {
  const cell = cellAt(x, y);
  const own = v128.load(changetype<usize>(cell) + from);
  if (!(fourth(own) > 1e-9)) return own;
  const steepness: f32 = 0.4 / (fourth(cell.trust) * f32(step));
  let weights = withFourth(cell.trust, brightness(cell.trust));
  let sum = mul4(own, withFourth(weights, fourth(weights) * fourth(weights)));
  for (let row = y - step; row <= y + step; row += step) {
    for (let column = x - step; column <= x + step; column += step) {
      if (!isWithin(column, row) || (row === y && column === x)) continue;
      const other = cellAt(column, row);
      const value = v128.load(changetype<usize>(other) + from);
      const alike = greater(0, dot(cell.normal, other.normal) * 10 - 9);
      const level = greater(0, -abs(fourth(other.normal) - fourth(cell.normal)) * steepness + 1);
      const difference = withFourth(sub4(value, own), 0);
      const allowed = (fourth(own) + fourth(value)) * leniency;
      const close = allowed / (allowed + dot(difference, difference) * f32(1.0 / 3));
      const weight = alike * alike * level * close * close * (row === y || column === x ? f32(0.7) : f32(0.5));
      const trust = times(withFourth(other.trust, brightness(other.trust)), weight);
      weights = add4(weights, trust);
      sum = mad4(value, withFourth(trust, fourth(trust) * fourth(trust)), sum);
    }
  }
  return div4(sum, withFourth(weights, fourth(weights) * fourth(weights)));
}

/** Takes from `light`, or adds to it, the change that smoothing makes in some rows of a plate. */
function denoisePart(plate: i32, ofShadows: bool, top: i32, bottom: i32, light: usize): void {
  if (!fillCells(plate, ofShadows)) return;
  estimateVariances(ofShadows);
  let from = offsetof<Cell>('even');
  for (let step = 1; step <= WIDEST_STEP; step <<= 1, from ^= 16) {
    const reach = 2 * (WIDEST_STEP - step);
    for (let y = max(firstRow, top - reach); y < min(endRow, bottom + reach); y++) {
      for (let x = window.left; x < window.right; x++)
        v128.store(changetype<usize>(cellAt(x, y)) + (from ^ 16), smoothed(x, y, step, from, ofShadows ? 6 : 20));
    }
  }
  for (let y = top, at = light; y < bottom; y++) {
    for (let x = shot.left; x < shot.right; x++, at += 16) {
      if (fourth(cellAt(x, y).trust) === 0) continue;
      const sum = plateAt(indexOf(x, y), plate);
      const divisor = add4(ofShadows ? sum.clean : sum.albedo, all4(fourth(sum.albedo) * DIM));
      const change = sub4(
        mul4(v128.load(changetype<usize>(cellAt(x, y)) + from), divisor),
        ofShadows ? sum.lost : sum.bounced,
      );
      v128.store(at, along(v128.load(at), withFourth(change, 0), ofShadows ? -1 : 1));
    }
  }
}

/** Writes, for the shot's pixels in some rows, what smoothing adds to the sum of a plate's light. */
export function denoise(plate: i32, top: i32, bottom: i32, changes: usize): void {
  firstRow = max(window.top, top - DENOISE_REACH + 1);
  endRow = min(window.bottom, bottom + DENOISE_REACH - 1);
  memory.fill(changes, 0, usize((bottom - top) * (shot.right - shot.left)) << 4);
  denoisePart(plate, true, top, bottom, changes);
  denoisePart(plate, false, top, bottom, changes);
}
