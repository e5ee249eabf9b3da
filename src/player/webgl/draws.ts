// The rasteriser's pieces, as WebGL draws.
import { boundsOfCopies, localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Geometry, Instances, Mesh, Solid } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { tints } from '../../render/raster/casters.ts';
import { isSurface, type Linked, type Piece, type Shape } from '../../render/raster/pieces.ts';
import { meshFor } from '../../render/raster/solids.ts';
import { sheernessOf } from '../../render/raster/surfaces.ts';
import type { ViewSpace } from '../../render/raster/view-space.ts';
import type { Image, Light } from '../../scene/frame.ts';
import { projected } from './lens.ts';
import { MOST_DASHES } from './mark-shader.ts';
import { type MarkShape, Marks } from './marks.ts';
import type { Draw } from './programs.ts';
import type { Store } from './store.ts';
import { meshOfContours, Triangles } from './triangles.ts';
import { materialUniforms } from './uniforms.ts';

/** What holds for all the pieces of a view. */
export interface Setting {
  readonly store: Store;
  readonly space: ViewSpace;
  readonly lights: readonly Light[];
  readonly lens: Mat4;
  /** Pixels drawn for each of the Frame's. */
  readonly scale: number;
  readonly counts: {
    readonly LIGHTS: number;
    readonly SHEETS: number;
    readonly TINTS: boolean;
    readonly SURROUNDINGS: boolean;
  };
  /** How many pieces have so far needed buffers of their own for each mesh. */
  readonly users: Map<Mesh, number>;
}

/** A piece in view space. */
export interface Placed {
  readonly piece: Piece;
  readonly toView: Mat4;
  /** Around all its copies, in its own coordinates. */
  readonly local: Bounds;
  /** How many pixels it is lifted towards the eye. */
  readonly lift: number;
}

/** What hides things behind it, which is drawn first, and what does not. */
export interface Draws {
  readonly opaque?: Draw;
  readonly seeThrough?: Draw;
}

/** Beyond these, what is see-through is not put in order, and lines are drawn in one pass. */
const MOST_SORTED_TRIANGLES = 200_000;
const MOST_MARKS_TWICE = 100_000;
/** The copies of a solid share this many triangles or so. */
const SOLIDS_BUDGET = 6_000_000;
const NEARLY_OPAQUE = 0.98;

const hasHoles = byIdentity(({ pixels }: Image) => pixels.some((value, at) => at % 4 === 3 && value < 255));
const boundsOfShape = byIdentity(
  (shape: Shape): Bounds => ('links' in shape ? box.ofPoints(shape.positions) : localBounds(shape as Geometry)),
);

/** Around all of a piece's copies, in its own coordinates. */
export function boundsOfPiece({ shape, instances }: Piece): Bounds {
  return instances ? boundsOfCopies(boundsOfShape(shape), instances) : boundsOfShape(shape);
}

/** One mesh serves all the copies of a solid, so it is made for the largest of a sample of them. */
function meshOfCopies(solid: Solid, instances: Instances, toView: Mat4, { focal, perspective }: ViewSpace): Mesh {
  let pixels = 1;
  for (let index = 0; index < instances.count; index += Math.ceil(instances.count / 64)) {
    const matrix = mat.multiply(toView, matrixOfInstance(instances, index));
    const radius = Math.max(vec.length(mat.column(matrix, 0)), vec.length(mat.column(matrix, 2)));
    pixels = Math.max(pixels, (focal * radius) / (perspective ? Math.max(Math.abs(matrix[14]), 0.1) : 1) || 0);
  }
  return meshFor(solid, Math.min(pixels, SOLIDS_BUDGET / instances.count / 25));
}

function meshOf({ piece: { shape, instances }, toView }: Placed, space: ViewSpace): Mesh {
  if (shape.kind === 'solid') return meshOfCopies(shape, instances as Instances, toView, space);
  return shape.kind === 'mesh' ? shape : meshOfContours(shape as Linked);
}

/** What a point's own coordinates are multiplied by to give its Z in view space. */
const toEyeOf = (matrix: Mat4): Vec3 => [matrix[2], matrix[6], matrix[10]];

