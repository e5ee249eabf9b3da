// Compiled shaders cannot leave their thread, so a film that has any is drawn beside its take.
import { Rasteriser } from '../../render/raster/rasteriser.ts';
import type { Frame, Size } from '../../scene/frame.ts';
import { inLook, throughOrbits, type Viewpoint } from '../viewport/develop.ts';

let rasteriser: Rasteriser | undefined;
let count = 0;

/** The RGBA of a Frame, as a viewer sees it. */
export async function pictureOf(frame: Frame, size: Size, viewpoint: Viewpoint): Promise<Uint8Array> {
  const { look } = viewpoint;
  rasteriser ??= await Rasteriser.create();
  const style = look.style === 'lines' ? undefined : look.style;
  return rasteriser.drawRgba(inLook(throughOrbits(frame, viewpoint), look, count++), { size, style }).slice();
}
