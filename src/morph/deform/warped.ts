// Takes items through a map of space.
import { explicitShapeOf } from '../../formats/export/parts.ts';
import { matrixOfInstance, writeInstance } from '../../geometry/extent.ts';
import type { Instances, Lines, Mesh, Points, Positions } from '../../geometry/geometry.ts';
import { unitVectors } from '../../geometry/normals.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { dividedLines, dividedMesh } from './divide.ts';
import type { Warp } from './warps.ts';

type Shape = Mesh | Lines | Points;

/** Of the whole's diagonal: the longest piece that stays straight, and the step by which a map's slope is found. */
const [PIECE, STEP] = [1 / 64, 1e-5];

function mapped(positions: Positions, map: Warp): Float64Array {
  const result = new Float64Array(positions.length).fill(Number.NaN);
  for (let i = 0; i < positions.length / 3; i++) {
    const point = vec.read(positions, i);
    if (!Number.isNaN(point[0] + point[1] + point[2])) vec.write(result, i, map(point));
  }
  return result;
}

/** An item's geometry in the deformer's coordinates, cut small. `size` is the diagonal of all that is deformed. */
export function pliableShape(geometry: Item['geometry'], matrix: Mat4, size: number): Shape {
  const shape = explicitShapeOf(geometry);
  const positions = mapped(shape.positions, (point) => mat.transformPoint(matrix, point));
  if (shape.kind === 'points') return { ...shape, positions };
  if (shape.kind === 'lines') return dividedLines({ ...shape, positions }, size * PIECE);
  const [forNormals, isMirrored] = [mat.forNormals(matrix), mat.determinant(matrix) < 0];
  const normals =
    shape.normals && unitVectors(mapped(shape.normals, (normal) => mat.transformDirection(forNormals, normal)));
  const indices = isMirrored ? shape.indices.map((_, i, all) => all[i + 2 - 2 * (i % 3)]) : shape.indices;
  // A map may turn a solid inside out, and leaves no patch exact.
  return dividedMesh({ ...shape, positions, normals, indices, closed: undefined, patches: undefined }, size * PIECE);
}

/** The cross product of where the map takes two directions across each normal. */
function warpedNormals(
  { positions }: Mesh,
  normals: Float32Array,
  moved: Float64Array,
  warp: Warp,
  step: number,
): Float32Array {
  const result = new Float64Array(normals.length);
  for (let i = 0; i < normals.length / 3; i++) {
    const [normal, from, to] = [vec.read(normals, i), vec.read(positions, i), vec.read(moved, i)];
    if (Number.isNaN(to[0] + to[1] + to[2])) continue;
    const across = vec.perpendicular(normal);
    const slope = (direction: Vec3): Vec3 =>
      vec.scale(vec.sub(warp(vec.addScaled(from, direction, step)), to), 1 / step);
    vec.write(result, i, vec.cross(slope(across), slope(vec.cross(normal, across))));
  }
  return unitVectors(result);
}

export function warpedShape(shape: Shape, warp: Warp, size: number): Shape {
  const positions = mapped(shape.positions, warp);
  if (shape.kind !== 'mesh' || !shape.normals) return { ...shape, positions };
  return { ...shape, positions, normals: warpedNormals(shape, shape.normals, positions, warp, size * STEP) };
}

/** Many small copies each follow the map's slope at their origins, and stay copies. */
export function warpedCopies(instances: Instances, matrix: Mat4, warp: Warp, size: number): Instances {
  const matrices = new Float64Array(instances.matrices.length);
  for (let i = 0; i < instances.count; i++) {
    const own = mat.multiply(matrix, matrixOfInstance(instances, i));
    const [from, step] = [mat.origin(own), (size * STEP) / (mat.largestScale(own) || 1)];
    const to = warp(from);
    const [x, y, z] = [0, 1, 2].map((axis) =>
      vec.scale(vec.sub(warp(vec.addScaled(from, mat.column(own, axis), step)), to), 1 / step),
    );
    writeInstance(matrices, i, mat.fromAxes(x, y, z, to));
  }
  return { ...instances, matrices };
}