function surfaceDraws(placed: Placed, { store, space, lights, counts, users }: Setting): Draws {
  const { shape, material, instances, flat } = placed.piece;
  const mesh = meshOf(placed, space);
  if (mesh.indices.length === 0) return {};
  const texture = mesh.uvs && material.texture;
  const isFaint = tints(placed.piece) || material.shadowOnly;
  const { opacity, clearness } = isSurface(shape) ? sheernessOf(material) : { ...material, clearness: 0 };
  const isSeeThrough = isFaint || (texture !== undefined && hasHoles(texture));
  const isSorted = isSeeThrough && isSurface(shape) && mesh.indices.length <= 3 * MOST_SORTED_TRIANGLES;
  const user = instances || isSorted ? (users.get(mesh) ?? 0) + 1 : 0;
  if (user > 0) users.set(mesh, user);
  const room = instances ? 2 ** Math.ceil(Math.log2(instances.count)) : 0;
  const triangles = store.get(mesh, `${user} ${room}`, () => new Triangles(mesh, room));
  if (instances) triangles.place(instances, isSeeThrough ? toEyeOf(placed.toView) : undefined);
  if (isSorted)
    triangles.sortTowards(
      toEyeOf(instances ? mat.multiply(placed.toView, matrixOfInstance(instances, 0)) : placed.toView),
    );
  const { centre, scale, origin } = triangles;
  const first = instances ? mat.translation(origin) : mat.withOrigin(mat.scaling([scale, scale, scale]), centre);
  const draw: Draw = {
    shader: 'surface',
    geometry: triangles.geometry,
    switches: {
      ...counts,
      NORMALS: mesh.normals !== undefined && !flat,
      COLORS: (mesh.colors ?? mesh.faceColors) !== undefined,
      TEXTURE: texture !== undefined,
      COPIES: instances !== undefined,
      UNLIT: (material.unlit && !material.shadowOnly) || !isSurface(shape),
      RENDERMAN: material.reflectance !== undefined,
      SHADOW_ONLY: material.shadowOnly,
      SEE_THROUGH: isSeeThrough || material.oneSided === true,
    },
    uniforms: {
      ...materialUniforms(material, lights, space),
      // Without copies, this is done here in double precision.
      unpacking: instances ? [...centre, scale] : [0, 0, 0, 1],
      toView: mat.multiply(placed.toView, first),
      lifting: [Number(space.perspective), 1 / space.focal, placed.lift + (isSurface(shape) || !placed.lift ? 0 : 0.1)],
      paint: [...material.color, opacity],
      glassShadow: [clearness, box.size(boundsOfShape(shape)).includes(0) ? 1 : 0.5],
      picture: texture ? store.textureOf(texture) : null,
    },
    writesDepth: !isFaint,
  };
  return isSeeThrough ? { seeThrough: draw } : { opaque: draw };
}

function markDraws({ piece, toView, local, lift }: Placed, { store, space, lens, scale }: Setting): Draws {
  const { material, instances } = piece;
  const shape = piece.shape as MarkShape;
  const pattern = shape.kind !== 'points' && material.dash?.some((length) => length > 0) ? material.dash : [];
  const dashes = (pattern.length % 2 ? [...pattern, ...pattern] : pattern)
    .slice(0, MOST_DASHES)
    .map((it) => it * scale);
  const marks = store.get(shape, dashes.length > 0 ? piece : instances, () => new Marks(shape, instances, local));
  const matrix = mat.multiply(toView, marks.unpacking);
  const toPixels = [space.rect[2] / 2, space.rect[3] / 2, 1, 1];
  if (dashes.length > 0) marks.measure(projected(lens, matrix).map((value, at) => value * toPixels[at % 4]));
  const pass = (opacities: readonly number[], writesDepth: boolean): Draw => ({
    shader: 'mark',
    geometry: marks.geometry,
    switches: { DOTS: shape.kind === 'points', DASHES: dashes.length > 0 },
    uniforms: {
      toView: matrix,
      lifting: [Number(space.perspective), 1 / space.focal, lift],
      paint: [...material.color, material.opacity],
      width: material.width * scale,
      dashes: Array.from({ length: MOST_DASHES }, (_, i) => dashes[i] ?? 0),
      dashPeriod: dashes.reduce((sum, length) => sum + length, 0),
      opacities,
    },
    writesDepth,
  });
  if (material.opacity < NEARLY_OPAQUE) return { seeThrough: pass([0.002, 2], false) };
  if (marks.count > MOST_MARKS_TWICE) return { seeThrough: pass([0.002, 2], material.width * scale > 1.5) };
  // The soft edge must hide nothing, or a line would have a halo wherever another passed behind it.
  return { opaque: pass([NEARLY_OPAQUE, 2], true), seeThrough: pass([0.002, NEARLY_OPAQUE], false) };
}

/** How a piece is drawn. */
export function drawsOf(placed: Placed, setting: Setting): Draws {
  const { shape } = placed.piece;
  return isSurface(shape) || shape.kind === 'contours' ? surfaceDraws(placed, setting) : markDraws(placed, setting);
}
