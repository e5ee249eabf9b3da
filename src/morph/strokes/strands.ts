// Which places on some polylines correspond. A place is the number of a point, or a fraction of the way to the next.
import * as box from '../../math/bounds.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { isSame } from '../../time/reuse.ts';
import { alignLists, cheapest } from '../matching/assignment.ts';

/** A run of points with no gap, by their numbers, and their places within the box of their side. */
interface Strand {
  readonly numbers: readonly number[];
  readonly points: readonly Vec3[];
}

/** Two points, and how far it is from the first to the second. */
export type Place = readonly [from: number, to: number, share: number];
const GAP: Place = [0, 0, Number.NaN];

const MOST_STARTS = 48;
const SAMPLES = Array.from({ length: 17 }, (_, i) => i / 16);

function strandsOf(positions: ArrayLike<number>): Strand[] {
  const bounds = box.ofPoints(positions);
  const runs: number[][] = [[]];
  for (let i = 0; i < positions.length / 3; i++) {
    if (vec.read(positions, i).some(Number.isNaN)) runs.push([]);
    else runs[runs.length - 1].push(i);
  }
  const within = (i: number): Vec3 =>
    vec.scale(vec.sub(vec.read(positions, i), box.centre(bounds)), 1 / (box.diagonal(bounds) || 1));
  return runs.filter(({ length }) => length > 0).map((numbers) => ({ numbers, points: numbers.map(within) }));
}

/** How far along it each point is, from 0 to 1. */
function sharesOf({ points }: Strand): number[] {
  let length = 0;
  const ends = points.map((point, i) => (length += vec.distance(point, points[i - 1] ?? point)));
  return ends.map((end) => (length > 0 ? end / length : 0));
}

/** Indices into a strand, for rising shares of its length. */
function placesAlong(strand: Strand, wanted: readonly number[]): Place[] {
  const shares = sharesOf(strand);
  let i = 0;
  return wanted.map((share) => {
    while (i + 2 < shares.length && shares[i + 1] < share) i++;
    const next = Math.min(i + 1, shares.length - 1);
    return [i, next, shares[next] > shares[i] ? (share - shares[i]) / (shares[next] - shares[i]) : 0];
  });
}

const samplesOf = (strand: Strand): Vec3[] =>
  placesAlong(strand, SAMPLES).map(([a, b, share]) => vec.mix(strand.points[a], strand.points[b], share));
const travel = (as: readonly Vec3[], bs: readonly Vec3[]): number =>
  as.reduce((sum, a, i) => sum + vec.distance(a, bs[i]) ** 2, 0);

/** The strand run in the direction, and if it is a loop from the start, that lies nearest to another. */
function aligned(strand: Strand, guide: Strand): Strand {
  const { numbers, points } = strand;
  const last = points.length - 1;
  const starts = last > 2 && vec.distance(points[0], points[last]) < 1e-9 ? Math.min(last, MOST_STARTS) : 1;
  const ways = Array.from({ length: 2 * starts }, (_, way): Strand => {
    const start = Math.floor(((way >> 1) * last) / starts);
    const turned = <T>(all: readonly T[]): T[] => {
      const moved = start === 0 ? [...all] : [...all.slice(start, -1), ...all.slice(0, start + 1)];
      return way & 1 ? moved.reverse() : moved;
    };
    return { numbers: turned(numbers), points: turned(points) };
  });
  const goals = samplesOf(guide);
  return cheapest(ways, (way) => travel(samplesOf(way), goals)) ?? strand;
}

/** For each side, as many places as the others have. They include every corner of every side. */
export function matchStrands(lines: readonly ArrayLike<number>[]): Place[][] {
  const sides = lines.map(strandsOf);
  const layouts = sides.map((strands) => strands.map(({ numbers }) => numbers));
  // Lines with the same points, such as a graph whose data change, keep their numbers.
  if (layouts.every((layout) => isSame(layout, layouts[0])))
    return sides.map(() => layouts[0].flatMap((numbers) => [GAP, ...numbers.map((i): Place => [i, i, 0])]).slice(1));
  const middles = new Map(sides.flat().map((strand) => [strand, box.centre(box.ofPoints(strand.points.flat()))]));
  const rows = alignLists(sides, (a, b) => vec.distance(middles.get(a) as Vec3, middles.get(b) as Vec3) ** 2).map(
    (row) => {
      const strands = row.map((strand, side) => (side === 0 ? strand : aligned(strand, row[0])));
      const shares = [...new Set(strands.flatMap(sharesOf))].sort((a, b) => a - b);
      return strands.map((it) =>
        placesAlong(it, shares).map(([a, b, share]): Place => [it.numbers[a], it.numbers[b], share]),
      );
    },
  );
  return sides.map((_, side) => rows.flatMap((row) => [GAP, ...row[side]]).slice(1));
}

/** The values at some places, where each point has `width` of them, or else is taken to have ones. */
export function valuesAt(values: ArrayLike<number> | undefined, width: number, places: readonly Place[]): Float64Array {
  return new Float64Array(width * places.length).map((_, at) => {
    const [from, to, share] = places[Math.floor(at / width)];
    return values ? mix(values[width * from + (at % width)], values[width * to + (at % width)], share) : 1;
  });
}
