// Where a posed body is inside its workplace, or inside itself.
import { checkBoolean, checkNonNegative, checkOptions } from '../../math/check.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { BODY_PARTS, type BodyPart, JOINT_OF } from '../figure/parts.ts';
import type { Body } from '../skeleton/body.ts';
import { type Pose, type Placed as Posed, place } from '../skeleton/pose.ts';
import { type Bubble, type Cluster, clustersOf } from './bubbles.ts';
import { distanceToBox } from './triangles.ts';
import type { Obstacle, Workplace } from './workplace.ts';

/** One part of a body in one other thing. */
export interface Collision {
  readonly part: BodyPart;
  /** The name of a part of the workplace, or another part of the body. */
  readonly with: string;
  /** Where it is not the hand that collides but a thing in it, the name of that thing. */
  readonly carrying?: string;
  /** In metres. */
  readonly depth: number;
  /** Where it is deepest. */
  readonly point: Vec3;
}

/** What counts as a collision. */
export interface CollisionOptions {
  /** Whether the body can collide with itself: true unless given. */
  readonly self?: boolean;
  /** Flesh gives, so anything shallower is only touching: 0.01 m unless given. */
  readonly tolerance?: number;
}

export const TOLERANCE = 0.01;

/** One part's balls in the world. The small ones are placed when first needed. */
export class PlacedCluster implements Bubble {
  readonly part: BodyPart;
  readonly centre: Vec3;
  readonly radius: number;
  readonly #place: () => Bubble[];
  #bubbles: Bubble[] | undefined;

  constructor(part: BodyPart, { centre, radius, bubbles }: Cluster, matrix: Mat4, bend = (point: Vec3): Vec3 => point) {
    const scale = mat.largestScale(matrix);
    this.part = part;
    this.centre = mat.transformPoint(matrix, centre);
    this.radius = scale * radius;
    this.#place = () =>
      bubbles.map((own) => ({ centre: mat.transformPoint(matrix, bend(own.centre)), radius: scale * own.radius }));
  }

  get bubbles(): readonly Bubble[] {
    this.#bubbles ??= this.#place();
    return this.#bubbles;
  }
}

export function placeClusters(body: Body, { points, frames }: Posed, toWorld: Mat4 = mat.IDENTITY): PlacedCluster[] {
  const clusters = clustersOf(body);
  return BODY_PARTS.map((part) => {
    const joint = JOINT_OF[part];
    const matrix = mat.multiply(toWorld, mat.withOrigin(mat.rotation(frames[joint]), points[joint]));
    if (!part.endsWith('Foot')) return new PlacedCluster(part, clusters[part], matrix);
    const [ball, toes] = [
      body.offsets.leftToe,
      frames[joint].inverse().times(frames[part === 'leftFoot' ? 'leftToe' : 'rightToe']),
    ];
    const bend = (point: Vec3): Vec3 => (point[2] > ball[2] ? vec.add(ball, toes.rotate(vec.sub(point, ball))) : point);
    return new PlacedCluster(part, clusters[part], matrix, bend);
  });
}

/** The deepest overlap of two parts, whose balls may each be squeezed by `give`. */
export function overlapOf(a: PlacedCluster, b: PlacedCluster, name: string, give = 0): Collision | undefined {
  if (vec.distance(a.centre, b.centre) >= a.radius + b.radius) return undefined;
  let deepest: Collision | undefined;
  for (const own of a.bubbles) {
    if (vec.distance(own.centre, b.centre) >= own.radius + b.radius) continue;
    for (const other of b.bubbles) {
      const depth = own.radius + other.radius - vec.distance(own.centre, other.centre) - 2 * give;
      if (depth <= (deepest?.depth ?? 0)) continue;
      const point = vec.mix(own.centre, other.centre, own.radius / (own.radius + other.radius));
      deepest = { part: a.part, with: name, depth, point };
    }
  }
  return deepest;
}

/** Parts that are joined, or that press on each other in any pose, cannot collide. */
function canCollide(a: BodyPart, b: BodyPart): boolean {
  const [[, side, own], [, otherSide, other]] = [a, b].map((part) => /^(left|right|)(.*)$/.exec(part) as string[]);
  const isArm = (name: string): boolean => ['UpperArm', 'Forearm', 'Hand'].includes(name);
  if (!side || (side === otherSide && isArm(own) === isArm(other))) return false;
  if (own === 'UpperArm') return Boolean(otherSide) || other === 'head';
  if (own === 'Thigh') return otherSide ? other !== 'Thigh' : other === 'head' || other === 'chest';
  return true;
}

/** Indices of parts. An arm comes first in its pair, as what most likely moved. */
const PAIRS = BODY_PARTS.flatMap((a, i) =>
  BODY_PARTS.flatMap((b, j) => (canCollide(a, b) && (i < j || !canCollide(b, a)) ? [[i, j]] : [])),
);

export function selfCollisions(body: Body, clusters: readonly PlacedCluster[]): Collision[] {
  const give = body.suit?.thickness ?? 0;
  return PAIRS.flatMap(([i, j]) => overlapOf(clusters[i], clusters[j], clusters[j].part, give) ?? []);
}

/** Where a part is deepest in each named thing. */
export function workplaceCollisions(cluster: PlacedCluster, obstacles: readonly Obstacle[]): Collision[] {
  const deepest = new Map<string, Collision>();
  for (const obstacle of obstacles) {
    if (distanceToBox(obstacle.bounds, cluster.centre) >= cluster.radius) continue;
    for (const { centre, radius } of cluster.bubbles) {
      const press = obstacle.press(centre, radius);
      if (press && press.depth > (deepest.get(obstacle.name)?.depth ?? 0))
        deepest.set(obstacle.name, { part: cluster.part, with: obstacle.name, ...press });
    }
  }
  return [...deepest.values()];
}

/** Those that are deeper than `tolerance`, deepest first. */
export function deeperThan(tolerance: number, collisions: readonly Collision[]): Collision[] {
  return collisions.filter(({ depth }) => depth > tolerance).sort((a, b) => b.depth - a.depth);
}

/** The collisions of a body in one pose, deepest first. */
export function collisionsOf(
  body: Body,
  pose: Pose,
  workplace?: Workplace,
  options: CollisionOptions = {},
): Collision[] {
  const { self = true, tolerance = TOLERANCE } = checkOptions('collisionsOf', options, ['self', 'tolerance']);
  const clusters = placeClusters(body, place(body, pose));
  return deeperThan(checkNonNegative('collisionsOf: tolerance', tolerance), [
    ...clusters.flatMap((cluster) => workplaceCollisions(cluster, workplace?.obstacles ?? [])),
    ...(checkBoolean('collisionsOf: self', self) ? selfCollisions(body, clusters) : []),
  ]);
}
