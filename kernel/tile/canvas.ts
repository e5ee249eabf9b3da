// The buffers of the tile being drawn. A cell is four samples in one vector: those of a pixel, or in a coarse
// canvas, the centres of 2x2 pixels. Each plane has a vector for each cell, at a fixed distance from its depths.
import { all4, allW, allX, allY, allZ, mul4, round4 } from '../core/simd';
import type { Part } from '../geometry/placement';
import { SUBPIXELS } from '../geometry/vertices';
import { type Surface, TILE } from '../layout';

/** Rows have spare cells, so that loops may overrun the right edge. */
export const ROW_CELLS: i32 = TILE + 4;
export const ROW_BYTES: usize = usize(ROW_CELLS) * 16;
/** Not a multiple of 4096, at which the planes would compete for the same lines of the cache. */
const PLANE_BYTES: usize = ROW_BYTES * usize(TILE) + 1344;

/** The Facet that each sample sees, or 0. */
export const FACETS: usize = PLANE_BYTES;
/** The colour of each sample, in the cells that `mixedCells` marks. */
export const COLORS: usize = 2 * PLANE_BYTES;
/** The rest hold for the cells that `stackedCells` marks. How much light gets through each sample's fragments: */
export const TRANSMITTED: usize = 3 * PLANE_BYTES;
/** The depth of the farthest of them. */
export const FARTHEST: usize = 4 * PLANE_BYTES;
/** The last fragment, and how many there are. */
export const STACK: usize = 5 * PLANE_BYTES;
/** While a veil is drawn, the depth of what is behind it. */
export const BEHIND: usize = 6 * PLANE_BYTES;

@unmanaged
export class Canvas {
  /** Where the samples lie, as fractions of a cell. */
  sampleX: v128;
  sampleY: v128;
  /** The same in subpixels, and the steps to the next cell and row, as pairs of 16-bit integers. */
  samples: v128;
  stepAcross: v128;
  stepDown: v128;
  cells: usize;
  /** The tile's first pixel. */
  left: i32;
  top: i32;
  /** 1 if a cell is 2x2 pixels, or else 0. */
  coarse: i32;

  /** @inline */
  get side(): i32 {
    return TILE >> this.coarse;
  }

  /** @inline */
  cellAt(column: i32, row: i32): usize {
    return this.cells + usize(row) * ROW_BYTES + (usize(column) << 4);
  }

  setGrid(coarse: bool): void {
    this.coarse = i32(coarse);
    this.sampleX = coarse ? f32x4(0.25, 0.75, 0.25, 0.75) : f32x4(0.625, 0.125, 0.875, 0.375);
    this.sampleY = coarse ? f32x4(0.25, 0.25, 0.75, 0.75) : f32x4(0.125, 0.375, 0.625, 0.875);
    const size = all4(coarse ? 2 * SUBPIXELS : SUBPIXELS);
    this.samples = v128.or(round4(mul4(this.sampleX, size)), i32x4.shl(round4(mul4(this.sampleY, size)), 16));
    this.stepAcross = round4(size);
    this.stepDown = i32x4.shl(round4(size), 16);
  }

  /** The spare cells too: what loops find there must not depend on earlier tiles. */
  fill(plane: usize, value: v128): void {
    for (let row = 0; row < this.side; row++) {
      for (let cell = this.cellAt(0, row) + plane, end = cell + ((this.side + 4) << 4); cell < end; cell += 64) {
        v128.store(cell, value);
        v128.store(cell, value, 16);
        v128.store(cell, value, 32);
        v128.store(cell, value, 48);
      }
    }
  }

  clearDepths(): void {
    this.fill(0, all4(-Infinity));
  }
}

/** A triangle that won a sample in this tile. */
@unmanaged
export class Facet {
  part: Part;
  triangle: i32;
  surface: Surface;
  /** Its Interpolants, made when it is first shaded. */
  interpolants: usize;
  /** How its depth changes from one cell to the next. */
  slopeX: f32;
  slopeY: f32;
  /** All the facets from this address up to its own are of one smooth patch of one Part. */
  patch: usize;
}

export const FACET_BYTES: usize = 32;

export const SCREEN_CELLS = memory.data(i32(7 * PLANE_BYTES), 64);
export const screen = changetype<Canvas>(memory.data(offsetof<Canvas>(), 16));
screen.cells = SCREEN_CELLS;

/** The tile's colours so far, a word for each pixel. */
export const pixels = memory.data(TILE * TILE * 4, 64);
/** The same for a layer of a see-through surface that is yet to be laid over them. Clear between uses. */
export const veil = memory.data(TILE * TILE * 4, 64);
export const PIXEL_ROW_BYTES: usize = usize(TILE) * 4;

/** A 64-bit word for each row, with a bit for each cell whose samples differ in colour. */
export const mixedCells = memory.data(TILE * 8, 16);
/** The same for the cells that have fragments to blend. */
export const stackedCells = memory.data(TILE * 8, 16);

/** @inline */
export function pixelAt(column: i32, row: i32): usize {
  return pixels + usize(row) * PIXEL_ROW_BYTES + (usize(column) << 2);
}

/** Spreads a coarse screen's depths and facets over a fine one, in place, each pixel's sample standing for all four. */
export function refineScreen(): void {
  for (let plane: usize = 0; plane <= FACETS; plane += FACETS) {
    for (let row = TILE / 2 - 1; row >= 0; row--) {
      for (let column = TILE / 2 - 1; column >= 0; column--) {
        const samples = v128.load(screen.cellAt(column, row) + plane);
        const to = screen.cellAt(2 * column, 2 * row) + plane;
        v128.store(to, allX(samples));
        v128.store(to, allY(samples), 16);
        v128.store(to, allZ(samples), ROW_BYTES);
        v128.store(to, allW(samples), ROW_BYTES + 16);
      }
    }
  }
  for (let row = 0; row < TILE; row++) {
    for (let spare = TILE; spare < ROW_CELLS; spare++) v128.store(screen.cellAt(spare, row), all4(-Infinity));
  }
}
