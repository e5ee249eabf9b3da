import { boundsOfCopies, localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import { meshOfSolid } from '../../geometry/solid.ts';
import * as box from '../../math/bounds.ts';
import type { LinearRgb } from '../../math/color.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec2 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import type { Paint } from './drawing.ts';
import type { Lens } from './hidden/lens.ts';

/** An item, or one of its instances, in the world. */
export interface Copy extends Paint {
  readonly matrix: Mat4;
}

/** A colour times the one at an index of a packed array, if there is one. */
export function tinted(color: LinearRgb, colors: Float32Array | undefined, index: number): LinearRgb {
  if (!colors) return color;
  return [color[0] * colors[3 * index], color[1] * colors[3 * index + 1], color[2] * colors[3 * index + 2]];
}

/** The copies of an item that may be seen. */
export function copiesOf(item: Item, lens: Lens): Copy[] {
  const { instances, material, geometry, billboard } = item;
  if (billboard && lens.isPerspective && lens.depthOf(billboard.anchor) <= 0) return [];
  const matrix = lens.worldMatrixOf(item);
  const copies: Copy[] = instances
    ? Array.from({ length: instances.count }, (_, i) => ({
        matrix: mat.multiply(matrix, matrixOfInstance(instances, i)),
        color: tinted(material.color, instances.colors, i),
        opacity: material.opacity * (instances.opacities?.[i] ?? 1),
      }))
    : [{ matrix, color: material.color, opacity: material.opacity }];
  const bounds = localBounds(geometry);
  // Lines and dots have a width, by which they reach in from outside.
  const isWide = geometry.kind === 'lines' || geometry.kind === 'points';
  return copies.filter(
    (copy) =>
      copy.opacity > 0 &&
      copy.matrix.every(Number.isFinite) &&
      (isWide || lens.mayShow(box.transform(bounds, copy.matrix))),
  );
}

/** The least and the greatest depth of the box around an item. */
export function depthRangeOf(item: Item, lens: Lens): Vec2 {
  const own = localBounds(item.geometry);
  const bounds = item.instances ? boundsOfCopies(own, item.instances) : own;
  const [min, max] = box.transform(bounds, mat.multiply(lens.toCamera, lens.worldMatrixOf(item)));
  return [-max[2], -min[2]];
}

/** Triangles for a copy. `fineness` says how many times closer than a rasteriser's they lie to a curved solid. */
export function meshOf(geometry: Mesh | Solid, { matrix }: Copy, lens: Lens, fineness: number): Mesh {
  if (geometry.kind === 'mesh') return geometry;
  const reach = mat.largestScale(matrix);
  const isStraight = geometry.shape === 'cylinder' || geometry.shape === 'cone';
  const radius = isStraight ? Math.max(vec.length(mat.column(matrix, 0)), vec.length(mat.column(matrix, 2))) : reach;
  const depth = lens.depthOf(mat.origin(matrix));
  const nearest = Math.max(depth - reach * (isStraight ? 0.5 : (geometry.tube ?? 0)), Math.abs(depth) / 8);
  return meshOfSolid(geometry, fineness * radius * lens.pixelsPerUnit(nearest));
}
