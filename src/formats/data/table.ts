import { checkFunction, checkOptions, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import type { Signal } from '../../time/signal.ts';
import { asColumn, type Column, type ColumnKey, findColumn, matchColumns } from './column.ts';
import type { Grid } from './grid.ts';
import { gridOfMatrix, gridOfRows } from './gridding.ts';
import type { TableSource } from './source.ts';
import { signalOfColumns, type TableSignalOptions } from './table-signal.ts';

/** The columns of a table that has a row for each point of a grid. */
export interface GridColumns {
  readonly x: ColumnKey;
  readonly y: ColumnKey;
  readonly z?: ColumnKey;
  readonly value: ColumnKey;
}

function checkKey(key: unknown): ColumnKey {
  if (typeof key === 'string' || typeof key === 'number') return key;
  throw mustBe('A column', 'given by its name or its index', key);
}

function remembering(column: Column): Column {
  let numbers: Float64Array | undefined;
  return { ...column, numbers: () => (numbers ??= asColumn(column.numbers())) };
}

/** Columns of data. They answer to their index, or to their name in any letter case, with or without its unit. */
export class Table {
  /** The names of its columns, without their units. */
  readonly columns: readonly string[];
  /** How many rows it has. */
  readonly length: number;
  readonly #source: TableSource;
  readonly #points = new Map<string, Float64Array>();
  readonly #grids = new Map<string, Grid>();

  /** @internal */
  constructor(source: TableSource) {
    this.#source = { ...source, columns: source.columns.map(remembering) };
    this.columns = source.columns.map(({ name }) => name);
    this.length = source.length;
  }

  has(column: ColumnKey): boolean {
    return matchColumns(this.#source.columns, checkKey(column)).length > 0;
  }

  /** A column's numbers, with NaN for each gap. It is the same array each time: copy it to change it. */
  column(column: ColumnKey): Float64Array {
    return this.#find(column).numbers();
  }

  /** A column's cells as they were written. */
  strings(column: ColumnKey): string[] {
    const { text } = this.#find(column);
    return Array.from({ length: this.length }, (_, row) => text(row));
  }

  /** The unit that the header gives. Numbers are never converted. */
  unit(column: ColumnKey): string | undefined {
    return this.#find(column).unit;
  }

  /** A column's name and unit, for an axis: `speed (m/s)`. */
  title(column: ColumnKey): string {
    const { name, unit } = this.#find(column);
    // A dash is how a row of units says that there is none.
    return unit && unit !== '-' ? `${name} (${unit})` : name;
  }

  /** Two or three columns, packed as `line` and `points` take them. With no names, `x`, `y` and any `z`. */
  points(...columns: [] | [x: ColumnKey, y: ColumnKey, z?: ColumnKey]): Float64Array {
    const [x, y, z] = columns.length === 0 ? ['x', 'y', this.has('z') ? 'z' : undefined] : columns;
    const key = JSON.stringify([x, y, z]);
    let packed = this.#points.get(key);
    if (!packed) {
      packed = new Float64Array(3 * this.length);
      for (const [axis, name] of (z === undefined ? [x, y] : [x, y, z]).entries()) {
        const values = this.column(name);
        for (let row = 0; row < values.length; row++) packed[3 * row + axis] = values[row];
      }
      this.#points.set(key, packed);
    }
    return packed;
  }

  /** A column, or several as a vector, interpolated over a column of times. It holds its ends. */
  signal(column: ColumnKey, options?: TableSignalOptions): Signal<number>;
  signal(columns: readonly [ColumnKey, ColumnKey], options?: TableSignalOptions): Signal<Vec2>;
  signal(columns: readonly [ColumnKey, ColumnKey, ColumnKey], options?: TableSignalOptions): Signal<Vec3>;
  signal(columns: readonly ColumnKey[], options?: TableSignalOptions): Signal<readonly number[]>;
  signal(keys: ColumnKey | readonly ColumnKey[], options: TableSignalOptions = {}): Signal<number | readonly number[]> {
    const values = signalOfColumns(this.#source, [keys].flat().map(checkKey), options);
    return Array.isArray(keys) ? values : values.map(([value]) => value);
  }

  /**
   * All its numbers as a matrix, or the file's own array. Given columns, the grid that has a row for each point:
   * its indices are y and x, or z, y and x, as plots take them.
   */
  grid(columns?: GridColumns): Grid {
    const key = JSON.stringify(columns ?? null);
    const grid = this.#grids.get(key) ?? this.#gridOf(columns);
    this.#grids.set(key, grid);
    return grid;
  }

  /** The rows for which `keep` is true. It is given each one's index. */
  filter(keep: (row: number) => boolean): Table {
    checkFunction('filter: its argument', keep);
    return this.#subset(Array.from({ length: this.length }, (_, row) => row).filter((row) => keep(row)));
  }

  /** A table for each value in a column, such as the name of a particle, in the order in which they first come. */
  groupBy(column: ColumnKey): Map<string, Table> {
    const groups = new Map<string, number[]>();
    for (const [row, value] of this.strings(column).entries()) {
      if (!groups.get(value)?.push(row)) groups.set(value, [row]);
    }
    return new Map(Array.from(groups, ([value, rows]) => [value, this.#subset(rows)]));
  }

  /** @internal Where a cell is, for a message. */
  locate(row: number, column: ColumnKey): SourceLocation {
    return this.#find(column).locate(row);
  }

  #find(key: ColumnKey): Column {
    const { columns, file, grid } = this.#source;
    if (columns.length > 0 || !grid) return findColumn(columns, checkKey(key), file);
    throw new KinoraError(`${file} is an array of ${grid.shape.join(' by ')}, and has no columns.`, {
      remedy: 'Read it with grid().',
    });
  }

  #gridOf(columns?: GridColumns): Grid {
    if (!columns) return this.#source.grid ?? gridOfMatrix(this.#source);
    const { x, y, z, value } = checkOptions('grid', columns, ['x', 'y', 'z', 'value']);
    const coordinates = (z === undefined ? [y, x] : [z, y, x]).map((key) => this.#find(key));
    return gridOfRows(this.#source.file, coordinates, this.#find(value));
  }

  #subset(rows: readonly number[]): Table {
    const columns = this.#source.columns.map(
      (column): Column => ({
        ...column,
        numbers(): Float64Array {
          const all = column.numbers();
          return Float64Array.from(rows, (row) => all[row]);
        },
        text: (row) => column.text(rows[row]),
        locate: (row) => column.locate(rows[row]),
      }),
    );
    return new Table({ file: this.#source.file, length: rows.length, columns });
  }
}
