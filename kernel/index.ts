// What the kernel exports. See docs/rendering.md for how a frame goes through it.
import { frameArena } from './core/memory';

export { allocate, allocating, release } from './core/memory';
export { drawPicture } from './output/picture';
export { allocateTexture, buildMipmaps, shrink, texelsOf } from './shading/mipmaps';

/** Takes back all that the last frame was given. */
export function beginFrame(): void {
  frameArena.rewind(0);
}

/** Cleared memory that lasts until the next frame begins. */
export function takeForFrame(bytes: usize): usize {
  return frameArena.takeCleared(bytes);
}
