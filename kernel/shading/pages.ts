// The pages of a shadow map are the tiles of a depth-only pass. Each is drawn when it is first looked up.
import { sheetFor } from '../core/host';
import { frameArena, tileArena } from '../core/memory';
import { all4, choose4, highHalves, lowHalves } from '../core/simd';
import { binPass } from '../geometry/bin-pass';
import { binAt, TILE_SHIFT, tilesAcross, tilesDown } from '../geometry/bins';
import { FACES, type Light, type Pass, type Sheet, TILE } from '../layout';
import { type Canvas, ROW_BYTES } from '../tile/canvas';
import { drawRuns } from '../tile/runs';

export const PAGE_ROW_BYTES: usize = usize(TILE) * 4;
/** Stands for a page on which nothing casts a shadow. */
export const BLANK_PAGE = memory.data(TILE * i32(PAGE_ROW_BYTES), 16);
for (let at: usize = 0; at < usize(TILE) * PAGE_ROW_BYTES; at += 16) v128.store(BLANK_PAGE + at, all4(-Infinity));

const canvas = changetype<Canvas>(memory.data(offsetof<Canvas>(), 16));
canvas.cells = memory.data(i32(ROW_BYTES) * (TILE / 2), 64);
canvas.setGrid(true);

function openSheet(light: Light, cascade: i32, face: i32): Sheet {
  const sheet = changetype<Sheet>(sheetFor(light.sheets, cascade, face));
  const pass = changetype<Pass>(sheet.pass);
  if (pass) {
    binPass(pass);
    sheet.pages = frameArena.takeCleared((tilesAcross(pass) * tilesDown(pass)) << 2);
  }
  return sheet;
}

/** A light's sheet, by `cascade * FACES + face`. @inline */
export function sheetAt(light: Light, index: i32): Sheet {
  const slot = light.sheets + (index << 2);
  if (!load<usize>(slot)) store<Sheet>(slot, openSheet(light, index / FACES, index % FACES));
  return load<Sheet>(slot);
}

function drawPage(pass: Pass, column: i32, row: i32): usize {
  const bin = binAt(pass, column, row);
  if (bin.isEmpty) return BLANK_PAGE;
  const mark = tileArena.cursor;
  canvas.left = column * TILE;
  canvas.top = row * TILE;
  canvas.clearDepths();
  drawRuns(canvas, bin.list(false));
  drawRuns(canvas, bin.list(true));
  tileArena.rewind(mark);

  // Cells of 2x2 texels become plain rows, so that a filter can load four neighbours at once.
  const page = frameArena.take(usize(TILE) * PAGE_ROW_BYTES);
  for (let y = 0; y < TILE / 2; y++) {
    for (let x = 0; x < TILE / 2; x += 2) {
      const left = v128.load(canvas.cellAt(x, y));
      const right = v128.load(canvas.cellAt(x, y), 16);
      const to = page + usize(2 * y) * PAGE_ROW_BYTES + (x << 3);
      v128.store(to, lowHalves(left, right));
      v128.store(to, highHalves(left, right), PAGE_ROW_BYTES);
    }
  }
  return page;
}

/** A page of a sheet that is `across` pages wide. @inline */
export function pageAt(sheet: Sheet, across: i32, column: i32, row: i32): usize {
  const slot = sheet.pages + ((row * across + column) << 2);
  let page = load<usize>(slot);
  if (!page) {
    page = drawPage(changetype<Pass>(sheet.pass), column, row);
    store<usize>(slot, page);
  }
  return page;
}

/** @inline */
export function texelOf(page: usize, x: i32, y: i32): usize {
  return page + usize(y & (TILE - 1)) * PAGE_ROW_BYTES + ((x & (TILE - 1)) << 2);
}

const seam = memory.data(4 * i32(PAGE_ROW_BYTES), 16);

/** Copies 4x4 texels that span several pages, and lays them out as on one. */
export function gatherSeam(sheet: Sheet, left: i32, top: i32): usize {
  const across = tilesAcross(changetype<Pass>(sheet.pass));
  const isLeft = i32x4.gt_s(i32x4.splat(TILE - (left & (TILE - 1))), i32x4(0, 1, 2, 3));
  for (let y = top, to = seam; y < top + 4; y++, to += PAGE_ROW_BYTES) {
    // Each load runs off the end of its page's row, into texels that are then not chosen.
    const onLeft = texelOf(pageAt(sheet, across, left >> TILE_SHIFT, y >> TILE_SHIFT), left, y);
    const onRight = texelOf(pageAt(sheet, across, (left + 3) >> TILE_SHIFT, y >> TILE_SHIFT), left + 3, y) - 12;
    v128.store(to, choose4(isLeft, v128.load(onLeft), v128.load(onRight)));
  }
  return seam;
}
