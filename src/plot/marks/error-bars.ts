import type { Lines } from '../../geometry/geometry.ts';
import * as box from '../../math/bounds.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { SettingRules } from '../../scene/settings.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { AXIS_NAMES, type Chart, perAxis, pointPlacing } from '../chart.ts';
import { clipLines } from '../clip.ts';
import { type Column, checkNumbers, eachOf, isList } from '../columns.ts';
import { type Gauge, LAYERS, type Sketch } from '../mark.ts';
import { linesThrough } from '../path.ts';

/** How far a bar reaches each way: one number, a column, or two columns for below and above. */
export type Errors = Varying<number | Column | readonly [below: Column, above: Column]>;

export interface ErrorOptions {
  readonly xError?: Errors;
  readonly yError?: Errors;
  readonly zError?: Errors;
}

type Reaches = readonly (number | Float64Array)[];
export type ErrorValues = { readonly [K in keyof ErrorOptions]?: Reaches };

function checkErrors(what: string, value: unknown): Reaches {
  const isPair = Array.isArray(value) && value.length === 2 && value.every(isList);
  return (isPair ? value : [value, value]).map((part) => checkNumbers(what, part));
}

export const ERROR_RULES: SettingRules<ErrorValues> = {
  xError: [checkErrors],
  yError: [checkErrors],
  zError: [checkErrors],
};

/** Half the length of a cap, as a share of the box's diagonal. */
const CAP = 0.004;

interface Bar {
  readonly axis: number;
  readonly ends: readonly Vec3[];
}

function barsOf(points: Float64Array, errors: readonly (Reaches | undefined)[]): Bar[] {
  const count = points.length / 3;
  return errors.flatMap((reaches, axis) => {
    if (!reaches) return [];
    const [below, above] = reaches.map((reach) => eachOf(`${AXIS_NAMES[axis]}Error`, reach, count));
    const end = (i: number, by: number): Vec3 => perAxis((k) => points[3 * i + k] + (k === axis ? by : 0));
    return Array.from({ length: count }, (_, i) => ({ axis, ends: [end(i, -below(i)), end(i, above(i))] })).filter(
      ({ ends }) => ends.flat().every(Number.isFinite),
    );
  });
}

function linesOf(bars: readonly Bar[], chart: Chart): Lines {
  const [place, size] = [pointPlacing(chart), box.diagonal(chart.box)];
  // A bar that reaches down through zero runs off the end of a log scale.
  const placeEnd = (end: Vec3): Vec3 => {
    const point = place(perAxis((axis) => (chart.scales[axis].log ? Math.max(0, end[axis]) : end[axis])));
    return perAxis((axis) => clamp(point[axis], chart.box[0][axis] - size, chart.box[1][axis] + size));
  };
  const paths = bars.flatMap(({ axis, ends }) => {
    const [placed, across] = [ends.map(placeEnd), axis === 0 ? vec.Y : vec.X];
    return [placed, ...placed.map((end) => [-CAP, CAP].map((by) => vec.addScaled(end, across, by * size)))];
  });
  return clipLines(linesThrough(paths), chart.clip);
}

export interface ErrorBars {
  measure(gauge: Gauge, points: Float64Array, values: ErrorValues): void;
  draw(sketch: Sketch, points: Float64Array, values: ErrorValues): void;
}

/** Error bars for one mark, in its own colour or in ink. */
export function errorBars(inInk = false): ErrorBars {
  const [bars, lines] = [reuseLast(barsOf), reuseLast(linesOf)];
  const barsAt = (points: Float64Array, { xError, yError, zError }: ErrorValues): Bar[] =>
    bars(points, [xError, yError, zError]);
  return {
    measure(gauge, points, values): void {
      const ends = barsAt(points, values).flatMap((bar) => bar.ends.flat());
      if (ends.length > 0) gauge.addPoints(new Float64Array(ends));
    },
    draw({ chart, pen, draw }, points, values): void {
      const all = barsAt(points, values);
      const look = { width: Math.max(1, 2 * pen.pixelScale), ...(inInk && { color: pen.theme.ink }) };
      if (all.length > 0) draw(lines(all, chart), { key: 'errors', look, layer: LAYERS.line });
    },
  };
}
