// A frame from start to finish: bin every pass, then draw each tile and write it out while it is in the cache.
import { elementOf } from '../core/memory';
import { binPass } from '../geometry/bin-pass';
import { type Layer, type Pass, type Picture, TILE } from '../layout';
import { PIXEL_ROW_BYTES, pixels, screen } from '../tile/canvas';
import { exposeTile, takeLatest } from './exposure';
import { drawLayer, fillPixels, isBlank } from './layers';
import { isAsBefore, remember } from './recall';
import { blueChroma, convertToYuv, luma, redChroma } from './yuv';

/** The tile's buffers already hold the bare background, ready to be written again. */
let holdsBackground = false;

function copyRows(to: usize, toStride: usize, from: usize, fromStride: usize, bytes: usize, rows: i32): void {
  for (let row = 0; row < rows; row++, to += toStride, from += fromStride) {
    let at: usize = 0;
    for (; at + 32 <= bytes; at += 32) {
      v128.store(to + at, v128.load(from + at));
      v128.store(to + at, v128.load(from + at, 16), 16);
    }
    for (; at < bytes; at++) store<u8>(to + at, load<u8>(from + at));
  }
}

function writeTile(picture: Picture): void {
  const stride = usize(picture.width);
  const left = usize(screen.left);
  const top = usize(screen.top - picture.top);
  const width = usize(min(TILE, picture.width - screen.left));
  const height = min(TILE, picture.bottom - screen.top);
  if (!picture.yuv) {
    copyRows(picture.output + 4 * (top * stride + left), 4 * stride, pixels, PIXEL_ROW_BYTES, 4 * width, height);
    return;
  }
  const area = stride * usize(picture.bottom - picture.top);
  const chroma = picture.output + area + (top * stride) / 4 + left / 2;
  copyRows(picture.output + top * stride + left, stride, luma, TILE, width, height);
  copyRows(chroma, stride / 2, blueChroma, TILE / 2, width / 2, height / 2);
  copyRows(chroma + area / 4, stride / 2, redChroma, TILE / 2, width / 2, height / 2);
}

function drawLayers(picture: Picture): void {
  fillPixels(picture.background);
  for (let index = 0; index < picture.layerCount; index++) drawLayer(elementOf<Layer>(picture.layers, index));
}

function drawTile(picture: Picture): void {
  if (isAsBefore(picture)) return;
  let isBare = true;
  for (let index = 0; isBare && index < picture.layerCount; index++)
    isBare = isBlank(elementOf<Layer>(picture.layers, index));
  if (!isBare || !holdsBackground) {
    drawLayers(picture);
    if (picture.yuv) convertToYuv();
    holdsBackground = isBare;
  }
  remember(picture);
  writeTile(picture);
}

function drawBlurredTile(picture: Picture): void {
  if (!isAsBefore(picture)) {
    drawLayers(picture);
    remember(picture);
  } else if (picture.output) takeLatest(picture);
  else return;
  exposeTile(picture);
  if (!picture.output) return;
  if (picture.yuv) convertToYuv();
  writeTile(picture);
}

export function drawPicture(picture: Picture): void {
  for (let index = 0; index < picture.layerCount; index++) {
    const layer = elementOf<Layer>(picture.layers, index);
    for (let pass = 0; pass < layer.passCount; pass++) binPass(elementOf<Pass>(layer.passes, pass));
  }
  holdsBackground = false;
  for (screen.top = picture.top; screen.top < picture.bottom; screen.top += TILE) {
    for (screen.left = 0; screen.left < picture.width; screen.left += TILE) {
      if (picture.exposure) drawBlurredTile(picture);
      else drawTile(picture);
    }
  }
}
