// What each reader of tables gives.
import { KinoraError } from '../../math/error.ts';
import type { Column } from './column.ts';
import type { Grid } from './grid.ts';

export interface TableSource {
  /** What messages call it. */
  readonly file: string;
  readonly length: number;
  readonly columns: readonly Column[];
  /** Where the file is an array already, of any number of dimensions. */
  readonly grid?: Grid;
}

const [MOST_COLUMNS, MOST_CELLS] = [100_000, 200_000_000];

export function checkTableSize(file: string, rows: number, columns: number): void {
  if (columns <= MOST_COLUMNS && rows * columns <= MOST_CELLS) return;
  const count = (n: number): string => n.toLocaleString('en');
  throw new KinoraError(`This table has ${count(rows)} rows of ${count(columns)} columns.`, {
    remedy: `Thin it out: a table may have ${count(MOST_COLUMNS)} columns and ${count(MOST_CELLS)} cells.`,
    at: { file },
  });
}

/** An array of one or two dimensions has columns too. Others are only a grid. */
export function sourceOfGrid(file: string, grid: Grid): TableSource {
  const [length = 1, width = 1] = grid.shape;
  const isTable = grid.shape.length <= 2 && width <= MOST_COLUMNS;
  const columns = Array.from({ length: isTable ? width : 0 }, (_, index): Column => {
    const valueAt = (row: number): number => grid.values[row * width + index];
    return {
      name: String(index),
      numbers: () => new Float64Array(length).map((_, row) => valueAt(row)),
      text: (row) => String(valueAt(row)),
      locate: () => ({ file }),
    };
  });
  return { file, length, columns, grid };
}
