import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Mesh } from './geometry.ts';

/** A unit square's middle, and the directions of its texture's right and up. */
type Square = readonly [centre: Vec3, right: Vec3, up: Vec3];

const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

function meshOfSquares(squares: readonly Square[]): Mesh {
  const each = (values: (square: Square, first: number) => number[]): number[] =>
    squares.flatMap((square, i) => values(square, 4 * i));
  const corners = ([centre, right, up]: Square): number[] =>
    CORNERS.flatMap(([u, v]) => vec.addScaled(vec.addScaled(centre, right, u - 0.5), up, v - 0.5));
  return {
    kind: 'mesh',
    positions: Float64Array.from(each(corners)),
    normals: Float32Array.from(each(([, right, up]) => CORNERS.flatMap(() => vec.cross(right, up)))),
    uvs: Float32Array.from(each(() => CORNERS.flat())),
    indices: Uint32Array.from(each((_, first) => [0, 1, 2, 0, 2, 3].map((corner) => first + corner))),
    edges: Uint32Array.from(each((_, first) => [0, 1, 1, 2, 2, 3, 3, 0].map((corner) => first + corner))),
  };
}

/** Of side 1, at y = 0, facing up. */
export const UNIT_SQUARE: Mesh = meshOfSquares([[vec.ZERO, vec.X, [0, 0, -1]]]);

/** Of side 1. Its faces come in the order +X, -X, +Y, -Y, +Z, -Z, two triangles each. */
export const UNIT_CUBE: Mesh = {
  ...meshOfSquares([
    [[0.5, 0, 0], [0, 0, -1], vec.Y],
    [[-0.5, 0, 0], vec.Z, vec.Y],
    [[0, 0.5, 0], vec.X, [0, 0, -1]],
    [[0, -0.5, 0], vec.X, vec.Z],
    [[0, 0, 0.5], vec.X, vec.Y],
    [[0, 0, -0.5], [-1, 0, 0], vec.Y],
  ]),
  // The front and back faces, and the four edges that join them: each of the twelve once.
  edges: Uint32Array.from([
    16, 17, 17, 18, 18, 19, 19, 16, 20, 21, 21, 22, 22, 23, 23, 20, 16, 21, 17, 20, 18, 23, 19, 22,
  ]),
  closed: true,
};
