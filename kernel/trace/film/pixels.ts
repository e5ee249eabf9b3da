// The sums of each pixel's samples. Only the rows that are being worked on are kept, in a ring.
import { tileArena } from '../../core/memory';
import { add4, all4, div4, greater, mad4, max4, min4, mul4, sub4 } from '../../core/simd';
import { BUNDLE } from '../bvh/bundle';
import { along, brightness, fourth, isFinite3, loadTriple, times, withFourth } from '../core/vector';
import { BASE, CATCHER, PLATES, type Shot } from '../layout';
import { type Layer, type Path, shot } from '../light/path';

@unmanaged
export class Pixel {
  /** Roughly what its samples see, and last, the mean of their squares. This only steers the sampling. */
  seen: v128;
  veil: v128;
  /** As it looked after its first samples, with its coverage last. */
  glimpse: v128;
  /** The variance of one of those, as shown. */
  variance: f32;
  count: f32;
  through: f32;
  /** A bit for each of its plates that is in use. */
  plates: i32;
}

const PIXEL_BYTES: usize = 64;
const LAYER_BYTES: usize = 80;

/** The pixels that are traced: those to be drawn, and an apron. */
@unmanaged
class Window {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  /** One less than the rows of the ring, which are a power of two. */
  rowMask: i32;
  pixels: usize;
  /**
   * For each plate, a Layer for each pixel that sums its samples' by their shares. The last lanes of `lost` and
   * `bounced` sum the squares of their ratios to `clean` and `albedo`.
   */
  plates: usize;
  plateBytes: usize;
  /** If the shot blurs, a vector for each pixel: as `Pixel.seen`, but of what the denoiser leaves alone. */
  outlines: usize;
  /** A bit for each plate that any pixel uses. */
  used: i32;
}

export const window = changetype<Window>(memory.data(offsetof<Window>(), 16));

/** Takes its memory from the tile's arena. That of a plate which no pixel uses is never touched. */
export function openWindow(apron: i32, rows: i32): void {
  window.left = max(shot.viewLeft, (shot.left - apron) & -BUNDLE);
  window.top = max(shot.viewTop, shot.top - apron);
  window.right = min(shot.viewRight, (shot.right + apron + BUNDLE - 1) & -BUNDLE);
  window.bottom = min(shot.viewBottom, shot.bottom + apron);
  window.rowMask = rows - 1;
  const count = usize(rows * (window.right - window.left));
  window.pixels = tileArena.take(count * PIXEL_BYTES);
  window.plateBytes = count * LAYER_BYTES;
  window.plates = tileArena.take(PLATES * window.plateBytes);
  window.outlines = shot.blurs && shot.denoise ? tileArena.take(count << 4) : 0;
  window.used = 0;
}

/** @inline */
export function indexOf(x: i32, y: i32): usize {
  return usize((y & window.rowMask) * (window.right - window.left) + x - window.left);
}

/** @inline */
export function pixelAt(index: usize): Pixel {
  return changetype<Pixel>(window.pixels + index * PIXEL_BYTES);
}

/** @inline */
export function plateAt(index: usize, plate: i32): Layer {
  return changetype<Layer>(window.plates + usize(plate) * window.plateBytes + index * LAYER_BYTES);
}

/** @inline */
export function clear(index: usize): void {
  const pixel = pixelAt(index);
  if (window.outlines) v128.store(window.outlines + (index << 4), all4(0));
  pixel.seen = all4(0);
  pixel.veil = all4(0);
  v128.store(changetype<usize>(pixel), all4(0), offsetof<Pixel>('variance'));
}

/** Keeps the divisors of the ratios from 0. */
export const DIM: f32 = 1e-3;

/** The mean over the channels, times a share that both have been multiplied by. @inline */
function squaredRatio(part: v128, whole: v128, share: f32): f32 {
  const ratio = div4(part, add4(whole, all4(share * DIM + 1e-30)));
  return brightness(mul4(ratio, ratio)) * share;
}

