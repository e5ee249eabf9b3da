// What there is to know of the place where a ray has met a surface.
import { add4, all4, max4, min4, mul4, sub4 } from '../../core/simd';
import type { Surface } from '../../layout';
import type { Level } from '../../shading/mipmaps';
import { type Affine, mapAt } from '../bvh/instances';
import { CORNER_BYTES, ENDS, gatherPoint, TRIANGLES } from '../bvh/meshes';
import type { Ray } from '../bvh/ray';
import type { Tree } from '../bvh/tree';
import {
  along,
  blend,
  combine,
  cross,
  dot,
  dotAll,
  largest,
  loadTriple,
  normalize,
  project,
  times,
  withFourth,
} from '../core/vector';
import type { Draw } from '../layout';
import { lookUp } from './texture';

@unmanaged
export class Point {
  position: v128;
  /** Unit normals on the side that the ray came from: the triangle's own, and the smooth one. */
  facet: v128;
  normal: v128;
  /** From the triangle up to the curved surface that its normals stand for. */
  bulge: v128;
  /** With the opacity last. */
  color: v128;
  draw: Draw;
  surface: Surface;
  /** Rays that leave from this far off the surface are clear of it, whatever rounding has done. */
  slack: f32;
  /** The ray came from outside. */
  isFront: bool;

  /** Where a ray in a direction starts. @inline */
  departure(direction: v128): v128 {
    const isOutward = dot(direction, this.facet) > 0;
    return along(
      isOutward ? add4(this.position, this.bulge) : this.position,
      this.facet,
      isOutward ? this.slack : -this.slack,
    );
  }
}

const forward = changetype<Affine>(memory.data(64, 16));

/** @inline */
function cornerOf(ray: Ray, corner: usize): v128 {
  const at = ray.lane + corner * CORNER_BYTES;
  const deforms = changetype<Tree>(ray.instance.tree).deforms;
  return deforms ? blend(gatherPoint(at), gatherPoint(at + ENDS), ray.time) : gatherPoint(at);
}

/** A triple for one corner of the triangle whose indices are at an address. @inline */
function tripleAt(array: usize, corners: usize, corner: usize): v128 {
  return loadTriple(array + load<u32>(corners + corner * 4) * 12);
}

/** @inline */
function pairAt(array: usize, corners: usize, corner: usize): v128 {
  return v128.load64_zero(array + load<u32>(corners + corner * 4) * 8);
}

/** A mesh's normal in view space. The instance's size brings its square into range. @inline */
function unitNormal(ray: Ray, map: Affine, normal: v128): v128 {
  return normalize(times(project(map.x, map.y, map.z, normal), ray.instance.size));
}

/** How far a point must go along a corner's normal to be above that corner's tangent plane. @inline */
function rise(point: v128, corner: v128, normal: v128, side: v128): v128 {
  return mul4(mul4(min4(all4(0), mul4(dotAll(sub4(point, corner), normal), side)), side), f32x4.neg(normal));
}

/** `width` is the length in view space over which to average it. */
function applyTexture(point: Point, ray: Ray, corners: usize, area: f32, width: f32): void {
  const uvs = point.draw.uvs;
  const a = pairAt(uvs, corners, 0);
  const b = pairAt(uvs, corners, 1);
  const c = pairAt(uvs, corners, 2);
  const density = sqrt<f32>(largest(f32x4.abs(cross(sub4(b, a), sub4(c, a)))) / area);
  const texel = lookUp(changetype<Level>(point.surface.texture), combine(a, b, c, ray.weights), density * width);
  point.color = mul4(point.color, texel);
}

/** The triangle that was last met. One sample after another mostly meets the same. */
@unmanaged
class Triangle {
  a: v128;
  b: v128;
  c: v128;
  /** Its corners' normals, if it is curved. */
  atA: v128;
  atB: v128;
  atC: v128;
  /** In view space: its own normal, and the one to shade it by if it is not curved. */
  facet: v128;
  normal: v128;
  lane: usize;
  instance: usize;
  isCurved: bool;
}

const last = changetype<Triangle>(memory.data(offsetof<Triangle>(), 16));

export function forgetTriangle(): void {
  last.instance = 0;
}

/** On the side of a facet, or the facet's own if it is no normal at all. @inline */
function agreeing(smooth: v128, facet: v128): v128 {
  const agreement = dot(smooth, facet);
  return agreement > 0 ? smooth : agreement < 0 ? f32x4.neg(smooth) : facet;
}

