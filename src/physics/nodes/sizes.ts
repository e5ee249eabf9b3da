// How large to draw what has no size of its own.
import { byIdentity } from '../../geometry/memo.ts';
import * as box from '../../math/bounds.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import type { World } from '../world/world.ts';

/** The radius of the heaviest mass point, for the scene's diagonal and for a typical link's length. */
const OF_SCENE = 0.028;
const OF_LINK = 0.17;
/** The radius in a scene that is a single point. */
const LONE_RADIUS = 0.1;
const MOST_MEASURED = 24;

interface Proportions {
  readonly heaviest: number;
  readonly points: number;
  readonly link: number;
}

const keyOf = byIdentity(({ id }: World) => `${id} proportions`);

function proportionsOf(world: World): Proportions {
  return world.timeline.score.fact(keyOf(world), () => {
    const { bodies, links } = world;
    const some = links.filter((_, i) => i % Math.ceil(links.length / MOST_MEASURED) === 0);
    const lengths = some.map((link) => {
      const state = world.stateAt(link.since);
      const { length = 0 } = link.values(link.since);
      return state && link.isPresent(link.since) ? Math.max(length, link.firstLength(state)) : 0;
    });
    const sorted = lengths.filter((length) => length > 0).sort((a, b) => a - b);
    const beads = bodies.filter(({ isBeaded }) => isBeaded);
    return {
      heaviest: beads.reduce((most, body) => Math.max(most, body.massAt(body.since) / body.count), 0),
      points: beads.reduce((sum, { count }) => sum + count, 0),
      link: sorted[sorted.length >> 1] ?? Infinity,
    };
  });
}

/** The radius of a mass point, in the world. Lighter ones are smaller, though never too small to see. */
export function beadRadius(pen: Pen, world: World | undefined, mass = Infinity): number {
  const { sceneSize } = pen;
  if (sceneSize === undefined) return LONE_RADIUS;
  if (!world) return OF_SCENE * sceneSize;
  const { heaviest, points, link } = proportionsOf(world);
  const largest = Math.min((OF_SCENE * sceneSize) / Math.max(1, points / 6) ** 0.3, OF_LINK * link);
  return largest * clamp(Math.cbrt(mass / heaviest || 1), 0.4, 1);
}

/** While the scene's size is being found, what follows that size counts only as the points that it is drawn at. */
export function isBeingSized(pen: Pen, ...points: vec.Vec3[]): boolean {
  if (pen.sceneSize !== undefined) return false;
  for (const point of points) pen.reserve(box.around(point, vec.ZERO));
  return true;
}
