// The pages of a shadow map are the tiles of a depth-only pass. Each is drawn when it is first looked up.
import { sheetFor } from '../core/host';
import { frameArena, tileArena } from '../core/memory';
import { all4, highHalves, lowHalves } from '../core/simd';
import { binPass } from '../geometry/bin-pass';
import { binAt, tilesAcross, tilesDown } from '../geometry/bins';
import { FACES, IN_TINT, type Light, type Pass, type Sheet, TILE } from '../layout';
import type { Canvas } from '../tile/canvas';
import { drawRuns } from '../tile/runs';
import { clearTints, TINT_PLANE_BYTES, TINT_PLANES } from '../tile/tints';
import { notePage, noteSheet } from './reads';

/** A page also holds the first texels of those to its right and below, so that a filter never needs two pages. */
const APRON: i32 = 3;
export const PAGE_ROW_TEXELS: i32 = TILE + 4;
export const PAGE_ROW_BYTES: usize = usize(PAGE_ROW_TEXELS) * 4;
/** A page of tints is several of these, as its canvas has several planes. */
export const PAGE_BYTES: usize = usize(TILE + APRON) * PAGE_ROW_BYTES;

/** Stands for a page on which nothing casts a shadow. */
export const BLANK_PAGE = memory.data(TINT_PLANES * i32(PAGE_BYTES), 16);
for (let at: usize = 0; at < PAGE_BYTES; at += 16) v128.store(BLANK_PAGE + at, all4(-Infinity));

const canvas = changetype<Canvas>(memory.data(offsetof<Canvas>(), 16));
canvas.cells = memory.data(TINT_PLANES * i32(TINT_PLANE_BYTES), 64);
canvas.setGrid(true);

function openSheet(table: usize, cascade: i32, face: i32): Sheet {
  const sheet = changetype<Sheet>(sheetFor(table, cascade, face));
  const pass = changetype<Pass>(sheet.pass);
  const bytes = pass ? (tilesAcross(pass) * tilesDown(pass)) << 2 : 0;
  sheet.readers = frameArena.takeCleared(4 + bytes) + 4;
  if (pass) {
    binPass(pass);
    sheet.pages = frameArena.takeCleared(bytes);
    sheet.joinedPages = frameArena.takeCleared(4 + bytes) + 4;
    store<usize>(sheet.joinedPages - 4, BLANK_PAGE);
  }
  return sheet;
}

/** A sheet of a light's table, by `cascade * FACES + face`. @inline */
export function sheetIn(table: usize, index: i32): Sheet {
  const slot = table + (index << 2);
  if (!load<usize>(slot)) store<Sheet>(slot, openSheet(table, index / FACES, index % FACES));
  return load<Sheet>(slot);
}

/** The same, for shading. @inline */
export function sheetAt(light: Light, index: i32): Sheet {
  const sheet = sheetIn(light.sheets, index);
  noteSheet(sheet);
  return sheet;
}

/** @inline */
function planesOf(pass: Pass): usize {
  return pass.selects === IN_TINT ? TINT_PLANES : 1;
}

/** Draws a tile of a pass that shades nothing, unless it is empty. The canvas is valid until the next is drawn. */
export function drawDepthTile(pass: Pass, column: i32, row: i32): Canvas | null {
  const bin = binAt(pass, column, row);
  if (bin.isEmpty) return null;
  const mark = tileArena.cursor;
  canvas.left = column * TILE;
  canvas.top = row * TILE;
  canvas.clearDepths();
  if (pass.selects === IN_TINT) clearTints(canvas);
  drawRuns(canvas, bin.list(pass.selects === IN_TINT));
  tileArena.rewind(mark);
  return canvas;
}

/** Cells of 2x2 texels become plain rows, so that a filter can load four neighbours at once. */
function copyPlane(page: usize, plane: usize): void {
  for (let y = 0; y < TILE / 2; y++) {
    for (let x = 0; x < TILE / 2; x += 2) {
      const left = v128.load(canvas.cellAt(x, y) + plane);
      const right = v128.load(canvas.cellAt(x, y) + plane, 16);
      const to = page + usize(2 * y) * PAGE_ROW_BYTES + (x << 3);
      v128.store(to, lowHalves(left, right));
      v128.store(to, highHalves(left, right), PAGE_ROW_BYTES);
    }
  }
}

function drawPage(pass: Pass, column: i32, row: i32): usize {
  if (!drawDepthTile(pass, column, row)) return BLANK_PAGE;
  const page = frameArena.take(planesOf(pass) * PAGE_BYTES);
  for (let plane: usize = 0; plane < planesOf(pass); plane++)
    copyPlane(page + plane * PAGE_BYTES, plane * TINT_PLANE_BYTES);
  return page;
}

function copyApron(page: usize, right: usize, below: usize, beyond: usize): void {
  const apron = page + usize(TILE) * PAGE_ROW_BYTES;
  memory.copy(apron, below, APRON * PAGE_ROW_BYTES);
  for (let at: usize = 0; at < usize(TILE) * PAGE_ROW_BYTES; at += PAGE_ROW_BYTES) {
    v128.store(page + at, v128.load(right + at), TILE * 4);
    if (at < usize(APRON) * PAGE_ROW_BYTES) v128.store(apron + at, v128.load(beyond + at), TILE * 4);
  }
}

/** A page, perhaps without its apron. */
export function pageAt(sheet: Sheet, column: i32, row: i32): usize {
  const pass = changetype<Pass>(sheet.pass);
  if (column >= tilesAcross(pass) || row >= tilesDown(pass)) return BLANK_PAGE;
  notePage(sheet, row * tilesAcross(pass) + column);
  const slot = sheet.pages + ((row * tilesAcross(pass) + column) << 2);
  if (!load<usize>(slot)) store<usize>(slot, drawPage(pass, column, row));
  return load<usize>(slot);
}

/** Gives the page at an index its apron, and enters it in `joinedPages`. */
export function joinPage(sheet: Sheet, index: i32): void {
  const slot = sheet.joinedPages + (index << 2);
  if (load<usize>(slot)) return;
  const column = index % tilesAcross(changetype<Pass>(sheet.pass));
  const row = index / tilesAcross(changetype<Pass>(sheet.pass));
  const right = pageAt(sheet, column + 1, row);
  const below = pageAt(sheet, column, row + 1);
  const beyond = pageAt(sheet, column + 1, row + 1);
  let page = pageAt(sheet, column, row);
  const bytes = planesOf(changetype<Pass>(sheet.pass)) * PAGE_BYTES;
  if (page === BLANK_PAGE && (right !== page || below !== page || beyond !== page)) {
    page = frameArena.take(bytes);
    memory.copy(page, BLANK_PAGE, PAGE_BYTES);
  }
  store<usize>(slot, page);
  if (page === BLANK_PAGE) return;
  for (let at: usize = 0; at < bytes; at += PAGE_BYTES) copyApron(page + at, right + at, below + at, beyond + at);
}

/** @inline */
export function texelOf(page: usize, x: i32, y: i32): usize {
  return page + usize(y & (TILE - 1)) * PAGE_ROW_BYTES + ((x & (TILE - 1)) << 2);
}
