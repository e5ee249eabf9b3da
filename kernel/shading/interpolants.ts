// What shading needs of a triangle, worked out once for each tile in which it is seen.
import { tileArena } from '../core/memory';
import {
  all4,
  allW,
  allX,
  allY,
  allZ,
  first,
  float4,
  greatest4,
  lowHalves,
  mad4,
  max4,
  mul4,
  sub4,
  total4,
} from '../core/simd';
import { rowTimes } from '../geometry/bin-meshes';
import { handednessOf, instanceMatrix, type Part } from '../geometry/placement';
import { cornerOf } from '../geometry/survey';
import { SUBPIXEL_SHIFT, SUBPIXELS, storedPosition } from '../geometry/vertices';
import type { Mesh } from '../layout';
import { type Canvas, type Facet, screen } from '../tile/canvas';

/** An attribute is `first + second * s + third * t`, where s and t are the weights of the other two corners. */
@unmanaged
export class Interpolants {
  /** s/W, t/W, depth and 1/W are linear on screen: their values at the tile's corner, and their slopes. */
  plane: v128;
  planeX: v128;
  planeY: v128;
  normal: v128;
  normalS: v128;
  normalT: v128;
  /** Red, green, blue and curvature. */
  color: v128;
  colorS: v128;
  colorT: v128;
  /** With a texture: u and v, then their changes with s. With a shader: see `facetOf`. */
  uv: v128;
  uvT: v128;
  /** The W of its first corner. */
  w: f32;
  /** See `largestSquare`; negative until that is asked. */
  largestSquare: f32;
}

const XYZ_MASK = memory.data<i32>([-1, -1, -1, 0], 16);

/** @inline */
function xyz(v: v128): v128 {
  return v128.and(v, v128.load(XYZ_MASK));
}

/** @inline */
function cross(a: v128, b: v128): v128 {
  const turned = sub4(mul4(a, v128.shuffle<f32>(b, b, 1, 2, 0, 3)), mul4(b, v128.shuffle<f32>(a, a, 1, 2, 0, 3)));
  return v128.shuffle<f32>(turned, turned, 1, 2, 0, 3);
}

/** The image of an axis in view space, times `scale`. @inline */
function axisOf(part: Part, axis: usize, scale: f64): v128 {
  const matrix = part.draw.matrix;
  const vector = instanceMatrix(part.draw, part.instance) + axis * 24;
  return f32x4(
    f32(rowTimes(matrix, vector) * scale),
    f32(rowTimes(matrix + 8, vector) * scale),
    f32(rowTimes(matrix + 16, vector) * scale),
    0,
  );
}

/** 1 over the greatest magnitude among three vectors, in every lane. @inline */
function inverseSize(a: v128, b: v128, c: v128): v128 {
  return f32x4.div(all4(1), greatest4(max4(all4(1e-37), max4(f32x4.abs(a), max4(f32x4.abs(b), f32x4.abs(c))))));
}

/** Normals go by the cofactors. These follow the winding, through mirrors too, and exist even for a flattened shape. */
function setNormalMatrix(part: Part): void {
  let x = axisOf(part, 0, part.mesh.scale);
  let y = axisOf(part, 1, part.mesh.scale);
  let z = axisOf(part, 2, part.mesh.scale);
  const shrink = inverseSize(x, y, z);
  x = mul4(x, shrink);
  y = mul4(y, shrink);
  z = mul4(z, shrink);
  const yz = cross(y, z);
  const zx = cross(z, x);
  const xy = cross(x, y);
  const longest = max(total4(mul4(yz, yz)), max(total4(mul4(zx, zx)), total4(mul4(xy, xy))));
  const scale = all4(1 / sqrt(longest + 1e-37));
  part.normalX = mul4(yz, scale);
  part.normalY = mul4(zx, scale);
  part.normalZ = mul4(xy, scale);
  part.hasNormalMatrix = true;
}

/** @inline */
function toView(part: Part, normal: v128): v128 {
  return mad4(part.normalX, allX(normal), mad4(part.normalY, allY(normal), mul4(part.normalZ, allZ(normal))));
}

