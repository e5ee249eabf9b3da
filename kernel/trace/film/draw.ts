// Draws a shot from top to bottom: samples, then the denoiser, then the pixels as they are shown.
import { tileArena } from '../../core/memory';
import { add4, clamp, lesser, sub4 } from '../../core/simd';
import { along, blend, brightness, fourth, loadTriple, times, withFourth } from '../core/vector';
import { BASE, CATCHER, FRONT, PLATES, type Shot } from '../layout';
import { beginShot, shot } from '../light/path';
import { beginDenoising, DENOISE_REACH, denoise } from './denoise';
import { indexOf, openWindow, outlineVarianceOf, pixelAt, plateAt, window } from './pixels';
import { BLOCK_ROWS, beginSampling, sampleFirst, sampleMore } from './sampling';
import { DOT_BYTES, type Dot, SOFTEN_REACH, soften } from './soften';
import { encoded, shown, toned } from './tone';

/** The rows of the ring with the denoiser and without it, and how many of them are finished at a time. */
const DENOISED_RING: i32 = 128;
const DENOISED_STRIP: i32 = 88;
const PLAIN_RING: i32 = 4;

/** For each plate, what the denoiser adds to each pixel of the strip. */
let changes: usize = 0;
let changeBytes: usize = 0;

/** A plate's mean light, and last, the sum of its shares. @inline */
function lightOf(index: usize, plate: i32, offset: usize): v128 {
  const sum = plateAt(index, plate);
  let light = add4(sub4(sum.clean, sum.lost), sum.bounced);
  if (shot.denoise) light = add4(light, v128.load(changes + usize(plate) * changeBytes + offset));
  return withFourth(times(light, 1 / (fourth(sum.albedo) + 1e-30)), fourth(sum.albedo));
}

/** @inline */
function darkened(color: v128, share: f32): v128 {
  return blend(color, f32x4(0, 0, 0, 1), clamp(share, 0, 1));
}

/** An opaque surface shares a pixel with the background in linear light, and see-through ones blend as they are shown. @inline */
function resolve(index: usize, offset: usize): v128 {
  const pixel = pixelAt(index);
  let color = v128.load(changetype<usize>(shot), offsetof<Shot>('backdropRed'));
  if (pixel.plates === 0) return color;
  // A shadow catcher darkens the backdrop alone, unless there is too little of that for it to lie over.
  let darkness: f32 = 0;
  if (pixel.plates & (1 << CATCHER)) {
    const passed = lightOf(index, CATCHER, offset);
    const open = pixel.through - (pixel.plates & (1 << BASE) ? fourth(plateAt(index, BASE).albedo) : 0);
    darkness = fourth(passed) * clamp(-brightness(passed) + 1, 0, 1);
    if (open > fourth(passed) * 0.999) {
      color = darkened(color, darkness / open);
      darkness = 0;
    }
  }
  if (pixel.plates & (1 << BASE)) {
    const light = lightOf(index, BASE, offset);
    const coverage = lesser(1, fourth(light) / pixel.through);
    if (coverage > 0.9999) color = withFourth(shown(light), 1);
    else if (shot.backdropAlpha < 1 || pixel.plates & (1 << CATCHER))
      color = blend(color, withFourth(shown(light), 1), coverage);
    else {
      const behind = times(loadTriple(changetype<usize>(shot) + offsetof<Shot>('behindRed')), shot.gain);
      color = withFourth(encoded(blend(behind, toned(light), coverage)), 1);
    }
  }
  if (darkness > 0) color = darkened(color, darkness / pixel.through);
  if (!(pixel.plates & (1 << FRONT))) return color;
  const front = lightOf(index, FRONT, offset);
  const veiled = along(along(pixel.veil, color, pixel.through), withFourth(shown(front), 1), fourth(front));
  return times(veiled, 1 / pixel.count);
}

function finishRows(top: i32, bottom: i32): void {
  for (let plate = 0; shot.denoise && plate < PLATES; plate++) {
    if (window.used & (1 << plate)) denoise(plate, top, bottom, changes + usize(plate) * changeBytes);
  }
  for (let y = top, offset: usize = 0; y < bottom; y++) {
    let to = shot.output + usize(y - shot.top) * shot.stride;
    for (let x = shot.left; x < shot.right; x++, offset += 16, to += window.outlines ? DOT_BYTES : 16) {
      v128.store(to, resolve(indexOf(x, y), offset));
      if (window.outlines) changetype<Dot>(to).variance = outlineVarianceOf(indexOf(x, y));
    }
  }
}

function drawRows(): void {
  const reach = shot.denoise ? DENOISE_REACH - 1 : 0;
  const strip = shot.denoise ? DENOISED_STRIP : BLOCK_ROWS;
  openWindow(reach + 1, shot.denoise ? DENOISED_RING : PLAIN_RING);
  beginSampling();
  if (shot.denoise) {
    beginDenoising(strip + 2 * reach);
    changeBytes = usize(strip * (shot.right - shot.left)) << 4;
    changes = tileArena.take(PLATES * changeBytes);
  }
  let glimpsed = window.top;
  let sampled = max(window.top, shot.top - reach);
  for (let top = shot.top; top < shot.bottom; top += strip) {
    const bottom = min(top + strip, shot.bottom);
    for (const needed = min(bottom + reach, window.bottom); sampled < needed; ) {
      const end = min(sampled + BLOCK_ROWS, needed);
      sampleFirst(glimpsed, min(end + 1, window.bottom));
      glimpsed = min(end + 1, window.bottom);
      sampleMore(sampled, end);
      sampled = end;
    }
    finishRows(top, bottom);
  }
}

/** Draws a little more than is wanted, as Dots, and softens those. */
function drawBlurred(wanted: Shot): void {
  const wider = changetype<Shot>(tileArena.take(offsetof<Shot>()));
  memory.copy(changetype<usize>(wider), changetype<usize>(wanted), offsetof<Shot>());
  wider.left = max(wanted.viewLeft, wanted.left - SOFTEN_REACH);
  wider.top = max(wanted.viewTop, wanted.top - SOFTEN_REACH);
  wider.right = min(wanted.viewRight, wanted.right + SOFTEN_REACH);
  wider.bottom = min(wanted.viewBottom, wanted.bottom + SOFTEN_REACH);
  wider.stride = usize(wider.right - wider.left) * DOT_BYTES;
  wider.output = tileArena.take(wider.stride * (wider.bottom - wider.top));
  beginShot(wider);
  drawRows();
  soften(wider.output, wider.right - wider.left, wider.bottom - wider.top);
  for (let y = wanted.top; y < wanted.bottom; y++) {
    const from = wider.output + usize(y - wider.top) * wider.stride + usize(wanted.left - wider.left) * DOT_BYTES;
    const to = wanted.output + usize(y - wanted.top) * wanted.stride;
    for (let x: usize = 0; x < usize(wanted.right - wanted.left); x++)
      v128.store(to + (x << 4), v128.load(from + x * DOT_BYTES));
  }
}

/** Each pixel is four floats: red, green and blue as they are shown, times alpha, and alpha. */
export function drawShot(next: Shot): void {
  const mark = tileArena.reserve(16);
  beginShot(next);
  if (shot.blurs && shot.denoise) drawBlurred(next);
  else drawRows();
  tileArena.rewind(mark);
}
