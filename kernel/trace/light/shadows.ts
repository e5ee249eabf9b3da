// How much light gets from one place to another.
import { all4, lesser, mul4 } from '../../core/simd';
import type { Ray } from '../bvh/ray';
import { findNearest, meetsAny } from '../bvh/search';
import { blend, dot, fourth, largest, times } from '../core/vector';
import { BLOCKS, FILTERS } from '../layout';
import { flatAtEndOf, locate, type Point, passThrough } from './point';

const probe = changetype<Ray>(memory.data(offsetof<Ray>(), 16));
const crossing = changetype<Point>(memory.data(offsetof<Point>(), 16));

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

function throughFilters(distance: f32, fromLamp: bool): v128 {
  let share = all4(1);
  probe.mask = FILTERS;
  probe.far = distance;
  for (let count = 0; count < MOST_CROSSINGS && findNearest(probe); count++) {
    locate(crossing, probe, 0);
    share = mul4(share, throughSurface(fromLamp));
    if (largest(share) < 1e-3) return all4(0);
    passThrough(probe, distance);
  }
  return share;
}

/** The share of each primary that reaches a point of a ray from some way off. */
export function transmittance(ray: Ray, point: Point, direction: v128, distance: f32, fromLamp: bool): v128 {
  probe.scene = ray.scene;
  probe.time = ray.time;
  probe.origin = point.departure(direction);
  probe.direction = direction;
  probe.near = 0;
  probe.left = flatAtEndOf(ray);
  probe.far = distance;
  probe.mask = BLOCKS;
  if (meetsAny(probe)) return all4(0);
  return ray.scene.masks & FILTERS ? throughFilters(distance, fromLamp) : all4(1);
}
