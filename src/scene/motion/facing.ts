// Which way is up, for something that faces along a route.
import { facing } from '../../math/facing.ts';
import { axisAngle, Quat } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Route } from './route.ts';

const SAMPLES = 1024;
/** The cosine of the least angle to the vertical at which staying level still looks calm. */
const STEEPEST = 0.97;

/**
 * `facing` at each distance along a route. It stays level, unless the route ever goes nearly straight up or down,
 * where that would flip it. Then its up is carried along with the least twist, as in a loop of a roller coaster.
 */
export function facingAlong(route: Route, up: Vec3, isClosed: boolean): (distance: number) => Quat {
  const directions = Array.from({ length: SAMPLES + 1 }, (_, i) => route.directionAt((route.length * i) / SAMPLES));
  if (directions.every((direction) => Math.abs(vec.dot(direction, up)) < STEEPEST)) {
    return (distance) => facing(route.directionAt(distance), up);
  }
  const frames = [facing(directions[0], up)];
  for (let i = 0; i < SAMPLES; i++) frames.push(Quat.between(directions[i], directions[i + 1]).times(frames[i]));
  const mismatch = isClosed ? vec.dot(frames[0].times(frames[SAMPLES].inverse()).toRotationVector(), directions[0]) : 0;
  return (distance) => {
    const share = clamp(distance / route.length, 0, 1);
    const [i, direction] = [Math.floor(share * SAMPLES), route.directionAt(distance)];
    return axisAngle(direction, share * mismatch)
      .times(Quat.between(directions[i], direction))
      .times(frames[i]);
  };
}
