// Gives every pixel a few samples, and then more by how much they, and its neighbours, disagree. What a pixel gets
// depends only on the pixels next to it, and so not on how a picture is divided.
import { tileArena } from '../../core/memory';
import { all4, first, greater, greatest4, lesser, max4, sub4 } from '../../core/simd';
import { BUNDLE, findNearestOfAll } from '../bvh/bundle';
import { hash, placeInPixel, prepareSamples } from '../core/sampler';
import { follow } from '../light/follow';
import { PATH_BYTES, shot } from '../light/path';
import { followAll, pathAt } from '../light/wave';
import { leaveCamera } from './camera';
import { clear, deposit, indexOf, pixelAt, takeGlimpse, window } from './pixels';

/** How many paths are followed together where there are shaders. */
const WAVE: i32 = 512;
/** Pixels are taken in columns of this many rows. With more, their sums would leave the cache before they are done. */
export const BLOCK_ROWS: i32 = 2;
/** The difference from a neighbour, as shown, at which a pixel takes all its samples; and from one sample, any more. */
const FULL_CONTRAST: f32 = 0.25;
const LEAST_CONTRAST: f32 = 0.1;

let paths: usize = 0;
/** How many paths wait for the rest of their wave, and how many after those for the rest of their bundle. */
let pending = 0;
let bundled = 0;
let places: usize = 0;

/** Takes its memory from the tile's arena. */
export function beginSampling(): void {
  prepareSamples(shot.samples + 1);
  paths = tileArena.take(usize(shot.hasShaders ? WAVE : BUNDLE) * PATH_BYTES);
  pending = 0;
  places = tileArena.take((shot.samples + 1) << 3);
  for (let index = 0; index < shot.samples; index++)
    v128.store64_lane(places + (index << 3), placeInPixel(index, shot.samples), 0);
  v128.store64_lane(places + (shot.samples << 3), all4(0.5), 0);
}

function flush(): void {
  if (pending === 0) return;
  followAll(paths, pending);
  for (let index = 0; index < pending; index++) deposit(pathAt(paths, index));
  pending = 0;
}

/** Starts a path, as the last of a bundle. The sample after the last is the one through the pixel's centre. @inline */
function start(x: i32, y: i32, index: i32): void {
  const path = pathAt(paths, pending + bundled++);
  path.seed = hash(u32(x - shot.viewLeft) + (u32(y - shot.viewTop) << 16) + 1);
  path.index = index;
  path.target = indexOf(x, y);
  leaveCamera(
    path,
    f32(x) + load<f32>(places + (index << 3)),
    f32(y) + load<f32>(places + (index << 3), 4),
    shot.blurs,
  );
}

/** Bundles are always made of the same samples, since which of two things in one place is met may depend on that. */
function sendBundle(): void {
  findNearestOfAll(changetype<usize>(pathAt(paths, pending)), bundled, PATH_BYTES);
  for (let index = 0; index < bundled; index++) {
    const path = pathAt(paths, pending + index);
    path.isFound = true;
    if (shot.hasShaders) continue;
    follow(path);
    deposit(path);
  }
  if (shot.hasShaders) pending += bundled;
  bundled = 0;
  if (pending > WAVE - BUNDLE) flush();
}

function takeSamples(x: i32, y: i32, from: i32, to: i32): void {
  for (let index = from; index < to; index++) {
    start(x, y, index);
    if (bundled === BUNDLE || index === to - 1) sendBundle();
  }
}

export function sampleFirst(top: i32, bottom: i32): void {
  for (let left = window.left; left < window.right; left += BUNDLE) {
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < min(left + BUNDLE, window.right); x++) {
        clear(indexOf(x, y));
        if (shot.firstSamples === 1) start(x, y, shot.samples);
        else takeSamples(x, y, 0, shot.firstSamples);
      }
      if (bundled) sendBundle();
    }
  }
  flush();
  for (let y = top; y < bottom; y++) for (let x = window.left; x < window.right; x++) takeGlimpse(indexOf(x, y));
}

/** @inline */
function differenceAt(glimpse: v128, x: i32, y: i32): v128 {
  return f32x4.abs(sub4(pixelAt(indexOf(x, y)).glimpse, glimpse));
}

/** How many samples a pixel is to have in all: a power of two, as those are spread best, or else the most. @inline */
function samplesFor(x: i32, y: i32): i32 {
  const left = max(x - 1, window.left);
  const right = min(x + 1, window.right - 1);
  const top = max(y - 1, window.top);
  const bottom = min(y + 1, window.bottom - 1);
  const glimpse = pixelAt(indexOf(x, y)).glimpse;
  const sideways = max4(differenceAt(glimpse, left, y), differenceAt(glimpse, right, y));
  const contrast = first(
    greatest4(max4(sideways, max4(differenceAt(glimpse, x, top), differenceAt(glimpse, x, bottom)))),
  );
  if (shot.firstSamples === 1)
    return contrast > FULL_CONTRAST ? shot.samples : contrast > LEAST_CONTRAST ? min(shot.samples, 4) : 0;
  let variance: f32 = 0;
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++) variance += pixelAt(indexOf(column, row)).variance;
  const need = greater(contrast / FULL_CONTRAST, variance / (shot.fullSpread * shot.fullSpread * 9));
  const wanted = max(2, i32(lesser(1, need) * f32(shot.samples)));
  return min(shot.samples, 1 << (32 - clz(wanted - 1)));
}

/** The rows on either side must have had their first samples. */
export function sampleMore(top: i32, bottom: i32): void {
  if (shot.samples === shot.firstSamples) return;
  const from = shot.firstSamples === 1 ? 0 : shot.firstSamples;
  for (let x = window.left; x < window.right; x++) {
    for (let y = top; y < bottom; y++) {
      const count = samplesFor(x, y);
      if (count > from) takeSamples(x, y, from, count);
    }
  }
  flush();
}
