// A floor is there to stand things on, so the automatic camera frames only the part of it that they use.
import * as box from '../math/bounds.ts';
import { clamp } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Room } from './sheet.ts';

/** A floor up to this many times as wide as what it carries is a stand, and is shown whole. */
const WIDEST_STAND = 1.5;

function isLevel({ bounds, isPlane }: Room, up: Vec3): boolean {
  return isPlane === true && vec.dot(box.size(bounds), up) <= 1e-9 * box.diagonal(bounds);
}

/** The same rooms, with each wide floor cut down to what lies straight below the others. */
export function withFloorsCropped(rooms: readonly Room[], up: Vec3): readonly Room[] {
  const subject = rooms.reduce((all, room) => (isLevel(room, up) ? all : box.union(all, room.bounds)), box.EMPTY);
  const size = box.isEmpty(subject) ? 0 : box.diagonal(subject);
  if (size === 0) return rooms;
  return rooms.map((room) => {
    if (!isLevel(room, up) || box.diagonal(room.bounds) <= WIDEST_STAND * Math.SQRT2 * size) return room;
    const [min, max] = room.bounds;
    const onFloor = (point: Vec3): Vec3 => [0, 1, 2].map((k) => clamp(point[k], min[k], max[k])) as unknown as Vec3;
    return { bounds: [onFloor(subject[0]), onFloor(subject[1])] };
  });
}
