// Averages occlusions over exactly one repeat of their pattern, which leaves no grain, and then more widely, against the
// mottling that small occluders leave. Neither reaches across an edge.
import { add4, all4, div4, mad4, mul4, saturate4, sub4 } from '../core/simd';
import { sceneOf } from '../geometry/placement';
import type { Relief } from '../layout';
import { drawDistances, newPlane, offsetOf, passOf, runBytesOf } from './grid';
import { findHorizons, spreadOf } from './horizons';

/** Over five texels along one axis, which are a step of `across` and `down` apart. */
function smoothAlong(relief: Relief, from: usize, to: usize, slopes: usize, across: i32, down: i32): void {
  const stride = across + down;
  const inner: f32 = stride === 1 ? 1 : 0.6;
  const outer: f32 = stride === 1 ? 0.5 : 0.15;
  const pass = passOf(relief);
  const scene = sceneOf(pass);
  const runBytes = runBytesOf(relief);
  const texel = all4(1 / (scene.focal * relief.rate));
  for (let y = relief.margin; y < pass.bottom - relief.margin; y++) {
    for (let start = relief.margin; start < pass.right - relief.margin; start += 16) {
      for (let x = start; x < start + 4; x++) {
        const offset = offsetOf(runBytes, x, y);
        const distance = v128.load(relief.distances + offset);
        const slope = v128.load(slopes + offset);
        const strictness = div4(all4(-0.3), mad4(spreadOf(scene, distance), texel, mul4(f32x4.abs(slope), all4(0.25))));
        let sum = v128.load(from + offset);
        let total = all4(1);
        for (let step = -2; step <= 2; step += step === -1 ? 2 : 1) {
          const other = offsetOf(runBytes, x + step * across, y + step * down);
          const off = f32x4.abs(
            sub4(v128.load(relief.distances + other), mad4(slope, all4(f32(step * stride)), distance)),
          );
          const weight = mul4(saturate4(mad4(off, strictness, all4(3))), all4(step & 1 ? inner : outer));
          sum = mad4(v128.load(from + other), weight, sum);
          total = add4(total, weight);
        }
        v128.store(to + offset, saturate4(div4(sum, total)));
      }
    }
  }
}

/** Fills a Relief's planes. */
export function surveyRelief(relief: Relief): void {
  drawDistances(relief);
  relief.occlusions = newPlane(relief);
  const slopesX = newPlane(relief);
  const slopesY = newPlane(relief);
  findHorizons(relief, slopesX, slopesY);
  const halfDone = newPlane(relief);
  for (let stride = 1; stride <= 2; stride++) {
    smoothAlong(relief, relief.occlusions, halfDone, slopesX, stride, 0);
    smoothAlong(relief, halfDone, relief.occlusions, slopesY, 0, stride);
  }
}
