// What there is to draw: each item as one or two pieces, with its style applied and its detail chosen.
import { localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Instances, Lines, Mesh, Outline, Points, Positions, Solid } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { flattenOutline } from '../../geometry/outline.ts';
import { wireOf } from '../../geometry/wire.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Item, Material, SurfaceStyle } from '../../scene/frame.ts';
import type { Projection } from '../../scene/projection.ts';
import { meshFor } from './solids.ts';

/** Lines between pairs of points, or an outline's polygons, for which the links say where each ends. */
export interface Linked {
  readonly kind: 'wire' | 'contours';
  readonly positions: Positions;
  readonly links: Uint32Array;
  readonly colors?: Float32Array;
}

/** A solid stays one only if it has instances, for each of which the kernel chooses a mesh. */
export type Shape = Mesh | Solid | Lines | Points | Linked;

export interface Piece {
  /** Its item's. */
  readonly id: string;
  readonly shape: Shape;
  /** To the world. */
  readonly matrix: Mat4;
  readonly material: Material;
  readonly instances: Instances | undefined;
  readonly flat: boolean;
}

export interface Look {
  readonly projection: Projection;
  /** Pixels drawn for each of the Frame's. */
  readonly scale: number;
  readonly style: SurfaceStyle;
  /** Some light casts shadows. */
  readonly shadowed: boolean;
}

/** How far, in pixels, an outline's polygon may stray from its curves. */
const OUTLINE_TOLERANCE = 0.07;
/** No shape is given more detail than it would need at this many pixels across. */
const LARGEST_ON_SCREEN = 2 ** 16;
/** A solid's wireframe is the one it would have at this size, so that it neither clogs nor changes as it nears. */
const WIRE_PIXELS_PER_UNIT = 20;
/** A mesh's vertices are dots of at least this width. */
const VERTEX_WIDTH = 3;

/** How many pixels a unit of an item's own length covers, at its nearest. */
function pixelsPerUnit(
  { geometry, instances, material }: Item,
  toWorld: Mat4,
  { projection, scale, shadowed }: Look,
): number {
  const matrix = instances ? mat.multiply(toWorld, matrixOfInstance(instances, 0)) : toWorld;
  const bounds = localBounds(geometry);
  const isRod = geometry.kind === 'solid' && (geometry.shape === 'cylinder' || geometry.shape === 'cone');
  const girth = isRod ? Math.max(vec.length(mat.column(matrix, 0)), vec.length(mat.column(matrix, 2))) : undefined;
  const middle = mat.transformPoint(matrix, box.centre(bounds));
  const distance = Math.abs(projection.depthOf(middle));
  const reach = (mat.largestScale(matrix) * box.diagonal(bounds)) / 4;
  // A far solid's shadow may fall where the camera looks, as in an eclipse.
  const shadow =
    shadowed && material.shadows && geometry.kind === 'solid' ? projection.camera.screen.distance : Infinity;
  const pixels = projection.pixelsPerUnit(Math.min(shadow, Math.max(distance - reach, distance / 16)));
  return Math.min(pixels * scale * (girth ?? mat.largestScale(matrix)), LARGEST_ON_SCREEN / box.diagonal(bounds));
}

const contoursAtLevels = byIdentity((_: Outline) => new Map<number, Linked>());

function contoursOf(outline: Outline, pixelsPerUnit: number): Linked {
  const level = clamp(Math.ceil(Math.log2(pixelsPerUnit)), -500, 500);
  const levels = contoursAtLevels(outline);
  let contours = levels.get(level);
  if (!contours) {
    const polygons = flattenOutline(outline, OUTLINE_TOLERANCE / 2 ** level);
    const links = new Uint32Array(polygons.length);
    const positions = new Float64Array(1.5 * polygons.reduce((sum, polygon) => sum + polygon.length, 0));
    let count = 0;
    for (const [index, polygon] of polygons.entries()) {
      for (let at = 0; at < polygon.length; at += 2) vec.write(positions, count++, [polygon[at], polygon[at + 1], 0]);
      links[index] = count;
    }
    contours = { kind: 'contours', positions, links };
    levels.set(level, contours);
  }
  return contours;
}

function piecesOfSurface(item: Item, geometry: Mesh | Solid, piece: Omit<Piece, 'shape'>, look: Look): Piece[] {
  const { material } = item;
  const style = material.style ?? look.style;
  const meshAt = (size: () => number): Mesh => (geometry.kind === 'mesh' ? geometry : meshFor(geometry, size()));
  if (style === 'wire' || style === 'points') {
    if (material.shadowOnly) return [];
    const mesh = meshAt(() => WIRE_PIXELS_PER_UNIT);
    const { positions, colors } = mesh;
    if (style === 'wire') return [{ ...piece, shape: { kind: 'wire', positions, colors, links: wireOf(mesh) } }];
    const dots = { ...material, width: Math.max(material.width, VERTEX_WIDTH) };
    return [{ ...piece, material: dots, shape: { kind: 'points', positions, colors } }];
  }
  const flat = style === 'flat';
  if (
    geometry.kind === 'solid' &&
    item.instances &&
    !geometry.steps &&
    !material.edges &&
    !material.programs?.surface
  ) {
    return [{ ...piece, flat, shape: geometry }];
  }
  const mesh = meshAt(() => (material.edges ? WIRE_PIXELS_PER_UNIT : pixelsPerUnit(item, piece.matrix, look)));
  if (!material.edges) return [{ ...piece, flat, shape: mesh }];
  const edges: Piece = {
    ...piece,
    shape: { kind: 'wire', positions: mesh.positions, links: wireOf(mesh) },
    material: { ...material, ...material.edges },
    instances: item.instances && { ...item.instances, colors: undefined },
  };
  return [{ ...piece, flat, shape: mesh }, edges];
}

export function piecesOf(item: Item, look: Look): Piece[] {
  const { geometry, material, instances } = item;
  if (!(material.opacity > 0) || instances?.count === 0) return [];
  if (geometry.kind === 'mesh' && geometry.indices.length === 0) return [];
  const piece = { id: item.id, matrix: look.projection.worldMatrixOf(item), material, instances, flat: false };
  if (!piece.matrix.every(Number.isFinite)) return [];
  switch (geometry.kind) {
    case 'outline':
      if (geometry.points.length === 0) return [];
      return [{ ...piece, shape: contoursOf(geometry, pixelsPerUnit(item, piece.matrix, look)) }];
    case 'lines':
    case 'points':
      return material.width > 0 ? [{ ...piece, shape: geometry }] : [];
    default:
      return piecesOfSurface(item, geometry, piece, look);
  }
}

export function isSurface(shape: Shape): shape is Mesh | Solid {
  return shape.kind === 'mesh' || shape.kind === 'solid';
}
