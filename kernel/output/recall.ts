// A tile is left as it is if the same things are binned in it as last time, and in each page of shadow that it read.
import { elementOf } from '../core/memory';
import { type Bin, TILE_SHIFT, tilesAcross, tilesDown } from '../geometry/bins';
import { digestWith, digestWithBin } from '../geometry/digest';
import { CASCADES, FACES, type Layer, type Pass, type Picture, RECALL_BYTES, TILE } from '../layout';
import { sheetIn } from '../shading/pages';
import { MOST_READS, noteReadsIn, type Recall, readAt } from '../shading/reads';
import { screen } from '../tile/canvas';
import { binOf, reachesTile } from './layers';

/** The tile's place among those of the band. */
export function tileIndex(picture: Picture): usize {
  const across = (picture.width + TILE - 1) >> TILE_SHIFT;
  return usize(((screen.top - picture.top) >> TILE_SHIFT) * across + (screen.left >> TILE_SHIFT));
}

/** @inline */
function recallOf(picture: Picture): Recall {
  return changetype<Recall>(picture.recalls + tileIndex(picture) * RECALL_BYTES);
}

function digestOfBins(picture: Picture): u64 {
  let digest = digestWith(0, picture.era);
  for (let index = 0; index < picture.layerCount; index++) {
    const layer = elementOf<Layer>(picture.layers, index);
    if (!reachesTile(layer)) continue;
    for (let pass = 0; pass < layer.passCount; pass++) digest = digestWithBin(digest, binOf(layer, pass));
  }
  return digest;
}

function withWindow(digest: u64, pass: Pass): u64 {
  if (!changetype<usize>(pass)) return digestWith(digest, 0);
  for (let at = pass.projection; at < pass.projection + 128; at += 8) digest = digestWith(digest, load<u64>(at));
  return digestWith(digest, (u64(pass.right) << 32) | u64(pass.bottom));
}

/** A sheet's window is read before its pages, and a page that it no longer has is left out. */
function digestOfReads(picture: Picture, recall: Recall): u64 {
  let digest: u64 = 0;
  for (let index = 0; index < recall.count; index++) {
    const read = readAt(recall, index);
    const table = load<usize>(picture.sheetTables + ((read.sheet / (CASCADES * FACES)) << 2));
    const pass = changetype<Pass>(sheetIn(table, read.sheet % (CASCADES * FACES)).pass);
    if (read.page < 0) digest = withWindow(digest, pass);
    else if (changetype<usize>(pass) && read.page < tilesAcross(pass) * tilesDown(pass))
      digest = digestWithBin(digestWith(digest, read.page), elementOf<Bin>(pass.bins, read.page));
  }
  return digest;
}

/** If it is not, the tile must be drawn, and then `remember` called. */
export function isAsBefore(picture: Picture): bool {
  if (!picture.recalls) return false;
  const recall = recallOf(picture);
  const bins = digestOfBins(picture);
  const isBusy = bins !== recall.bins;
  if (!isBusy && recall.count <= MOST_READS && digestOfReads(picture, recall) === recall.reads) {
    recall.wasBusy = false;
    return true;
  }
  // What has changed twice in a row is likely to go on, and then noting its reads is wasted.
  if (isBusy && recall.wasBusy) recall.count = MOST_READS + 1;
  else noteReadsIn(recall);
  recall.bins = bins;
  recall.wasBusy = isBusy;
  return false;
}

export function remember(picture: Picture): void {
  if (!picture.recalls) return;
  noteReadsIn(null);
  const recall = recallOf(picture);
  if (recall.count <= MOST_READS) recall.reads = digestOfReads(picture, recall);
}
