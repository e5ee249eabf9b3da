// What a body collides with comes from what its node draws.
import { exactBounds, matrixOfInstance } from '../../geometry/extent.ts';
import { UNIT_CUBE, UNIT_SQUARE } from '../../geometry/flats.ts';
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import { meshOfSolid } from '../../geometry/solid.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Content } from '../../scene/content.ts';
import { surroundingsOf } from '../../scene/measure.ts';
import { Node } from '../../scene/node.ts';
import { drawNode, topLevel } from '../../scene/pen.ts';
import type { Placed } from '../../scene/placed.ts';
import { Sheet } from '../../scene/sheet.ts';

/** One simple part of a body, about its own Y axis. A `ground` is all that lies below its origin. */
export interface Piece {
  readonly shape: Solid['shape'] | 'box' | 'ground' | 'mesh';
  readonly position: Vec3;
  readonly rotation: Quat;
  /** Half its extent along each axis; for a torus, the radii of its ring, its tube and its ring. */
  readonly half: Vec3;
  readonly mesh?: Pick<Mesh, 'positions' | 'indices'>;
}

export interface Drawn {
  readonly geometry: Mesh | Solid;
  readonly matrix: Mat4;
}

/** A plane is the top of a slab this thick for its size, since nothing can rest on what has no inside. */
const SLAB = 0.04;
/** Where a curved solid must become triangles, they are those for drawing it at this radius in pixels. */
export const FINENESS = 60;

/** The surfaces that content draws as a placed node comes on stage, through `matrix`. */
export function surfacesOf(placed: Placed, content: Content, matrix: Mat4): Drawn[] {
  const sheet = new Sheet();
  const { timeline } = placed.run;
  const surroundings = surroundingsOf(placed.space, timeline.convert(placed.since, timeline.score.root));
  const top = topLevel(sheet, { ...surroundings, sceneSize: () => undefined });
  drawNode(placed.adopt(new Node(content), 'shape'), placed.since, { ...top, matrix });
  const drawn = sheet.items.flatMap(({ geometry, matrix: own, instances, billboard }) => {
    if (billboard || (geometry.kind !== 'mesh' && geometry.kind !== 'solid')) return [];
    if (!instances) return [{ geometry, matrix: own }];
    return Array.from({ length: instances.count }, (_, i) => ({
      geometry,
      matrix: mat.multiply(own, matrixOfInstance(instances, i)),
    }));
  });
  if (box.diagonal(boundsOf(drawn)) > 0) return drawn;
  const remedy = 'Give it a shape with a surface and a size, such as box() or sphere(). Lines and text have none.';
  throw placed.explain(new KinoraError('it has no surface to make a body from.', { remedy }), placed.since);
}

export function boundsOf(drawn: readonly Drawn[]): Bounds {
  return drawn.reduce((all, { geometry, matrix }) => box.union(all, exactBounds(geometry, matrix)), box.EMPTY);
}

function meshPiece({ geometry, matrix }: Drawn): Piece {
  const { positions: given, indices } = geometry.kind === 'solid' ? meshOfSolid(geometry, FINENESS) : geometry;
  const bounds = exactBounds(geometry, matrix);
  const position = box.centre(bounds);
  const positions = new Float64Array(given.length);
  for (let i = 0; i < given.length / 3; i++) {
    const point = vec.sub(mat.transformPoint(matrix, vec.read(given, i)), position);
    if (!Number.isNaN(point[0])) vec.write(positions, i, point);
  }
  const half = vec.scale(box.size(bounds), 0.5);
  return { shape: 'mesh', position, rotation: Quat.IDENTITY, half, mesh: { positions, indices } };
}

function pieceOf(drawn: Drawn): Piece {
  const { geometry } = drawn;
  const { position, rotation, scale, shear } = mat.decompose(drawn.matrix);
  const [x, y, z] = scale.map(Math.abs);
  const alike = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 * a;
  if (vec.length(shear) > 1e-6) return meshPiece(drawn);
  if (geometry.kind === 'mesh') {
    if (geometry.positions === UNIT_CUBE.positions)
      return { shape: 'box', position, rotation, half: [x / 2, y / 2, z / 2] };
    if (geometry.positions !== UNIT_SQUARE.positions) return meshPiece(drawn);
    const depth = (SLAB * Math.min(x, z)) / 2;
    const middle = vec.add(position, rotation.rotate([0, -depth, 0]));
    return { shape: 'box', position: middle, rotation, half: [x / 2, depth, z / 2] };
  }
  const { shape, tube = 0, steps } = geometry;
  const isRod = shape === 'cylinder' || shape === 'cone';
  if (steps || !alike(x, z) || !(isRod || alike(x, y))) return meshPiece(drawn);
  return { shape, position, rotation, half: [x, isRod ? y / 2 : shape === 'torus' ? tube * x : y, x] };
}

/** The pieces of a placed node that is scaled and sheared by `stretch`, and the box around them. */
export function piecesOf(placed: Placed, stretch: Mat4): { pieces: Piece[]; bounds: Bounds } {
  const drawn = surfacesOf(placed, { ...placed.spec.content, place: undefined }, stretch);
  return { pieces: drawn.map(pieceOf), bounds: boundsOf(drawn) };
}
