// What the ray tracer exports. See docs/final.md for how a frame goes through it.
import { frameArena } from '../core/memory';
import { forgetShafts } from './bvh/shafts';
import { forgetTriangle } from './light/point';

export { allocate, allocating, release } from '../core/memory';
export { allocateTexture, buildMipmaps, texelsOf } from '../shading/mipmaps';
export { castRays } from './bvh/cast';
export { buildScene } from './bvh/instances';
export { buildMesh, deformNextMesh } from './bvh/meshes';
export { bytesOfTree } from './bvh/tree';
export { fillPixels, layMarks, layView, layWords, toWords } from './film/compose';
export { drawShot } from './film/draw';
export { drawPasses } from './film/passes';
export { tabulate } from './light/environment';
export { traceForShader, visibilityInAir, visibilityOfLamp } from './light/wave';

/** Takes back all that the last frame was given. */
export function beginFrame(): void {
  frameArena.rewind(0);
  forgetShafts();
  forgetTriangle();
}

/** Cleared memory that lasts until the next frame begins. */
export function takeForFrame(bytes: usize): usize {
  return frameArena.takeCleared(bytes);
}
