// Collects a tile's requests by surface, shades each batch when it is full, and delivers the colours.
import { tileArena } from '../core/memory';
import { choose4, lanesOf, loadAll4, zipHigh, zipLow } from '../core/simd';
import { sceneOf } from '../geometry/placement';
import type { Surface } from '../layout';
import { type Facet, PIXEL_ROW_BYTES, screen } from '../tile/canvas';
import { gatherQuads, gatherSingles } from './gather';
import { interpolantsOf } from './interpolants';
import { BATCH_GROUPS, REQUEST_BYTES, type Request } from './lanes';
import { colors, shade } from './shade';

const HEADER_BYTES: usize = 32;

@unmanaged
class Batch {
  end: usize;
  limit: usize;
  surface: Surface;
  ofQuads: bool;
  next: Batch | null;

  /** @inline */
  get start(): usize {
    return changetype<usize>(this) + HEADER_BYTES;
  }
}

let open: Batch | null = null;

function openBatch(surface: Surface, ofQuads: bool): usize {
  const bytes = usize(ofQuads ? BATCH_GROUPS : 4 * BATCH_GROUPS) * REQUEST_BYTES;
  const batch = changetype<Batch>(tileArena.take(HEADER_BYTES + bytes));
  batch.end = batch.start;
  batch.limit = batch.start + bytes;
  batch.surface = surface;
  batch.ofQuads = ofQuads;
  batch.next = open;
  open = batch;
  return changetype<usize>(batch);
}

function shadeQuads(batch: Batch): void {
  const groups = i32((batch.end - batch.start) / REQUEST_BYTES);
  gatherQuads(batch.start, groups, f32(1 << screen.coarse));
  shade(sceneOf(changetype<Request>(batch.start).facet.part.pass), batch.surface, groups);
  for (let at = batch.start, from = colors; at < batch.end; at += REQUEST_BYTES, from += 16) {
    const target = changetype<Request>(at).target;
    const four = v128.load(from);
    if (screen.coarse) {
      v128.store(target, zipLow(four, four));
      v128.store(target, zipHigh(four, four), 16);
      v128.store(target, zipLow(four, four), PIXEL_ROW_BYTES);
      v128.store(target, zipHigh(four, four), PIXEL_ROW_BYTES + 16);
    } else {
      v128.store(target, four);
    }
  }
}

function shadeSingles(batch: Batch): void {
  const groups = i32((batch.end - batch.start + 3 * REQUEST_BYTES) / (4 * REQUEST_BYTES));
  for (let at = batch.end; at < batch.start + usize(groups) * 4 * REQUEST_BYTES; at += REQUEST_BYTES) {
    v128.store(at, v128.load(batch.start));
  }
  gatherSingles(batch.start, groups);
  shade(sceneOf(changetype<Request>(batch.start).facet.part.pass), batch.surface, groups);
  for (let at = batch.start, from = colors; at < batch.end; at += REQUEST_BYTES, from += 4) {
    const target = changetype<Request>(at).target;
    v128.store(target & ~15, choose4(lanesOf(i32(target)), loadAll4(from), v128.load(target & ~15)));
  }
}

function flush(batch: Batch): void {
  if (batch.end === batch.start) return;
  if (batch.ofQuads) shadeQuads(batch);
  else shadeSingles(batch);
  batch.end = batch.start;
}

/** Asks for one point of a facet to be shaded, or four side by side. See Request. @inline */
export function request(ofQuads: bool, facet: Facet, x: f32, y: f32, target: usize): void {
  if (!facet.interpolants) interpolantsOf(facet);
  const surface = changetype<Surface>(facet.part.draw.surface);
  if (ofQuads && !surface.quads) surface.quads = openBatch(surface, true);
  if (!ofQuads && !surface.singles) surface.singles = openBatch(surface, false);
  const batch = changetype<Batch>(ofQuads ? surface.quads : surface.singles);
  const entry = changetype<Request>(batch.end);
  entry.facet = facet;
  entry.x = x;
  entry.y = y;
  entry.target = target;
  batch.end += REQUEST_BYTES;
  if (batch.end === batch.limit) flush(batch);
}

/** Shades all that is waiting. */
export function finishShading(): void {
  while (open) {
    const batch = changetype<Batch>(open);
    open = batch.next;
    flush(batch);
    batch.surface.quads = 0;
    batch.surface.singles = 0;
  }
}
