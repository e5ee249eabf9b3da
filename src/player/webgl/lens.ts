// Projections from view space to WebGL's cube, with near and far planes fitted to what there is.
import type { Bounds } from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { columnsOf, type Row, type ViewSpace } from '../../render/raster/view-space.ts';
import type { Camera } from '../../scene/frame.ts';

/** In units of the distance to what the camera looks at. Nearer than this, 24 bits of depth would not be enough. */
const NEAREST = 0.01;

/** From the world to view space. */
export function toViewSpace(space: ViewSpace, toWorld: Mat4): Mat4 {
  const [a, b, c, d, e, f, g, h, i, x, y, z] = space.affine(toWorld);
  return mat.fromAxes([a, b, c], [d, e, f], [g, h, i], [x, y, z]);
}

/** Looks along -Z, from the origin if it has perspective. `across` and `up` give X and Y before any division. */
export function projectionOf(across: Row, up: Row, [near, far]: readonly number[], perspective: boolean): Mat4 {
  const depth = far - near;
  if (!perspective) return columnsOf([across, up, [0, 0, -2 / depth, -(far + near) / depth], [0, 0, 0, 1]]);
  return columnsOf([across, up, [0, 0, -(far + near) / depth, (-2 * far * near) / depth], [0, 0, -1, 0]]);
}

/** The product of a projection and an affine matrix. */
export function projected(projection: Mat4, affine: Mat4): Mat4 {
  return projection.map((_, at) =>
    [0, 1, 2, 3].reduce((sum, i) => sum + projection[4 * i + (at % 4)] * affine[at - (at % 4) + i], 0),
  );
}

/** The distances along -Z between which a view is drawn. `seen` is around all that it has, in view space. */
export function depthRange(space: ViewSpace, { clip }: Camera, seen: Bounds): [near: number, far: number] {
  const [nearest, farthest] = [-seen[1][2], -seen[0][2]];
  const [near, far] = space.perspective
    ? [Math.max(0.7 * nearest, Math.min(NEAREST, farthest * NEAREST)), 1.1 * farthest]
    : [nearest - 1, farthest + 1];
  if (!clip) return [near, far];
  const [least, most] = clip.map((distance) => distance / space.unit - space.eyeZ);
  return [Math.max(near, least), Math.min(far, most)];
}

/** The projection of a view's camera. */
export function lensOf(space: ViewSpace, range: readonly number[]): Mat4 {
  const [x, y] = [(2 * space.focalAcross) / space.rect[2], (2 * space.focal) / space.rect[3]];
  return projectionOf([x, 0, x * space.lean[0], 0], [0, y, y * space.lean[1], 0], range, space.perspective);
}
