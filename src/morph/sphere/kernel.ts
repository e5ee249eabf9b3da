import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Surface } from '../surfaces/surface.ts';

/** In the cube's units: room around a centre that is ample, and the least that will do. */
const AMPLE = 0.25;
const LEAST = 0.02;
const STEPS = 120;

/** A point from which all of a closed surface is seen from behind, as near its middle as may be; if there is one. */
export function centreOfStar({ positions, indices }: Surface): Vec3 | undefined {
  const planes: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const a = vec.read(positions, indices[at]);
    const normal = vec.cross(
      vec.sub(vec.read(positions, indices[at + 1]), a),
      vec.sub(vec.read(positions, indices[at + 2]), a),
    );
    if (vec.length(normal) < 1e-12) continue;
    const unit = vec.normalize(normal);
    planes.push(unit[0], unit[1], unit[2], vec.dot(unit, a));
  }
  let [centre, best, most] = [vec.ZERO, vec.ZERO, -Infinity];
  // It backs away from the nearest plane, by ever smaller steps.
  for (let step = 0; step < STEPS && most < AMPLE; step++) {
    const [x, y, z] = centre;
    let [nearest, room] = [0, Infinity];
    for (let at = 0; at < planes.length; at += 4) {
      const distance = planes[at + 3] - planes[at] * x - planes[at + 1] * y - planes[at + 2] * z;
      if (distance >= room) continue;
      nearest = at;
      room = distance;
    }
    if (room > most) [best, most] = [centre, room];
    centre = vec.addScaled(centre, [planes[nearest], planes[nearest + 1], planes[nearest + 2]], -0.2 * 0.96 ** step);
  }
  return most >= LEAST ? best : undefined;
}
