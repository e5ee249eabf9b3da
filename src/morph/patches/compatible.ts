// Makes nets correspond point for point.
import * as vec from '../../math/vec3.ts';
import { cheapest } from '../matching/assignment.ts';
import { type Net, type Point, placeOf, pointOn, refitted, reversed, shifted, transposed } from './net.ts';

/** In the cube's units. */
const TOUCHING = 1e-5;
const MOST_SEAMS = 12;
const SAMPLES = [0.03, 0.19, 0.34, 0.5, 0.66, 0.81, 0.97];

const meet = (a: Point, b: Point): boolean => vec.distance(placeOf(a), placeOf(b)) < TOUCHING;
const isRing = ({ rows }: Net): boolean => rows.every((row) => meet(row[0], row[row.length - 1]));

/** Along u and then v: whether it closes on itself, and whether each end is a single point. */
function closureOf(net: Net): string {
  const isPole = ({ rows }: Net, end: number): boolean =>
    rows.every((row) => meet(row.at(end) as Point, rows[0].at(end) as Point));
  return [net, transposed(net)].map((it) => [isRing(it), isPole(it, 0), isPole(it, -1)]).join();
}

function seamsOf(net: Net): Net[] {
  const cells = isRing(net) ? net.u.breaks.length - 1 : 1;
  const count = Math.min(cells, MOST_SEAMS);
  return Array.from({ length: count }, (_, i) => shifted(net, Math.floor((i * cells) / count)));
}

/**
 * The same surface, with its directions and seams chosen so that it lies nearest to `guide`. With `keepsClosed`, its
 * seams and poles must fall on the guide's, and there is none if they cannot.
 */
export function aligned(net: Net, guide: Net, keepsClosed: boolean): Net | undefined {
  const turned = (nets: Net[]): Net[] => nets.flatMap((it) => [it, reversed(it)]).map(transposed);
  const ways = turned(turned([net, transposed(net)])).filter(
    (it) => !keepsClosed || closureOf(it) === closureOf(guide),
  );
  const samplesOf = (it: Net): vec.Vec3[] => SAMPLES.flatMap((s) => SAMPLES.map((r) => pointOn(it, s, r)));
  const goals = samplesOf(guide);
  return cheapest(
    ways.flatMap(seamsOf).flatMap((it) => seamsOf(transposed(it)).map(transposed)),
    (it) => Math.round(1e6 * samplesOf(it).reduce((sum, point, i) => sum + vec.distance(point, goals[i]) ** 2, 0)),
  );
}

/** Sides of cells that are nearer than this share of a cell are made to coincide, so that no sliver is cut. */
const NEAR = 0.2;

function compatibleInU(nets: readonly Net[]): Net[] {
  const all = [...nets[0].u.breaks];
  const snapped = nets.map((net) => {
    const { degree, breaks: own } = net.u;
    const snap = (at: number, i: number): number => {
      const room = NEAR * Math.min(at - (own[i - 1] ?? -1), (own[i + 1] ?? 2) - at);
      const near = cheapest(all, (it) => Math.abs(it - at)) as number;
      return Math.abs(near - at) <= room ? near : at;
    };
    const breaks = own.length === nets[0].u.breaks.length ? nets[0].u.breaks : own.map(snap);
    all.push(...breaks);
    return { ...net, u: { degree, breaks } };
  });
  const u = { degree: Math.max(...nets.map((net) => net.u.degree)), breaks: [...new Set(all)].sort((a, b) => a - b) };
  return snapped.map((net) => refitted(net, u));
}

/** The same surfaces, all with the same degrees and knots, and with weights of like size. */
export function compatible(nets: readonly Net[]): Net[] {
  const scaled = nets.map((net) => {
    const weight = net.rows.flat().reduce((most, point) => Math.max(most, point[3]), 0);
    return { ...net, rows: net.rows.map((row) => row.map((point) => point.map((value) => value / weight))) };
  });
  return compatibleInU(compatibleInU(scaled).map(transposed)).map(transposed);
}
