// Decides where a tile is shaded. It is tried in large squares first; those that will not do are split, down to
// blocks of 4x4 cells, and what is left after that is shaded cell by cell.
import { all4, highHalves, mad4, zipHigh, zipLow } from '../core/simd';
import { type Pass, TILE } from '../layout';
import { finishShading, finishSquares, requestCorners, vetoed } from '../shading/batches';
import { allowsSquare } from '../shading/squares';
import { FACETS, type Facet, PIXEL_ROW_BYTES, ROW_BYTES, STACK, screen, stackedCells } from './canvas';
import type { Fragment } from './fragments';
import { beginScan, finishCells, requestSamples, scanBlock, targetPixels } from './scan-cells';
import { chosen, wholeCells } from './whole-cells';

/** In cells. */
const BLOCK: i32 = 4;
const BLOCKS_ACROSS: i32 = TILE / BLOCK;
/** In pixels. */
const LARGEST_SQUARE: i32 = 16;

/** For each block: the least address of the facets seen in it, and the greatest, negated. */
const ranges = memory.data(BLOCKS_ACROSS * BLOCKS_ACROSS * 8, 16);
/** The squares to try at this size and the next, each as the column and the row of its first cell. */
const queues = memory.data(2 * BLOCKS_ACROSS * BLOCKS_ACROSS * 2, 16);

/** @inline */
function rangeAt(column: i32, row: i32): usize {
  return ranges + (((row / BLOCK) * BLOCKS_ACROSS + column / BLOCK) << 3);
}

function findRanges(): void {
  for (let row = 0; row < screen.side; row += BLOCK) {
    for (let column = 0; column < screen.side; column += BLOCK) {
      let least = i32x4.splat(i32.MAX_VALUE);
      let most = i32x4.splat(0);
      for (
        let cell = screen.cellAt(column, row) + FACETS, end = cell + BLOCK * ROW_BYTES;
        cell < end;
        cell += ROW_BYTES
      ) {
        const a = v128.load(cell);
        const b = v128.load(cell, 16);
        const c = v128.load(cell, 32);
        const d = v128.load(cell, 48);
        least = i32x4.min_s(least, i32x4.min_s(i32x4.min_s(a, b), i32x4.min_s(c, d)));
        most = i32x4.max_s(most, i32x4.max_s(i32x4.max_s(a, b), i32x4.max_s(c, d)));
      }
      const both = i32x4.min_s(zipLow(least, i32x4.neg(most)), zipHigh(least, i32x4.neg(most)));
      v128.store64_lane(rangeAt(column, row), i32x4.min_s(both, highHalves(both, both)), 0);
    }
  }
}

/**
 * Asks for a square of cells to be shaded at its corners if that may do, and tells whether it is dealt with. @inline
 */
function trySquare(column: i32, row: i32, cells: i32): bool {
  let range = v128.load64_zero(rangeAt(column, row));
  for (let down = 0; cells > BLOCK && down < cells; down += BLOCK) {
    for (let across = 0; across < cells; across += BLOCK) {
      range = i32x4.min_s(range, v128.load64_zero(rangeAt(column + across, row + down)));
    }
  }
  const least = usize(i32x4.extract_lane(range, 0));
  const last = changetype<Facet>(-i32x4.extract_lane(range, 1));
  const side = cells << screen.coarse;
  if (!changetype<usize>(last)) return true;
  if (least < last.patch) return false;
  if (!allowsSquare(last, f32(side))) return false;

  if (least === changetype<usize>(last)) {
    v128.store(chosen, i32x4.splat(i32(least)));
  } else {
    const top = screen.cellAt(column, row);
    const bottom = screen.cellAt(column, row + cells - 1);
    if (wholeCells(top, top + ((cells - 1) << 4), bottom, bottom + ((cells - 1) << 4)) !== 15) return false;
    for (let at = chosen; at < chosen + 16; at += 4) if (!allowsSquare(load<Facet>(at), f32(side))) return false;
  }
  const far = all4(f32(side - 1));
  const x = mad4(far, f32x4(0, 1, 0, 1), all4(f32(column << screen.coarse) + 0.5));
  const y = mad4(far, f32x4(0, 0, 1, 1), all4(f32(row << screen.coarse) + 0.5));
  const pixel = targetPixels() + ((usize(row) * PIXEL_ROW_BYTES + (column << 2)) << screen.coarse);
  requestCorners(v128.load(chosen), x, y, i32x4(i32(pixel), side, 0, 0));
  return true;
}

/** Adds a square's quarters to a queue and returns its new end; or if it is a block, scans its cells. @inline */
function split(column: i32, row: i32, cells: i32, queue: usize): usize {
  if (cells === BLOCK) {
    scanBlock(column, row);
    return queue;
  }
  const half = cells >> 1;
  store<u64>(queue, u64(column | (row << 8)) * 0x0001000100010001 + u64(half) * 0x0101010000010000);
  return queue + 8;
}

/** Tries a queue of squares of one size, and returns the end of the queue for the next. */
function trySquares(queue: usize, end: usize, cells: i32, next: usize): usize {
  for (; queue < end; queue += 2) {
    const column = i32(load<u8>(queue));
    const row = i32(load<u8>(queue, 1));
    if (!trySquare(column, row, cells)) next = split(column, row, cells, next);
  }
  for (let at = vetoed, last = vetoed + (finishSquares() << 2); at < last; at += 4) {
    const index = i32(load<usize>(at) - targetPixels()) >> 2;
    next = split((index & (TILE - 1)) >> screen.coarse, (index / TILE) >> screen.coarse, cells, next);
  }
  return next;
}

/** Leaves colours in the pixels that see one surface, and in the samples of the cells that it marks as mixed. */
export function shadeFacets(pass: Pass, ofVeil: bool): void {
  beginScan(pass, ofVeil);
  findRanges();
  let cells = LARGEST_SQUARE >> screen.coarse;
  let queue = queues;
  let end = queue;
  for (let row = 0; row < screen.side; row += cells) {
    for (let column = 0; column < screen.side; column += cells, end += 2) store<u16>(end, column | (row << 8));
  }
  for (; cells >= BLOCK; cells >>= 1) {
    const next = queue === queues ? queues + BLOCKS_ACROSS * BLOCKS_ACROSS * 2 : queues;
    end = trySquares(queue, end, cells, next);
    queue = next;
  }
  finishCells();
  finishShading();
}

/** Gives the fragments of surfaces their colours. */
export function shadeStacks(): void {
  for (let row = 0; row < TILE; row++) {
    for (let cells = load<u64>(stackedCells + (row << 3)); cells; cells &= cells - 1) {
      const column = i32(ctz(cells));
      for (
        let fragment: Fragment | null = load<Fragment>(screen.cellAt(column, row), STACK);
        fragment;
        fragment = fragment.below
      ) {
        if (!fragment.facet) continue;
        const samples = i32x4.bitmask(f32x4.gt(fragment.depths, f32x4.splat(-Infinity)));
        const target = (changetype<usize>(fragment) + offsetof<Fragment>('color')) | 1;
        requestSamples(changetype<Facet>(fragment.facet), samples, f32(column), f32(row), target);
      }
    }
  }
  finishShading();
}
