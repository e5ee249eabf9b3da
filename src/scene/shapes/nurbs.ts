import type { Nurbs, Patch, SplineAxis, TrimCurve } from '../../geometry/patches/patch.ts';
import { clampedKnots } from '../../geometry/patches/spline.ts';
import {
  checkInteger,
  checkList,
  checkNumber,
  checkPositive,
  checkRange,
  checkVec3,
  mustBe,
} from '../../math/check.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { type Node, nodeOf } from '../node.ts';
import { REQUIRED, readSettings } from '../settings.ts';
import { detailOfPatches, drawDetailed } from './detail.ts';

type Rows<T> = readonly (readonly T[])[];

/** The options of `nurbs`. */
export interface NurbsOptions {
  /** Rows of control points. u goes along a row, and v from row to row. */
  readonly points: Varying<Rows<Vec3>>;
  /** One for each point: all 1 unless given. */
  readonly weights?: Varying<Rows<number>>;
  /** In u and v, or one for both: 3 unless given, or as high as the points allow. */
  readonly degree?: number | Vec2;
  /** As many as points plus degree plus 1. Unless given, they run evenly from 0 to 1 and reach the corners. */
  readonly uKnots?: readonly number[];
  readonly vKnots?: readonly number[];
  /** Polygons in u and v that are cut out of it. */
  readonly holes?: Varying<Rows<Vec2>>;
}

interface NurbsValues {
  readonly points: Rows<Vec3>;
  readonly weights?: Rows<number>;
  readonly holes?: Rows<Vec2>;
}

const MOST_DEGREE = 24;

function axisOf(
  name: 'u' | 'v',
  count: number,
  degree: number | undefined,
  given: readonly number[] | undefined,
): SplineAxis {
  const order =
    1 +
    checkInteger(`nurbs: the degree in ${name}`, degree ?? Math.min(3, count - 1), 1, Math.min(count - 1, MOST_DEGREE));
  const knots = checkList(checkNumber, 2)(`nurbs: ${name}Knots`, given ?? clampedKnots(count, order));
  if (knots.length !== count + order)
    throw mustBe(`nurbs: the number of ${name}Knots`, String(count + order), knots.length);
  if (knots.some((knot, i) => knot < knots[i - 1]) || knots[order - 1] === knots[count])
    throw mustBe(`nurbs: ${name}Knots`, 'in rising order', knots);
  return { order, knots };
}

function loopThrough(corners: readonly Vec2[]): TrimCurve[] {
  const points = [...corners, corners[0]].flatMap(([u, v]) => [u, v, 1]);
  return [{ order: 2, knots: clampedKnots(corners.length + 1, 2), points }];
}

function patchOf({ degree, uKnots, vKnots }: NurbsOptions, { points, weights, holes }: NurbsValues): Nurbs {
  const [columns, rows] = [points[0].length, points.length];
  for (const [name, grid] of Object.entries({ points, weights: weights ?? points })) {
    if (grid.length !== rows || grid.some((row) => row.length !== columns))
      throw mustBe(`nurbs: ${name}`, `${rows} rows of ${columns}`, grid);
  }
  const [uDegree, vDegree] = Array.isArray(degree) ? degree : [degree, degree];
  const weighted = (point: Vec3, weight = 1): number[] => [...vec.scale(point, weight), weight];
  return {
    kind: 'nurbs',
    u: axisOf('u', columns, uDegree, uKnots),
    v: axisOf('v', rows, vDegree, vKnots),
    points: points.flatMap((row, j) => row.flatMap((point, i) => weighted(point, weights?.[j][i]))),
    trim: holes && { keeps: 'outside', loops: holes.map(loopThrough) },
  };
}

/** A rational B-spline surface, which stays exact for outputs that can keep it so. */
export function nurbs(options: NurbsOptions): Node {
  const rules = {
    points: [checkList(checkList(checkVec3, 2), 2), REQUIRED],
    weights: [checkList(checkList(checkPositive, 2), 2)],
    holes: [checkList(checkList(checkRange, 3), 0)],
  } as const;
  const settings = readSettings<NurbsValues>('nurbs', options, rules, ['degree', 'uKnots', 'vKnots']);
  const patchesOf = reuseLast((values: NurbsValues): readonly Patch[] => [patchOf(options, values)]);
  return nodeOf({
    kind: 'nurbs',
    settings,
    draw: (pen, values) => drawDetailed(pen, detailOfPatches(patchesOf(values))),
  });
}
