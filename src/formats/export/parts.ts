// What model files can hold of a Frame: triangles, lines and points in a right-handed world.
import { localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import { fillContours } from '../../geometry/fill.ts';
import type { Geometry, Lines, Mesh, Outline, Points, Solid } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { flattenOutline } from '../../geometry/outline.ts';
import { meshOfSolid } from '../../geometry/solid.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Item, Material, View } from '../../scene/frame.ts';
import { Projection, pixelRect } from '../../scene/projection.ts';
import { accurateMeshOf } from '../../scene/shapes/detail.ts';

export type Shape = Mesh | Lines | Points;

/** One item, or one copy of it. */
export interface Part {
  readonly id: string;
  readonly name?: string;
  readonly shape: Shape;
  readonly matrix: Mat4;
  readonly material: Material;
}

/** Solids are divided as for a picture in which their radius is this many pixels: 96 steps around. */
const SOLID_PIXELS = 300;
const OUTLINE_TOLERANCE = 1e-4;
/** Around a torus and around its tube, which needs as many for its volume to hold however thin it is. */
const TORUS_STEPS = [96, 64] as const;

const accurateSolidOf = byIdentity(
  (solid: Solid): Mesh =>
    meshOfSolid(solid.shape === 'torus' && !solid.steps ? { ...solid, steps: TORUS_STEPS } : solid, SOLID_PIXELS),
);

/** Flat text as triangles. */
export const meshOfOutline: (outline: Outline) => Mesh = byIdentity((outline: Outline): Mesh => {
  const corners = fillContours(
    flattenOutline(outline, OUTLINE_TOLERANCE * box.diagonal(localBounds(outline))),
    'non-zero',
  );
  return {
    kind: 'mesh',
    positions: Float64Array.from(corners.flatMap(([x, y]) => [x, y, 0])),
    indices: Uint32Array.from(corners.keys()),
  };
});

/** Triangles, lines or points for any geometry, whatever the camera. */
export function explicitShapeOf(geometry: Geometry): Shape {
  if (geometry.kind === 'solid') return accurateSolidOf(geometry);
  if (geometry.kind === 'mesh') return accurateMeshOf(geometry);
  return geometry.kind === 'outline' ? meshOfOutline(geometry) : geometry;
}

/** The view that a model file stands for: the first that holds anything. */
export function mainViewOf({ views }: Frame): View {
  return views.find(({ items }) => items.length > 0) ?? views[0];
}

/** Takes a view's world to a right-handed one that looks the same. */
export function handednessOf({ camera }: View): Mat4 {
  return mat.determinant(camera.matrix) < 0 ? mat.scaling([1, 1, -1]) : mat.IDENTITY;
}

function copiesOf({ id, name, geometry, material, instances }: Item, matrix: Mat4): Part[] {
  const shape = explicitShapeOf(geometry);
  if (!instances) return [{ id, name, shape, matrix, material }];
  const { count, colors, opacities } = instances;
  return Array.from({ length: count }, (_, i) => {
    const [r, g, b] = colors ? vec.read(colors, i) : vec.ONE;
    const color = [r * material.color[0], g * material.color[1], b * material.color[2]] as const;
    const own =
      colors || opacities ? { ...material, color, opacity: material.opacity * (opacities?.[i] ?? 1) } : material;
    return {
      id: `${id}#${i}`,
      name,
      shape,
      matrix: mat.multiply(matrix, matrixOfInstance(instances, i)),
      material: own,
    };
  });
}

export function partsOf(frame: Frame): Part[] {
  const view = mainViewOf(frame);
  const [, , width, height] = pixelRect(view.rect, frame.size);
  const projection = new Projection(view.camera, [width, height]);
  const handedness = handednessOf(view);
  return view.items
    .filter(({ material }) => !material.shadowOnly)
    .flatMap((item) => copiesOf(item, mat.multiply(handedness, projection.worldMatrixOf(item))));
}

/** The pairs of points that lines join. */
function segmentsOf({ positions }: Lines): Uint32Array {
  const pairs: number[] = [];
  for (let i = 1; i < positions.length / 3; i++)
    if (!Number.isNaN(positions[3 * i] + positions[3 * i - 3])) pairs.push(i - 1, i);
  return Uint32Array.from(pairs);
}

/** A shape's triangles, pairs or single points, with no gap among them. */
export function elementsOf(shape: Shape): Uint32Array {
  if (shape.kind === 'mesh') return shape.indices;
  if (shape.kind === 'lines') return segmentsOf(shape);
  return Uint32Array.from({ length: shape.positions.length / 3 }, (_, i) => i).filter(
    (i) => !Number.isNaN(shape.positions[3 * i]),
  );
}