/** Adds a layer to a plate, and gives its light times its share. What is not a number is black, and goes no further. @inline */
function addLayer(sum: Layer, layer: Layer, isNew: bool): v128 {
  const share = fourth(layer.albedo);
  const isSound = isFinite3(add4(add4(add4(layer.clean, layer.lost), add4(layer.bounced, layer.albedo)), layer.normal));
  const kept = isSound ? i32x4(-1, -1, -1, 0) : all4(0);
  const dimming = times(min4(all4(1), div4(all4(shot.sampleCeiling), max4(all4(1e-20), layer.clean))), share);
  const clean = v128.and(mul4(layer.clean, dimming), kept);
  let lost = v128.and(mul4(layer.lost, dimming), kept);
  let bounced = v128.and(times(layer.bounced, share), kept);
  const light = add4(sub4(clean, lost), bounced);
  const before = i32x4.splat(isNew ? 0 : -1);
  const albedo = withFourth(v128.and(times(layer.albedo, share), kept), share);
  if (shot.denoise) {
    lost = withFourth(lost, squaredRatio(lost, clean, share));
    bounced = withFourth(bounced, squaredRatio(bounced, albedo, share));
    const normal = withFourth(v128.and(layer.normal, kept), fourth(layer.normal));
    sum.normal = along(v128.and(sum.normal, before), normal, share);
  }
  sum.clean = add4(v128.and(sum.clean, before), clean);
  sum.lost = add4(v128.and(sum.lost, before), lost);
  sum.bounced = add4(v128.and(sum.bounced, before), bounced);
  sum.albedo = add4(v128.and(sum.albedo, before), albedo);
  return light;
}

/** Adds a path that has ended to the pixel whose index is its target. @inline */
export function deposit(path: Path): void {
  const pixel = pixelAt(path.target);
  const behind = loadTriple(changetype<usize>(shot) + offsetof<Shot>('behindRed'));
  let seen = path.layers & (1 << BASE) ? all4(0) : times(behind, path.through);
  for (let layers = path.layers; layers; layers &= layers - 1) {
    const plate = ctz(layers);
    const light = addLayer(plateAt(path.target, plate), path.layerAt(plate), !(pixel.plates & (1 << plate)));
    if (plate !== CATCHER) seen = add4(seen, light);
    else seen = add4(seen, mul4(sub4(light, all4(fourth(path.layerAt(plate).albedo))), max4(behind, all4(0.2))));
  }
  window.used |= path.layers;
  pixel.plates |= path.layers;
  pixel.veil = add4(pixel.veil, path.veil);
  pixel.count += 1;
  pixel.through += path.through;
  pixel.seen = add4(pixel.seen, momentsOf(path, seen));
  if (window.outlines) addOutline(path, behind);
}

/** @inline */
function momentsOf(path: Path, light: v128): v128 {
  const seen = min4(max4(all4(0), mad4(path.veil, path.veil, times(light, shot.gain))), all4(4));
  return withFourth(seen, brightness(mul4(seen, seen)));
}

/** Of one sample as it is shown, given the mean of their moments. @inline */
function varianceOf(mean: v128): f32 {
  return greater(0, fourth(mean) - brightness(mul4(mean, mean))) / (greater(brightness(mean), 0.02) * 4);
}

/** The indirect light that is taken to fall on everything, in judging the grain of outlines. */
const USUAL_BOUNCE: f32 = 0.25;

function addOutline(path: Path, behind: v128): void {
  let seen = path.layers & (1 << BASE) ? all4(0) : times(behind, path.through);
  for (let layers = path.layers & ~(1 << CATCHER); layers; layers &= layers - 1) {
    const layer = path.layerAt(ctz(layers));
    seen = along(seen, along(layer.clean, layer.albedo, USUAL_BOUNCE), fourth(layer.albedo));
  }
  const at = window.outlines + (path.target << 4);
  v128.store(at, add4(v128.load(at), momentsOf(path, seen)));
}

/** The variance of a pixel, as it is shown, that comes of what its samples happened to meet. */
export function outlineVarianceOf(index: usize): f32 {
  const count = pixelAt(index).count;
  return (
    varianceOf(times(v128.load(window.outlines + (index << 4)), 1 / count)) / (count * sqrt<f32>(sqrt<f32>(count)))
  );
}

/** Notes how a pixel looks after its first samples. @inline */
export function takeGlimpse(index: usize): void {
  const pixel = pixelAt(index);
  const rate: f32 = 1 / pixel.count;
  const mean = times(pixel.seen, rate);
  const covered: f32 = pixel.plates & (1 << BASE) ? fourth(plateAt(index, BASE).albedo) : 0;
  const coverage = (covered + pixel.count - pixel.through) * rate;
  pixel.glimpse = withFourth(f32x4.sqrt(min4(all4(1), max4(all4(0), mean))), shot.backdropAlpha < 1 ? coverage : 0);
  pixel.variance = varianceOf(mean);
}
