// Notes which sheets, and which pages of them, the shading of a tile reads.
import { gather4 } from '../core/simd';
import { tilesAcross, tilesDown } from '../geometry/bins';
import { type Pass, RECALL_BYTES, type Sheet } from '../layout';

/** What a tile was last drawn from. Its Reads follow. */
@unmanaged
export class Recall {
  /** Digests of its own bins, and of what it read. */
  bins: u64;
  reads: u64;
  /** More than MOST_READS if they are not all known. */
  count: i32;
  /** Its bins had changed then. */
  wasBusy: bool;
}

@unmanaged
export class Read {
  /** The sheet's key. */
  sheet: i32;
  /** The page's index, or -1 for the place and size of the sheet itself. */
  page: i32;
}

const HEADER_BYTES: i32 = 24;
export const MOST_READS: i32 = (RECALL_BYTES - HEADER_BYTES) / 8;

/** @inline */
export function readAt(recall: Recall, index: i32): Read {
  return changetype<Read>(changetype<usize>(recall) + HEADER_BYTES + (index << 3));
}

/** Where reads are being noted, if they are. */
export let noting: Recall | null = null;
/** A page's reader is this once the tile has read it, and one more once it has read its apron too. */
let reader: i32 = 0;

export function noteReadsIn(recall: Recall | null): void {
  noting = recall;
  if (!recall) return;
  recall.count = 0;
  reader += 2;
}

function note(sheet: Sheet, page: i32): void {
  const recall = changetype<Recall>(noting);
  if (recall.count++ >= MOST_READS) return;
  readAt(recall, recall.count - 1).sheet = sheet.key;
  readAt(recall, recall.count - 1).page = page;
}

/** @inline */
export function noteSheet(sheet: Sheet): void {
  if (!noting || load<i32>(sheet.readers - 4) === reader + 1) return;
  store<i32>(sheet.readers - 4, reader + 1);
  note(sheet, -1);
}

/** @inline */
export function notePage(sheet: Sheet, index: i32): void {
  if (!noting || (load<i32>(sheet.readers + (index << 2)) & ~1) === reader) return;
  store<i32>(sheet.readers + (index << 2), reader);
  note(sheet, index);
}

function noteJoinedPage(sheet: Sheet, index: i32): void {
  if (load<i32>(sheet.readers + (index << 2)) === reader + 1) return;
  const pass = changetype<Pass>(sheet.pass);
  const across = tilesAcross(pass);
  for (let row = index / across; row < min(index / across + 2, tilesDown(pass)); row++) {
    for (let column = index % across; column < min((index % across) + 2, across); column++)
      notePage(sheet, row * across + column);
  }
  store<i32>(sheet.readers + (index << 2), reader + 1);
}

/** Four pages with their aprons, by their offsets in a table. The sheet must have been noted. */
export function noteJoinedPages(sheet: Sheet, slots: v128): void {
  if (i32x4.all_true(i32x4.eq(gather4(sheet.readers, slots), i32x4.splat(reader + 1)))) return;
  noteJoinedPage(sheet, i32x4.extract_lane(slots, 0) >> 2);
  noteJoinedPage(sheet, i32x4.extract_lane(slots, 1) >> 2);
  noteJoinedPage(sheet, i32x4.extract_lane(slots, 2) >> 2);
  noteJoinedPage(sheet, i32x4.extract_lane(slots, 3) >> 2);
}
