// A carried thing as balls that fill it, so that it collides with the workplace as a part of the body does.
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { BodyPart } from '../figure/parts.ts';
import type { Bubble, Cluster } from './bubbles.ts';
import { type Collision, PlacedCluster, workplaceCollisions } from './collisions.ts';
import { Obstacle } from './workplace.ts';

/** Points along each side of the bounds. The outermost are on them. */
const GRID = 7;
/** The radius of a ball that only marks the surface. */
const SPECK = 1e-6;

/** Each point of a grid that is inside gives the largest ball that fits there, and each other the nearest of the surface. */
function filled(geometry: Mesh | Solid, scale: Vec3): Cluster {
  const shape = new Obstacle('', '', geometry, mat.scaling(scale));
  const [[min, max], across] = [shape.bounds, box.diagonal(shape.bounds)];
  const bubbles = Array.from({ length: GRID ** 3 }, (_, i): Bubble | [] => {
    const along = (axis: number): number =>
      mix(min[axis], max[axis], (Math.floor(i / GRID ** axis) % GRID) / (GRID - 1));
    const centre: Vec3 = [along(0), along(1), along(2)];
    const press = shape.press(centre, across);
    if (!press) return [];
    return press.depth > across + SPECK
      ? { centre, radius: press.depth - across }
      : { centre: press.point, radius: SPECK };
  });
  return { centre: box.centre(shape.bounds), radius: across / 2 + SPECK, bubbles: bubbles.flat() };
}

const fillerOf = byIdentity((geometry: Mesh | Solid) => reuseLast((scale: Vec3) => filled(geometry, scale)));

/** Where the surfaces of a thing in a hand are in other things: the deepest for each pair of names. */
export function loadCollisions(hand: BodyPart, load: readonly Obstacle[], others: readonly Obstacle[]): Collision[] {
  const found = load.flatMap(({ name, geometry, matrix }) => {
    // Rounded, so that turning the thing does not fill it again.
    const [x, y, z] = [0, 1, 2].map((axis) => Math.fround(vec.length(mat.column(matrix, axis))) || 1);
    const rigid = mat.multiply(matrix, mat.scaling([1 / x, 1 / y, 1 / z]));
    const cluster = new PlacedCluster(hand, fillerOf(geometry)([x, y, z]), rigid);
    return workplaceCollisions(cluster, others).map((collision) => ({ ...collision, carrying: name }));
  });
  const byNames = found
    .sort((a, b) => a.depth - b.depth)
    .map((each) => [`${each.carrying}\n${each.with}`, each] as const);
  return [...new Map(byNames).values()];
}
