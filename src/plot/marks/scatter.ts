import type { Points } from '../../geometry/geometry.ts';
import { KinoraError } from '../../math/error.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import { checked, type Signal, type Varying } from '../../time/signal.ts';
import { type Chart, placePoints } from '../chart.ts';
import { dropOutside } from '../clip.ts';
import { type ColormapChoice, type ColorScale, colorsOf } from '../color-scale.ts';
import {
  type Column,
  checkColumn,
  checkNumbers,
  type DataArguments,
  eachOf,
  isList,
  readSeries,
  splitArguments,
} from '../columns.ts';
import { Extent } from '../extent.ts';
import { LAYERS, type MarkOptions } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { ERROR_RULES, type ErrorOptions, type ErrorValues, errorBars } from './error-bars.ts';
import { checkResult } from './function-of-x.ts';

/** The options of `scatter`. */
export interface ScatterOptions extends MarkOptions, ErrorOptions {
  /** The diameter in pixels, of all or of each. Unless given, it suits their number and the picture. */
  readonly size?: Varying<number | Column>;
  /** A number for each point, which the colour map shows. A function is given each point, and the time. */
  readonly colorBy?: Column | Signal<Column> | ((point: Vec3, t: number) => number);
  readonly colormap?: ColormapChoice;
}

interface ScatterValues extends ErrorValues {
  readonly size?: number | Float64Array;
}

/** In pixels of a picture 1080 high: bold for a few, and fine for a cloud. */
function sizeFor(count: number): number {
  return clamp(30 / count ** 0.22, 1.5, 13);
}

function valueReader(
  colorBy: ScatterOptions['colorBy'],
): (t: number, points: Float64Array) => Float64Array | undefined {
  if (colorBy === undefined) return () => undefined;
  if (typeof colorBy === 'function') {
    return perElement(colorBy, 1, (t, points: Float64Array) =>
      new Float64Array(points.length / 3).map((_, i) => checkResult(colorBy(vec.read(points, i), t))),
    );
  }
  const column = checked('scatter: colorBy', colorBy, checkColumn);
  return (t, points) => {
    eachOf('colorBy', column.at(t), points.length / 3);
    return column.at(t);
  };
}

function gapsIn(column: Float64Array): number[] {
  const gaps: number[] = [];
  for (let i = 0; i < column.length; i++) if (Number.isNaN(column[i])) gaps.push(i);
  return gaps;
}

function diametersOf(sizes: Float64Array): Float32Array {
  return new Float32Array(sizes).map((size) => (size > 0 && size < Infinity ? size : 0));
}

interface Dots {
  readonly points: Float64Array;
  readonly values?: Float64Array;
  readonly sizes?: Float64Array;
}

/** Places, colours and sizes are each worked out again only when they change. */
function dotMaker(): (dots: Dots, chart: Chart, colors?: ColorScale) => Points {
  const [paint, diameters, gaps] = [reuseLast(colorsOf), reuseLast(diametersOf), reuseLast(gapsIn)];
  const place = reuseLast((points: Float64Array, chart: Chart, valueless: readonly number[]) => {
    const positions = dropOutside(placePoints(chart, points), chart.clip);
    for (const i of valueless) positions.fill(Number.NaN, 3 * i, 3 * i + 3);
    return positions;
  });
  return reuseLast(({ points, values, sizes }, chart, colors) => ({
    kind: 'points',
    positions: place(points, chart, values ? gaps(values) : []),
    colors: values && colors && paint(values, colors),
    sizes: sizes && diameters(sizes),
  }));
}

/** Dots at data, in two or three dimensions, with error bars if given. A million are no trouble. */
export function scatter(...given: DataArguments<ScatterOptions>): Node {
  const { data, options } = splitArguments<ScatterOptions>(given);
  if (isList(options.color)) {
    throw new KinoraError('scatter: color is one colour for all, but is a list.', {
      remedy: 'Give a number for each point as colorBy.',
    });
  }
  const [series, valuesAt] = [readSeries('scatter', data), valueReader(options.colorBy)];
  const [dots, errors] = [dotMaker(), errorBars(options.colorBy !== undefined)];
  const rangeOf = reuseLast((values: Float64Array, log: boolean) => {
    const extent = new Extent(log);
    extent.addAll(values);
    return extent;
  });
  return markNode<ScatterValues>(
    {
      kind: 'scatter',
      draws: 'points',
      swatch: 'dot',
      rules: { size: [checkNumbers], ...ERROR_RULES },
      fixed: ['colorBy', 'colormap'],
      paints: options.colorBy === undefined ? undefined : 'strokes',
      isSolid: (_, t) => series.at(t).isSolid,
      measure(gauge, settings) {
        const { points } = series.at(gauge.t);
        const values = valuesAt(gauge.t, points);
        gauge.addPoints(points);
        gauge.own.addAll([0, points.length / 3]);
        if (values) gauge.colors.merge(rangeOf(values, gauge.colors.log));
        errors.measure(gauge, points, settings);
      },
      draw(sketch, settings) {
        const { t, pen, chart, colors, reach } = sketch;
        const { points } = series.at(t);
        const { size = pen.look.width ?? Math.max(1.2, sizeFor(reach[1]) * pen.pixelScale) } = settings;
        eachOf('size', size, points.length / 3);
        const [width, sizes] = typeof size === 'number' ? [Math.max(0, size), undefined] : [1, size];
        errors.draw(sketch, points, settings);
        sketch.draw(dots({ points, values: valuesAt(t, points), sizes }, chart, colors), {
          key: 'dots',
          look: { width },
          layer: LAYERS.dot,
        });
      },
    },
    options,
  );
}