function faceNormal(mesh: Mesh, triple: usize): v128 {
  const origin = storedPosition(mesh, load<u32>(triple));
  const normal = cross(
    sub4(storedPosition(mesh, load<u32>(triple, 4)), origin),
    sub4(storedPosition(mesh, load<u32>(triple, 8)), origin),
  );
  return mul4(normal, inverseSize(normal, normal, normal));
}

/** A corner's s/W, t/W, depth and 1/W. @inline */
function planeAt(vertex: v128, weights: v128): v128 {
  return v128.shuffle<f64>(mul4(weights, allW(vertex)), vertex, 0, 3);
}

/** Sets the planes, and returns the area on screen, which is negative if the triangle is anticlockwise. @inline */
function setPlanes(out: Interpolants, part: Part, triple: usize): f32 {
  const a = v128.load(cornerOf(part.vertices, triple, 0));
  const b = v128.load(cornerOf(part.vertices, triple, 1));
  const c = v128.load(cornerOf(part.vertices, triple, 2));
  let atA = v128.shuffle<f64>(all4(0), a, 0, 3);
  let atB = v128.shuffle<f32>(b, all4(0), 3, 4, 2, 3);
  let atC = v128.shuffle<f32>(c, all4(0), 4, 3, 2, 3);
  if (part.weights) {
    atA = planeAt(a, v128.load64_zero(part.weights + (load<u32>(triple) << 3)));
    atB = planeAt(b, v128.load64_zero(part.weights + (load<u32>(triple, 4) << 3)));
    atC = planeAt(c, v128.load64_zero(part.weights + (load<u32>(triple, 8) << 3)));
  }
  const toB = i32x4.sub(b, a);
  const toC = i32x4.sub(c, a);
  const products = i64x2.extmul_low_i32x4_s(toB, v128.shuffle<i32>(toC, toC, 1, 0, 2, 3));
  const area = f32(i64x2.extract_lane(products, 0) - i64x2.extract_lane(products, 1));
  const scale = all4(SUBPIXELS / area);
  const riseB = sub4(atB, atA);
  const riseC = sub4(atC, atA);
  const perX = mul4(sub4(mul4(riseB, allY(float4(toC))), mul4(riseC, allY(float4(toB)))), scale);
  const perY = mul4(sub4(mul4(riseC, allX(float4(toB))), mul4(riseB, allX(float4(toC)))), scale);
  const corner = i32x4.shl(v128.load64_zero(changetype<usize>(screen) + offsetof<Canvas>('left')), SUBPIXEL_SHIFT);
  const toCorner = mul4(float4(i32x4.sub(corner, a)), all4(1 / SUBPIXELS));
  out.plane = mad4(perX, allX(toCorner), mad4(perY, allY(toCorner), atA));
  out.planeX = perX;
  out.planeY = perY;
  out.w = 1 / f32x4.extract_lane(a, 3);
  return area;
}

/** @inline */
function vectorAt(array: usize, triple: usize, corner: usize): v128 {
  return v128.load(array + load<u32>(triple + (corner << 2)) * 12);
}

/** For a shader: a triangle's normal on the side that is seen, then 1 if that is its outside, or else -1. */
function facetOf(part: Part, triple: usize, area: f32, side: v128): v128 {
  const seen = v128.xor(toView(part, faceNormal(part.mesh, triple)), v128.andnot(all4(-0.0), all4(area)));
  const handedness = handednessOf(part.draw.matrix) * handednessOf(instanceMatrix(part.draw, part.instance));
  return f32x4.replace_lane(seen, 3, first(v128.xor(all4(handedness), side)));
}

