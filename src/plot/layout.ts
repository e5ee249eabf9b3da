// A figure's chart and colour scales at one time.
import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import { clamp } from '../math/scalar.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Theme } from '../scene/content.ts';
import type { Placed } from '../scene/placed.ts';
import { type Chart, perAxis } from './chart.ts';
import { type ColorScale, DEFAULT_MAPS } from './color-scale.ts';
import { isDark } from './colormaps.ts';
import { type ColorGroup, colorGroupsOf, type Figure, givenValues, scaleOf } from './figure.ts';
import { type Scale, spanOf } from './scale.ts';
import { surveyOf } from './survey.ts';

const FLAT_HEIGHT = 6;
const [SOLID_SIZE, EQUAL_SOLID_SIZE, PINNED_SIZE]: Vec3[] = [
  [6, 6, 3.8],
  [6, 6, 6],
  [4.6, 2.4, 2.4],
];
/** Past this ratio between their spans, equal scales would leave a sliver. */
const MOST_UNEQUAL = 4;
const EVERYWHERE = box.around(vec.ZERO, [Infinity, Infinity, Infinity]);
const Z_TO_Y = mat.fromAxes(vec.X, [0, 0, -1], vec.Y);

function isPinned(placed: Placed | undefined): boolean {
  return placed !== undefined && (placed.spec.pin !== undefined || isPinned(placed.parent));
}

function scalesOf(figure: Figure, t: number): Chart['scales'] {
  return perAxis((axis) => scaleOf(figure, axis, surveyOf(figure).ranges[axis], t));
}

function hasEqualScales(figure: Figure, dimensions: number): boolean {
  const { rule, placed } = figure;
  if (rule.aspect) return rule.aspect === 'equal';
  if (!surveyOf(figure).wantsEqual) return false;
  const scales = scalesOf(figure, placed.since).slice(0, dimensions);
  const spans = scales.map(spanOf);
  return !scales.some(({ log }) => log) && Math.max(...spans) <= MOST_UNEQUAL * Math.min(...spans);
}

/** A flat chart has the shape of its view, and so fills it. */
function defaultSize({ placed }: Figure, isSolid: boolean, isEqual: boolean): Vec3 {
  const { timeline } = placed.run;
  if (isSolid) return vec.scale(isEqual ? EQUAL_SOLID_SIZE : SOLID_SIZE, isPinned(placed) ? 0.4 : 1);
  if (isPinned(placed)) return PINNED_SIZE;
  const [width, height] = placed.space.sizeAt(timeline.convert(placed.since, timeline.score.root));
  return [FLAT_HEIGHT * clamp(width / height, 0.6, 3), FLAT_HEIGHT, 0];
}

function boxOf(figure: Figure, scales: readonly Scale[], t: number): Bounds {
  const { isSolid } = surveyOf(figure);
  const level = ([x, y, z]: Vec3): Vec3 => [x, y, isSolid ? z : 0];
  if (!figure.hasAxes) return [level(perAxis((i) => scales[i].range[0])), level(perAxis((i) => scales[i].range[1]))];
  const dimensions = isSolid ? 3 : 2;
  const isEqual = hasEqualScales(figure, dimensions);
  const [x, y, z = Math.min(x, y)] = givenValues(figure, t).size ?? defaultSize(figure, isSolid, isEqual);
  const unit = Math.min(...[x, y, z].slice(0, dimensions).map((length, axis) => length / spanOf(scales[axis])));
  return box.around(vec.ZERO, vec.scale(level(isEqual ? perAxis((i) => unit * spanOf(scales[i])) : [x, y, z]), 0.5));
}

export function chartOf(figure: Figure, t: number): Chart {
  const scales = scalesOf(figure, t);
  const bounds = boxOf(figure, scales, t);
  // What lies on a side of the box stays in, whatever the rounding.
  const slack = vec.scale(vec.ONE, 1e-9 * box.diagonal(bounds));
  const isClipped = figure.hasAxes || figure.marks[0].mark.inputs !== undefined;
  const clip: Bounds = isClipped ? [vec.sub(bounds[0], slack), vec.add(bounds[1], slack)] : EVERYWHERE;
  return { scales, box: bounds, clip, isSolid: surveyOf(figure).isSolid };
}

/** From a chart's box to the node's own coordinates, in which the film's up may be Y. */
export function uprightOf(figure: Figure): Mat4 {
  const { placed, hasAxes, marks } = figure;
  const standsUp = surveyOf(figure).isSolid && (hasAxes || marks[0].mark.standsUp);
  return standsUp && placed.run.up !== vec.Z ? Z_TO_Y : mat.IDENTITY;
}

function hasAreas({ marks }: Pick<ColorGroup, 'marks'>): boolean {
  return marks.some(({ mark }) => mark.paints === 'areas');
}

export function colorScaleOf(figure: Figure, group: ColorGroup, theme: Theme, t: number): ColorScale {
  const { log, range } = group.rule;
  const map = group.rule.map ?? DEFAULT_MAPS[hasAreas(group) ? 'areas' : isDark(theme) ? 'onDark' : 'onLight'];
  const found = surveyOf(figure).colors[colorGroupsOf(figure).indexOf(group)];
  const reach = Math.max(...found.map(Math.abs));
  const even: Vec2 = map.diverges && found[0] < 0 && found[1] > 0 ? [-reach, reach] : found;
  return { map, log, range: range?.at(t) ?? even };
}
