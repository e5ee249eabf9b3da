// Where a draw's copies stand. Matrices are multiplied in double precision, and only the product is rounded.
import { type Arena, frameArena } from '../core/memory';
import { add4, all4, allW, div4, lowHalves, mad4, min4, mul4, sub4 } from '../core/simd';
import type { Draw, Mesh, Pass, Scene } from '../layout';

const INSTANCE_BYTES: usize = 96;
/** A projective matrix is four columns of X, Y, Z and W, in doubles. */
export const COLUMN_BYTES: usize = 32;

const IDENTITY = memory.data<f64>([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], 16);

/** The matrix to clip space of the copy that `place` last saw. */
export const toClip = memory.data(128, 16);

/** A draw in a pass. */
@unmanaged
export class Placement {
  pass: Pass;
  draw: Draw;
  /** The pass's projection after the draw's matrix. */
  matrix: usize;
  /** The sign of that matrix's determinant. */
  handedness: f32;
}

/** One copy of a draw, on its way to pixels. */
@unmanaged
export class Part {
  /** Linear red, green and blue, then the opacity. */
  color: v128;
  /** The images in view space of normals along the axes, once `hasNormalMatrix`. */
  normalX: v128;
  normalY: v128;
  normalZ: v128;
  hasNormalMatrix: bool;
  blended: bool;
  pass: Pass;
  draw: Draw;
  layer: i32;
  instance: i32;
  mesh: Mesh;
  /** Its Vertex records, and the triples of them that make triangles. */
  vertices: usize;
  indices: usize;
  /** The sign of the area on screen of the triangles that may be seen, or 0 for all. */
  facing: f32;
  /** For what clipping left of one triangle: that triangle, and two barycentric weights in it for each vertex. */
  source: i32;
  weights: usize;

  /** @inline */
  get opacity(): f32 {
    return f32x4.extract_lane(this.color, 3);
  }

  /** @inline */
  get isFlat(): bool {
    return this.mesh.halfX * this.mesh.halfY * this.mesh.halfZ === 0;
  }

  /** Whether both are the same copy, or what clipping left of it. @inline */
  isOneWith(other: Part): bool {
    return this.draw === other.draw && this.instance === other.instance;
  }
}

/** @inline */
export function instanceMatrix(draw: Draw, instance: i32): usize {
  return draw.instanceMatrices ? draw.instanceMatrices + usize(instance) * INSTANCE_BYTES : IDENTITY;
}

/** @inline */
export function opacityOf(draw: Draw, instance: i32): f32 {
  return draw.instanceOpacities ? draw.opacity * load<f32>(draw.instanceOpacities + (instance << 2)) : draw.opacity;
}

/** Two rows of a projective matrix times the three doubles at `vector`. @inline */
export function turned(rows: usize, vector: usize): v128 {
  const x = f64x2.mul(v128.load(rows), v128.load64_splat(vector));
  const y = f64x2.mul(v128.load(rows, COLUMN_BYTES), v128.load64_splat(vector, 8));
  return f64x2.add(f64x2.add(x, y), f64x2.mul(v128.load(rows, 2 * COLUMN_BYTES), v128.load64_splat(vector, 16)));
}

/** As `turned`, for a point. @inline */
export function moved(rows: usize, point: usize): v128 {
  return f64x2.add(turned(rows, point), v128.load(rows, 3 * COLUMN_BYTES));
}

/** @inline */
function multiply(product: usize, projective: usize, affine: usize): void {
  for (let half: usize = 0; half < COLUMN_BYTES; half += 16) {
    v128.store(product + half, turned(projective + half, affine));
    v128.store(product + half, turned(projective + half, affine + 24), COLUMN_BYTES);
    v128.store(product + half, turned(projective + half, affine + 48), 2 * COLUMN_BYTES);
    v128.store(product + half, moved(projective + half, affine + 72), 3 * COLUMN_BYTES);
  }
}

export function handednessOf(affine: usize): f32 {
  const x = load<f64>(affine, 32) * load<f64>(affine, 64) - load<f64>(affine, 40) * load<f64>(affine, 56);
  const y = load<f64>(affine, 40) * load<f64>(affine, 48) - load<f64>(affine, 24) * load<f64>(affine, 64);
  const z = load<f64>(affine, 24) * load<f64>(affine, 56) - load<f64>(affine, 32) * load<f64>(affine, 48);
  return load<f64>(affine) * x + load<f64>(affine, 8) * y + load<f64>(affine, 16) * z < 0 ? -1 : 1;
}

