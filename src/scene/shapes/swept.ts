import { signedArea } from '../../geometry/contour.ts';
import { extrudePolygons } from '../../geometry/extrude.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { type Profile, revolve } from '../../geometry/revolve.ts';
import { stepsAround } from '../../geometry/solid.ts';
import { checkInteger, checkList, checkNonNegative, checkRange, mustBe } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec2 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { type Node, nodeOf } from '../node.ts';
import { REQUIRED, readSettings } from '../settings.ts';
import { upright } from './upright.ts';

/** The options of `extrude`. */
export interface ExtrudeOptions {
  /** Along Z, half to each side: 1 unless given. */
  readonly depth?: Varying<number>;
  /** Polygons that go right through it. */
  readonly holes?: Varying<readonly (readonly Vec2[])[]>;
}

/** A polygon as packed x, y, going anticlockwise for `sign` 1 and clockwise for -1. */
function turning(given: readonly Vec2[], sign: number): number[] {
  // Outlines often end with their first point again.
  const corners = given.filter(([x, y], i) => x !== given.at(i - 1)?.[0] || y !== given.at(i - 1)?.[1]);
  return (sign * signedArea(corners.flat()) < 0 ? corners.toReversed() : corners).flat();
}

/** The solid that a polygon in the XY plane sweeps along Z. Its walls are smooth where the polygon turns gently. */
export function extrude(outline: Varying<readonly Vec2[]>, options: ExtrudeOptions = {}): Node {
  type Values = { outline: readonly Vec2[]; holes: readonly (readonly Vec2[])[]; depth: number };
  const checkPolygon = checkList(checkRange, 3);
  const rules = {
    outline: [checkPolygon, REQUIRED],
    holes: [checkList(checkPolygon), []],
    depth: [checkNonNegative, 1],
  } as const;
  const meshOf = reuseLast((outer: Values['outline'], holes: Values['holes']) =>
    extrudePolygons([turning(outer, 1), ...holes.map((hole) => turning(hole, -1))]),
  );
  return nodeOf({
    kind: 'extrude',
    settings: readSettings<Values>('extrude', { ...options, outline }, rules),
    draw: (pen, values) =>
      pen.draw(meshOf(values.outline, values.holes), { matrix: mat.scaling([1, 1, values.depth]) }),
  });
}

/** The options of `lathe`. */
export interface LatheOptions {
  /** Around. Unless given, it looks round at any size. */
  readonly steps?: number;
}

/** Where a profile turns by less than this cosine, it is shaded as one smooth curve. */
const SMOOTH = Math.cos(Math.PI / 6);
const FIRST_AROUND = 64;

function checkProfilePoint(what: string, value: unknown): Vec2 {
  const point = checkRange(what, value);
  if (point[0] < 0) throw mustBe(what, '[radius, height], with a radius of 0 or more', value);
  return point;
}

/** A profile's smooth stretches, taken the way round that leaves the solid on their left. */
function stretchesOf(given: readonly Vec2[]): Profile[] {
  const distinct = given.filter((point, i) => i === 0 || point[0] !== given[i - 1][0] || point[1] !== given[i - 1][1]);
  const isReversed = signedArea([...distinct.flat(), 0, distinct[distinct.length - 1][1], 0, distinct[0][1]]) < 0;
  const points = isReversed ? distinct.toReversed() : distinct;
  const normals = points.slice(1).map(([radius, y], i) => vec.normalize([y - points[i][1], points[i][0] - radius, 0]));
  const stretches: Profile[number][][] = [];
  for (const [i, own] of normals.entries()) {
    const isSmoothTo = (other?: vec.Vec3): boolean => other !== undefined && vec.dot(own, other) > SMOOTH;
    const pointAt = (index: number, other?: vec.Vec3): Profile[number] => {
      const [out, up] = other && isSmoothTo(other) ? vec.normalize(vec.add(own, other)) : own;
      return { radius: points[index][0], y: points[index][1], normal: [out, up], v: index / normals.length };
    };
    if (!isSmoothTo(normals[i - 1])) stretches.push([pointAt(i)]);
    stretches[stretches.length - 1].push(pointAt(i + 1, normals[i + 1]));
  }
  return stretches;
}

/** The surface that a profile of `[radius, height]` points sweeps about the upright axis, as a potter's wheel makes. */
export function lathe(profile: Varying<readonly Vec2[]>, options: LatheOptions = {}): Node {
  const rules = { profile: [checkList(checkProfilePoint, 2), REQUIRED] } as const;
  const settings = readSettings<{ profile: readonly Vec2[] }>('lathe', { ...options, profile }, rules, ['steps']);
  const steps = options.steps === undefined ? undefined : checkInteger('lathe: steps', options.steps, 3, 4096);
  const [first, finer] = [0, 1].map(() =>
    reuseLast((points: readonly Vec2[], around: number) => revolve(stretchesOf(points), around)),
  );
  return nodeOf({
    kind: 'lathe',
    settings,
    draw(pen, values) {
      const widest = values.profile.reduce((most, [radius]) => Math.max(most, radius), 0);
      const refine = (pixelsPerUnit: number): Mesh => finer(values.profile, stepsAround(widest * pixelsPerUnit));
      pen.draw(first(values.profile, steps ?? FIRST_AROUND), {
        matrix: upright(vec.ONE, pen.up),
        refine: steps ? undefined : refine,
      });
    },
  });
}
