// Writes a view's environment into the kernel's memory.
import { TAU } from '../../../math/scalar.ts';
import * as layout from '../kernel.generated.ts';
import type { Address } from '../kernel.ts';
import type { Drawing } from '../passes.ts';
import type { ViewSpace } from '../view-space.ts';
import { ATLAS_SIZE, atlasOf, LEVELS } from './levels.ts';
import { axesOf, gainOf, type Surrounding, type Vista } from './lighting.ts';

/** A background whose texels are this many pixels wide is looked up only at the corners of small squares. */
const MAGNIFIED = 3;

export function writeSurroundings({ kernel, uploads }: Drawing, sky: Surrounding, space: ViewSpace): Address {
  const [red, green, blue] = gainOf(sky);
  return kernel.struct(layout.Surroundings, {
    texels: uploads.array(atlasOf(sky.environment.map)),
    rowBytes: 16 * ATLAS_SIZE[0],
    levels: kernel.floats(LEVELS.flat()),
    levelCount: LEVELS.length,
    axes: kernel.floats(axesOf(sky, space).flat()),
    red,
    green,
    blue,
    channel: sky.channel ?? 0,
  });
}

export function writeVista(
  { kernel, uploads, quality }: Drawing,
  vista: Vista,
  space: ViewSpace,
  scene: Address,
): Address {
  const { map, gain, rays } = vista;
  return kernel.struct(layout.Vista, {
    scene,
    texels: uploads.array(map.pixels),
    width: map.width,
    height: map.height,
    rays: kernel.floats(rays.flat()),
    red: gain[0],
    green: gain[1],
    blue: gain[2],
    isMagnified: quality.coarse || !space.perspective || TAU * space.focal >= MAGNIFIED * map.width,
  });
}
