// Sorts the copies of a mesh into tiles. A large copy is projected now, and its triangles binned. A small one is
// binned whole and projected in each tile that it touches, unless it is hidden there: so a million cost no memory.
import { meshAtLevel } from '../core/host';
import { type Arena, frameArena } from '../core/memory';
import { add4, all4, lowHalves, mad4, round4, sub4 } from '../core/simd';
import { DRAW_SOLID, type Draw, IN_SHADOW, IN_TINT, type Mesh, type Pass, SOLID_LEVELS, type Surface } from '../layout';
import { binTriangles } from './bin-triangles';
import { binRecord, isEmptyBox, pixelsOf, RunKind, TILE_SHIFT } from './bins';
import { GUARD, LEAST_W } from './clip';
import {
  type Extent,
  handednessOf,
  instanceMatrix,
  measure,
  opacityOf,
  type Part,
  type Placement,
  partOf,
  placeMesh,
  sceneOf,
} from './placement';
import { projectCarefully, projectQuickly } from './vertices';

/** Once a pass has spent this many bytes on large copies, those of every size wait for their tiles. */
const FRUGAL_BYTES: f32 = 128e6;
const MOST_TILES_OF_SMALL = 4;
/** With fewer draws than this, a lone copy is not likely to be hidden, and it is cheaper to project it just once. */
const CROWD = 64;

/** A small copy of a mesh. */
@unmanaged
export class Instance {
  /** Its first and last pixels, as 16-bit integers. */
  box: u64;
  /** Its nearest. */
  depth: f32;
  number: i32;
  mesh: Mesh;
  placement: Placement;
}

const small = changetype<Instance>(memory.data(offsetof<Instance>(), 16));
const extent = changetype<Extent>(memory.data(offsetof<Extent>(), 16));

/** One coordinate of an affine matrix times the three doubles at `vector`, leaving out the translation. @inline */
export function rowTimes(row: usize, vector: usize): f64 {
  return (
    load<f64>(row) * load<f64>(vector) +
    load<f64>(row, 24) * load<f64>(vector, 8) +
    load<f64>(row, 48) * load<f64>(vector, 16)
  );
}

/** @inline */
function squaredLengthInView(draw: Draw, vector: usize): f64 {
  const x = rowTimes(draw.matrix, vector);
  const y = rowTimes(draw.matrix + 8, vector);
  const z = rowTimes(draw.matrix + 16, vector);
  return x * x + y * y + z * z;
}

/** The level for a solid's size as the camera sees it, so that its shadow is cast by the very same mesh. */
function levelOf(pass: Pass, draw: Draw, instance: i32): i32 {
  const scene = sceneOf(pass);
  const matrix = instanceMatrix(draw, instance);
  let squaredPixels = max(squaredLengthInView(draw, matrix), squaredLengthInView(draw, matrix + 48));
  squaredPixels *= f64(scene.focal) * scene.focal;
  if (scene.perspective) {
    // The nearest point of its axis counts, as a long cylinder can come much closer than its centre.
    const x = rowTimes(draw.matrix, matrix + 72) + load<f64>(draw.matrix, 72);
    const y = rowTimes(draw.matrix + 8, matrix + 72) + load<f64>(draw.matrix, 80);
    const z = rowTimes(draw.matrix + 16, matrix + 72) + load<f64>(draw.matrix, 88);
    const distance = max(0, sqrt(x * x + y * y + z * z) - 0.5 * sqrt(squaredLengthInView(draw, matrix + 24)));
    squaredPixels /= distance * distance;
  }
  const exponent = i32((reinterpret<u64>(squaredPixels) >> 52) & 0x7ff) - 1023;
  return max(0, min(exponent + 1, SOLID_LEVELS - 1));
}

function meshOfSolid(draw: Draw, level: i32): Mesh {
  const slot = draw.shape + (level << 2);
  if (!load<usize>(slot)) store<usize>(slot, meshAtLevel(draw.shape, level));
  return changetype<Mesh>(load<usize>(slot));
}

/** @inline */
function blends(placement: Placement, instance: i32): bool {
  if (placement.pass.selects >= IN_SHADOW) return placement.pass.selects === IN_TINT;
  return opacityOf(placement.draw, instance) < 1 || changetype<Surface>(placement.draw.surface).seeThrough;
}

