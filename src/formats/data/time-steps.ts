import { checkChoice, checkFunction, checkOptions, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { mix } from '../../math/scalar.ts';
import { loadAsset } from '../../scene/assets.ts';
import { blend } from '../../time/blend.ts';
import type { Signal } from '../../time/signal.ts';
import { Grid } from './grid.ts';
import { type NumberedFile, numberedFiles } from './numbered-files.ts';
import { bracket, clockOf, PLAYBACK_OPTIONS, type PlaybackOptions, stepping } from './playback.ts';
import { checkTableOptions, readTable, type TableOptions } from './read-table.ts';
import type { Table } from './table.ts';

/** Ten files a second unless told. The numbers in their names are the data's own time. */
export interface TimeStepsOptions extends PlaybackOptions {
  /** `'step'`, unless given, shows each file in turn. `'linear'` blends each into the next, row by row. */
  readonly curve?: 'step' | 'linear';
}

/** Steps whose sizes differ have no rows in common, and follow one another at once. */
function between<T>(a: T, b: T, amount: number): T {
  if (a instanceof Grid && b instanceof Grid) {
    return String(a.shape) === String(b.shape)
      ? (new Grid(a.shape, between(a.values, b.values, amount), a.axes) as T)
      : a;
  }
  if (!(a instanceof Float64Array && b instanceof Float64Array)) return blend(a, b, amount);
  if (a.length !== b.length) return a;
  const values = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) values[i] = mix(a[i], b[i], amount);
  return values as T;
}

/** A table for each step of a simulation or a measurement. */
export class TimeSteps {
  /** In order. Each has as many rows as it likes. */
  readonly tables: readonly Table[];
  /** The number in each file's name. */
  readonly numbers: readonly number[];

  /** @internal */
  constructor(tables: readonly Table[], numbers: readonly number[]) {
    this.tables = tables;
    this.numbers = numbers;
  }

  /** Plays the steps. `read` takes what is wanted from one, and is called once for each: `(step) => step.points()`. */
  signal<T>(read: (step: Table, number: number) => T, options: TimeStepsOptions = {}): Signal<T> {
    checkFunction('signal: its first argument', read);
    const { curve = 'step', ...playback } = checkOptions('signal', options, ['curve', ...PLAYBACK_OPTIONS]);
    const isStepped = checkChoice('signal: curve', curve, ['step', 'linear']) === 'step';
    const { tables, numbers } = this;
    const known = new Map<number, T>();
    const valueAt = (index: number): T => {
      if (!known.has(index)) known.set(index, read(tables[index], numbers[index]));
      return known.get(index) as T;
    };
    return clockOf('signal', ...stepping(numbers, playback, isStepped)).time.map((time) => {
      const [index, amount] = bracket(numbers, time);
      return isStepped || amount === 0 ? valueAt(index) : between(valueAt(index), valueAt(index + 1), amount);
    });
  }
}

/**
 * Numbered files, such as `'out/step_*.csv'`, in the order of their numbers: step_2 comes before step_10. It also takes
 * a folder, or a list of paths.
 */
export function timeSteps(files: string | readonly string[], options: TableOptions = {}): Promise<TimeSteps> {
  checkTableOptions('timeSteps', options);
  const isList = Array.isArray(files) && files.length > 0 && files.every((path) => typeof path === 'string');
  if (!isList && typeof files !== 'string')
    throw mustBe('timeSteps: the files', "a pattern such as 'step_*.csv', or a list", files);
  if (typeof files === 'string' && /^[^*#%]*\.[a-z]{3,4}$/i.test(files)) {
    throw new KinoraError(`timeSteps: "${files}" is one file.`, { remedy: 'Put * where the number goes.' });
  }
  return loadAsset('timeSteps', String(files), async (host) => {
    const found: readonly NumberedFile[] =
      typeof files === 'string' ? await numberedFiles(host, files) : files.map((path, number) => ({ path, number }));
    const tables: Table[] = [];
    for (const { path } of found) tables.push(readTable(await host.read(path), host.locate(path), options));
    return new TimeSteps(
      tables,
      found.map(({ number }) => number),
    );
  });
}