/** @inline */
function prepare(facet: Facet): void {
  const part = facet.part;
  const mesh = part.mesh;
  const out = changetype<Interpolants>(tileArena.take(offsetof<Interpolants>()));
  facet.interpolants = changetype<usize>(out);
  const area = setPlanes(out, part, part.indices + usize(facet.triangle) * 12);
  const triangle = usize(part.weights ? part.source : facet.triangle);
  const triple = mesh.indices + triangle * 12;
  const zero = all4(0);

  // Both sides are lit, so normals are turned to the side that is seen, by a sign bit.
  if (!part.hasNormalMatrix) setNormalMatrix(part);
  let side = v128.andnot(all4(-0.0), all4(area));
  let curvature = zero;
  if (mesh.normals && !part.draw.flat) {
    const normal = vectorAt(mesh.normals, triple, 0);
    // RenderMan's normals need not agree with the winding.
    const mayDiffer = (facet.surface.reflectance | facet.surface.program) !== 0;
    if (mayDiffer && total4(mul4(faceNormal(mesh, triple), xyz(normal))) < 0) side = f32x4.neg(side);
    const normalS = v128.xor(toView(part, sub4(vectorAt(mesh.normals, triple, 1), normal)), side);
    const normalT = v128.xor(toView(part, sub4(vectorAt(mesh.normals, triple, 2), normal)), side);
    out.normal = v128.xor(toView(part, normal), side);
    out.normalS = normalS;
    out.normalT = normalT;
    const across = mad4(normalS, allX(out.planeX), mul4(normalT, allY(out.planeX)));
    const down = mad4(normalS, allX(out.planeY), mul4(normalT, allY(out.planeY)));
    if (!part.weights) curvature = mul4(greatest4(max4(f32x4.abs(across), f32x4.abs(down))), all4(out.w));
  } else {
    out.normal = v128.xor(toView(part, faceNormal(mesh, triple)), side);
    out.normalS = zero;
    out.normalT = zero;
  }

  let color = part.color;
  out.colorS = zero;
  out.colorT = zero;
  if (mesh.colors) {
    const atFirst = vectorAt(mesh.colors, triple, 0);
    out.colorS = xyz(mul4(color, sub4(vectorAt(mesh.colors, triple, 1), atFirst)));
    out.colorT = xyz(mul4(color, sub4(vectorAt(mesh.colors, triple, 2), atFirst)));
    color = mul4(color, atFirst);
  } else if (mesh.faceColors) {
    color = mul4(color, v128.load(mesh.faceColors + triangle * 12));
  }
  out.color = f32x4.replace_lane(color, 3, first(curvature));

  out.largestSquare = -1;

  if (facet.surface.texture) {
    const uv = v128.load64_zero(mesh.uvs + (load<u32>(triple) << 3));
    out.uv = lowHalves(uv, sub4(v128.load64_zero(mesh.uvs + (load<u32>(triple, 4) << 3)), uv));
    out.uvT = sub4(v128.load64_zero(mesh.uvs + (load<u32>(triple, 8) << 3)), uv);
  } else if (facet.surface.program) {
    out.uv = facetOf(part, triple, area, side);
  }
}

/** Stands for the Interpolants of a facet that is waiting for them. */
const WAITING: usize = 1;
const MOST_WAITING: i32 = 256;
const waiting = memory.data((MOST_WAITING + 1) * 4, 16);
let waitingEnd = waiting;

/** Makes the Interpolants that have been asked for. Made in a row, the long sums of one overlap those of the next. */
export function prepareWaiting(): void {
  for (let at = waiting, end = waitingEnd; at < end; at += 4) prepare(load<Facet>(at));
  waitingEnd = waiting;
}

/** Sees that a facet has its Interpolants after the next `prepareWaiting`. @inline */
export function askForInterpolants(facet: Facet): void {
  const interpolants = facet.interpolants;
  const end = waitingEnd + (usize(interpolants === 0) << 2);
  store<Facet>(waitingEnd, facet);
  facet.interpolants = max(interpolants, WAITING);
  waitingEnd = end;
  if (end === waiting + MOST_WAITING * 4) prepareWaiting();
}

/** @inline */
export function interpolantsOf(facet: Facet): Interpolants {
  if (facet.interpolants <= WAITING) {
    askForInterpolants(facet);
    prepareWaiting();
  }
  return changetype<Interpolants>(facet.interpolants);
}
