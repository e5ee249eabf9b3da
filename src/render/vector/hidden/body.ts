import { localBounds } from '../../../geometry/extent.ts';
import type { Mesh } from '../../../geometry/geometry.ts';
import type { Bounds } from '../../../math/bounds.ts';
import * as box from '../../../math/bounds.ts';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { Lens } from './lens.ts';
import { type Solidity, solidityOf } from './solidity.ts';
import { topologyOf } from './topology.ts';

/** A mesh in its place. */
export interface Surface {
  readonly mesh: Mesh;
  readonly matrix: Mat4;
  /** Under 1, it dims what is behind it and does not hide it. */
  readonly opacity: number;
  readonly layer: number;
}

/** A surface as one camera sees it. */
export interface Body extends Surface {
  readonly index: number;
  readonly bounds: Bounds;
  readonly solidity: Solidity;
  /** The eye in the mesh's own coordinates, times `eyeWeight`; that is 0 for an eye infinitely far off. */
  readonly eye: Vec3;
  readonly eyeWeight: number;
  /** How far rounding may have moved a vertex, in the world. */
  readonly grain: number;
}

/** By the adjugate matrix, which a flattened body has too. */
function eyeOf(matrix: Mat4, { camera, isPerspective }: Lens): Pick<Body, 'eye' | 'eyeWeight'> {
  const towards = isPerspective
    ? vec.sub(mat.origin(camera.matrix), mat.origin(matrix))
    : mat.transformDirection(camera.matrix, [-camera.shift[0], -camera.shift[1], camera.screen.distance]);
  const determinant = mat.determinant(matrix);
  const along = (axis: number): number =>
    vec.dot(towards, vec.cross(mat.column(matrix, (axis + 1) % 3), mat.column(matrix, (axis + 2) % 3)));
  return {
    eye: vec.scale([along(0), along(1), along(2)], determinant < 0 ? -1 : 1),
    eyeWeight: isPerspective ? Math.abs(determinant) : 0,
  };
}

export function bodyOf(surface: Surface, index: number, lens: Lens): Body {
  const { mesh, matrix, opacity, layer } = surface;
  const { eye, eyeWeight } = eyeOf(matrix, lens);
  const [min, max] = localBounds(mesh);
  const mayHoldEye = eye.every((value, axis) => value >= min[axis] * eyeWeight && value <= max[axis] * eyeWeight);
  const isFlattened = mat.determinant(matrix) === 0;
  return {
    mesh,
    matrix,
    opacity,
    layer,
    index,
    bounds: box.transform([min, max], matrix),
    solidity: mayHoldEye || isFlattened ? 'general' : solidityOf(mesh),
    eye,
    eyeWeight,
    grain: topologyOf(mesh).grain * mat.largestScale(matrix) + 1e-15 * vec.length(mat.origin(matrix)),
  };
}