/** A Part with no vertices yet. `seenFromOutside` lets a closed mesh drop the faces that are turned away. */
export function meshPart(placement: Placement, instance: i32, mesh: Mesh, seenFromOutside: bool, arena: Arena): Part {
  const part = partOf(placement, instance, arena);
  part.mesh = mesh;
  part.indices = mesh.indices;
  part.blended = blends(placement, instance);
  const isShadow = (placement.pass.selects & (IN_SHADOW | IN_TINT)) !== 0;
  if ((mesh.closed && seenFromOutside && !part.blended) || (placement.draw.oneSided && !isShadow)) {
    // Y runs down the screen, so what is anticlockwise in the world has a negative area.
    part.facing = -placement.handedness * handednessOf(instanceMatrix(placement.draw, instance));
  }
  return part;
}

function binCarefully(placement: Placement, instance: i32, mesh: Mesh, seenFromOutside: bool): void {
  const mark = frameArena.cursor;
  const vertices = projectCarefully(placement.pass, mesh, frameArena);
  if (!vertices) {
    frameArena.rewind(mark);
    return;
  }
  const part = meshPart(placement, instance, mesh, seenFromOutside, frameArena);
  part.vertices = vertices;
  binTriangles(part, mesh.triangleCount);
}

/** @inline */
function isWithinGuardBand(pass: Pass, box: v128): bool {
  const least = f32x4(f32(pass.left - GUARD), f32(pass.viewTop - GUARD), -Infinity, -Infinity);
  const most = f32x4(Infinity, Infinity, f32(pass.right + GUARD), f32(pass.viewBottom + GUARD));
  return i32x4.all_true(v128.and(f32x4.ge(box, least), f32x4.le(box, most)));
}

/** Whether a box of floats is small, wherever the band may cut it. @inline */
function isSmall(box: v128): bool {
  const tiles = i32x4.shr_s(round4(f32x4.floor(box)), TILE_SHIFT);
  const across = i32x4.extract_lane(tiles, 2) - i32x4.extract_lane(tiles, 0) + 1;
  return across * (i32x4.extract_lane(tiles, 3) - i32x4.extract_lane(tiles, 1) + 1) <= MOST_TILES_OF_SMALL;
}

/** Whether the mesh that was last measured reaches past a near or far plane. @inline */
function isCut(pass: Pass): bool {
  const middle = f32x4.extract_lane(extent.middle, 2);
  const reach = f32x4.extract_lane(extent.reach, 2);
  if (!pass.clips) return false;
  // In perspective, W itself gives the tighter bound.
  if (pass.depthRate > 0) return pass.nearest * extent.nearestW <= 1 || pass.farthest * extent.farthestW >= 1;
  return middle + reach >= pass.nearest || middle - reach <= pass.farthest;
}

export function binMesh(placement: Placement, instance: i32): void {
  const pass = placement.pass;
  const draw = placement.draw;
  const mesh =
    draw.kind === DRAW_SOLID ? meshOfSolid(draw, levelOf(pass, draw, instance)) : changetype<Mesh>(draw.shape);
  placeMesh(placement, instance, mesh);
  measure(mesh, extent);
  if (extent.farthestW <= 0) return;
  if (!(extent.nearestW > max(f32(LEAST_W), extent.farthestW * 1e-5)) || isCut(pass)) {
    binCarefully(placement, instance, mesh, false);
    return;
  }

  // With room for rounding and for snapping.
  const reach = mad4(extent.reach, all4(1.00001), all4(0.05));
  const box = lowHalves(sub4(extent.middle, reach), add4(extent.middle, reach));
  const isWithin = isWithinGuardBand(pass, box);
  const isInCrowd = draw.instanceCount > 1 || sceneOf(pass).drawCount >= CROWD;
  const waits = isWithin && ((isInCrowd && isSmall(box)) || pass.spent > FRUGAL_BYTES);
  // Counted whether or not it is in the band, so that every band draws it the same way.
  if (isWithin && !waits) pass.spent += f32(mesh.vertexCount) * 16 + f32(mesh.triangleCount) * 4;
  const pixels = pixelsOf(pass, box);
  if (isEmptyBox(pixels)) return;
  if (waits) {
    small.box = i64x2.extract_lane(i16x8.narrow_i32x4_s(pixels, pixels), 0);
    small.depth = f32x4.extract_lane(add4(extent.middle, extent.reach), 2);
    small.number = instance;
    small.mesh = mesh;
    small.placement = placement;
    binRecord(
      pass,
      pixels,
      blends(placement, instance),
      changetype<usize>(pass),
      RunKind.Instances,
      changetype<usize>(small),
    );
  } else if (isWithin) {
    const part = meshPart(placement, instance, mesh, true, frameArena);
    part.vertices = projectQuickly(mesh, frameArena);
    binTriangles(part, mesh.triangleCount);
  } else {
    binCarefully(placement, instance, mesh, true);
  }
}
