// Columns as a signal over a column of times.
import { checkChoice, checkOptions } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { mix } from '../../math/scalar.ts';
import type { Signal } from '../../time/signal.ts';
import { type Column, type ColumnKey, cellError, findColumn, matchColumns } from './column.ts';
import { parseDate } from './numerals.ts';
import { bracket, clockOf, PLAYBACK_OPTIONS, type PlaybackOptions } from './playback.ts';
import type { TableSource } from './source.ts';

/** With none of `lasts`, `speed` and `start`, the times in the table are the film's own seconds. */
export interface TableSignalOptions extends PlaybackOptions {
  /** Unless given, the column called `time` or `t`. */
  readonly time?: ColumnKey;
  /** `'linear'` unless given. */
  readonly curve?: 'linear' | 'step' | 'cubic';
  /** Whether the signal runs across a gap, as it does unless told, or is NaN there. */
  readonly gaps?: 'bridge' | 'keep';
}

function timeColumn({ columns, file }: TableSource, key?: ColumnKey): Column {
  if (key !== undefined) return findColumn(columns, key, file);
  // T is as often a temperature.
  const [found] = [
    ...columns.filter(({ name }) => name === 't'),
    ...['time', 't'].flatMap((name) => matchColumns(columns, name)),
  ];
  if (found) return found;
  throw new KinoraError(`${file} has no column called "time" or "t".`, {
    remedy: `Say which holds the times, as in { time: '${columns[0]?.name}' }. It has ${columns.map(({ name }) => name).join(', ')}.`,
  });
}

/** Of some rows, or of all, those that have a number. A typed array's own `filter` is far slower. */
function filledRows(values: Float64Array, rows?: Uint32Array): Uint32Array {
  const kept = new Uint32Array((rows ?? values).length);
  let count = 0;
  for (let i = 0; i < kept.length; i++) {
    const row = rows ? rows[i] : i;
    if (Number.isFinite(values[row])) kept[count++] = row;
  }
  return kept.subarray(0, count);
}

/** The rows that have a time, earliest first. A time may repeat now and then, for a jump. */
function rowsInOrder(column: Column): Uint32Array {
  const times = column.numbers();
  const rows = filledRows(times);
  if (rows.length === 0) throw new KinoraError(`The column "${column.name}" holds no times.`, { at: column.locate(0) });
  if (times[rows[0]] > times[rows[rows.length - 1]]) rows.reverse();
  const remedy = "Sort the rows by time. If they follow several things, part them with groupBy('id').";
  const back = rows.find((row, i) => i > 0 && times[row] < times[rows[i - 1]]);
  if (back !== undefined) throw cellError(column, back, `the time ${column.text(back)} is out of order`, remedy);
  const repeats = rows.filter((row, i) => i > 0 && times[row] === times[rows[i - 1]]);
  if (repeats.length > 1 && 2 * repeats.length >= rows.length)
    throw cellError(column, repeats[0], 'most of the times are repeated', remedy);
  return rows;
}

function pick(values: Float64Array, rows: Uint32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i]];
  return picked;
}

/** That of the parabola through a sample and its neighbours, so that uneven steps leave no kink. */
function slopeAt(times: Float64Array, values: Float64Array, i: number): number {
  const [before, after] = [times[i] - times[i - 1], times[i + 1] - times[i]];
  const [into, outOf] = [(values[i] - values[i - 1]) / before, (values[i + 1] - values[i]) / after];
  if (!Number.isFinite(into)) return outOf;
  return Number.isFinite(outOf) ? (into * after + outOf * before) / (before + after) : into;
}

function interpolator(times: Float64Array, values: Float64Array, curve: string): (time: number) => number {
  return (time) => {
    const [i, s] = bracket(times, time);
    if (s === 0 || curve === 'step') return values[i];
    const straight = mix(values[i], values[i + 1], s);
    if (curve === 'linear') return straight;
    const [span, rise] = [times[i + 1] - times[i], values[i + 1] - values[i]];
    const [first, second] = [i, i + 1].map((end) => slopeAt(times, values, end) * span - rise);
    return straight + s * (1 - s) * ((1 - s) * first - s * second);
  };
}

export function signalOfColumns(
  source: TableSource,
  keys: readonly ColumnKey[],
  options: TableSignalOptions,
): Signal<number[]> {
  const {
    time,
    curve = 'linear',
    gaps = 'bridge',
    ...playback
  } = checkOptions('signal', options, ['time', 'curve', 'gaps', ...PLAYBACK_OPTIONS]);
  checkChoice('signal: curve', curve, ['linear', 'step', 'cubic']);
  checkChoice('signal: gaps', gaps, ['bridge', 'keep']);
  const clock = timeColumn(source, time);
  const [times, rows] = [clock.numbers(), rowsInOrder(clock)];
  const readers = keys.map((key) => {
    const column = findColumn(source.columns, key, source.file);
    const values = column.numbers();
    const kept = gaps === 'keep' ? rows : filledRows(values, rows);
    if (kept.length === 0) throw new KinoraError(`The column "${column.name}" of ${source.file} holds no numbers.`);
    return interpolator(pick(times, kept), pick(values, kept), curve);
  });
  const span = [times[rows[0]], times[rows[rows.length - 1]]] as const;
  const firstCell = clock.text(rows[0]);
  const isFilmTime = !(
    playback.lasts ||
    playback.speed ||
    firstCell.includes(':') ||
    parseDate(firstCell) !== undefined
  );
  const start = playback.start ?? (isFilmTime ? span[0] : 0);
  return clockOf('signal', span, { ...playback, start }).time.map((now) => readers.map((read) => read(now)));
}
