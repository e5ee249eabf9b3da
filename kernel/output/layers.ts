// Lays views on the picture, one tile at a time.
import { OPAQUE, premultiplied, straightened } from '../core/color';
import { runImager } from '../core/host';
import { elementOf } from '../core/memory';
import { all4, allW, mad4, min4, mul4, sub4 } from '../core/simd';
import { type Bin, binAt, TILE_SHIFT } from '../geometry/bins';
import { type Layer, type Pass, TILE, type Vista } from '../layout';
import { drawVista } from '../shading/vista';
import { PIXEL_ROW_BYTES, pixelAt, pixels, screen } from '../tile/canvas';
import { drawBin } from '../tile/draw-tile';

const TILE_BYTES: usize = usize(TILE) * PIXEL_ROW_BYTES;
const beneath = memory.data(i32(TILE_BYTES), 16);

export function fillPixels(color: u32): void {
  const four = i32x4.splat(color);
  for (let at = pixels; at < pixels + TILE_BYTES; at += 32) {
    v128.store(at, four);
    v128.store(at, four, 16);
  }
}

export function reachesTile(layer: Layer): bool {
  return (
    layer.left < screen.left + TILE &&
    layer.right > screen.left &&
    layer.top < screen.top + TILE &&
    layer.bottom > screen.top
  );
}

export function binOf(layer: Layer, index: i32): Bin {
  return binAt(elementOf<Pass>(layer.passes, index), screen.left >> TILE_SHIFT, screen.top >> TILE_SHIFT);
}

/** Whether a layer leaves this tile as it finds it. */
export function isBlank(layer: Layer): bool {
  if (!reachesTile(layer)) return true;
  for (let index = 0; index < layer.passCount; index++) if (!binOf(layer, index).isEmpty) return false;
  return layer.backdrop >> 24 === 0 && !layer.imager && !layer.vista;
}

function drawPasses(layer: Layer): void {
  if (layer.vista) drawVista(changetype<Vista>(layer.vista));
  for (let index = 0; index < layer.passCount; index++) {
    const bin = binOf(layer, index);
    if (!bin.isEmpty) drawBin(elementOf<Pass>(layer.passes, index), bin);
  }
}

/** @inline */
function lay(layer: Layer, above: u32, below: u32, touched: v128): u32 {
  const source = mul4(premultiplied(above), all4(layer.opacity));
  const target = premultiplied(below);
  const kept = layer.adds ? all4(1) : sub4(all4(1), allW(source));
  return straightened(v128.bitselect(min4(mad4(target, kept, source), f32x4(255, 255, 255, 1)), target, touched));
}

/** Lays the tile's pixels on those that were `beneath`, within the layer's rectangle, and leaves the result there. */
function layOnBeneath(layer: Layer): void {
  const touched = i32x4.ne(
    v128.and(i32x4.splat(layer.channels), i32x4(0xff, 0xff00, 0xff0000, OPAQUE)),
    i32x4.splat(0),
  );
  const replaces = layer.opacity === 1 && !layer.adds && layer.channels === u32.MAX_VALUE;
  const left = max(0, layer.left - screen.left);
  const right = min(TILE, layer.right - screen.left);
  for (let row = max(0, layer.top - screen.top); row < min(TILE, layer.bottom - screen.top); row++) {
    for (let at = pixelAt(left, row), end = pixelAt(right, row); at < end; at += 4) {
      const above = load<u32>(at);
      const to = at - pixels + beneath;
      if (replaces && above >= OPAQUE) store<u32>(to, above);
      else if (above >> 24) store<u32>(to, lay(layer, above, load<u32>(to), touched));
    }
  }
}

export function drawLayer(layer: Layer): void {
  if (isBlank(layer)) return;
  if (layer.direct) {
    if (layer.backdrop >> 24) fillPixels(layer.backdrop);
    drawPasses(layer);
    return;
  }
  memory.copy(beneath, pixels, TILE_BYTES);
  fillPixels(layer.backdrop);
  drawPasses(layer);
  if (layer.imager) runImager(layer.imager, pixels, screen.left, screen.top);
  layOnBeneath(layer);
  memory.copy(pixels, beneath, TILE_BYTES);
}
