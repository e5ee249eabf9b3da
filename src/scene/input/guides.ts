// From a pointer's ray to a point in the scene.
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Ray } from './meet.ts';

/** A ray that is flatter to a plane than this, or nearer to parallel with a line, says nothing of where on it. */
const GRAZING = 0.01;

/** Where a ray meets the plane through a point, if it does ahead of its origin. `normal` is a unit vector. */
export function onPlane({ origin, direction }: Ray, through: Vec3, normal: Vec3): Vec3 | undefined {
  const slope = vec.dot(direction, normal);
  const distance = vec.dot(vec.sub(through, origin), normal) / slope;
  if (Math.abs(slope) < GRAZING || distance < 0) return undefined;
  const offset = vec.sub(vec.addScaled(origin, direction, distance), through);
  return vec.add(through, vec.reject(offset, normal));
}

/** How far along the line through a point a ray passes nearest to it. `way` is a unit vector. */
export function alongLine({ origin, direction }: Ray, through: Vec3, way: Vec3): number | undefined {
  const across = vec.reject(way, direction);
  const square = vec.dot(across, across);
  return square < GRAZING ** 2 ? undefined : vec.dot(vec.sub(origin, through), across) / square;
}

/** The angle from one vector to another, about a unit axis. */
export function angleAbout(axis: Vec3, from: Vec3, to: Vec3): number {
  return Math.atan2(vec.dot(axis, vec.cross(from, to)), vec.dot(vec.reject(from, axis), vec.reject(to, axis)));
}
