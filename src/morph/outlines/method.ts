// Turns one text or formula into another: like symbols travel to their new places, and the rest change shape.
import type { Outline } from '../../geometry/geometry.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { meanItem } from '../blend/material.ts';
import { sumInto, type Weights } from '../blend/weights.ts';
import { type Blend, firstFault, type Method, type Part } from '../method.ts';
import { compatibleOutlines } from './contours.ts';
import { matchSigns, type Sign, signsOf } from './signs.ts';

/** One sign on its way. On the sides that are not listed, it is nothing. */
interface Track {
  readonly sides: readonly number[];
  readonly signs: readonly Sign[];
  /** For each of them, with the same verbs. */
  readonly shapes: readonly Outline[];
}

/** In ems: how high a symbol rises to pass over others. */
const HOP = 0.9;
/** These stay on their line, and terms go round them. */
const RELATION = /^[=≠≈≡<>≤≥→⇒⇌]$/;

function trackOf(row: readonly (Sign | undefined)[]): Track {
  const sides = [...row.keys()].filter((side) => row[side]);
  const signs = sides.map((side) => row[side] as Sign);
  const shapes = signs.map(({ shape }) => shape);
  const isOneModel = signs.every(({ model }) => model === signs[0].model);
  if (!isOneModel) return { sides, signs, shapes: compatibleOutlines(shapes) };
  const isStill = shapes.every(({ points }) => points.every((x, i) => Math.abs(x - shapes[0].points[i]) < 1e-9));
  return { sides, signs, shapes: isStill ? shapes.map(() => shapes[0]) : shapes };
}

/** Each target is matched with the source, whose signs have as many tracks as any target splits them into. */
function tracksOf([source, ...targets]: readonly (readonly Sign[])[]): Track[] {
  const matches = targets.map((target) => matchSigns(source, target));
  const fromSource = source.flatMap((sign) => {
    const partners = matches.map((pairs) => pairs.filter(([from]) => from === sign).map(([, to]) => to));
    const copies = Math.max(1, ...partners.map(({ length }) => length));
    return Array.from({ length: copies }, (_, copy) => [sign, ...partners.map((own) => own[copy % own.length])]);
  });
  const fromNothing = targets.flatMap((signs, target) => {
    const reached = new Set(matches[target].map(([, to]) => to));
    const spare = signs.filter((sign) => !reached.has(sign));
    return spare.map((sign) => [undefined, ...targets.map((_, i) => (i === target ? sign : undefined))]);
  });
  return [...fromSource, ...fromNothing].map(trackOf);
}

function itemOf({ item, matrix }: Sign, { items }: Part): Item {
  return { ...items[item], matrix: mat.multiply(items[item].matrix, matrix) };
}

/**
 * How high each track hops between the first two of its sides, in ems. Of two that change places in a line, the one
 * that goes further against the general drift passes over the other, or under it if it goes left.
 */
function hopsOf(tracks: readonly Track[]): number[] {
  const moves = tracks.map(({ sides, signs }) =>
    signs.length > 1 && sides[0] === 0 ? signs.map(({ middle }) => middle) : undefined,
  );
  const shiftOf = ([from, to]: readonly Vec3[]): number => to[0] - from[0];
  const shifts = moves.flatMap((move) => (move ? shiftOf(move) : [])).sort((a, b) => a - b);
  const drift = shifts[shifts.length >> 1];
  const isRelation = (track: number): boolean => RELATION.test(tracks[track].signs[0].symbol ?? '');
  return moves.map((own, track) => {
    if (!own || isRelation(track)) return 0;
    const lead = shiftOf(own) - drift;
    const isPassed = (other: readonly Vec3[] | undefined, index: number): boolean =>
      !!other &&
      (isRelation(index) || Math.abs(shiftOf(other) - drift) <= Math.abs(lead)) &&
      (own[0][0] - other[0][0]) * (own[1][0] - other[1][0]) < 0 &&
      Math.abs(own[0][1] + own[1][1] - other[0][1] - other[1][1]) < 2 * HOP;
    if (!moves.some(isPassed)) return 0;
    // One that changes its level as well goes round on that side.
    const rise = own[1][1] - own[0][1];
    return (Math.abs(rise) > HOP / 3 ? Math.sign(rise) : lead < 0 ? -1 : 1) * HOP;
  });
}

function itemAt({ sides, signs, shapes }: Track, hop: number, parts: readonly Part[], given: Weights): Item[] {
  const presence = sides.length === given.length ? 1 : sides.reduce((sum, side) => sum + given[side], 0);
  if (presence <= 0) return [];
  const weights = sides.map((side) => given[side] / presence);
  const items = signs.map((sign, i) => itemOf(sign, parts[sides[i]]));
  const item = meanItem(items, weights);
  const [first] = shapes;
  const points = shapes.map((shape) => shape.points);
  const geometry = shapes.every((shape) => shape === first)
    ? first
    : { ...first, points: sumInto(new Float64Array(first.points.length), points, weights) };
  const height = hop && hop * Math.sin((Math.PI / 2) * 4 * weights[0] * weights[1]);
  // What has no partner is gone before the others arrive in its place.
  const size = presence * presence;
  const own = mat.withOrigin(mat.scaling([size, size, size]), vec.scale(vec.Y, height));
  return [{ ...item, geometry, matrix: mat.multiply(item.matrix, own) }];
}

export const OUTLINES: Method = {
  name: 'outlines',
  prepare(parts): Blend | string {
    const fault = firstFault(parts, ({ kind }) => kind !== 'outline' && 'is not flat text');
    if (fault) return fault;
    const tracks = tracksOf(parts.map(({ items }) => signsOf(items)));
    const hops = hopsOf(tracks);
    return (now, weights) => tracks.flatMap((track, i) => itemAt(track, hops[i], now, weights));
  },
};
