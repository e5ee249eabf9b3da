import { UNIT_CUBE } from '../../geometry/flats.ts';
import type { Instances, Outline } from '../../geometry/geometry.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { checkBoolean, checkNumber, checkPositive, checkString } from '../../math/check.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { AXES, type Chart, perAxis } from '../chart.ts';
import { type Column, readSeries, type Series, splitArguments } from '../columns.ts';
import { categoriesOf, LAYERS, type MarkOptions, type Moment, type Sketch } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { rectangle, regionOf } from '../polygons.ts';
import { footPlacing } from './area.ts';
import { ERROR_RULES, type ErrorOptions, type ErrorValues, errorBars } from './error-bars.ts';

/** The options of `bars`. */
export interface BarsOptions extends MarkOptions, ErrorOptions {
  /** In the units of the data. Unless given, it suits their spacing. */
  readonly thickness?: Varying<number>;
  /** Where they start: 0 unless given. */
  readonly baseline?: Varying<number>;
  /** Makes them grow along x. The first column still says where each stands, and the second how long it is. */
  readonly horizontal?: boolean;
}

interface BarValues extends ErrorValues {
  readonly thickness?: number;
  readonly baseline: number;
}

/** Bars in the data's coordinates, from a corner at the foot to the opposite one, and the axis that they grow along. */
export interface Blocks {
  readonly corners: readonly Bounds[];
  readonly axis: number;
}

function blocksInBox({ corners, axis: growing }: Blocks, chart: Chart, progress: number): Bounds[] {
  const places = perAxis((axis) => footPlacing(chart, axis));
  return corners.flatMap((ends) => {
    const [foot, head] = ends.map((end) =>
      perAxis((axis) => clamp(places[axis](end[axis]), chart.clip[0][axis], chart.clip[1][axis])),
    );
    const grown = perAxis((axis) => (axis === growing ? mix(foot[axis], head[axis], progress) : head[axis]));
    const block = box.union([foot, foot], [grown, grown]);
    return box.size(block).every((length, axis) => length > 0 || axis > Math.max(1, growing)) ? [block] : [];
  });
}

function cubesOf(blocks: readonly Bounds[]): Instances {
  const matrices = blocks.flatMap((block) => {
    const [x, y, z] = box.size(block);
    return [x, 0, 0, 0, y, 0, 0, 0, z, ...box.centre(block)];
  });
  return { count: blocks.length, matrices: new Float64Array(matrices) };
}

/** Gives a function that draws bars, which `write` grows. */
export function barDrawer(): (sketch: Sketch, blocks: Blocks, opacity?: number) => void {
  const [inBox, cubes] = [reuseLast(blocksInBox), reuseLast(cubesOf)];
  const fill = reuseLast((blocks: Bounds[]): Outline => regionOf(blocks.map(([min, max]) => rectangle(min, max))));
  return ({ chart, pen, draw }, blocks, opacity) => {
    const placed = inBox(blocks, chart, pen.progress);
    if (placed.length === 0) return;
    if (blocks.axis === 2) draw(UNIT_CUBE, { key: 'bars', instances: cubes(placed) });
    else draw(fill(placed), { key: 'bars', layer: LAYERS.fill, opacity });
  };
}

/** The least distance between different values along one axis. */
function spacingOf(points: Float64Array, axis: number): number {
  const values = points.filter((value, at) => at % 3 === axis && Number.isFinite(value)).sort();
  const least = values.reduce((gap, value, i) => Math.min(gap, value - values[i - 1] || Infinity), Infinity);
  return least < Infinity ? least : 1;
}

interface Arrangement {
  readonly axis: number;
  readonly thickness?: number;
  readonly baseline: number;
  /** Its place among the sets of bars that stand side by side, and their number. */
  readonly rank: Vec2;
  /** For bars at names, where each name is on the axis. */
  readonly slots?: readonly number[];
}

function arrange(
  { points }: Series,
  { axis, thickness, baseline, rank, slots }: Arrangement,
): Blocks & { tips: Float64Array } {
  const beside = axis === 0 ? 1 : 0;
  const shared = perAxis((k) => (k === axis || k === 2 ? 0 : 0.8 * spacingOf(points, k)));
  const room = perAxis((k) => (shared[k] && thickness) || shared[k] / (k === beside ? rank[1] : 1));
  const shift = (rank[0] - (rank[1] - 1) / 2) * room[beside];
  const tips = points.map((value, at) => (at % 3 === beside ? (slots?.[value] ?? value) + shift : value));
  const half = vec.scale(room, rank[1] > 1 ? 0.47 : 0.5);
  const corners = Array.from({ length: tips.length / 3 }, (_, i): Bounds => {
    const [low, high] = box.around(vec.read(tips, i), half);
    return [perAxis((k) => (k === axis ? baseline : low[k])), high];
  });
  return { axis, tips, corners: corners.filter((ends) => ends.flat().every(Number.isFinite)) };
}

/**
 * Bars at names or numbers, or with three columns, blocks that stand on the floor. Several sets in the same axes
 * stand side by side.
 */
export function bars(at: readonly string[] | Varying<Column>, lengths: Varying<Column>, options?: BarsOptions): Node;
export function bars(x: Varying<Column>, y: Varying<Column>, z: Varying<Column>, options?: BarsOptions): Node;
export function bars(...given: unknown[]): Node {
  const { data, options } = splitArguments<BarsOptions>(given);
  const [first, ...rest] = data;
  const isNamed = Array.isArray(first) && typeof first[0] === 'string';
  const names = isNamed ? first.map((name) => checkString('bars: each name', name)) : undefined;
  const columns = [names?.map((_, i) => i) ?? first, ...(rest.length > 0 ? rest : [undefined])];
  const axis = columns.length === 3 ? 2 : checkBoolean('bars: horizontal', options.horizontal ?? false) ? 0 : 1;
  const beside = axis === 0 ? 1 : 0;
  const series = readSeries('bars', axis === 0 ? columns.toReversed() : columns);
  const [arranged, drawBars, errors] = [reuseLast(arrange), barDrawer(), errorBars(true)];
  const blocksOf = ({ t, placed, marks }: Moment, values: BarValues): ReturnType<typeof arrange> => {
    const sets = marks.map((each) => each.placed).filter(({ spec }) => spec.content.kind === 'bars');
    const { thickness, baseline } = values;
    const allNames = categoriesOf(marks, beside);
    const slots = names?.map((name) => allNames.indexOf(name));
    return arranged(series.at(t), { axis, thickness, baseline, slots, rank: [sets.indexOf(placed), sets.length] });
  };
  return markNode<BarValues>(
    {
      kind: 'bars',
      draws: axis === 2 ? 'mesh' : 'outline',
      swatch: 'patch',
      rules: { thickness: [checkPositive], baseline: [checkNumber, 0], ...ERROR_RULES },
      fixed: ['horizontal'],
      categories: names && { axis: beside, names },
      isSolid: () => axis === 2,
      measure(gauge, values) {
        const { corners, tips } = blocksOf(gauge, values);
        gauge.extents[axis].addEdge(values.baseline);
        for (const [foot, head] of corners)
          for (const k of AXES) gauge.extents[k].addAll([k === axis ? head[k] : foot[k], head[k]]);
        errors.measure(gauge, tips, values);
      },
      draw(sketch, values) {
        const blocks = blocksOf(sketch, values);
        drawBars(sketch, blocks);
        if (sketch.pen.progress === 1) errors.draw(sketch, blocks.tips, values);
      },
    },
    options,
  );
}
