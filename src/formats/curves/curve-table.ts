import { KinoraError } from '../../math/error.ts';
import type { KeysOptions } from '../../time/keys/key.ts';
import { Keyframes } from '../../time/keys/keys.ts';
import type { Table } from '../data/table.ts';
import { type CurveType, inFile, VALUE_READERS } from './curve-json.ts';

export interface CurveColumns {
  /** Of a table: the column called `time` or `t` unless given, or else the first. */
  readonly time?: string | number;
  /** Of a table: one column for a number, or several for a vector. Unless given, `x`, `y` and `z`, or else all the others. */
  readonly values?: string | number | readonly (string | number)[];
  /** What a table's values are, if more than numbers: `'rotation'` for x, y, z and w; `'color'` for red, green and blue. */
  readonly type?: Exclude<CurveType, 'transform'>;
}

function valueColumns(table: Table, time: string | number): (string | number)[] {
  const axes = ['x', 'y', 'z', 'w'].filter((name) => table.has(name));
  if (axes.length > 1) return axes;
  const times = table.column(time);
  // A column of remarks is no value, but one bad cell in a column of numbers is an error.
  const isRemarks = (index: number): boolean => !table.strings(index).some((cell) => /^\W*\d/.test(cell));
  return [...table.columns.keys()].filter((index) => !isRemarks(index) && table.column(index) !== times);
}

/** A key for each row of a table, on a natural cubic spline unless told otherwise. */
export function keysOfTable(table: Table, file: string, options: CurveColumns & KeysOptions): Keyframes<unknown> {
  const { time = ['time', 't'].find((name) => table.has(name)) ?? 0, values, type = 'plain', ...shaping } = options;
  if (table.length === 0)
    throw new KinoraError('This curve has no keys.', { remedy: 'Give it a row for each.', at: { file } });
  const names = values === undefined ? valueColumns(table, time) : [values].flat();
  if (names.length === 0) {
    throw new KinoraError('This curve has times but no values.', {
      remedy: 'Give it columns such as time,x,y,z.',
      at: { file },
    });
  }
  const [times, ...columns] = [time, ...names].map((name) => {
    const numbers = table.column(name);
    const row = numbers.findIndex((number) => !Number.isFinite(number));
    if (row < 0) return numbers;
    throw new KinoraError(`Key ${row + 1} of the curve lacks a number here.`, {
      remedy: 'Fill the cell in, or remove the row.',
      at: table.locate(row, name),
    });
  });
  const keys = Array.from(times, (at, row) => {
    const numbers = columns.map((column) => column[row]);
    const value = numbers.length === 1 ? numbers[0] : numbers;
    return [
      at,
      inFile(
        () => table.locate(row, names[0]),
        () => VALUE_READERS[type](`Key ${row + 1} of the curve`, value),
      ),
    ];
  });
  return new Keyframes('The curve', keys, { curve: 'cubic', ...shaping }, (row) => table.locate(row, time));
}
