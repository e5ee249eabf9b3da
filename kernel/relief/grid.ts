// The planes of floats in which ambient occlusion is worked out. Texels take their directions from a pattern of 4x4,
// so a row is kept as four runs, each of every fourth texel: then four texels that look the same way are one vector.
import { frameArena } from '../core/memory';
import { all4, choose4, div4, max4, min4, mul4, storeTransposed } from '../core/simd';
import { binPass } from '../geometry/bin-pass';
import { tilesAcross, tilesDown } from '../geometry/bins';
import { sceneOf } from '../geometry/placement';
import { type Pass, type Relief, TILE } from '../layout';
import { drawDepthTile } from '../shading/pages';

/** The distance of a texel that sees nothing. */
export const NOTHING: f32 = 1e15;

/** @inline */
export function passOf(relief: Relief): Pass {
  return changetype<Pass>(relief.pass);
}

/** @inline */
export function runBytesOf(relief: Relief): i32 {
  return tilesAcross(passOf(relief)) * TILE;
}

/** Where a texel is in a plane. The next three floats are those of x + 4, x + 8 and x + 12. @inline */
export function offsetOf(runBytes: i32, x: i32, y: i32): i32 {
  return (4 * y + (x & 3)) * runBytes + (x & ~3);
}

export function newPlane(relief: Relief): usize {
  return frameArena.takeCleared(usize(4 * runBytesOf(relief)) * usize(tilesDown(passOf(relief)) * TILE));
}

/** Along the camera's axis, from depths. @inline */
function distancesOf(pass: Pass, depths: v128): v128 {
  const scene = sceneOf(pass);
  const distances = scene.perspective ? div4(all4(1), depths) : mul4(depths, all4(-1 / scene.focal));
  return choose4(
    f32x4.gt(depths, all4(-Infinity)),
    min4(all4(NOTHING), max4(all4(-NOTHING), distances)),
    all4(NOTHING),
  );
}

/** Two cells side by side, four times over; then the same, transposed. */
const cells = memory.data(128, 16);

function drawTile(relief: Relief, column: i32, row: i32): void {
  const pass = passOf(relief);
  const canvas = drawDepthTile(pass, column, row);
  const runBytes = runBytesOf(relief);
  for (let y = 0; y < TILE; y += 2) {
    for (let x = 0; x < TILE; x += 16) {
      for (let half = 0; canvas && half < 2; half++) {
        const from = canvas.cellAt(x / 2 + half, y / 2);
        storeTransposed(
          cells + 64 * half,
          v128.load(from),
          v128.load(from, 32),
          v128.load(from, 64),
          v128.load(from, 96),
        );
      }
      for (let index = 0; index < 8; index++) {
        const to = offsetOf(
          runBytes,
          column * TILE + x + 2 * (index >> 2) + (index & 1),
          row * TILE + y + ((index >> 1) & 1),
        );
        v128.store(relief.distances + to, canvas ? distancesOf(pass, v128.load(cells + 16 * index)) : all4(NOTHING));
      }
    }
  }
}

/** Fills `relief.distances`. */
export function drawDistances(relief: Relief): void {
  const pass = passOf(relief);
  binPass(pass);
  relief.distances = newPlane(relief);
  for (let row = 0; row < tilesDown(pass); row++) {
    for (let column = 0; column < tilesAcross(pass); column++) drawTile(relief, column, row);
  }
}