export function placementOf(pass: Pass, draw: Draw): Placement {
  const placement = changetype<Placement>(frameArena.take(offsetof<Placement>()));
  placement.pass = pass;
  placement.draw = draw;
  placement.matrix = frameArena.take(4 * COLUMN_BYTES);
  placement.handedness = handednessOf(draw.matrix);
  multiply(placement.matrix, pass.projection, draw.matrix);
  return placement;
}

/** Sets `toClip`. */
export function place(placement: Placement, instance: i32): void {
  multiply(toClip, placement.matrix, instanceMatrix(placement.draw, instance));
}

/** Sets `toClip` for a mesh's stored positions. */
export function placeMesh(placement: Placement, instance: i32, mesh: Mesh): void {
  place(placement, instance);
  const centre = changetype<usize>(mesh) + offsetof<Mesh>('centreX');
  v128.store(toClip, moved(toClip, centre), 3 * COLUMN_BYTES);
  v128.store(toClip + 16, moved(toClip + 16, centre), 3 * COLUMN_BYTES);
  const scale = f64x2.splat(mesh.scale);
  for (let at = toClip; at < toClip + 3 * COLUMN_BYTES; at += 16) v128.store(at, f64x2.mul(v128.load(at), scale));
}

/** A column of `toClip` in single precision. @inline */
export function clipColumn(index: usize): v128 {
  const at = toClip + index * COLUMN_BYTES;
  return lowHalves(f32x4.demote_f64x2_zero(v128.load(at)), f32x4.demote_f64x2_zero(v128.load(at, 16)));
}

/** Where a placed mesh lies: `middle ± reach` holds its pixels and depths, if it is wholly before the eye. */
@unmanaged
export class Extent {
  middle: v128;
  reach: v128;
  nearestW: f32;
  farthestW: f32;
}

export function measure(mesh: Mesh, extent: Extent): void {
  // Subtracting the centre's own projection leaves functions that are linear over the mesh and zero at its centre.
  const centre = clipColumn(3);
  const middle = f32x4.replace_lane(div4(centre, allW(centre)), 3, 0);
  const x = clipColumn(0);
  const y = clipColumn(1);
  const z = clipColumn(2);
  const alongX = f32x4.abs(sub4(x, mul4(middle, allW(x))));
  const alongY = f32x4.abs(sub4(y, mul4(middle, allW(y))));
  const alongZ = f32x4.abs(sub4(z, mul4(middle, allW(z))));
  const byBox = mad4(alongX, all4(mesh.halfX), mad4(alongY, all4(mesh.halfY), mul4(alongZ, all4(mesh.halfZ))));
  const squares = add4(mad4(alongX, alongX, all4(1e-36)), mad4(alongY, alongY, mul4(alongZ, alongZ)));
  const most = min4(byBox, mul4(f32x4.sqrt(squares), all4(mesh.radius)));
  const nearest = allW(sub4(centre, most));
  extent.middle = middle;
  extent.reach = div4(most, nearest);
  extent.nearestW = f32x4.extract_lane(nearest, 0);
  extent.farthestW = f32x4.extract_lane(add4(centre, most), 3);
}

export function partOf(placement: Placement, instance: i32, arena: Arena): Part {
  const draw = placement.draw;
  const part = changetype<Part>(arena.take(offsetof<Part>()));
  let color = f32x4(draw.red, draw.green, draw.blue, 0);
  if (draw.instanceColors) color = mul4(color, v128.load(draw.instanceColors + usize(instance) * 12));
  part.color = f32x4.replace_lane(color, 3, min(opacityOf(draw, instance), 1));
  part.hasNormalMatrix = false;
  part.blended = true;
  part.pass = placement.pass;
  part.draw = draw;
  part.layer = draw.layer;
  part.instance = instance;
  part.facing = 0;
  part.weights = 0;
  return part;
}

/** @inline */
export function sceneOf(pass: Pass): Scene {
  return changetype<Scene>(pass.scene);
}

/** What moving towards the eye by the width of a pixel adds to a depth. @inline */
export function pixelDepth(pass: Pass, depth: f32): f32 {
  return abs(depth) * pass.depthRate + pass.depthStep;
}
