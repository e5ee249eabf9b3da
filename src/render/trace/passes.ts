// Depths, normals and ids, for compositing and for measuring.
import * as mat from '../../math/mat4.ts';
import { PASS_FLOATS } from './kernel.generated.ts';
import type { TraceKernel } from './kernel.ts';
import type { Print } from './print.ts';
import { areaOf, type Region, widthOf, within } from './region.ts';
import type { Quality } from './shots.ts';

/** What is at the centre of each pixel. Lines, points and text are left out, as is what is mostly see-through. */
export interface Passes {
  /** Along the camera's axis, in the world's units; Infinity where there is nothing. */
  readonly depths: Float32Array;
  /** Three for each pixel, in the world's axes, on the side that is seen; 0 where there is nothing. */
  readonly normals: Float32Array;
  /** Whole numbers below 2^24, one for each item or instance and the same in every frame; 0 where there is nothing. */
  readonly ids: Float32Array;
}

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** The step is odd, so no two copies of an item share an id; and it is large, so neighbours differ in colour. */
const idOf = (hash: number, instance: number): number => (hash + Math.imul(instance, 0x9e3779)) & 0xffffff || 1;

/** Where views overlap, a pixel is that of the highest one which shows something there. */
export function passesOf(kernel: TraceKernel, print: Print, region: Region, quality: Quality): Passes {
  const count = areaOf(region);
  const [depths, normals, ids] = [1, 3, 1].map((floats) => new Float32Array(floats * count));
  depths.fill(Infinity);
  for (const panel of print.panels) {
    const part = within(region, panel.rect);
    if (!part) continue;
    const address = kernel.block('view', 4 * PASS_FLOATS * areaOf(part));
    kernel.floatsAt(address, PASS_FLOATS * areaOf(part)).fill(0);
    kernel.exports.drawPasses(print.shotFor(panel, { address, region: part, pixelBytes: 4 * PASS_FLOATS }, quality));
    const found = kernel.floatsAt(address, PASS_FLOATS * areaOf(part));
    const { opening, bodies } = panel.staged;
    const hashes = bodies.map(({ item }) => hashOf(item.id));
    for (let y = part.top, at = 0; y < part.bottom; y++) {
      for (let x = part.left; x < part.right; x++, at += PASS_FLOATS) {
        if (found[at + 4] < 0) continue;
        const pixel = (y - region.top) * widthOf(region) + x - region.left;
        depths[pixel] = found[at] * opening.space.unit;
        normals.set(
          mat.transformDirection(opening.view.camera.matrix, [found[at + 1], found[at + 2], found[at + 3]]),
          3 * pixel,
        );
        ids[pixel] = idOf(hashes[found[at + 4]], found[at + 5]);
      }
    }
  }
  return { depths, normals, ids };
}