function readTriangle(ray: Ray, map: Affine, corners: usize): void {
  const instance = ray.instance;
  const normals = instance.draw.normals;
  last.lane = ray.lane;
  last.instance = instance.motion || changetype<Tree>(instance.tree).deforms ? 0 : changetype<usize>(instance);
  last.a = cornerOf(ray, 0);
  last.b = cornerOf(ray, 1);
  last.c = cornerOf(ray, 2);
  last.facet = unitNormal(ray, map, cross(sub4(last.b, last.a), sub4(last.c, last.a)));
  last.normal = last.facet;
  last.isCurved = false;
  if (!normals) return;
  last.atA = tripleAt(normals, corners, 0);
  last.atB = tripleAt(normals, corners, 1);
  last.atC = tripleAt(normals, corners, 2);
  last.isCurved = v128.any_true(v128.or(f32x4.ne(last.atA, last.atB), f32x4.ne(last.atA, last.atC)));
  if (!last.isCurved) last.normal = agreeing(unitNormal(ray, map, last.atA), last.facet);
}

/** Shadows start from the curved surface, or else the facets would shade each other (Hanika, 2021). @inline */
function curve(point: Point, ray: Ray, map: Affine): void {
  const weights = ray.weights;
  const smooth = unitNormal(ray, map, combine(last.atA, last.atB, last.atC, weights));
  const facing = dot(last.facet, ray.direction);
  point.normal = agreeing(smooth, last.facet);
  const here = combine(last.a, last.b, last.c, weights);
  const side = all4(copysign<f32>(1, -dot(smooth, last.facet) * facing));
  const lift = combine(
    rise(here, last.a, last.atA, side),
    rise(here, last.b, last.atB, side),
    rise(here, last.c, last.atC, side),
    weights,
  );
  const stretch = map.turn(point.normal);
  const height = sqrt<f32>(dot(lift, lift) / dot(stretch, stretch));
  if (height < Infinity) point.bulge = times(point.normal, copysign<f32>(height, -facing));
}

/** @inline */
function locateOnTriangle(point: Point, ray: Ray, map: Affine, width: f32): void {
  const draw = point.draw;
  const triangle = load<u32>(ray.lane, TRIANGLES);
  const corners = draw.indices + triangle * 12;
  if (ray.lane !== last.lane || changetype<usize>(ray.instance) !== last.instance) readTriangle(ray, map, corners);
  point.facet = last.facet;
  point.normal = last.normal;
  if (last.isCurved) curve(point, ray, map);
  if (draw.colors) {
    const colors = draw.colors;
    const tint = combine(
      tripleAt(colors, corners, 0),
      tripleAt(colors, corners, 1),
      tripleAt(colors, corners, 2),
      ray.weights,
    );
    point.color = mul4(point.color, withFourth(tint, 1));
  } else if (draw.faceColors)
    point.color = mul4(point.color, withFourth(loadTriple(draw.faceColors + triangle * 12), 1));
  if (point.surface.texture && !draw.hasShader) {
    forward.invert(map.x, map.y, map.z);
    const normal = cross(forward.turn(sub4(last.b, last.a)), forward.turn(sub4(last.c, last.a)));
    applyTexture(point, ray, corners, sqrt<f32>(dot(normal, normal)), width);
  }
}

/** `width` is the length in view space over which a texture is averaged. */
export function locate(point: Point, ray: Ray, width: f32): void {
  const instance = ray.instance;
  const map = mapAt(instance, ray.time);
  point.draw = instance.draw;
  point.surface = changetype<Surface>(instance.draw.surface);
  point.color = instance.color;
  point.position = along(ray.origin, ray.direction, ray.far);
  point.bulge = all4(0);
  point.slack = (largest(f32x4.abs(point.position)) + ray.far) * 2e-6 + instance.size * 3e-7;
  if (instance.tree) locateOnTriangle(point, ray, map, width);
  else {
    point.facet = unitNormal(ray, map, ray.weights);
    point.normal = point.facet;
  }
  // What is not a number becomes 0, and paint gives back no more than it gets.
  point.color = min4(max4(all4(0), point.color), all4(point.surface.unlit || point.surface.reflectance ? 1e4 : 1));
  const facing = dot(point.facet, ray.direction);
  point.isFront = facing < 0;
  if (facing >= 0) {
    point.facet = f32x4.neg(point.facet);
    point.normal = f32x4.neg(point.normal);
  } else if (!(facing < 0)) {
    // A sliver too thin to have a normal.
    point.facet = f32x4.neg(ray.direction);
    point.normal = point.facet;
  }
}

/** For `Ray.left`, of a ray that starts where another has ended. @inline */
export function flatAtEndOf(ray: Ray): usize {
  return ray.instance.draw.isThin ? changetype<usize>(ray.instance) : 0;
}

/** Sends a ray on through what it has just met, as far as `far`. @inline */
export function passThrough(ray: Ray, far: f32): void {
  ray.near = ray.far * 1.000002;
  ray.far = far;
}
