// Follows a field from seeds, and spaces the lines evenly, after Jobard and Lefer.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { partInside } from '../clip.ts';
import type { Velocity } from './flow.ts';

export interface Course {
  readonly velocityAt: (place: Vec3) => Velocity;
  readonly region: Bounds;
  /** The distance between points. */
  readonly step: number;
  /** How many steps a line may take each way from its seed. */
  readonly mostSteps: number;
}

/** One step of the classical Runge-Kutta method; nothing at a sink, where the field turns right round. */
function stepFrom({ velocityAt }: Course, place: Vec3, step: number): Vec3 | undefined {
  const ahead = (direction: Vec3, by: number): Vec3 => velocityAt(vec.addScaled(place, direction, by)).direction;
  const a = velocityAt(place).direction;
  const b = ahead(a, step / 2);
  const c = ahead(b, step / 2);
  const d = ahead(c, step);
  if (vec.dot(a, d) <= 0 || vec.dot(a, b) <= 0) return undefined;
  return vec.addScaled(place, vec.addScaled(vec.add(a, d), vec.add(b, c), 2), step / 6);
}

function distanceToSegment(point: Vec3, a: Vec3, b: Vec3): number {
  const [along, from] = [vec.sub(b, a), vec.sub(point, a)];
  const share = vec.dot(from, along) / vec.dot(along, along);
  return share >= 0 && share <= 1 ? vec.distance(from, vec.scale(along, share)) : Infinity;
}

/** Whether a line may go on to a point, which is so many steps after its seed, or before it. */
type Gate = (point: Vec3, index: number) => boolean;

/** The points after a seed, with or against the field. A line that comes back to its seed ends with it. */
function halfFrom(course: Course, seed: Vec3, sign: number, admits: Gate): Vec3[] {
  const points: Vec3[] = [];
  for (let place = seed; points.length < course.mostSteps; place = points[points.length - 1]) {
    const next = stepFrom(course, place, sign * course.step);
    if (!next) break;
    const [, leaves] = partInside(place, next, course.region);
    if (leaves < 1) return leaves > 0 ? [...points, vec.mix(place, next, leaves)] : points;
    if (points.length > 2 && distanceToSegment(seed, place, next) < course.step / 10) return [...points, seed];
    if (!admits(next, sign * (points.length + 1))) break;
    points.push(next);
  }
  return points;
}

export interface Stream {
  readonly points: readonly Vec3[];
  /** Which of them is the seed. */
  readonly seed: number;
}

export function streamThrough(course: Course, seed: Vec3, admits: Gate = () => true): Stream {
  const after = halfFrom(course, seed, 1, admits);
  const before = after.at(-1) === seed ? [] : halfFrom(course, seed, -1, admits).reverse();
  return { points: [...before, seed, ...after], seed: before.length };
}

interface Footprint {
  readonly point: Vec3;
  readonly line: number;
  readonly index: number;
}

/** The points of lines in a plane, sorted into square cells. */
class Footprints {
  readonly #cells = new Map<number, Footprint[]>();
  readonly #origin: Vec3;
  readonly #side: number;

  constructor(origin: Vec3, side: number) {
    this.#origin = origin;
    this.#side = side;
  }

  #cellOf([x, y]: Vec3): number {
    return Math.floor((x - this.#origin[0]) / this.#side) + 4096 * Math.floor((y - this.#origin[1]) / this.#side);
  }

  add(footprint: Footprint): void {
    const cell = this.#cellOf(footprint.point);
    const others = this.#cells.get(cell);
    if (others) others.push(footprint);
    else this.#cells.set(cell, [footprint]);
  }

  /** Whether any that counts is within a distance, of at most a cell's side. */
  isNear(point: Vec3, distance: number, counts: (footprint: Footprint) => boolean): boolean {
    const middle = this.#cellOf(point);
    for (let i = 0; i < 9; i++) {
      for (const other of this.#cells.get(middle + (i % 3) - 1 + 4096 * (Math.floor(i / 3) - 1)) ?? []) {
        if (vec.distance(other.point, point) < distance && counts(other)) return true;
      }
    }
    return false;
  }
}

/** Lines that fill a plane about `spacing` apart. `spares` seed whatever the first line's offspring cannot reach. */
export function evenStreams(course: Course, spacing: number, spares: readonly Vec3[]): Stream[] {
  const footprints = new Footprints(course.region[0], spacing);
  const [streams, dropped]: [Stream[], Set<number>] = [[], new Set()];
  const ownReach = Math.ceil((1.5 * spacing) / course.step);
  let line = 0;
  const sow = (seed: Vec3): void => {
    const isLive = (other: Footprint): boolean => !dropped.has(other.line);
    const isInside = seed.every((part, axis) => part >= course.region[0][axis] && part <= course.region[1][axis]);
    if (!isInside || footprints.isNear(seed, 0.95 * spacing, isLive)) return;
    line++;
    const stream = streamThrough(course, seed, (point, index) => {
      // A line ignores its own last steps, and those at its seed, so that it can close.
      const isOwn = (other: Footprint): boolean =>
        other.line === line && Math.min(Math.abs(other.index - index), Math.abs(other.index)) <= ownReach;
      const isFree = !footprints.isNear(point, 0.45 * spacing, (other) => isLive(other) && !isOwn(other));
      if (isFree) footprints.add({ point, line, index });
      return isFree;
    });
    if (stream.points.length * course.step > 1.5 * spacing) streams.push(stream);
    else dropped.add(line);
  };
  let parent = 0;
  for (const spare of [box.centre(course.region), ...spares]) {
    for (sow(spare); parent < streams.length; parent++) {
      for (const point of streams[parent].points) {
        const aside = vec.cross(vec.Z, course.velocityAt(point).direction);
        for (const side of [spacing, -spacing]) sow(vec.addScaled(point, aside, side));
      }
    }
  }
  return streams;
}
