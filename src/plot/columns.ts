// Reads the data that marks are given: columns of numbers, or lists of points.
import { isColumn } from '../formats/data/column.ts';
import { checkInteger, mustBe } from '../math/check.ts';
import { describe, KinoraError } from '../math/error.ts';
import type { Vec3 } from '../math/vec3.ts';
import { LIMITS } from '../scene/limits.ts';
import { reuseLast } from '../time/reuse.ts';
import { checked, lift, Signal, type Varying } from '../time/signal.ts';

/** Numbers, such as a table's column. NaN, `null` and `undefined` are gaps. */
export type Column = ArrayLike<number | null | undefined>;

/** `[x, y]` or `[x, y, z]`. */
export type DataPoint = readonly number[];

/** Points one by one, or packed as x, y, z, x, y, z… */
export type DataPoints = readonly DataPoint[] | Float64Array | Float32Array;

/** The first arguments of a mark of data: its points, or a column for each axis. */
export type DataArguments<Options> =
  | [points: Varying<DataPoints>, options?: Options]
  | [x: Varying<Column>, y: Varying<Column>, options?: Options]
  | [x: Varying<Column>, y: Varying<Column>, z: Varying<Column>, options?: Options];

export interface Series {
  /** Packed x, y, z. */
  readonly points: Float64Array;
  readonly isSolid: boolean;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function checkColumn(what: string, value: unknown): Float64Array {
  if (!isList(value)) throw mustBe(what, 'a list of numbers', value);
  checkInteger(`${what}: their number`, value.length, 0, LIMITS.vertices);
  if (!Array.isArray(value)) return new Float64Array(value as ArrayLike<number>);
  const column = new Float64Array(value.length);
  for (let i = 0; i < column.length; i++) {
    const cell = value[i] ?? Number.NaN;
    if (typeof cell !== 'number') throw mustBe(`${what}: entry ${i}`, 'a number', cell);
    column[i] = cell;
  }
  return column;
}

/** One number for all, or one for each. */
export function checkNumbers(what: string, value: unknown): number | Float64Array {
  return Number.isFinite(value) ? (value as number) : checkColumn(what, value);
}

/** Gives each point's number. */
export function eachOf(what: string, numbers: number | Float64Array, count: number): (index: number) => number {
  if (typeof numbers === 'number') return () => numbers;
  if (numbers.length !== count) throw mustBe(`the length of ${what}`, `${count}, one for each point`, numbers.length);
  return (index) => numbers[index];
}

/** Two or three numbers, which may be NaN. */
export function checkLoosePoint(what: string, value: unknown): DataPoint {
  const point = value as DataPoint | undefined;
  const isPoint = point?.length === 2 || (point?.length === 3 && typeof point[2] === 'number');
  if (isPoint && typeof point[0] === 'number' && typeof point[1] === 'number') return point;
  throw mustBe(what, 'two or three numbers, [x, y] or [x, y, z]', value);
}

export function checkDataPoint(what: string, value: unknown): DataPoint {
  const point = checkLoosePoint(what, value);
  if (point.every(Number.isFinite)) return point;
  throw mustBe(what, 'finite numbers', value);
}

export function widened(point: DataPoint): Vec3 {
  return [point[0], point[1], point[2] ?? 0];
}

/** Points whose z is always 0 are flat, however they are written. */
function seriesOf(points: Float64Array): Series {
  for (let at = 2; at < points.length; at += 3) if (points[at]) return { points, isSolid: true };
  return { points, isSolid: false };
}

export function checkSeries(what: string, value: unknown): Series {
  if (ArrayBuffer.isView(value) && isList(value) && value.length % 3 === 0 && !isColumn(value)) {
    return seriesOf(checkColumn(what, value));
  }
  if (!Array.isArray(value) || typeof value[0] === 'number') {
    throw new KinoraError(`${what} must be a list such as [[0, 1], [2, 3]], but is ${describe(value)}.`, {
      remedy:
        typeof value === 'number'
          ? 'A signal of numbers is drawn against time by trace(signal).'
          : 'Give a list of points, or a column of numbers for each axis: x, then y.',
    });
  }
  const points = new Float64Array(3 * checkInteger(`${what}: their number`, value.length, 0, LIMITS.vertices));
  const each = `${what}: each one`;
  for (let i = 0; i < value.length; i++) {
    const point = checkLoosePoint(each, value[i]);
    for (let axis = 0; axis < 3; axis++) points[3 * i + axis] = point[axis] ?? 0;
  }
  return seriesOf(points);
}

function zipped(kind: string, columns: readonly Float64Array[]): Series {
  const count = columns[0].length;
  if (columns.some(({ length }) => length !== count)) {
    const lengths = columns.map(({ length }) => length).join(' and ');
    throw new KinoraError(`${kind}: its columns have ${lengths} numbers.`, { remedy: 'Give each the same length.' });
  }
  const points = new Float64Array(3 * count);
  const [x, y, z] = columns;
  for (let i = 0; i < count; i++) {
    points[3 * i] = x[i];
    points[3 * i + 1] = y[i];
    if (z) points[3 * i + 2] = z[i];
  }
  return { points, isSolid: columns.length === 3 };
}

/** Parts a call's data from the options that may follow it. */
export function splitArguments<O>(given: readonly unknown[]): { data: readonly unknown[]; options: Partial<O> } {
  const last = given.at(-1);
  const isData = given.length < 2 || isList(last) || typeof last !== 'object' || last instanceof Signal;
  if (last === undefined && given.length > 2) return { data: given.slice(0, -1), options: {} };
  return isData ? { data: given, options: {} } : { data: given.slice(0, -1), options: last as O };
}

export function readSeries(kind: string, data: readonly unknown[]): Signal<Series> {
  if (data.length > 3) throw mustBe(`${kind}: the number of columns`, 'two or three', data.length);
  if (data.length < 2) return checked(`${kind}: its points`, data[0], checkSeries);
  const columns = data.map((column, axis) => checked(`${kind}: ${'xyz'[axis]}`, column, checkColumn));
  const zip = reuseLast((...values: Float64Array[]) => zipped(kind, values));
  const series = lift(zip)(...columns);
  // Plain columns of unequal length are refused at once, at the line that gave them.
  if (series.isConstant) series.at(0);
  return series;
}
