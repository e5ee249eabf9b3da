// A small sphere's shadow under the sun is a disc, which is far quicker to draw than its triangles, and as exact.
import { add4, all4, allX, allY, allZ, first, greatest4, mad4, max4, mul4, sub4, total4 } from '../core/simd';
import { clipColumn } from '../geometry/placement';
import type { Mesh } from '../layout';
import type { Canvas } from './canvas';

/** How far, in texels, the triangles may be from the sphere. */
const TOLERANCE: f32 = 0.4;
/** In texels: how much is taken off its depths, so that it does not shadow its own triangles. */
const SINKING: f32 = 0.5;

/** The radius in texels of the mesh that was last placed in a sun's sheet, if it is as good as a sphere; or else 0. */
export function radiusAsBall(mesh: Mesh): f32 {
  const x = clipColumn(0);
  const y = clipColumn(1);
  const z = clipColumn(2);
  const squared = total4(mul4(x, x));
  const unequal = f32x4(total4(mul4(y, y)) - squared, total4(mul4(z, z)) - squared, 0, 0);
  const askew = f32x4(total4(mul4(x, y)), total4(mul4(y, z)), total4(mul4(z, x)), 0);
  const distortion = first(greatest4(max4(f32x4.abs(unequal), f32x4.abs(askew)))) / squared;
  const radius = sqrt(squared) * mesh.radius;
  return radius * (1 - mesh.roundness + distortion) <= TOLERANCE ? radius : 0;
}

/** Draws the depths of the mesh that was last placed as those of a ball, over an inclusive box of cells. */
export function drawBall(canvas: Canvas, cells: v128, radius: f32, roundness: f32): void {
  const centre = sub4(clipColumn(3), f32x4(f32(canvas.left), f32(canvas.top), SINKING, 0));
  const outer = all4(radius * (roundness + 1) * 0.5);
  const inner = all4(radius * roundness - 0.5 * SINKING);
  const two = all4(2);
  const left = i32x4.extract_lane(cells, 0);
  for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++) {
    const down = sub4(mul4(add4(all4(f32(row)), canvas.sampleY), two), allY(centre));
    let across = sub4(mul4(add4(all4(f32(left)), canvas.sampleX), two), allX(centre));
    const last = canvas.cellAt(i32x4.extract_lane(cells, 2), row);
    for (let cell = canvas.cellAt(left, row); cell <= last; cell += 16) {
      const squared = mad4(across, across, mul4(down, down));
      const depth = add4(allZ(centre), f32x4.sqrt(max4(all4(0), sub4(mul4(inner, inner), squared))));
      v128.store(cell, max4(v128.load(cell), v128.or(depth, f32x4.gt(squared, mul4(outer, outer)))));
      across = add4(across, two);
    }
  }
}
