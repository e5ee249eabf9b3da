import type { Outline } from '../../geometry/geometry.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { checkRange, mustBe } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import { checked, type Signal, type Varying } from '../../time/signal.ts';
import { type Chart, placePoints, placing, valueAt } from '../chart.ts';
import { clipPolygon } from '../clip.ts';
import { type Column, checkNumbers, eachOf, readSeries, splitArguments } from '../columns.ts';
import { type Domain, type Gauge, LAYERS, type MarkOptions, type Sketch, TINT_OPACITY } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { stretchesOf } from '../path.ts';
import { regionOf } from '../polygons.ts';
import { checkResult, curveOf, type FunctionOfX } from './function-of-x.ts';

/** The options of `area`. */
export interface AreaOptions extends MarkOptions, Pick<Domain, 'x'> {
  /** Its other side: 0 unless given. For data it may be a column. A function is given x, and the time. */
  readonly baseline?: number | Column | Signal<number> | Signal<Column> | FunctionOfX;
}

/** A path in the box, and the height of the other side at each of its points. */
interface Band {
  readonly path: Float64Array;
  readonly feet: Float64Array;
}

/** The place of a baseline. On a log scale, zero lies far below the box. */
export function footPlacing(chart: Chart, axis: number): (value: number) => number {
  const [place, far] = [placing(chart, axis), 10 * box.diagonal(chart.box)];
  const floor = chart.scales[axis].log ? 0 : -Infinity;
  return (value) => clamp(place(Math.max(floor, value)), chart.box[0][axis] - far, chart.box[1][axis] + far);
}

function fillOf({ path, feet }: Band, clip: Bounds): Outline {
  const stretches = stretchesOf((i) => Number.isNaN(path[3 * i] + feet[i]), feet.length);
  return regionOf(
    stretches.map(([from, to]) => {
      const indices = Array.from({ length: to - from }, (_, i) => from + i);
      const top = indices.map((i) => [path[3 * i], path[3 * i + 1], clip[0][2]]);
      return clipPolygon([...top, ...indices.reverse().map((i) => [path[3 * i], feet[i], clip[0][2]])], clip);
    }),
  );
}

interface Side {
  measure(gauge: Gauge, domain?: Vec2): void;
  /** The heights in the box below the points of a path. */
  feet(t: number, path: Float64Array, chart: Chart): Float64Array;
}

function baselineOf(given: AreaOptions['baseline'] = 0): Side {
  if (typeof given === 'function') {
    const feet = perElement(given, 1, (t, path: Float64Array, chart: Chart) => {
      const place = footPlacing(chart, 1);
      return new Float64Array(path.length / 3).map((_, i) =>
        Number.isNaN(path[3 * i]) ? Number.NaN : place(checkResult(given(valueAt(chart, 0, path[3 * i]), t))),
      );
    });
    return { measure: curveOf(given).measure, feet };
  }
  const baseline = checked('area: baseline', given, checkNumbers);
  return {
    measure({ t, extents }): void {
      const heights = baseline.at(t);
      if (typeof heights === 'number') extents[1].addEdge(heights);
      else extents[1].addAll(heights);
    },
    feet(t, path, chart): Float64Array {
      const [place, height] = [footPlacing(chart, 1), eachOf('baseline', baseline.at(t), path.length / 3)];
      return new Float64Array(path.length / 3).map((_, i) => place(height(i)));
    },
  };
}

interface Top {
  readonly inputs?: number;
  measure(gauge: Gauge, domain?: Vec2): void;
  path(t: number, chart: Chart, domain?: Vec2): Float64Array;
}

function topOf(data: readonly unknown[]): Top {
  if (data.length === 1 && typeof data[0] === 'function') return { ...curveOf(data[0] as FunctionOfX), inputs: 1 };
  if (data.length !== 2) throw mustBe('area: its data', 'a function of x, or two columns', data);
  const [series, place] = [readSeries('area', data), reuseLast(placePoints)];
  return {
    measure: (gauge) => gauge.addPoints(series.at(gauge.t).points),
    path: (t, chart) => place(chart, series.at(t).points),
  };
}

/** The chart's clip, narrowed to a domain and to what `write` has reached. */
function revealed({ chart, pen }: Sketch, domain?: Vec2): Bounds {
  const [min, max] = chart.clip;
  const ends = domain?.map(footPlacing(chart, 0)).sort((a, b) => a - b) ?? [chart.box[0][0], chart.box[1][0]];
  const [left, right] = [Math.max(min[0], ends[0]), Math.min(max[0], ends[1])];
  return [
    [left, min[1], 0],
    [mix(left, right, pen.progress), max[1], 0],
  ];
}

/** Tints the region between a baseline and a function or data: an integral, or a band of uncertainty. */
export function area(f: FunctionOfX, options?: AreaOptions): Node;
export function area(x: Varying<Column>, y: Varying<Column>, options?: AreaOptions): Node;
export function area(...given: unknown[]): Node {
  const { data, options } = splitArguments<AreaOptions>(given);
  const [top, baseline, fill] = [topOf(data), baselineOf(options.baseline), reuseLast(fillOf)];
  return markNode<{ x?: Vec2 }>(
    {
      kind: 'area',
      draws: 'outline',
      swatch: 'tint',
      rules: { x: [checkRange] },
      fixed: ['baseline'],
      inputs: top.inputs,
      measure(gauge, { x }) {
        top.measure(gauge, x);
        baseline.measure(gauge, x);
      },
      domain: ({ x }) => [x],
      draw(sketch, { x }) {
        const { t, chart } = sketch;
        const path = top.path(t, chart, x);
        sketch.draw(fill({ path, feet: baseline.feet(t, path, chart) }, revealed(sketch, x)), {
          matrix: mat.translation([0, 0, chart.box[0][2]]),
          opacity: TINT_OPACITY,
          layer: LAYERS.fill,
        });
      },
    },
    options,
  );
}
