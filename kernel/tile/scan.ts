// Finds what each pixel sees, and asks for each facet in it to be shaded once.
import { lanesOf, loadAll4, lowHalves, total4 } from '../core/simd';
import { TILE } from '../layout';
import { finishShading, request } from '../shading/batches';
import {
  COLORS,
  FACETS,
  type Facet,
  mixedCells,
  PIXEL_ROW_BYTES,
  pixelAt,
  STACK,
  screen,
  stackedCells,
} from './canvas';
import type { Fragment } from './fragments';

/** For each set of samples, their middle, as fractions of a cell. Shading there never reaches outside a triangle. */
const centroids = memory.data(16 * 8, 16);

export function setScreenGrid(coarse: bool): void {
  screen.setGrid(coarse);
  const size = f32(1 << screen.coarse);
  for (let samples = 1; samples < 16; samples++) {
    const share = size / f32(popcnt(samples));
    store<f32>(centroids + (samples << 3), total4(v128.and(screen.sampleX, lanesOf(samples))) * share);
    store<f32>(centroids + (samples << 3), total4(v128.and(screen.sampleY, lanesOf(samples))) * share, 4);
  }
}

/** @inline */
function requestSamples(facet: Facet, samples: i32, x: f32, y: f32, target: usize): void {
  const centroid = centroids + (samples << 3);
  request(false, facet, x + load<f32>(centroid), y + load<f32>(centroid, 4), target);
}

/** Starts a cell's samples with the colour behind them, and has each of its facets shaded over that. @inline */
function scanCell(cell: usize, pixel: usize, x: f32, y: f32): void {
  const behind = screen.coarse
    ? lowHalves(v128.load64_zero(pixel), v128.load64_zero(pixel + PIXEL_ROW_BYTES))
    : loadAll4(pixel);
  v128.store(cell, behind, COLORS);
  const facets = v128.load(cell, FACETS);
  let waiting = i32x4.bitmask(i32x4.ne(facets, i32x4.splat(0)));
  while (waiting) {
    const facet = load<Facet>(cell + (ctz(waiting) << 2), FACETS);
    const samples = i32x4.bitmask(i32x4.eq(facets, i32x4.splat(changetype<i32>(facet))));
    waiting &= ~samples;
    requestSamples(facet, samples, x, y, (cell + COLORS) | samples);
  }
}

function scanRow(row: i32): void {
  const coarse = screen.coarse;
  const size = f32(1 << coarse);
  const y = f32(row) * size;
  let mixed: u64 = 0;
  for (let column = 0; column < screen.side; column += 4) {
    const cell = screen.cellAt(column, row);
    const pixel = pixelAt(column << coarse, row << coarse);
    const facet = loadAll4(cell + FACETS);
    const firstTwo = v128.or(v128.xor(facet, v128.load(cell, FACETS)), v128.xor(facet, v128.load(cell, FACETS + 16)));
    const lastTwo = v128.or(
      v128.xor(facet, v128.load(cell, FACETS + 32)),
      v128.xor(facet, v128.load(cell, FACETS + 48)),
    );
    const x = f32(column) * size;
    if (v128.any_true(v128.or(firstTwo, lastTwo))) {
      mixed |= u64(15) << column;
      for (let i = 0; i < 4; i++) scanCell(cell + (i << 4), pixel + (i << (2 + coarse)), x + f32(i) * size, y);
    } else if (load<usize>(cell, FACETS)) {
      request(true, load<Facet>(cell, FACETS), x + 0.5 * size, y + 0.5 * size, pixel);
    }
  }
  store<u64>(mixedCells + (row << 3), mixed);
}

/** Leaves colours in the pixels that see one facet, and in the samples of the cells that it marks as mixed. */
export function shadeOpaque(): void {
  for (let row = 0; row < screen.side; row++) scanRow(row);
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
