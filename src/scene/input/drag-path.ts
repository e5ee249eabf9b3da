// The way along which a dragged point goes: in a plane, along a line or about an axis.
import { axisAngle } from '../../math/quat.ts';
import { TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { alongLine, angleAbout, onPlane } from './guides.ts';
import type { Ray } from './meet.ts';

/** Where a drag has got to. */
export interface Reach {
  readonly point: Vec3;
  /** The distance along its line, or the angle about its axis, since it began. */
  readonly amount: number;
}

export interface Path {
  /** Where a ray takes it from where it last was, if the ray says. */
  reach(ray: Ray, last: Reach): Reach | undefined;
  /** For a line or an axis, the point at an amount. */
  pointAt?(amount: number): Vec3;
}

export function inPlane(start: Vec3, normal: Vec3): Path {
  return {
    reach(ray): Reach | undefined {
      const point = onPlane(ray, start, normal);
      return point && { point, amount: 0 };
    },
  };
}

export function onLine(start: Vec3, way: Vec3): Path {
  const pointAt = (amount: number): Vec3 => vec.addScaled(start, way, amount);
  return {
    pointAt,
    reach(ray): Reach | undefined {
      const amount = alongLine(ray, start, way);
      return amount === undefined ? undefined : { point: pointAt(amount), amount };
    },
  };
}

/** Seen more nearly edge on than this, a circle is dragged along its tangent. */
const EDGE_ON = 0.2;

export function aboutAxis(start: Vec3, axis: Vec3, centre: Vec3, first: Ray): Path {
  const arm = vec.sub(start, centre);
  const pointAt = (amount: number): Vec3 => vec.add(centre, axisAngle(axis, amount).rotate(arm));
  const tangent = vec.cross(axis, arm);
  const turnOf = (ray: Ray, last: number): number | undefined => {
    if (Math.abs(vec.dot(first.direction, axis)) < EDGE_ON) {
      const distance = alongLine(ray, start, vec.normalize(tangent));
      return distance && distance / vec.length(tangent);
    }
    const point = onPlane(ray, start, axis);
    const angle = point && angleAbout(axis, arm, vec.sub(point, centre));
    // It counts whole turns.
    return angle === undefined ? undefined : angle + TAU * Math.round((last - angle) / TAU);
  };
  return {
    pointAt,
    reach(ray, last): Reach | undefined {
      const amount = turnOf(ray, last.amount);
      return Number.isFinite(amount) ? { point: pointAt(amount as number), amount: amount as number } : undefined;
    },
  };
}
