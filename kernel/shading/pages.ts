// The pages of a shadow map are the tiles of a depth-only pass. Each is drawn when it is first looked up.
import { sheetFor } from '../core/host';
import { frameArena, tileArena } from '../core/memory';
import { highHalves, lowHalves } from '../core/simd';
import { binPass } from '../geometry/bin-pass';
import { binAt, TILE_SHIFT, tilesAcross, tilesDown } from '../geometry/bins';
import { FACES, type Light, type Pass, type Sheet, TILE } from '../layout';
import { type Canvas, ROW_BYTES } from '../tile/canvas';
import { drawRuns } from '../tile/runs';

export const PAGE_ROW_BYTES: usize = usize(TILE) * 4;
/** Stands for a page on which nothing casts a shadow. */
export const BLANK_PAGE: usize = 1;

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

/** The page that holds a texel of the sheet. @inline */
export function pageOf(sheet: Sheet, x: i32, y: i32): usize {
  const pass = changetype<Pass>(sheet.pass);
  const slot = sheet.pages + (((y >> TILE_SHIFT) * tilesAcross(pass) + (x >> TILE_SHIFT)) << 2);
  if (!load<usize>(slot)) store<usize>(slot, drawPage(pass, x >> TILE_SHIFT, y >> TILE_SHIFT));
  return load<usize>(slot);
}

/** @inline */
export function texelOf(page: usize, x: i32, y: i32): usize {
  return page + usize(y & (TILE - 1)) * PAGE_ROW_BYTES + ((x & (TILE - 1)) << 2);
}

/** 4x4 texels that span several pages, laid out as on one. */
const seam = memory.data(4 * i32(PAGE_ROW_BYTES), 16);

export function gatherSeam(sheet: Sheet, left: i32, top: i32): usize {
  for (let y = 0; y < 4; y++) {
    for (let x = 0; x < 4; x++) {
      const page = pageOf(sheet, left + x, top + y);
      store<f32>(texelOf(seam, x, y), page === BLANK_PAGE ? -Infinity : load<f32>(texelOf(page, left + x, top + y)));
    }
  }
  return seam;
}
