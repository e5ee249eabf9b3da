// What shading needs of a triangle, worked out once for each tile in which it is seen.
import { tileArena } from '../core/memory';
import {
  all4,
  allX,
  allY,
  allZ,
  first,
  greatest4,
  lesser,
  lowHalves,
  mad4,
  max4,
  mul4,
  sub4,
  total4,
} from '../core/simd';
import { rowTimes } from '../geometry/bin-meshes';
import { instanceMatrix, type Part } from '../geometry/placement';
import { SUBPIXEL_SHIFT, SUBPIXELS, storedPosition, type Vertex } from '../geometry/vertices';
import type { Mesh } from '../layout';
import { type Facet, screen } from '../tile/canvas';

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
  /** For a textured triangle: u and v, then their changes with s. */
  uv: v128;
  uvT: v128;
  /** The side, in pixels, of the largest square that may be shaded at its corners alone. */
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
function planeAt(part: Part, index: u32, weights: v128): v128 {
  const vertex = v128.load(part.vertices + (index << 4));
  if (part.weights) weights = v128.load64_zero(part.weights + (index << 3));
  return v128.shuffle<f64>(mul4(weights, v128.shuffle<f32>(vertex, vertex, 3, 3, 3, 3)), vertex, 0, 3);
}

/** Sets the planes, and returns the first corner's 1/W, negated if the triangle is clockwise on screen. @inline */
function setPlanes(out: Interpolants, part: Part, triple: usize): f32 {
  const a = changetype<Vertex>(part.vertices + (load<u32>(triple) << 4));
  const b = changetype<Vertex>(part.vertices + (load<u32>(triple, 4) << 4));
  const c = changetype<Vertex>(part.vertices + (load<u32>(triple, 8) << 4));
  const area = f32(i64(b.x - a.x) * (c.y - a.y) - i64(c.x - a.x) * (b.y - a.y));
  const scale = all4(SUBPIXELS / area);
  const atA = planeAt(part, load<u32>(triple), f32x4(0, 0, 0, 0));
  const toB = mul4(sub4(planeAt(part, load<u32>(triple, 4), f32x4(1, 0, 0, 0)), atA), scale);
  const toC = mul4(sub4(planeAt(part, load<u32>(triple, 8), f32x4(0, 1, 0, 0)), atA), scale);
  const perX = sub4(mul4(toB, all4(f32(c.y - a.y))), mul4(toC, all4(f32(b.y - a.y))));
  const perY = sub4(mul4(toC, all4(f32(b.x - a.x))), mul4(toB, all4(f32(c.x - a.x))));
  const left = f32((screen.left << SUBPIXEL_SHIFT) - a.x) * (1 / SUBPIXELS);
  const top = f32((screen.top << SUBPIXEL_SHIFT) - a.y) * (1 / SUBPIXELS);
  out.plane = mad4(perX, all4(left), mad4(perY, all4(top), atA));
  out.planeX = perX;
  out.planeY = perY;
  return copysign<f32>(a.inverseW, -area);
}

/** @inline */
function vectorAt(array: usize, triple: usize, corner: usize): v128 {
  return v128.load(array + load<u32>(triple + (corner << 2)) * 12);
}

/** Across a square, the normal may turn by this share of a highlight's width, and a colour change by this much. */
const MOST_TURN: f32 = 0.25;
const MOST_COLOR_CHANGE: f32 = 0.1;

/** @inline */
function largestSquare(facet: Facet, from: Interpolants, curvature: f32, inverseW: f32): f32 {
  const surface = facet.surface;
  if (surface.texture) return 0;
  // A small triangle says little about its neighbours, which the square would also cover.
  const rate = first(greatest4(lowHalves(f32x4.abs(from.planeX), f32x4.abs(from.planeY)))) / inverseW;
  if (rate > 0.5 && !facet.part.weights) return 0;
  let side: f32 = facet.part.weights ? 16 : 2 / rate;
  if (facet.part.mesh.colors) {
    const across = mad4(from.colorS, allX(from.planeX), mul4(from.colorT, allY(from.planeX)));
    const down = mad4(from.colorS, allX(from.planeY), mul4(from.colorT, allY(from.planeY)));
    side = lesser(side, (MOST_COLOR_CHANGE * inverseW) / first(greatest4(max4(f32x4.abs(across), f32x4.abs(down)))));
  }
  if (surface.unlit) return side;
  // The way to the eye turns too, by about the angle of a pixel.
  const roughness = lesser(surface.roughness + curvature, 0.7);
  return lesser(side, (MOST_TURN * roughness * roughness) / (curvature + 0.5 * facet.part.pass.depthRate));
}

export function interpolantsOf(facet: Facet): Interpolants {
  const part = facet.part;
  const mesh = part.mesh;
  const out = changetype<Interpolants>(tileArena.take(offsetof<Interpolants>()));
  facet.interpolants = changetype<usize>(out);
  const signedInverseW = setPlanes(out, part, part.indices + usize(facet.triangle) * 12);
  const triangle = usize(part.weights ? part.source : facet.triangle);
  const triple = mesh.indices + triangle * 12;
  const zero = all4(0);

  // Both sides are lit, so normals are turned to the side that is seen.
  if (!part.hasNormalMatrix) setNormalMatrix(part);
  const side = all4(copysign<f32>(1, signedInverseW));
  let curvature = zero;
  if (mesh.normals && !part.draw.flat) {
    const normal = vectorAt(mesh.normals, triple, 0);
    const normalS = mul4(toView(part, sub4(vectorAt(mesh.normals, triple, 1), normal)), side);
    const normalT = mul4(toView(part, sub4(vectorAt(mesh.normals, triple, 2), normal)), side);
    out.normal = mul4(toView(part, normal), side);
    out.normalS = normalS;
    out.normalT = normalT;
    const across = mad4(normalS, allX(out.planeX), mul4(normalT, allY(out.planeX)));
    const down = mad4(normalS, allX(out.planeY), mul4(normalT, allY(out.planeY)));
    if (!part.weights)
      curvature = f32x4.div(greatest4(max4(f32x4.abs(across), f32x4.abs(down))), all4(abs(signedInverseW)));
  } else {
    out.normal = mul4(toView(part, faceNormal(mesh, triple)), side);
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

  out.largestSquare = largestSquare(facet, out, first(curvature), abs(signedInverseW));

  if (mesh.uvs && facet.surface.texture) {
    const uv = v128.load64_zero(mesh.uvs + (load<u32>(triple) << 3));
    out.uv = lowHalves(uv, sub4(v128.load64_zero(mesh.uvs + (load<u32>(triple, 4) << 3)), uv));
    out.uvT = sub4(v128.load64_zero(mesh.uvs + (load<u32>(triple, 8) << 3)), uv);
  }
  return out;
}
