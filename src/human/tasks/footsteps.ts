// Where each foot comes down on the way from one spot to another.
import { clamp, countWhile, degrees, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { curveThrough } from '../figure/loft.ts';
import { wrapped } from '../reach/elbow-circle.ts';
import type { Side } from '../skeleton/joints.ts';

/** A point of the floor, and the radians from +Z towards +X that someone there faces. */
export interface Spot {
  readonly at: Vec3;
  readonly heading: number;
}

/** One foot goes to where it would be for someone standing on a spot. */
export interface Footstep extends Spot {
  readonly side: Side;
  /** Whether it is a step of a walk, not of a shuffle. */
  readonly isStride: boolean;
}

export interface Journey {
  readonly via?: readonly Vec3[];
  readonly to: Vec3;
  /** Unless given, the way that the walk ends up going. */
  readonly heading?: number;
}

/** For someone with all their mobility. */
const [WIDEST_TURN, WIDEST_SHUFFLE] = [degrees(62), 0.3];
/** A turn this small is made while walking. */
const EASY_TURN = degrees(30);
/** Anywhere nearer is reached without turning to face it. */
const SHORTEST_WALK = 0.5;
/** Metres of path that a radian of turning counts for, so that steps shorten round a bend. */
const TURN_COST = 0.8;
const SAMPLES_A_LEG = 16;

export const headingOf = ([x, , z]: Vec3): number => Math.atan2(x, z);

const other = (side: Side): Side => (side === 'left' ? 'right' : 'left');

/** One foot opens and the other joins it, as often as it takes. Feet that do so never cross. */
function shuffle(from: Spot, to: Spot, mobility: number): Footstep[] {
  const [turn, offset] = [wrapped(to.heading - from.heading), vec.sub(to.at, from.at)];
  const pairs = Math.ceil((Math.abs(turn) / WIDEST_TURN + vec.length(offset) / WIDEST_SHUFFLE) / mobility - 0.02);
  const leftward = offset[0] * Math.cos(from.heading) - offset[2] * Math.sin(from.heading);
  const lead: Side = 0.15 * turn + leftward > 0 ? 'left' : 'right';
  const count = Math.max(pairs, Math.abs(turn) + vec.length(offset) > 1e-9 ? 1 : 0);
  return Array.from({ length: 2 * count }, (_, i) => {
    const share = ((i >> 1) + 1) / count;
    const side = i % 2 === 0 ? lead : other(lead);
    return { side, isStride: false, at: vec.mix(from.at, to.at, share), heading: from.heading + share * turn };
  });
}

/** Spots along a smooth curve through some points, each with what it costs to get there. Headings never wrap. */
function trackOf(points: readonly Vec3[], heading: number): (Spot & { readonly cost: number })[] {
  let along = 0;
  const rows = points.map((point, i) => {
    along += i > 0 ? vec.distance(point, points[i - 1]) : 0;
    return [along, ...point];
  });
  const pointAt = (s: number): Vec3 => [curveThrough(rows, s, 1), points[0][1], curveThrough(rows, s, 3)];
  const track: (Spot & { cost: number })[] = [];
  for (let i = 0; i <= SAMPLES_A_LEG * (rows.length - 1); i++) {
    const leg = Math.min(Math.floor(i / SAMPLES_A_LEG), rows.length - 2);
    const s = mix(rows[leg][0], rows[leg + 1][0], i / SAMPLES_A_LEG - leg);
    const [at, last] = [pointAt(s), track.at(-1)];
    const before = last?.heading ?? heading;
    const turn = wrapped(headingOf(vec.sub(pointAt(s + 0.05), pointAt(s - 0.05))) - before);
    const cost = last ? last.cost + vec.distance(at, last.at) + TURN_COST * Math.abs(turn) : 0;
    track.push({ at, heading: before + turn, cost });
  }
  return track;
}

/** The steps of a journey, none longer than `stride`. Both feet end on its last spot. */
export function footstepsOf(
  from: Spot,
  { via = [], to, heading }: Journey,
  stride: number,
  mobility: number,
): Footstep[] {
  const points = [from.at, ...via, to].filter((point, i, all) => i === 0 || vec.distance(point, all[i - 1]) > 1e-3);
  if (points.length < 3 && vec.distance(from.at, to) < SHORTEST_WALK)
    return shuffle(from, { at: to, heading: heading ?? from.heading }, mobility);
  const track = trackOf(points, from.heading);
  const [first, last] = [track[0], track[track.length - 1]];
  const turn = first.heading - from.heading;
  const steps = Math.abs(turn) > EASY_TURN ? shuffle(from, first, mobility).slice(0, -1) : [];
  let side: Side = steps.length > 0 === turn > 0 ? 'right' : 'left';
  // The first step and the last are shorter, since the body is gathering and losing speed.
  const count = Math.max(2, Math.ceil(last.cost / stride + 0.5));
  for (let i = 1; i <= count; i++, side = other(side)) {
    const cost = i === count ? last.cost : (last.cost * (i - 0.25)) / (count - 0.5);
    const k = clamp(
      countWhile(track.length, (j) => track[j].cost <= cost),
      1,
      track.length - 1,
    );
    const [a, b] = [track[k - 1], track[k]];
    const share = (cost - a.cost) / (b.cost - a.cost) || 0;
    steps.push({ side, isStride: true, at: vec.mix(a.at, b.at, share), heading: mix(a.heading, b.heading, share) });
  }
  const turning = shuffle(last, { at: last.at, heading: heading ?? last.heading }, mobility);
  return [...steps, ...(turning[0]?.side === side ? [] : [{ ...last, side, isStride: true }]), ...turning];
}
