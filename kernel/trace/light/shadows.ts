// How much light gets from one place to another.
import { all4, lesser, mul4, saturate4, sub4 } from '../../core/simd';
import type { Ray } from '../bvh/ray';
import { findNearest, meetsAny } from '../bvh/search';
import { meetsAnyInShaft } from '../bvh/shafts';
import { runShader } from '../core/host';
import { blend, dot, fourth, largest, times } from '../core/vector';
import { ANSWER_PLANES, BATCH, BLOCKS, FILTERS, POINT_PLANES } from '../layout';
import { describe, loadPlanes, PLANE } from './planes';
import { flatAtEndOf, locate, type Point, passThrough } from './point';

const probe = changetype<Ray>(memory.data(offsetof<Ray>(), 16));
const crossing = changetype<Point>(memory.data(offsetof<Point>(), 16));
const planes = memory.data((POINT_PLANES + ANSWER_PLANES) * BATCH * 4, 16);

/** Light is not followed through more surfaces than this. */
const MOST_CROSSINGS: i32 = 64;

/** What the colour of some glass does to light at one of its surfaces, of which a solid has two. @inline */
export function tintOf(point: Point): v128 {
  return point.draw.isThin ? point.color : f32x4.sqrt(f32x4.pmax(all4(0), point.color));
}

/** Shadow rays go straight. So that glass still has a shadow, a lamp's light is dimmed where it would be bent most. */
function throughSurface(fromLamp: bool): v128 {
  const opacity = lesser(fourth(crossing.color) * crossing.draw.shadowOpacity, 1);
  const veiled = times(blend(all4(1), crossing.color, opacity), -opacity + 1);
  const clearness = crossing.draw.transmission * (-crossing.surface.metalness + 1);
  if (!(clearness > 0)) return crossing.surface.unlit ? all4(-opacity + 1) : veiled;
  const facing = abs(dot(crossing.normal, probe.direction));
  const kept: f32 = !fromLamp ? 1 : crossing.draw.isThin ? 0.92 : lesser(0.96, facing * 0.9 + 0.2);
  return blend(all4(1), times(tintOf(crossing), clearness * kept), opacity);
}

/** With no lights and no rays of its own, a shader cannot come back here. */
function throughShader(): v128 {
  const scene = probe.scene;
  const answers = planes + POINT_PLANES * PLANE;
  const width = scene.pixelY * (scene.perspective ? sqrt<f32>(dot(crossing.position, crossing.position)) : 1);
  describe(planes, probe, crossing, probe.far, width, 1);
  runShader(changetype<usize>(scene), crossing.draw.index, 0, 1, planes, answers);
  return sub4(all4(1), saturate4(times(loadPlanes(answers + 3 * PLANE), fourth(crossing.color))));
}

function throughFilters(distance: f32, fromLamp: bool): v128 {
  let share = all4(1);
  probe.mask = FILTERS;
  probe.far = distance;
  for (let count = 0; count < MOST_CROSSINGS && findNearest(probe); count++) {
    locate(crossing, probe, 0);
    share = mul4(share, crossing.draw.shaderSetsOpacity ? throughShader() : throughSurface(fromLamp));
    if (largest(share) < 1e-3) return all4(0);
    passThrough(probe, distance);
  }
  return share;
}

/** @inline */
function aimProbe(ray: Ray, place: v128, left: usize, direction: v128, distance: f32): void {
  probe.scene = ray.scene;
  probe.time = ray.time;
  probe.origin = place;
  probe.direction = direction;
  probe.near = 0;
  probe.left = left;
  probe.far = distance;
  probe.mask = BLOCKS;
}

/** The share of each primary that reaches a place from some way off, at a ray's time. `left` is as in a Ray. @inline */
export function transmittanceAt(
  ray: Ray,
  place: v128,
  left: usize,
  direction: v128,
  distance: f32,
  fromLamp: bool,
): v128 {
  aimProbe(ray, place, left, direction, distance);
  if (meetsAny(probe)) return all4(0);
  return ray.scene.masks & FILTERS ? throughFilters(distance, fromLamp) : all4(1);
}

/** The same, for the point that a ray has met. */
export function transmittance(ray: Ray, point: Point, direction: v128, distance: f32, fromLamp: bool): v128 {
  return transmittanceAt(ray, point.departure(direction), flatAtEndOf(ray), direction, distance, fromLamp);
}

/** The same, from a sun with no size. Points within about a `width` of this one are likely to be next. @inline */
export function sunlightAt(ray: Ray, point: Point, sun: usize, direction: v128, width: f32): v128 {
  aimProbe(ray, point.departure(direction), flatAtEndOf(ray), direction, Infinity);
  if (meetsAnyInShaft(probe, sun, width)) return all4(0);
  return ray.scene.masks & FILTERS ? throughFilters(Infinity, true) : all4(1);
}
