// Fits the map of depths from which the kernel works out a view's ambient occlusion.
import * as layout from './kernel.generated.ts';
import type { Address } from './kernel.ts';
import { type Clip, writeDepthPass } from './lights.ts';
import type { Drawing } from './passes.ts';
import { isSurface, type Piece } from './pieces.ts';
import type { Row, Rows, ViewSpace } from './view-space.ts';

/** How far off an occluder can be, as a share of the root of the view's area. */
const REACH = 0.125;
const LEAST_REACH = 8;
/** Texels around the view that have their occlusion too, for the filters. */
const RIM = 8;

const roundUp = (texels: number): number => 16 * Math.ceil(texels / 16);

/** Whether a piece, where it is opaque, keeps ambient light from other things. */
export function occludes({ shape, material }: Piece): boolean {
  if (!isSurface(shape) || material.onTop || material.programs?.surface?.program.setsOpacity) return false;
  return material.shadows || material.shadowOnly;
}

/** It covers all of the view and a margin, whichever band is drawn, so that nothing fades towards an edge. */
export function writeRelief({ kernel, size, quality }: Drawing, space: ViewSpace, scene: Address, clip: Clip): Address {
  const { rect, projection } = space;
  const starts = [0, 1].map((axis) => Math.max(0, rect[axis]));
  const lengths = [0, 1].map((axis) => Math.min(size[axis], rect[axis] + rect[axis + 2]) - starts[axis]);
  const side = Math.sqrt(lengths[0] * lengths[1]);
  const rate = Math.min(1, quality.reliefTexels / side);
  const reach = Math.max(LEAST_REACH, REACH * rate * side);
  const margin = roundUp(reach + 1);
  const [originX, originY] = starts.map((start) => margin + RIM - rate * start);
  const [width, height] = lengths.map((length) => 2 * margin + roundUp(rate * length + 2 * RIM));
  const [x, y, z, w] = projection;
  const inTexels = (row: Row, origin: number): Row =>
    row.map((part, i) => rate * part + origin * w[i]) as unknown as Row;
  const rows: Rows = [inTexels(x, originX), inTexels(y, originY), z, w];
  const depths = space.perspective
    ? { depthRate: 1 / (rate * space.focal), depthStep: 0 }
    : { depthRate: 0, depthStep: 1 / rate };
  const pass = writeDepthPass(kernel, rows, [width, height], { scene, selects: layout.IN_RELIEF, ...depths, ...clip });
  return kernel.struct(layout.Relief, { pass, rate, originX, originY, reach, margin });
}
